"""Recommendations: sales -> evidence -> a ranking -> a listing, or an index for many calls."""
