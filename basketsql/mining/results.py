"""Turns a finished search into the rows of a run. Rules are made here, in the session."""

import math

from basketsql.mining.apriori import Apriori, ExplosionError
from basketsql.mining.items import Items
from basketsql.mining.options import MineOptions
from basketsql.mining.scope import Scope
from basketsql.storage.session import Session

RULES_PER_ITEMSET = 10


def gather(search: Apriori) -> None:
    """Make `found_itemsets` and `found_members` in the session."""
    for table in search.tables:
        search.engine.download(table)
    sizes = [
        {
            "size": level.size,
            "first_id": level.first_id,
            "members_before": _member_ids(search, level.size),
        }
        for level in search.levels[1:]
    ]
    for table in ("found_itemsets", "found_members"):
        search.engine.session.create(
            table, f"mining/{table}", sizes=sizes, min_count=search.min_count
        )


def store_itemsets(session: Session, run_id: int, min_count: int, items: Items) -> int:
    session.run(
        "mining/store_itemsets",
        run_id=run_id,
        min_count=min_count,
        level=items.level,
        required=items.required,
    )
    return int(session.value("select count(*) from found_itemsets where not is_helper"))


def store_rules(
    search: Apriori, run_id: int, receipt_count: int, items: Items, options: MineOptions
) -> int:
    session = search.engine.session
    confidence = {
        "numerator": options.confidence.numerator,
        "denominator": options.confidence.denominator,
    }
    budget = RULES_PER_ITEMSET * options.max_itemsets
    largest = len(search.levels)
    last_id = _member_ids(search, largest + 1)
    session.define("rules_1", "mining/found_rules", confidence=confidence, required=items.required)
    if last_id > budget and session.value("select count(*) from rules_1") > budget:
        raise ExplosionError(largest, f"more than {budget:,} rules")
    total = session.append(
        "rules", "mining/store_rules", run_id=run_id, size=1, receipt_count=receipt_count
    )
    for size in range(2, min(options.max_consequent, largest - 1) + 1):
        count = session.create(
            f"rules_{size}",
            "mining/longer_rules",
            size=size,
            last_id=last_id,
            confidence=confidence,
            most=budget - total + 1,
        )
        total, last_id = total + count, last_id + count
        if total > budget:
            raise ExplosionError(
                largest, f"more than {budget:,} rules", f"--max-consequent {size - 1}"
            )
        session.append(
            "rules", "mining/store_rules", run_id=run_id, size=size, receipt_count=receipt_count
        )
    return total


def store_receipts(session: Session, run_id: int, scope: Scope) -> None:
    if scope.last_id - scope.first_id + 1 == scope.receipt_count:
        session.insert(
            "run_receipts", {"run_id": run_id, "first_id": scope.first_id, "last_id": scope.last_id}
        )
    else:
        session.append("run_receipts", "mining/receipt_ranges", run_id=run_id)


def rules_tested(search: Apriori, max_consequent: int) -> float:
    """Every way to split every candidate, frequent or not."""
    return float(
        sum(
            level.candidates * math.comb(level.size, moved)
            for level in search.levels[1:]
            for moved in range(1, min(max_consequent, level.size - 1) + 1)
        )
    )


def _member_ids(search: Apriori, below_size: int) -> int:
    """How many ids the members of smaller itemsets take. A one-consequent rule has its member's."""
    return sum(
        (level.last_id - level.first_id + 1) * level.size
        for level in search.levels[1 : below_size - 1]
    )
