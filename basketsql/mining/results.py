"""Turns a finished search into the itemsets and rules of a run, in the session."""

import math
from dataclasses import dataclass, replace

from basketsql.mining.apriori import Search
from basketsql.mining.budget import Budget
from basketsql.mining.engines import Engine
from basketsql.mining.levels import Lines
from basketsql.mining.support import Itemsets, support
from basketsql.runs.options import Limits
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import render


@dataclass(frozen=True)
class Found:
    # (itemset_id, item_id, support_count)
    items: WorkTable
    # (itemset_id, size, support_count, is_helper)
    itemsets: WorkTable
    # (itemset_id, support_count, item, rest_id, member_id), from size 2
    members: WorkTable
    largest: int


def gather(engine: Engine, search: Search) -> Found:
    session = engine.session
    items, *tables = (engine.download(level.table) for level in search.levels)
    levels, first_id, members_before = [], items.rows + 1, 0
    for size, table in enumerate(tables, start=2):
        levels.append(
            {"table": table, "size": size, "first_id": first_id, "before": members_before}
        )
        first_id, members_before = first_id + table.rows, members_before + table.rows * size
    # Ids are left unused where a threshold rose.
    new_ids = None
    if search.levels[-1].last_id >= first_id:
        ids = " union all ".join(f"select itemset_id from {table}" for table in (items, *tables))
        new_ids = session.make_as(
            "new_ids",
            "select itemset_id as old_id, cast(row_number() over (order by itemset_id) as integer)"
            f" as new_id from ({ids})",
        )
    itemsets, members = (
        session.make(label, f"mining/results/{label}", items=items, levels=levels, new_ids=new_ids)
        for label in ("found_itemsets", "found_members")
    )
    return Found(items, itemsets, members, len(search.levels))


def recounted(engine: Engine, found: Found, lines: Lines, required: list[int]) -> Found:
    """What was found among the receipts with the required items, with its counts on all."""
    wanted = Itemsets(f"from {found.items}", f"from {found.members}", f"from {found.itemsets}")
    counts = support(engine, lines, wanted)
    itemsets = engine.session.make(
        "found_itemsets", "mining/results/recounted", found=found, counts=counts, required=required
    )
    return replace(found, itemsets=itemsets)


def check_rule_budget(session: Session, found: Found, limits: Limits) -> None:
    """Refuse early what is sure to be too many rules."""
    budget, values = Budget(limits.max_itemsets), _rule_values(found, limits)
    if limits.max_consequent > 1:
        groups = session.run("mining/results/sure_items", **values)
        budget.check_sure_rules(groups, limits.max_consequent)
    if found.members.rows > budget.max_rules:
        rules = render("mining/results/found_rules", has_helpers=True, **values)
        budget.check_rules(found.largest, session.value(f"select count(*) from ({rules})"), 0)


def store_rules(
    session: Session,
    found: Found,
    run_id: int,
    receipt_count: int,
    limits: Limits,
    has_helpers: bool,
) -> int:
    budget, values, largest = (
        Budget(limits.max_itemsets),
        _rule_values(found, limits),
        found.largest,
    )

    def store(rules: str | WorkTable) -> int:
        return session.append(
            "rules",
            "mining/results/store_rules",
            rules=rules,
            run_id=run_id,
            receipts=receipt_count,
        )

    rules: str | WorkTable
    rules = f"({render('mining/results/found_rules', has_helpers=has_helpers, **values)})"
    # A rule with one item after the arrow has the id of that member.
    last_id = found.members.rows
    total = store(rules)
    for size in range(2, min(limits.max_consequent, largest - 1) + 1):
        rules = session.make(
            f"rules_{size}",
            "mining/results/longer_rules",
            shorter=rules,
            size=size,
            last_id=last_id,
            most=budget.max_rules - total + 1,
            **values,
        )
        total, last_id = total + rules.rows, last_id + rules.rows
        budget.check_rules(largest, total, size - 1)
        store(rules)
    return total


def rules_tested(search: Search, max_consequent: int) -> float:
    """Every way to split every candidate, frequent or not."""
    return float(
        sum(
            candidates * math.comb(size, moved)
            for size, candidates in search.candidates.items()
            for moved in range(1, min(max_consequent, size - 1) + 1)
        )
    )


def _rule_values(found: Found, limits: Limits) -> dict[str, object]:
    share = limits.confidence
    return {"found": found, "numerator": share.numerator, "denominator": share.denominator}
