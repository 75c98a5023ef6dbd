"""What changed between two runs: items that rose or fell, and links that changed in themselves."""

from dataclasses import dataclass

from basketsql.errors import BasketError, OptionError
from basketsql.receipts.categories import find_category
from basketsql.runs.items import ids_in
from basketsql.runs.record import RunRecord
from basketsql.runs.recounting import require_intact
from basketsql.storage.listing import Listing
from basketsql.storage.session import Session
from basketsql.text import counted
from basketsql.workflows.compare.counting import BothRuns, both_runs, count_on_both
from basketsql.workflows.compare.testing import tested

LINK_CHANGES = ("new", "gone", "stronger", "weaker")
ITEM_CHANGES = ("rose", "fell")


@dataclass(frozen=True)
class Comparison:
    # The rows, links before items and the clearest first.
    query: str
    total: int
    # For each kind of change, its items or links. The rules of one itemset are one link.
    counts: dict[str, int]
    # Which receipts were compared, where that is not simply each run's own.
    basis: str | None


def changes_between(
    session: Session,
    earlier: RunRecord,
    later: RunRecord,
    within: str | None = None,
    show_unchanged: bool = False,
) -> Comparison:
    if earlier.level != later.level:
        raise BasketError(
            f"Run {earlier.run_id} is about {earlier.level or 'products'} and run {later.run_id}"
            f" about {later.level or 'products'}; compare runs of the same --level."
        )
    for run in (earlier, later):
        require_intact(session, run)
    both = both_runs(session, earlier, later)
    inside = _items_in(session, both, within) if within else None
    counts = count_on_both(session, both)
    changes = session.make(
        "changes",
        "workflows/compare/changes",
        counts=counts,
        tested=tested(session, both, counts, is_all_wanted=show_unchanged),
        inside=inside,
        show_unchanged=show_unchanged,
        **both.tables,
    )
    session.free(both.lines, both.members)
    found: dict[str, int] = dict(
        session.execute(f"select change, count(*) from {changes} where is_main group by 1")
    )
    return Comparison(
        f"from {changes} order by change = 'unchanged', kind = 'item', p_value,"
        " abs(support_b - support_a) desc, not is_main, antecedent, consequent",
        changes.rows,
        {change: found.get(change, 0) for change in (*LINK_CHANGES, *ITEM_CHANGES)},
        _basis(both),
    )


def list_changes(
    session: Session,
    earlier: RunRecord,
    later: RunRecord,
    within: str | None,
    show_unchanged: bool,
    limit: int | None,
) -> Listing:
    if limit is not None and limit < 0:
        raise OptionError(f"--limit takes a number of rows, or 0 for all; not {limit}.")
    found = changes_between(session, earlier, later, within, show_unchanged)
    if found.basis:
        session.notify(found.basis)
    links, items = (
        ", ".join(f"{found.counts[change]:,} {change}" for change in changes)
        for changes in (LINK_CHANGES, ITEM_CHANGES)
    )
    session.notify(
        f"From run {earlier.run_id} to run {later.run_id}. Links: {links}. Items: {items}."
    )
    return Listing(found.query + (f" limit {limit:d}" if limit else ""), found.total)


def _items_in(session: Session, both: BothRuns, within: str) -> str:
    category = find_category(session, within)
    ids = {side: ids_in(session, run, category) for side, run in both.runs.items()}
    if not any(ids.values()):
        session.notify(
            f"Nothing in {category} is frequent in either run; `basketsql mine --in LEVEL=VALUE`"
            " studies one category at a lower support.",
            is_warning=True,
        )
    return f"select itemset_id from {both.itemsets} where " + " or ".join(
        f"id_{side} in (select itemset_id from {run.items} where item_id in {ids[side] or [0]})"
        for side, run in both.runs.items()
    )


def _basis(both: BothRuns) -> str | None:
    own_a, own_b, shared = both.overlap
    if not shared:
        return None
    if not own_a and not own_b:
        return "Both runs counted the same receipts, so nothing can have changed."
    earlier, later = both.runs.values()
    own, (alone, other) = own_b or own_a, (later, earlier) if own_b else (earlier, later)
    return (
        f"The runs share {counted(shared, 'receipt')}, so the {own:,} that only run {alone.run_id}"
        f" has are compared with the {other.transaction_count:,} of run {other.run_id}."
    )
