"""What a step gives back for a listing, before it becomes a relation."""

from typing import NamedTuple


class Listing(NamedTuple):
    """A query on the session's work tables."""

    query: str
    # The rows that match before any limit, and those that a default left out.
    total: int | None = None
    hidden: int = 0
