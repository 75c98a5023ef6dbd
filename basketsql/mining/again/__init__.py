"""Mines without starting again: from a run on the same receipts, or from a reserve."""
