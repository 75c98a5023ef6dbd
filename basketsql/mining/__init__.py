"""Apriori as generated SQL: thresholds, the level loop and the engines that run it."""
