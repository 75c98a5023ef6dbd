"""Counts customers' moves from item to item, and tests them against chance."""

from functools import partial

from basketsql.analysis.categories.shelf import Shelf
from basketsql.storage.session import WorkTable

# A trip with more of one category's items stocks a shop; it shows no choice among them.
LARGEST_TRIP = 100
# Testing only the most promising categories saves time from this many switches on.
MANY_SWITCHES = 1_000_000


class Moves:
    """In every category, or in those of the items that a query gives."""

    def __init__(self, shelf: Shelf, item_ids: str | None) -> None:
        self._session, self._make = shelf.session, partial(shelf.make, largest_trip=LARGEST_TRIP)
        self._trips = self._make("moves/trips", batches=shelf.trip_lines(item_ids))
        self._switches = self._make("moves/switches", trips=self._trips)
        # (category_id, from_id, to_id, switches), for every move.
        self.seen = self._make("moves/moves", switches=self._switches)
        self._hopeful = self._make("moves/hopeful_moves", moves=self.seen)

    def judged(self, among: str = "true") -> WorkTable:
        """(from_id, to_id, customers, switches, share, index, strength), for those beyond chance.

        `among` is a condition on `category_id`.
        """
        hopeful = f"(from {self._hopeful} where {among})"
        witnesses = self._make("moves/move_witnesses", hopeful=hopeful, switches=self._switches)
        pulls = self._make("moves/move_pulls", hopeful=hopeful, trips=self._trips)
        return self._make("moves/judged_moves", witnesses=witnesses, pulls=pulls)

    def strongest(self, count: int) -> WorkTable | None:
        """Rows of `judged` that hold its `count` strongest, if a few categories settle that."""
        if self._switches.rows < MANY_SWITCHES or self._hopeful.rows < 10 * count:
            return None
        best = f"from {self._hopeful} order by strength desc limit {3 * count // 2}"
        ids = self._session.column(f"select distinct category_id from ({best})")
        judged = self.judged(f"category_id in {ids}")
        rival = (
            f"select coalesce(max(strength), 0) from {self._hopeful} where category_id not in {ids}"
        )
        sure = self._session.value(f"select count(*) from {judged} where strength > ({rival})")
        return judged if sure >= count else None

    def free(self) -> None:
        self._session.free(self._trips, self._switches, self.seen, self._hopeful)
