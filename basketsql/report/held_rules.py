"""The rules that a report holds, and how many there are of each item and pair in the whole run."""

from dataclasses import dataclass, field
from typing import NamedTuple

from basketsql.analysis.money import count_money
from basketsql.report.records import Pair, Record
from basketsql.runs.record import RunRecord
from basketsql.storage.session import Session
from basketsql.storage.templates import render

BEST_RULES = 4_000
RULES_PER_ITEM = 10
RULES_PER_PAIR = 3
# With many items, each gets a share of this, and at least one rule.
RESERVED_RULES = 15_000


class Tally(NamedTuple):
    """Rules without their variations, as `basketsql rules` counts them, and with."""

    best: int = 0
    total: int = 0


@dataclass(frozen=True)
class HeldRules:
    # Best first.
    rows: list[Record] = field(default_factory=list)
    of_run: Tally = field(default_factory=Tally)
    # By the sorted ids of one item, or of a drawn pair.
    tallies: dict[tuple[int, ...], Tally] = field(default_factory=dict)


def hold_rules(
    session: Session,
    run: RunRecord,
    inside: str | None,
    findings: list[int],
    featured: list[int],
    pairs: list[Pair],
) -> HeldRules:
    """`inside` is a query of items of which a rule must have one; `featured` get full room."""
    if not run.rule_count:
        return HeldRules()
    run_id = run.run_id
    query = (
        "select rule_id, itemset_id, antecedent_id, consequent_id, size, support_count,"
        f" antecedent_count, confidence, lift from rule_measures where run_id = {run_id}"
    )
    if inside:
        query += (
            " and itemset_id in (select itemset_id from itemset_items"
            f" where run_id = {run_id} and item_id in ({inside}))"
        )
    subject = session.make_as("subject", query)
    if not subject.rows:
        return HeldRules()
    graded = render("analysis/listings/graded_rules", run_id=run_id, subject=subject)
    ranked = session.make("ranked", "report/ranked_rules", graded=graded)
    tallies = session.make(
        "tallies",
        "report/tallies",
        run_id=run_id,
        ranked=ranked,
        pairs=pairs,
        per_item=RULES_PER_ITEM,
        per_pair=RULES_PER_PAIR,
    )
    chosen = session.make(
        "chosen",
        "report/chosen_rules",
        ranked=ranked,
        tallies=tallies,
        findings=findings,
        featured=featured,
        count=BEST_RULES,
        reserved=RESERVED_RULES,
    )
    money = count_money(session, run, chosen, is_needed=False, of_rules=False)
    return HeldRules(
        rows=session.records(render("report/rules", run_id=run_id, chosen=chosen, money=money)),
        of_run=Tally(session.value(f"select count(*) from {ranked} where is_best"), ranked.rows),
        tallies={
            (a,) if b is None else (min(a, b), max(a, b)): Tally(best, total)
            for a, b, best, total in session.execute(f"select a, b, best, total from {tallies}")
        },
    )
