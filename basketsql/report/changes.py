"""What changed since an earlier run, as the report shows it."""

from dataclasses import dataclass
from itertools import chain, islice, zip_longest

from basketsql.report.records import Record, records
from basketsql.runs.record import RunRecord
from basketsql.storage.session import Session

LINK_CHANGES = ("new", "stronger", "weaker", "gone")
ITEM_CHANGES = ("rose", "fell")
CHANGES_SHOWN = 8


@dataclass(frozen=True)
class Changes:
    earlier: RunRecord
    # Each link and item once, clearest first.
    rows: list[Record]
    # Which receipts were compared, where the runs share some.
    basis: str | None

    @property
    def counts(self) -> dict[str, int]:
        return {kind: len(self._of(kind)) for kind in (*LINK_CHANGES, *ITEM_CHANGES)}

    @property
    def clearest_links(self) -> list[Record]:
        return self._clearest(LINK_CHANGES)

    @property
    def clearest_items(self) -> list[Record]:
        return self._clearest(ITEM_CHANGES)

    def _of(self, kind: str) -> list[Record]:
        return [row for row in self.rows if row["change"] == kind]

    def _clearest(self, kinds: tuple[str, ...]) -> list[Record]:
        """Taken from each kind in turn, so that no kind crowds out another."""
        in_turn = filter(None, chain.from_iterable(zip_longest(*map(self._of, kinds))))
        return sorted(islice(in_turn, CHANGES_SHOWN), key=lambda row: kinds.index(row["change"]))


def read_changes(session: Session, earlier: RunRecord, query: str, basis: str | None) -> Changes:
    """`query` gives the rows of `basketsql compare`."""
    return Changes(earlier, [row for row in records(session, query) if row["is_main"]], basis)
