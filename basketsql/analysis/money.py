"""What listed itemsets and rules brought in, recounted on their run's own receipts."""

import logging

from basketsql.analysis.runs import ReceiptsUnavailableError, RunRecord, gather_own_lines
from basketsql.errors import BasketError
from basketsql.storage.session import Session
from basketsql.storage.templates import render

log = logging.getLogger(__name__)

ITEMSET_MONEY = ("revenue", "margin", "mean_basket_value")
RULE_MONEY = (*ITEMSET_MONEY, "missed_revenue")


def count_money(
    session: Session, run: RunRecord, wanted: str, is_needed: bool, of_rules: bool
) -> None:
    """Make `itemset_money`, and `rule_money` too if `wanted` holds rules. Empty where unknown."""
    try:
        is_known = _count_itemset_money(session, run, wanted, is_needed)
    except ReceiptsUnavailableError as error:
        if is_needed:
            raise
        log.warning("No money is shown. %s", error)
        is_known = False
    if not is_known:
        for table in ("itemset_money", "rule_money"):
            session.create(table, "analysis/no_money")
    elif of_rules:
        session.create("rule_money", "analysis/rule_money", run_id=run.run_id, wanted=wanted)


def _count_itemset_money(session: Session, run: RunRecord, wanted: str, is_needed: bool) -> bool:
    has_amounts = session.value(
        "select true from transaction_items where amount is not null limit 1"
    )
    if not is_needed and (run.remote_source or not has_amounts):
        return False
    if not has_amounts and not run.remote_source:
        raise BasketError(
            "These receipts have no money in them; load them with --price or --amount."
        )
    values = {"run_id": run.run_id, "wanted": wanted}
    session.create("tree", "analysis/itemset_tree", **values)
    gather_own_lines(session, run, "select item_id from tree")
    with session.settings(disabled_optimizers="join_order"):
        holders = render("analysis/holders", lines="run_lines")
        session.create_as("holders", f"from ({holders}) semi join {wanted} using (itemset_id)")
        for table in ("member_money", "itemset_money"):
            session.create(table, f"analysis/{table}", **values)
    session.drop("holders", "run_lines")
    return True
