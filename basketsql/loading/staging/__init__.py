"""The third stage: a mapped source as clean, typed receipts and lines. It stores nothing."""

import re
from dataclasses import dataclass, replace

from basketsql.loading import cells
from basketsql.loading.columns.mapping import Mapping
from basketsql.loading.headers import TOTAL_ROW, role_of
from basketsql.loading.options import LoadOptions
from basketsql.loading.sources import Source
from basketsql.loading.staging.figures import stage_figures
from basketsql.loading.staging.money import Adjustments, adjust_money
from basketsql.loading.staging.receipts import stage_receipts
from basketsql.loading.staging.rows import Rows, stage_rows, view
from basketsql.loading.staging.statuses import read_statuses
from basketsql.storage.session import Session, WorkTable

_FIRST_STATUSES = re.compile("(?i)cancell?ed$|void|fail|refund|return")


@dataclass(frozen=True)
class Staged:
    source: Source
    # With what the values settled, such as the date order and the decimal mark.
    mapping: Mapping
    rows: Rows
    receipts: WorkTable
    spellings: WorkTable
    # Relations of one row per mention of an item: all with any reason to skip them, and those
    # with none.
    judged_lines: str
    good_lines: str
    # Whether the first release would have made other receipts, sales or amounts of it.
    is_read_anew: bool
    notes: tuple[str, ...]


def stage(
    session: Session, source: Source, orders: Source | None, mapping: Mapping, options: LoadOptions
) -> Staged:
    """Receipts get the ids that they would have if all were new."""
    table = source.table
    rows = stage_rows(session, source, orders, mapping, options.skip_bad_rows)
    statuses = read_statuses(session, rows, mapping)
    # One of these as a receipt number shows joined files whose columns differ.
    is_named = mapping.layout == "lines" and table.has_header
    named = [table.header[at] for at in mapping.roles.values() if is_named]
    values: dict[str, object] = {
        "rows": rows,
        "statuses": statuses,
        "total_row": TOTAL_ROW,
        "missing": cells.MISSING,
        "error": cells.ERROR,
        "receipt_header": " / ".join(table.header[at] for at in mapping.receipt),
        "other_headers": list(filter(role_of, named)),
    }
    last_id = session.last_id("transaction")
    receipts, mapping = stage_receipts(session, rows, mapping, options.date_format, last_id, values)
    figures = None
    if rows.figure_columns:
        figures, mark = stage_figures(session, rows, table, mapping, statuses, options.decimal)
        mapping = replace(mapping, decimal=mark)
    spellings = session.make("spellings", "loading/staging/spellings", **values)

    skips_whole_baskets = options.skip_bad_rows and mapping.layout != "lines"
    values |= {"receipts": receipts, "spellings": spellings, "figures": figures}
    values |= {"timestamps": receipts.timestamps, "skips_whole_baskets": skips_whole_baskets}
    judged = view("judged_lines", is_whole=True, **values)
    quick = view("judged_lines", is_whole=skips_whole_baskets, **values)
    money = Adjustments()
    if figures:
        has_item = f"(from {judged} where reason is null)"
        money = adjust_money(session, rows, figures, has_item, mapping)

    are_statuses_old = all(map(_FIRST_STATUSES.search, statuses.unsold))
    return Staged(
        source,
        replace(mapping, currency=money.currency),
        rows,
        receipts.table,
        spellings,
        money.applied_to(judged),
        money.applied_to(f"(from {quick} where reason is null)"),
        is_read_anew=bool(receipts.is_regrouped or money.shares or money.foreign or mapping.proven)
        or not are_statuses_old,
        notes=tuple(filter(None, [*receipts.notes, statuses.note, money.note])),
    )
