"""Popular products that the same people buy, on the same occasions, but seldom together."""

from math import comb

from basketsql.receipts.buyers import large_baskets, repeated_baskets
from basketsql.receipts.choosing import counted_receipts
from basketsql.receipts.vocabulary import Items, Vocabulary
from basketsql.runs.record import RunRecord
from basketsql.runs.recounting import lines_sql, own_lines
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import render
from basketsql.text import counted

SUBSTITUTE_ITEMS = 200
# The last of these gives the expected count that is tested and shown.
_GROUPS = ("hour", "store_month", "buyer")


def substitutes(session: Session, run: RunRecord, asked_for: list[list[int]]) -> WorkTable:
    """Among the most bought products, and the most bought of each list of items in `asked_for`."""
    products = f"{run.items} anti join ({render('runs/non_products', run=run)}) using (item_id)"
    popular = session.make_as(
        "popular",
        " union ".join(
            f"(select item_id from {products} where {condition}"
            f" order by support_count desc, item_id limit {SUBSTITUTE_ITEMS})"
            for condition in ["true", *(f"item_id in {ids}" for ids in asked_for)]
        ),
    )
    lines = own_lines(session, run, f"from {popular}")
    session.notify(f"Looked among {counted(popular.rows, 'frequent product')}, the most bought.")
    pairs = session.make(
        "seldom", "analysis/substitutes/seldom", run=run, popular=popular, lines=lines
    )
    occasions = _occasions(session, run)
    for group in _GROUPS:
        values = {"pairs": pairs, "lines": lines, "occasions": occasions, "group": group}
        pairs = session.make("seldom", "analysis/substitutes/expected_within", **values)
    session.free(lines, occasions)
    tests = comb(popular.rows, 2)
    return session.make(
        "substitutes", "analysis/substitutes/substitutes", run=run, pairs=pairs, tests=tests
    )


def _occasions(session: Session, run: RunRecord) -> WorkTable:
    receipts = counted_receipts(session, run.receipts)
    purchases = Items(Vocabulary(), "items").lines(receipts)
    sizes = session.make(
        "sizes", "receipts/basket_sizes", lines=f"({purchases})", has_fingerprints=True
    )
    repeated = repeated_baskets(session, large_baskets(receipts, sizes))
    if run.is_grouped:
        lines = f"({lines_sql(run, run.receipts, run.item_ids)})"
        sizes = session.make("sizes", "receipts/basket_sizes", lines=lines, has_fingerprints=False)
    return session.make(
        "occasions", "analysis/substitutes/occasions", sizes=sizes, repeated=repeated
    )
