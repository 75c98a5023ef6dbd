"""Sums a source's lines to one for each item of a receipt."""

from contextlib import nullcontext
from dataclasses import dataclass

import duckdb

from basketsql.errors import BasketError
from basketsql.loading.staging import Staged
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import render

# Grouping this many lines at a time keeps the hash table in the processor's cache.
LINES_PER_BATCH = 600_000
MOST_BATCHES = 64


@dataclass(frozen=True)
class Purchases:
    labels: WorkTable
    # Queries: the judged lines with their labels, and one row per item of a receipt.
    lines: str
    net_lines: str
    net_count: int
    is_every_line_bought: bool
    # Whether another answer to "which code has this name?" could change them.
    may_change: bool


def sum_lines(session: Session, staged: Staged, labels: WorkTable) -> Purchases:
    rows = staged.rows
    [(has_spellings, borrows_code, is_uncoded)] = session.execute(
        "select bool_or(label_id <> item_id), bool_or(borrows_code), bool_or(is_uncoded)"
        f" from {labels}"
    )
    if has_spellings:
        labels = session.make("ordered_labels", "loading/items/ordered_labels", labels=labels)
    mentions = rows.table.rows
    if staged.mapping.layout != "lines":
        mentions = session.value(f"select sum(greatest(len(basket), 1)) from {rows.placed}")
    equals = "is not distinct from" if rows.item_columns[1:] else "="
    on = " and ".join(f"lines.written_{c} {equals} labels.written_{c}" for c in rows.item_columns)
    columns = ["receipt_id", "item_id", *["label_id", "label_order"] * bool(has_spellings)]
    columns += ["quantity", "amount"] * bool(rows.figure_columns)
    columns += ["discount"] * rows.knows_discounts
    good = f"(from {staged.good_lines} as lines join {labels} as labels on {on} where is_sound)"
    try:
        summed = _summed(session, staged.receipts, good, columns, mentions // LINES_PER_BATCH)
    except duckdb.ConversionException as error:
        raise BasketError(
            "An item's quantities or amounts on one receipt add up to a trillion or more."
        ) from error

    no_money = "cast(null as decimal(18, 6))"
    lacking = {"quantity": "line_count", "amount": no_money, "discount": no_money}
    lacking["label_id"] = "cast(null as integer)"
    filled = "".join(f", {cell} as {name}" for name, cell in lacking.items() if name not in columns)
    net_lines = f"(select *{filled} from {summed})"
    [(good_count, has_unbought)] = session.execute(
        f"select sum(line_count), min(quantity) <= 0 from {net_lines}"
    )
    return Purchases(
        labels,
        f"(from {staged.judged_lines} as lines left join {labels} as labels on {on})",
        net_lines,
        summed.rows,
        is_every_line_bought=good_count == mentions and not has_unbought,
        may_change=bool(borrows_code or (is_uncoded and has_unbought)),
    )


def _summed(
    session: Session, receipts: WorkTable, lines: str, columns: list[str], batch_count: int
) -> WorkTable:
    batches, held = ["true"], None
    if batch_count > 1 and receipts.rows:
        size = -(-receipts.rows // min(batch_count, MOST_BATCHES))
        ranges = session.execute(
            f"""select min(receipt_id), max(receipt_id), min(first_row), max(last_row)
            from {receipts}
            group by (receipt_id - (select min(receipt_id) from {receipts})) // {size}
            order by 1"""
        )
        batches = [f"receipt_id between {first} and {last}" for first, last, *_ in ranges]
        spans = [(first, last) for *_, first, last in ranges]
        # Where a receipt's rows lie together, each batch reads only its own stretch of them.
        if sum(b - a for a, b in spans) <= 1.5 * max(b for _, b in spans):
            batches = [
                f"{ids} and row between {a} and {b}"
                for ids, (a, b) in zip(batches, spans, strict=True)
            ]
        else:
            held = session.make_as("good_lines", f"select {', '.join(columns)} from {lines}")
    queries = (
        render("loading/storing/purchases", lines=held or lines, columns=columns, batch=batch)
        for batch in batches
    )
    # An array of every receipt and item would be nearly empty.
    with session.settings(perfect_ht_threshold=0) if not batch_count else nullcontext():
        summed = session.make_as("summed_lines", *queries)
    if held:
        session.free(held)
    return summed
