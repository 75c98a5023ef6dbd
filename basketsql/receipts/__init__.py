"""Which receipts and which items: scopes, vocabularies and their lines."""
