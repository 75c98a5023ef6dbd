"""Lists a run's pairs."""

from dataclasses import replace

from basketsql import thresholds
from basketsql.analysis.listings.filters import PairFilters
from basketsql.analysis.listings.selection import Selection, ordering, sort_column, wished_items
from basketsql.analysis.substitutes import substitutes
from basketsql.runs.record import RunRecord
from basketsql.storage.listing import Listing
from basketsql.storage.session import Session


def pairs(session: Session, run: RunRecord, filters: PairFilters) -> Listing:
    wishes = wished_items(session, run, filters.with_items, filters.within)
    if filters.substitutes:
        found = substitutes(session, run, wishes)
        selection = Selection(session, replace(run, min_count=0), found)
    else:
        selection = Selection(session, run, "pairs").of_run()
    measures = [
        name
        for name in session.column_names(selection.relation)
        if not name.startswith(("item", "run", "code"))
    ]
    sort = sort_column(filters, "surprise" if filters.substitutes else "support_count", measures)
    selection.pairing(wishes)
    selection.min_support(filters.min_support)
    if filters.min_lift is not None:
        # The view's lift is rounded, so the threshold gives way by that much.
        selection.between(
            "lift", float(thresholds.ratio(filters.min_lift, "--min-lift")) * (1 - 1e-15)
        )
    selection.between("adjusted_lift", filters.min_adjusted_lift)
    matching = session.make_as("matching", selection.sql())
    order = ordering(sort, filters, "support_count", "item_b_id", "item_a_id")
    query = Selection(session, run, matching).sql(order=order, limit=filters.limit)
    return Listing(query, matching.rows)
