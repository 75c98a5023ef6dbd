"""SQL templates: one step a file, in folders named after the packages that run them."""
