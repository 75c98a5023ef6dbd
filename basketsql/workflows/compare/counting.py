"""Counts the items and rules of two runs on each other's receipts."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from basketsql.mining.engines.local import DuckDBEngine
from basketsql.mining.levels import Lines
from basketsql.mining.support import Itemsets, support
from basketsql.runs.record import RunRecord
from basketsql.storage.session import Session, WorkTable

_NOTHING_COUNTED = "(select 0 as itemset_id, 0 as support_count limit 0)"


class Overlap(NamedTuple):
    """How many receipts only the earlier run has, only the later, and both."""

    own_a: int
    own_b: int
    shared: int


@dataclass(frozen=True)
class BothRuns:
    """Two runs as one, under new ids. An item's id is that of its itemset."""

    runs: dict[str, RunRecord]
    overlap: Overlap
    receipts: WorkTable
    itemsets: WorkTable
    members: WorkTable
    rules: WorkTable
    lines: WorkTable

    @property
    def tables(self) -> dict[str, Any]:
        """Its parts, for a template."""
        return vars(self) | {"overlap": self.overlap._asdict()}


def both_runs(session: Session, earlier: RunRecord, later: RunRecord) -> BothRuns:
    runs = {"a": earlier, "b": later}
    receipts = session.make("either_receipts", "workflows/compare/receipts", **runs)
    shared = earlier.transaction_count + later.transaction_count - receipts.rows
    itemsets = session.make("either_itemsets", "workflows/compare/itemsets", **runs)
    values = {"runs": runs, "receipts": receipts, "itemsets": itemsets}
    return BothRuns(
        runs,
        Overlap(earlier.transaction_count - shared, later.transaction_count - shared, shared),
        receipts,
        itemsets,
        members=session.make("either_members", "workflows/compare/members", **values),
        rules=session.make("either_rules", "workflows/compare/rules", **values),
        lines=session.make("either_lines", "workflows/compare/lines", **values),
    )


def count_on_both(session: Session, both: BothRuns) -> WorkTable:
    """Only what no run has stored is counted: for two versions, the days that came and went."""
    wanted = session.make_as(
        "wanted",
        f"select unnest([itemset_id, antecedent_id, consequent_id]) as itemset_id from {both.rules}"
        f" union select rest_id from {both.members} semi join {both.rules} using (itemset_id)",
    )
    own = {side: _count_own(session, both, wanted, side) for side in both.runs}
    return session.make("counts", "workflows/compare/counts", wanted=wanted, own=own, **both.tables)


def _count_own(session: Session, both: BothRuns, wanted: WorkTable, side: str) -> str:
    """(itemset_id, support_count) on the receipts that only this side has."""
    unknown = session.make_as(
        "unknown",
        f"select itemset_id from {both.itemsets} semi join {wanted} using (itemset_id)"
        + ("" if both.overlap.shared else f" where stored_{side} is null"),
    )
    if not unknown.rows:
        return _NOTHING_COUNTED
    lines = session.make_as(
        "own_lines",
        f"from {both.lines} where receipt_id in"
        f" (select transaction_id from {both.receipts} where side = '{side}' and not is_shared)",
    )
    [(first_id, last_id)] = session.execute(
        f"select coalesce(min(receipt_id), 0), coalesce(max(receipt_id), 0) from {lines}"
    )
    items = (
        "select itemset_id, itemset_id as item_id, greatest(stored_a, stored_b) as support_count"
        f" from {both.itemsets} where size = 1"
    )
    counts = support(
        DuckDBEngine(session),
        Lines(lines.name, lines.rows, first_id, last_id),
        Itemsets(items, f"from {both.members}", f"from {unknown}"),
    )
    session.free(lines)
    return counts.name
