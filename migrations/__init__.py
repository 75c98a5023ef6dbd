"""Numbered changes to the tables. A database records the ones that it has had."""
