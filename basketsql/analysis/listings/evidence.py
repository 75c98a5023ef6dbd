"""The receipts behind an itemset."""

from basketsql.errors import OptionError
from basketsql.receipts import item_names
from basketsql.receipts.categories import category_named, find_category
from basketsql.runs.record import RunRecord
from basketsql.runs.recounting import require_intact
from basketsql.storage.listing import Listing
from basketsql.storage.session import Session
from basketsql.storage.templates import render

_OUR_COLUMNS = ("size", "basket_value", "items", "codes")


def receipts_holding(
    session: Session, run: RunRecord | None, items: list[str], within: str | None, limit: int | None
) -> Listing:
    """Among the run's receipts, or among all. A category stands for any of its products."""
    if not items and not within:
        raise OptionError("Name at least one item.")
    if run:
        require_intact(session, run)
        session.notify(f"Among the receipts of run {run.run_id} ({run.scope}).")
    groups = [_products(session, run, item) for item in items]
    groups += [find_category(session, within).products] if within else []
    holding = session.make(
        "holding", "analysis/listings/holding", groups=groups, receipts=run and run.receipts
    )
    columns = [
        (name, f"kept_{name}" if name.lower() in _OUR_COLUMNS else name)
        for name in session.column_names("transactions")[1:]
    ]
    query = render(
        "analysis/listings/receipts_holding", holding=holding, columns=columns, limit=limit
    )
    return Listing(query, holding.rows)


def _products(session: Session, run: RunRecord | None, text: str) -> str:
    if run and run.is_grouped and (ids := item_names.matching_ids(session, run.items, [text])[0]):
        return f"select product_id as item_id from {run.products} where item_id in {ids}"
    if not item_names.matching_ids(session, "items", [text])[0] and (
        category := category_named(session, text)
    ):
        return category.products
    return f"select {item_names.find_one_each(session, 'items', [text])[0]} as item_id"
