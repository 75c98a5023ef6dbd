"""The third stage: a mapped source as clean, typed receipts and lines. It stores nothing."""

from dataclasses import dataclass, replace

from basketsql.loading.columns.mapping import Mapping
from basketsql.loading.headers import TOTAL_ROW, role_of
from basketsql.loading.options import LoadOptions
from basketsql.loading.sources import Source
from basketsql.loading.staging.dates import stage_timestamps
from basketsql.loading.staging.figures import stage_figures
from basketsql.loading.staging.rows import Rows, stage_rows, view
from basketsql.storage.session import Session, WorkTable


@dataclass(frozen=True)
class Staged:
    source: Source
    # With the date order and decimal mark that the values settled.
    mapping: Mapping
    rows: Rows
    receipts: WorkTable
    spellings: WorkTable
    # Views of one row per mention of an item: each with any reason to skip it, and those with none.
    judged_lines: str
    good_lines: str


def stage(
    session: Session,
    source: Source,
    orders: Source | None,
    mapping: Mapping,
    options: LoadOptions,
    last_id: int,
) -> Staged:
    """Receipts are numbered on from `last_id`."""
    table = source.table
    rows = stage_rows(session, source, orders, mapping, options.skip_bad_rows)
    times = figures = None
    if "date" in rows.blanks:
        own = [role for role in rows.time_columns if role in mapping.roles]
        session.run("loading/staging/fill_blanks", rows=rows, filled=own, timestamps=None)
    if rows.time_columns:
        times, mapping = stage_timestamps(session, rows, mapping, options.date_format)
    if "store" in rows.blanks:
        session.run("loading/staging/fill_blanks", rows=rows, filled=["store"], timestamps=times)
    if rows.figure_columns:
        figures, mark = stage_figures(session, rows, table, mapping, options.decimal)
        mapping = replace(mapping, decimal=mark)
    spellings = session.make("spellings", "loading/staging/spellings", rows=rows)

    # One of these as a receipt number shows joined files whose columns differ.
    is_named = mapping.layout == "lines" and table.has_header
    named = [table.header[at] for at in mapping.roles.values() if is_named]
    values: dict[str, object] = {
        "rows": rows,
        "timestamps": times,
        "total_row": TOTAL_ROW,
        "receipt_header": " / ".join(table.header[at] for at in mapping.receipt),
        "other_headers": list(filter(role_of, named)),
    }
    receipts = session.make("receipts", "loading/staging/receipts", last_id=last_id, **values)
    skips_whole_baskets = options.skip_bad_rows and mapping.layout != "lines"
    values |= {"receipts": receipts, "spellings": spellings, "figures": figures}
    values |= {"skips_whole_baskets": skips_whole_baskets}
    judged = view(session, "judged_lines", is_whole=True, **values)
    quick = view(session, "judged_lines", is_whole=skips_whole_baskets, **values)
    good = f"(from {quick} where reason is null)"
    return Staged(source, mapping, rows, receipts, spellings, judged, good)
