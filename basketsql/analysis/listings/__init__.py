"""A run's itemsets, rules and pairs. Each listing makes work tables, and returns the last query.

What is costly is worked out for the rows that match the filters, or only for those that are shown.
"""
