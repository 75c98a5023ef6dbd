"""What listed itemsets and rules brought in, recounted on their run's own receipts."""

from basketsql.errors import BasketError
from basketsql.runs.record import RunRecord
from basketsql.runs.recounting import ReceiptsUnavailableError, own_lines
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import render

ITEMSET_MONEY = ("revenue", "margin", "mean_basket_value")
RULE_MONEY = (*ITEMSET_MONEY, "missed_revenue")
_UNKNOWN = (
    "(select 0 as itemset_id, 0 as rule_id, cast(null as decimal(38, 6)) as revenue, revenue as"
    " margin, cast(null as double) as mean_basket_value, mean_basket_value as missed_revenue"
    " limit 0)"
)


def count_money(
    session: Session, run: RunRecord, wanted: WorkTable, is_needed: bool, of_rules: bool
) -> str:
    """A relation with the money of the wanted itemsets or rules. Empty where that is unknown."""
    has_amounts = session.value(
        "select true from transaction_items where amount is not null limit 1"
    )
    if not is_needed and (run.remote_source or not has_amounts):
        return _UNKNOWN
    if not has_amounts and not run.remote_source:
        raise BasketError(
            "These receipts have no money in them; load them with --price or --amount."
        )
    values = {"run_id": run.run_id, "wanted": wanted}
    tree = session.make("tree", "runs/itemset_tree", **values)
    try:
        lines = own_lines(session, run, f"select item_id from {tree}")
    except ReceiptsUnavailableError as error:
        if is_needed:
            raise
        session.notify(f"No money is shown. {error}", is_warning=True)
        return _UNKNOWN
    with session.settings(disabled_optimizers="join_order"):
        query = render("runs/holders", tree=tree, lines=lines, least_size=1)
        holders = session.make_as(
            "holders", f"from ({query}) semi join {wanted} using (itemset_id)"
        )
        values |= {"holders": holders, "lines": lines}
        values["members"] = session.make("member_money", "analysis/money/member_money", **values)
        money = session.make("itemset_money", "analysis/money/itemset_money", **values)
    session.free(holders, lines)
    if of_rules:
        money = session.make("rule_money", "analysis/money/rule_money", itemsets=money, **values)
    return money.name
