"""What listed itemsets and rules brought in, recounted on their run's own receipts."""

from basketsql.errors import BasketError
from basketsql.receipts.ranges import range_level
from basketsql.runs.record import RunRecord
from basketsql.runs.recounting import ReceiptsUnavailableError, lines_sql, own_lines
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import render

ITEMSET_MONEY = ("revenue", "margin", "mean_basket_value")
RULE_MONEY = (*ITEMSET_MONEY, "missed_revenue")
# With fewer rows than this, counting them all is quicker than finding which could come first.
FEW_ROWS = 200
_UNKNOWN = (
    "(select 0 as itemset_id, 0 as rule_id, cast(null as decimal(38, 6)) as revenue, revenue as"
    " margin, cast(null as double) as mean_basket_value, mean_basket_value as missed_revenue,"
    " cast(null as bigint) as open_receipts limit 0)"
)


def count_money(
    session: Session, run: RunRecord, wanted: WorkTable, is_needed: bool, of_rules: bool
) -> str:
    """A relation with the money of the wanted itemsets or graded rules. Empty where unknown."""
    if not is_needed and (run.remote_source or not _has_amounts(session)):
        return _UNKNOWN
    if not _has_amounts(session) and not run.remote_source:
        raise BasketError(
            "These receipts have no money in them; load them with --price or --amount."
        )
    try:
        return _counted(session, run, wanted, of_rules).name
    except ReceiptsUnavailableError as error:
        if is_needed:
            raise
        session.notify(f"No money is shown. {error}", is_warning=True)
        return _UNKNOWN


def money_of_richest(
    session: Session,
    run: RunRecord,
    wanted: WorkTable,
    column: str,
    count: int | None,
    of_rules: bool,
) -> str:
    """As `count_money`, for at least the `count` rows that are highest in `column`.

    Rows are counted in order of the most that they could bring, until none that is left could pass.
    """
    is_bounded = column != "mean_basket_value" and not run.remote_source and _has_amounts(session)
    if not count or not is_bounded or wanted.rows <= max(FEW_ROWS, 4 * count):
        return count_money(session, run, wanted, is_needed=True, of_rules=of_rules)
    key = "rule_id" if of_rules else "itemset_id"
    lines = f"({lines_sql(run, run.receipts, run.item_ids)})"
    bounded = session.make(
        "bounded",
        "analysis/money/bounds",
        run=run,
        wanted=wanted,
        lines=lines,
        column=column,
        key=key,
    )
    first = session.make_as("richest", f"from {bounded} order by bound desc limit {2 * count}")
    money = _counted(session, run, first, of_rules)
    to_pass = f"select {column} from {money} order by 1 desc nulls last limit 1 offset {count - 1}"
    rest = session.make_as(
        "could_pass",
        f"from {bounded} anti join {first} using ({key})"
        f" where bound >= coalesce(({to_pass}), cast('-inf' as double))",
    )
    if rest.rows:
        session.extend(money, f"from {_counted(session, run, rest, of_rules)}")
    return money.name


def _has_amounts(session: Session) -> bool:
    return bool(session.value("select 1 from transaction_items where amount is not null limit 1"))


def _counted(session: Session, run: RunRecord, wanted: WorkTable, of_rules: bool) -> WorkTable:
    values: dict[str, object] = {"run_id": run.run_id, "wanted": wanted}
    tree = session.make("tree", "runs/itemset_tree", **values)
    lines = own_lines(session, run, f"select item_id from {tree}")
    with session.settings(disabled_optimizers="join_order"):
        holders = _holders(session, tree, lines, wanted)
        values |= {"holders": holders, "lines": lines}
        values["members"] = session.make("member_money", "analysis/money/member_money", **values)
        money = session.make("itemset_money", "analysis/money/itemset_money", **values)
    if of_rules:
        values |= {"itemsets": money, "open": _open_receipts(session, run, wanted, lines)}
        money = session.make("rule_money", "analysis/money/rule_money", **values)
    session.free(holders, lines)
    return money


def _holders(session: Session, tree: WorkTable, lines: WorkTable, wanted: WorkTable) -> WorkTable:
    query = render("runs/holders", tree=tree, lines=lines, least_size=1)
    return session.make_as("holders", f"from ({query}) semi join {wanted} using (itemset_id)")


def _open_receipts(
    session: Session, run: RunRecord, wanted: WorkTable, lines: WorkTable
) -> WorkTable:
    """(rule_id, open_receipts) for the rules about products alone."""
    rules = session.make(
        "product_rules",
        "analysis/money/product_rules",
        run=run,
        wanted=wanted,
        non_products=render("runs/non_products", run=run),
    )
    rivals = session.make(
        "rivals", "analysis/money/rivals", run=run, rules=rules, level=range_level(session)
    )
    antecedents = session.make_as(
        "antecedents",
        f"select distinct antecedent_id as itemset_id from {rules} semi join {rivals}"
        " using (consequent_id)",
    )
    holders: object = "(select 0 as itemset_id, 0 as receipt_id limit 0)"
    if antecedents.rows:
        tree = session.make("tree", "runs/itemset_tree", run_id=run.run_id, wanted=antecedents)
        with session.settings(disabled_optimizers="join_order"):
            holders = _holders(session, tree, lines, antecedents)
    return session.make(
        "open_receipts", "analysis/money/open_receipts", rules=rules, rivals=rivals, holders=holders
    )
