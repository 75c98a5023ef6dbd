"""Questions to stored receipts and runs."""
