"""The rows of a listing that are shown, and their money."""

from basketsql.analysis.listings.filters import Filters
from basketsql.analysis.listings.selection import Selection
from basketsql.analysis.money import RULE_MONEY, count_money, money_of_richest
from basketsql.runs.record import RunRecord
from basketsql.storage.session import Session, WorkTable


def first_rows(
    session: Session,
    run: RunRecord,
    matching: WorkTable,
    sort: str,
    order: str,
    filters: Filters,
    of_rules: bool,
) -> tuple[WorkTable, str]:
    """The first rows of `matching`, each with its `place`, and a relation of their money."""
    money = None
    if sort in RULE_MONEY:
        count = None if filters.ascending else filters.limit
        money = money_of_richest(session, run, matching, sort, count, of_rules)
        key = "rule_id" if of_rules else "itemset_id"
        matching = session.make_as("priced", f"from {matching} left join {money} using ({key})")
    query = Selection(session, run, matching).sql(order=order, limit=filters.limit)
    shown = session.make_as("shown", f"select *, row_number() over () as place from ({query})")
    return shown, money or count_money(session, run, shown, is_needed=False, of_rules=of_rules)
