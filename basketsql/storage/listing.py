"""What a step gives back for a listing, before it becomes a relation."""

from collections.abc import Callable
from typing import NamedTuple


class Listing(NamedTuple):
    """A query on the session's work tables."""

    query: str
    # The rows that match before any limit, or a way to count them where that is costly.
    total: int | Callable[[], int] | None = None
    # The rows that a default left out.
    hidden: int = 0

    def counted(self) -> int | None:
        return self.total() if callable(self.total) else self.total
