"""Gathers rows into receipts, each of which is one sale."""

from dataclasses import dataclass, replace

from basketsql.loading import cells
from basketsql.loading.columns.mapping import Mapping
from basketsql.loading.headers import TOTAL_ROW
from basketsql.loading.staging.dates import stage_timestamps
from basketsql.loading.staging.rows import Rows, view
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import literal
from basketsql.text import counted

# An id stands for "unknown" if it has this share of the receipts, and is this far ahead of the
# next among this many others.
UNKNOWN_SHARE, UNKNOWN_LEAD, UNKNOWN_OTHERS = 0.25, 8, 10


@dataclass(frozen=True)
class Receipts:
    table: WorkTable
    # A relation in which a row finds its receipt by these of its cells.
    by_cells: str
    cells: list[str]
    timestamps: WorkTable | None
    # Whether any is other than its number, store and day.
    is_regrouped: bool
    notes: list[str]


def stage_receipts(
    session: Session,
    rows: Rows,
    mapping: Mapping,
    date_format: str | None,
    last_id: int,
    values: dict[str, object],
) -> tuple[Receipts, Mapping]:
    """Also gives the mapping with what the values settled."""

    def gathered() -> str:
        """With nothing but a number to go by, the parts are read only once."""
        parts = view("parts", **values)
        if rows.place_columns:
            return session.make_as("parts", parts).name
        # Materialized, or the tests of each number would be pushed down to every row.
        return f"(with parts as materialized {parts} from parts)"

    is_lines = mapping.layout == "lines"
    if is_lines and session.value(f"select count(receipt) < count(*) from {rows.table}"):
        keys = ["receipt", *(role for role in ("date", "store", "till") if role in mapping.roles)]
        session.run("loading/staging/fill_numbers", rows=rows, keys=keys, total_row=TOTAL_ROW)
    parts = gathered()
    has_several = bool(mapping.receipt and rows.place_columns) and session.value(
        f"select count(distinct receipt) < count(receipt) from {parts}"
    )

    def filled(parts: str, columns: list[str], timestamps: WorkTable | None) -> str:
        own = [role for role in columns if role in mapping.roles]
        if not (has_several and is_lines and own and _is_continued(session, parts, own[0])):
            return parts
        session.run("loading/staging/fill_blanks", rows=rows, filled=own, timestamps=timestamps)
        return gathered()

    timestamps = None
    if rows.time_columns:
        parts = filled(parts, rows.time_columns, None)
        timestamps, mapping = stage_timestamps(session, rows, parts, mapping, date_format)
    for column in ("store", "till"):
        parts = filled(parts, [column], timestamps)

    values = values | {"parts": parts, "timestamps": timestamps}
    notes: list[str] = []
    sales, is_regrouped = None, False
    if has_several:
        # A customer's day is one receipt, however many visits it took.
        uses_clocks = timestamps and mapping.roles.get("customer") not in mapping.receipt
        sales = session.make("sales", "loading/staging/sales", uses_clocks=uses_clocks, **values)
        notes, is_regrouped = _what_clocks_did(session, sales)
    table = session.make(
        "receipts",
        "loading/staging/receipts",
        sales=sales,
        last_id=last_id,
        nobody=cells.NO_CUSTOMER,
        **values,
    )
    if "customer" in rows.columns:
        mapping = _without_unknown_customers(session, table, mapping, notes)
    by_cells, keys = table.name, ["receipt"]
    if sales:
        keys += rows.place_columns
        # Rows are matched by their store as written, and skipped ones show it so.
        own = ["receipt_id", "occurred_at", *["store"] * ("store" not in keys)]
        own += ["is_cancelled"] * bool(rows.among("cancelled", "order_status"))
        joined = f"{sales} as sales join {table} as receipts using (sale)"
        chosen = [f"sales.{name}" for name in keys + ["has_bad_date"] * bool(timestamps)]
        chosen += [f"receipts.{name}" for name in own]
        query = f"select {', '.join(chosen)} from {joined}"
        by_cells = session.make_as("receipts_by_cells", query).name
    is_regrouped = is_regrouped or bool(sales and "till" in rows.columns)
    return Receipts(table, by_cells, keys, timestamps, is_regrouped, notes), mapping


def _is_continued(session: Session, parts: str, column: str) -> bool:
    """Whether some rows of a number have this cell, and others leave it blank."""
    if not session.value(f"select min(coalesce({column}, '')) < '!' from {parts}"):
        return False
    filled = f"count(nullif(trim({column}), ''))"
    query = f"select 1 from {parts} group by receipt having {filled} between 1 and count(*) - 1"
    return bool(session.value(f"select exists ({query})"))


def _what_clocks_did(session: Session, sales: WorkTable) -> tuple[list[str], bool]:
    [(split, joined, slow)] = session.execute(
        f"""select
            count(*) filter (where starts and not is_first and not is_new_day),
            count(*) filter (where is_new_day and not starts),
            count(distinct sale) filter (where not starts and pause > 1800)
        from {sales}"""
    )
    notes = []
    if split:
        notes.append(
            f"Counted {counted(split, 'receipt')} apart from one with the same number and day, "
            "since their times differ"
        )
    if slow:
        notes.append(
            f"Lines are over half an hour apart on {counted(slow, 'receipt')}; if tills share "
            "numbers, name their column with --till"
        )
    return notes, bool(split or joined)


def _without_unknown_customers(
    session: Session, receipts: WorkTable, mapping: Mapping, notes: list[str]
) -> Mapping:
    unknown = mapping.unknown_customers
    if not unknown and "unknown_customer" not in mapping.chosen:
        top = session.execute(
            f"""select customer, count(*), count(*) over (), sum(count(*)) over () from {receipts}
            where customer is not null group by customer order by 2 desc limit 2"""
        )
        if len(top) == 2:
            (first, held, ids, total), (_, next_held, *_) = top
            is_ahead = held >= max(UNKNOWN_SHARE * total, UNKNOWN_LEAD * next_held)
            unknown = [first] if is_ahead and ids > UNKNOWN_OTHERS else []
    if not unknown:
        return mapping
    is_unknown = f"list_contains({literal(unknown)}, customer)"
    if count := session.value(f"update {receipts} set customer = null where {is_unknown}"):
        notes.append(
            f"The customer {' or '.join(map(repr, unknown))}, on {counted(count, 'receipt')}, is "
            "taken for no customer (--unknown-customer '' keeps it)"
        )
    return replace(mapping, unknown_customers=unknown)
