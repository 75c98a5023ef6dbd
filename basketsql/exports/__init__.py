"""Copies of results: files, saved tables and published databases."""
