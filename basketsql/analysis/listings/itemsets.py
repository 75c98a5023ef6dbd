"""Lists a run's itemsets."""

from basketsql.analysis.listings.filters import ItemsetFilters
from basketsql.analysis.listings.first_rows import first_rows
from basketsql.analysis.listings.selection import Selection, ordering, sort_column, wished_items
from basketsql.analysis.money import ITEMSET_MONEY
from basketsql.runs.record import RunRecord
from basketsql.storage.listing import Listing
from basketsql.storage.session import Session
from basketsql.storage.templates import render
from basketsql.text import counted


def itemsets(session: Session, run: RunRecord, filters: ItemsetFilters) -> Listing:
    sort = sort_column(
        filters, "support_count", ("support_count", "support", "size", *ITEMSET_MONEY)
    )
    everything = session.make("run_itemsets", "analysis/listings/run_itemsets", run_id=run.run_id)
    selection = Selection(session, run, everything)
    selection.holding("itemset_id", wished_items(session, run, filters.with_items, filters.within))
    selection.min_support(filters.min_support)
    selection.between("size", filters.min_size, filters.max_size)
    for column in ["is_closed"] * filters.closed + ["is_maximal"] * filters.maximal:
        selection.is_true(column)
    if (filters.closed or filters.maximal) and run.max_size:
        session.notify(
            f"Itemsets of {run.max_size} items, the run's --max-size, are left out: their supersets"
            " were not counted.",
            is_warning=True,
        )
    matching = session.make_as("matching", selection.sql())
    session.notify(f"{counted(matching.rows, 'matching itemset')} in run {run.run_id}.")
    order = ordering(sort, filters, "support_count", "itemset_id")
    shown, money = first_rows(session, run, matching, sort, order, filters, of_rules=False)
    query = render("analysis/listings/listed_itemsets", run_id=run.run_id, shown=shown, money=money)
    return Listing(query, matching.rows)
