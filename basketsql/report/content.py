"""The figures behind the page: aggregates only, and few enough for a browser."""

import math
from dataclasses import dataclass
from typing import Any

from basketsql.analysis.findings import Finding, findings
from basketsql.analysis.listings.rules import these_rules
from basketsql.report.assortment import Assortment, recount_assortment
from basketsql.runs.record import RunRecord
from basketsql.storage.session import Session
from basketsql.storage.templates import render

MOST_RULES = 4_000
RULES_PER_ITEMSET = 3
SELLERS = 10
SIZE_BARS = 12
HEAT_MAP_ITEMS = 30
STRONG_PAIRS = 300
CHANGES_SHOWN = 8
CHANGE_KINDS = ["new", "stronger", "weaker", "gone"]

Record = dict[str, Any]


@dataclass(frozen=True)
class Pair:
    a: int
    b: int
    receipts: int
    lift: float
    adjusted_lift: float


@dataclass(frozen=True)
class Content:
    run: RunRecord
    # The frequent items by id, most bought first.
    items: dict[int, Record]
    findings: list[Finding]
    rules: list[Record]
    basket_sizes: list[Record]
    best_sellers: list[Record]
    assortment: Assortment | None
    top_pairs: list[Pair]
    strong_pairs: list[Pair]

    @property
    def top_items(self) -> list[int]:
        return list(self.items)[:HEAT_MAP_ITEMS]


@dataclass(frozen=True)
class Changes:
    earlier: RunRecord
    counts: dict[str, int]
    clearest: list[Record]


def gather(session: Session, run: RunRecord) -> Content:
    def records(template: str, **values: Any) -> list[Record]:
        return session.records(render(f"report/{template}", run_id=run.run_id, **values))

    def pairs(template: str, **values: Any) -> list[Pair]:
        rows = session.run(f"report/{template}", run_id=run.run_id, **values)
        return [Pair(*row) for row in rows]

    items = {item["item_id"]: item for item in records("items")}
    best = findings(session, run)
    pair_count = max(math.comb(len(items), 2), 1)
    return Content(
        run=run,
        items=items,
        findings=best,
        rules=_rules(session, run, best),
        basket_sizes=records("basket_sizes", receipts=run.transaction_count, bars=SIZE_BARS),
        best_sellers=records("best_sellers", count=SELLERS),
        assortment=recount_assortment(session, run, SELLERS),
        # Under --with most pairs were never counted, and a blank would call them infrequent.
        top_pairs=(
            pairs("top_pairs", item_ids=list(items)[:HEAT_MAP_ITEMS])
            if items and not run.with_items
            else []
        ),
        strong_pairs=pairs(
            "strong_pairs",
            receipts=run.transaction_count,
            least_surprise=math.log(pair_count / 0.05),
            count=STRONG_PAIRS,
        ),
    )


def gather_changes(session: Session, earlier: RunRecord, comparison: str) -> Changes:
    """`comparison` is the query for the rules that changed since `earlier`."""
    counts: dict[str, int] = dict(
        session.execute(f"select change, count(*) from ({comparison}) group by change")
    )
    return Changes(
        earlier=earlier,
        counts={kind: counts.get(kind, 0) for kind in CHANGE_KINDS},
        clearest=session.records(
            render("report/changes", comparison=comparison, kinds=CHANGE_KINDS, count=CHANGES_SHOWN)
        ),
    )


def _rules(session: Session, run: RunRecord, best: list[Finding]) -> list[Record]:
    if not run.rule_count:
        return []
    chosen = render(
        "report/chosen_rules",
        run_id=run.run_id,
        findings=[finding.rule_id for finding in best],
        count=MOST_RULES,
        per_itemset=RULES_PER_ITEMSET,
    )
    listed, shown = these_rules(session, run, session.column(chosen))
    session.create_as("listed", listed)
    return session.records(render("report/rules", run_id=run.run_id, shown=shown))
