"""Sums a source's lines to one for each item of a receipt."""

from dataclasses import dataclass

import duckdb

from basketsql.errors import BasketError
from basketsql.loading.staging import Staged
from basketsql.storage.session import Session, WorkTable, id_batches
from basketsql.storage.templates import render

# Grouping this many lines at a time keeps the hash table in the processor's cache.
LINES_PER_BATCH = 600_000


@dataclass(frozen=True)
class Purchases:
    labels: WorkTable
    # Queries: the judged lines with their labels, and one row per item of a receipt.
    lines: str
    net_lines: str
    is_every_line_bought: bool
    # Whether another answer to "which code has this name?" could change them.
    may_change: bool


def sum_lines(session: Session, staged: Staged, labels: WorkTable, last_id: int) -> Purchases:
    rows = staged.rows
    [(has_spellings, borrows_code, is_uncoded)] = session.execute(
        "select bool_or(label_id <> item_id), bool_or(borrows_code), bool_or(is_uncoded)"
        f" from {labels}"
    )
    mentions = rows.table.rows
    if staged.mapping.layout != "lines":
        mentions = session.value(f"select sum(greatest(len(basket), 1)) from {rows.table}")
    equals = "is not distinct from" if rows.item_columns[1:] else "="
    on = " and ".join(f"lines.written_{c} {equals} labels.written_{c}" for c in rows.item_columns)
    columns = ["receipt_id", "item_id", *["label_id", "label_order"] * bool(has_spellings)]
    columns += ["quantity", "amount"] * bool(rows.figure_columns)
    good = f"""(select {", ".join(columns)} from {staged.good_lines} as lines
        join {labels} as labels on {on} where not is_rounded)"""

    batches = id_batches(last_id + 1, last_id + staged.receipts.rows, mentions // LINES_PER_BATCH)
    held = [session.make_as("good_lines", good)] if len(batches) > 1 else []
    first, *rest = (
        render("loading/storing/purchases", lines=(*held, good)[0], columns=columns, batch=batch)
        for batch in batches
    )
    try:
        summed = session.make_as("summed_lines", first)
        for query in rest:
            summed = session.extend(summed, query)
    except duckdb.ConversionException as error:
        raise BasketError(
            "An item's quantities or amounts on one receipt add up to a trillion or more."
        ) from error
    if held:
        session.free(*held)

    lacking = {"quantity": "line_count", "amount": "null", "label_id": "null"}
    filled = "".join(f", {cell} as {name}" for name, cell in lacking.items() if name not in columns)
    net_lines = f"(select *{filled} from {summed})"
    [(good_count, has_unbought)] = session.execute(
        f"select sum(line_count), bool_or(quantity <= 0) from {net_lines}"
    )
    return Purchases(
        labels,
        f"(from {staged.judged_lines} as lines left join {labels} as labels on {on})",
        net_lines,
        is_every_line_bought=good_count == mentions and not has_unbought,
        may_change=bool(borrows_code or (is_uncoded and has_unbought)),
    )
