"""Which items are of one range, such as the colours of a bag or the flavours of a yogurt."""

import re

from basketsql.storage.session import Session
from basketsql.storage.templates import render

# A level with more values than this sorts goods too finely: near twins would lie apart.
MOST_RANGES = 1_000
_NOT_A_KIND = re.compile(r"brand|manufact|maker|supplier|vendor|size|colou?r|origin", re.IGNORECASE)


def range_level(session: Session) -> str | None:
    """The finest level that says what kind of thing a product is, if the catalog has one."""
    rows = session.execute(
        "select level, count(distinct category) as ranges from catalog_categories"
        " group by level having ranges > 1 order by ranges, level"
    )
    kinds = [(level, count) for level, count in rows if not _NOT_A_KIND.search(level)]
    fitting = [level for level, count in kinds if count <= MOST_RANGES]
    return fitting[-1] if fitting else kinds[0][0] if kinds else None


def ranges_of(session: Session, items: str) -> str:
    """A query with one row an item, for the macro `names.same_range`.

    `items` is a relation of (item_id, name, match_key, level).
    """
    return render("receipts/ranges", items=items, level=range_level(session))
