"""The figures behind a report: aggregates only, and few enough for a browser."""

from dataclasses import dataclass
from datetime import date

from basketsql.analysis.findings import findings, left_out
from basketsql.receipts.categories import Category, find_category
from basketsql.report.changes import Changes
from basketsql.report.held_rules import HeldRules, hold_rules
from basketsql.report.records import Pair, Record, records
from basketsql.report.review import Review, review_category
from basketsql.report.sales import Sales, count_sales
from basketsql.report.wording import day, sentence, shortened
from basketsql.runs.items import ids_in
from basketsql.runs.record import RunRecord
from basketsql.runs.recounting import ReceiptsUnavailableError, require_intact
from basketsql.storage.session import Session
from basketsql.storage.templates import literal, render

HEAT_MAP_ITEMS = 30
STRONG_PAIRS = 300


@dataclass(frozen=True)
class Content:
    """About the whole shop, with `sales`; or about the category `within`, with `review`."""

    run: RunRecord
    within: Category | None
    days: tuple[date, date] | None
    has_customers: bool
    # The frequent items by id, most bought first, and the ids of those that the report is about.
    items: dict[int, Record]
    own_items: list[int]
    # The rules' records, each with its `sentence` and `is_within_range`.
    findings: list[Record]
    non_products: list[str]
    rules: HeldRules
    top_items: list[int]
    pairs: list[Pair]
    sales: Sales | None
    # None also where the receipts cannot be recounted.
    review: Review | None
    changes: Changes | None

    @property
    def title(self) -> str:
        return shortened(self.within.name) if self.within else "What sells together"

    @property
    def scope(self) -> list[str]:
        """Which receipts and items, in words that are safe to pass on."""
        days = [" to ".join(dict.fromkeys(map(day, self.days)))] if self.days else []
        return [*days, *map(shortened, self.run.public_phrases or ["All receipts"])]

    @property
    def has_money(self) -> bool:
        return any(rule["revenue"] is not None for rule in self.rules.rows)

    @property
    def top_pairs(self) -> list[Pair]:
        top = set(self.top_items)
        return [pair for pair in self.pairs if pair.a in top and pair.b in top]

    def joined(self, item_ids: list[int], column: str = "name") -> str:
        return " + ".join(self.items[item][column] for item in item_ids)


def gather(
    session: Session, run: RunRecord, within: str | None = None, changes: Changes | None = None
) -> Content:
    """A run that was mined --in a category is about that one, unless another is asked for."""
    within = within or run.options.vocabulary.within
    category = find_category(session, within) if within else None
    can_recount = _can_recount(session, run)
    items = {
        item["item_id"]: item
        for item in records(
            session,
            "select item_id, code, label as name, support_count as receipts"
            f" from {run.items} order by receipts desc, label, item_id",
        )
    }
    own = set(ids_in(session, run, category) if category else items)
    own_items = [item for item in items if item in own]
    inside = f"select unnest({literal(own_items or [0])})" if category else None
    # Under --with most pairs were never counted, and a blank would call them infrequent.
    top_items = [] if run.with_items else own_items[:HEAT_MAP_ITEMS]
    pairs = _pairs(session, run, top_items, inside)
    best = findings(session, run, within=within)
    featured = {*own_items[:HEAT_MAP_ITEMS], *(item for found in best for item in found.item_ids)}
    featured.update(end for pair in pairs for end in (pair.a, pair.b))
    rules = hold_rules(
        session, run, inside, [found.rule_id for found in best], sorted(featured), pairs
    )
    rules_by_id = {rule["rule_id"]: rule for rule in rules.rows}
    [(first_day, last_day, has_customers)] = session.execute(
        "select cast(min(occurred_at) as date), cast(max(occurred_at) as date), count(customer) > 0"
        " from (select transaction_id, occurred_at, customer from transactions)"
        f" where transaction_id in ({run.receipts})"
    )
    return Content(
        run=run,
        within=category,
        days=(first_day, last_day) if can_recount and first_day else None,
        has_customers=has_customers and run.knows_buyers,
        items=items,
        own_items=own_items,
        findings=[
            rules_by_id[found.rule_id]
            | {"sentence": sentence(found), "is_within_range": found.is_within_range}
            for found in best
        ],
        non_products=left_out(session, run),
        rules=rules,
        top_items=top_items,
        pairs=pairs,
        sales=None if category else count_sales(session, run, can_recount),
        review=(
            review_category(session, run, category, is_by_level=len(own_items) > 1)
            if category and can_recount
            else None
        ),
        changes=changes,
    )


def _can_recount(session: Session, run: RunRecord) -> bool:
    try:
        require_intact(session, run)
    except ReceiptsUnavailableError:
        return False
    return True


def _pairs(
    session: Session, run: RunRecord, top_items: list[int], inside: str | None
) -> list[Pair]:
    rows = session.run(
        "report/pairs",
        run_id=run.run_id,
        top_items=top_items,
        inside=inside,
        non_products=render("runs/non_products", run=run),
        strong_count=STRONG_PAIRS,
    )
    return [Pair(*row) for row in rows]
