"""From a source to staged lines, and from those to the receipt tables."""
