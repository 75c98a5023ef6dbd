"""Tests each difference between two runs against chance, and against the habits of a few buyers."""

from basketsql.receipts.buyers import large_baskets, repeated_baskets
from basketsql.receipts.choosing import counted_receipts
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import render
from basketsql.workflows.compare.counting import BothRuns

SIGNIFICANCE = 0.05
_NO_REPEAT_BUYERS = (
    "(select 0 as itemset_id, 0 as customers, 0 as fewest_effective, 1 as inflation limit 0)"
)


def tested(session: Session, both: BothRuns, counts: WorkTable, is_all_wanted: bool) -> WorkTable:
    """One row per item or itemset. Buyers are costly to count, and only weaken a difference, so
    those that chance explains even without them are left out, unless all are wanted."""
    splits = session.make("splits", "workflows/compare/splits", counts=counts, **both.tables)
    tests = {
        "item_tests": session.value(f"select count(*) from {both.itemsets} where size = 1"),
        # Rules are picked from all that were tested, so those are what chance had to work with.
        "rule_tests": max(run.rules_tested for run in both.runs.values()),
    }
    if not is_all_wanted:
        query = render("workflows/compare/tested", splits=splits, buyers=_NO_REPEAT_BUYERS, **tests)
        splits = session.make_as(
            "hopeful_splits",
            f"from {splits} semi join (from ({query}) where corrected_p_value <= {SIGNIFICANCE})"
            " using (itemset_id)",
        )
    buyers = _buyers_behind(session, both, splits) if splits.rows else _NO_REPEAT_BUYERS
    return session.make("tested", "workflows/compare/tested", splits=splits, buyers=buyers, **tests)


def _buyers_behind(session: Session, both: BothRuns, splits: WorkTable) -> str:
    receipts = counted_receipts(session, f"select transaction_id from {both.receipts}")
    repeated = repeated_baskets(session, large_baskets(receipts))
    buyers = session.make("buyers", "workflows/compare/buyers", repeated=repeated, **both.tables)
    if not session.value(f"select bool_or(buyer <> receipt_id) from {buyers}"):
        return _NO_REPEAT_BUYERS
    wanted = session.make_as("main_splits", f"from {splits} where is_most_bought")
    tree = session.make("tree", "workflows/compare/tree", wanted=wanted, members=both.members)
    lines = session.make_as("tree_lines", f"from {both.lines} semi join {tree} using (item_id)")
    with session.settings(disabled_optimizers="join_order"):
        values = {"wanted": wanted, "tree": tree, "lines": lines, "buyers": buyers}
        return session.make("inflation", "workflows/compare/inflation", **values).name
