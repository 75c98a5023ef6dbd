"""What changed between two runs. Each rule is counted on both, and the difference is tested."""

import logging

from basketsql.errors import BasketError
from basketsql.mining.engines.local import DuckDBEngine
from basketsql.mining.levels import Lines
from basketsql.mining.support import itemsets_of, support
from basketsql.runs.record import RunRecord
from basketsql.runs.recounting import lines_sql, require_intact
from basketsql.storage.session import Session
from basketsql.storage.templates import render

log = logging.getLogger(__name__)

_COUNTS = "rule_key, support_count, antecedent_count, consequent_count"


def compare(
    session: Session, first: RunRecord, second: RunRecord, show_unchanged: bool, limit: int | None
) -> str:
    if first.level != second.level:
        raise BasketError(
            f"Run {first.run_id} is about {first.level or 'products'} and run {second.run_id} about"
            f" {second.level or 'products'}; compare runs of the same --level."
        )
    for side, run in (("a", first), ("b", second)):
        require_intact(session, run)
        session.create(f"rules_{side}", "workflows/keyed_rules", run_id=run.run_id)
    shared_count = session.create_as(
        "shared_receipts", f"({first.receipts}) intersect ({second.receipts})"
    )
    for table in ("counted_elsewhere", "counted_shared"):
        session.create_as(table, f"select {_COUNTS} from rules_a limit 0")

    only_a = "(from rules_a anti join rules_b using (rule_key))"
    only_b = "(from rules_b anti join rules_a using (rule_key))"
    _recount_rules(session, "counted_elsewhere", only_a, first, second.receipts, second)
    _recount_rules(session, "counted_elsewhere", only_b, second, first.receipts, first)
    if shared_count:
        log.info(
            "The runs share %s receipts; the test counts those on one side only.",
            f"{shared_count:,}",
        )
        _recount_rules(session, "counted_shared", "rules_a", first, "from shared_receipts", first)
        _recount_rules(session, "counted_shared", only_b, second, "from shared_receipts", second)

    session.create(
        "comparison",
        "workflows/comparison",
        receipts={
            "a": first.transaction_count,
            "b": second.transaction_count,
            "shared": shared_count,
        },
        # Rules are picked from all that were tested, so those are what chance had to work with.
        tests=max(first.rules_tested, second.rules_tested),
        significance=0.05,
    )
    counts: dict[str, int] = dict(
        session.execute("select change, count(*) from comparison group by change")
    )
    kinds = ("new", "gone", "stronger", "weaker", "unchanged")
    log.info(
        "From run %d to run %d: %s.",
        first.run_id,
        second.run_id,
        ", ".join(f"{counts.get(kind, 0):,} {kind}" for kind in kinds),
    )
    return render("workflows/changes", show_unchanged=show_unchanged, limit=limit)


def _recount_rules(
    session: Session, into: str, rules: str, run: RunRecord, receipts: str, their_run: RunRecord
) -> None:
    """Count rules of `run` on receipts of `their_run`."""
    if not session.value(f"select count(*) from {rules}"):
        return
    wanted = f"select unnest([itemset_id, antecedent_id, consequent_id]) as itemset_id from {rules}"
    products = None
    if run.level and their_run != run:
        products = render(
            "workflows/other_products",
            run_id=run.run_id,
            other_id=their_run.run_id,
            level=run.level,
        )
    lines = lines_sql(run, receipts, run.item_ids, products)
    count = session.create_as("lines", f"select receipt_id, item_id from ({lines})")
    [(first_id, last_id)] = session.execute(
        "select coalesce(min(receipt_id), 0), coalesce(max(receipt_id), 0) from lines"
    )
    counts = support(
        DuckDBEngine(session), Lines("lines", count, first_id, last_id), itemsets_of(run, wanted)
    )
    session.append(into, "workflows/recounted_rules", rules=rules, counts=counts)
