"""Stored runs: their options, their records and their receipts."""
