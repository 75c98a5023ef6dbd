"""The receipts behind an itemset."""

import logging

from basketsql.analysis.runs import RunRecord, gather_own_lines
from basketsql.errors import OptionError
from basketsql.receipts import item_names
from basketsql.storage.session import Session
from basketsql.storage.templates import render

log = logging.getLogger(__name__)


def receipts_holding(
    session: Session, run: RunRecord | None, items: list[str], limit: int | None
) -> str:
    """Among the run's receipts, or among all. A category run also takes categories."""
    if not items:
        raise OptionError("Name at least one item.")
    if run:
        gather_own_lines(session, run, run.item_ids)
        log.info("Among the receipts of run %d (%s).", run.run_id, run.scope)
    wanted = []
    for item in items:
        categories = (
            item_names.matching_ids(session, run.items, [item])[0] if run and run.level else []
        )
        if run and categories:
            products = "select product_id from run_item_products where run_id = ? and item_id in ?"
            wanted.append(session.column(products, [run.run_id, categories]))
        else:
            wanted.append(item_names.find_one_each(session, "items", [item]))
    return render(
        "analysis/receipts_holding", wanted=wanted, receipts=run and run.receipts, limit=limit
    )
