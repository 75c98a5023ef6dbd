"""Tells from a header and a sample whether a row is a receipt line, a basket or a row of flags."""

import re
from dataclasses import replace

from basketsql.loading import cells, headers, lists
from basketsql.loading.columns.mapping import Mapping
from basketsql.loading.columns.overrides import column_word
from basketsql.loading.doubts import Doubt
from basketsql.loading.options import LoadOptions
from basketsql.loading.sources.table import Table
from basketsql.text import some_of

# A matrix may have thousands of columns, so it is judged on fewer rows.
MATRIX_SAMPLE_ROWS = 200


def with_layout(table: Table, mapping: Mapping, options: LoadOptions) -> Mapping:
    """`mapping` takes the rows for lines; the result may take them for something else."""
    layout = options.layout
    if layout == "lines" or (mapping.export and not layout):
        return mapping
    may_be_matrix = layout != "baskets" and not options.item
    if may_be_matrix and (matrix := _as_matrix(table, mapping, forced=layout == "matrix")):
        return matrix
    forced = layout == "baskets"
    baskets = None if options.item else _as_item_columns(table, mapping, forced)
    if baskets and options.quantity == "":
        baskets = replace(baskets, quantity_columns=[])
    return baskets or _as_lists(table, mapping, forced) or mapping


def with_copies(table: Table, mapping: Mapping, options: LoadOptions) -> Mapping:
    """A basket without a number may stand for many, as a column beside it says."""
    if mapping.receipt or mapping.layout != "baskets" or options.quantity == "":
        return replace(mapping, copies=None)
    if options.quantity:
        at = headers.require_position(options.quantity, table.header)
        is_item = at in mapping.item_columns or at >= (mapping.ragged_from or len(table.header))
        return mapping if is_item else replace(mapping.with_roles(quantity=None), copies=at)
    listed = mapping.list_column
    for at in unassigned(table, mapping) if listed is not None and table.has_names else []:
        header, counts = table.header[at], table.values(at)
        is_named = headers.is_kind(header, "basket_count") or headers.role_of(header) == "quantity"
        mark = lists.separator(table.values(listed or 0))
        sizes = [str(cell.count(mark) + 1) for cell in table.values(listed or 0)]
        if is_named and all(map(str.isdecimal, counts)) and counts != sizes and set(counts) - {"1"}:
            raise Doubt(
                f"{header!r} seems to say how often each basket was bought. Give it to --quantity "
                "if so, or add --quantity '' if each row is one receipt.",
                quantity=column_word(table.header, at),
            )
    return mapping


def unassigned(table: Table, mapping: Mapping) -> list[int]:
    """Named columns that have no role. A nameless one is a data frame's index."""
    taken = mapping.taken
    return [
        at
        for at, text in enumerate(table.header)
        if at not in taken and not re.fullmatch(headers.NAMELESS, text)
    ]


def _as_matrix(table: Table, mapping: Mapping, forced: bool) -> Mapping | None:
    if mapping.item_role and not forced:
        items = table.values(mapping.roles[mapping.item_role])
        is_product = len(table.header) > 3 and cells.are_all_bits([items])
        if not (is_product and _is_one_row_each(table, mapping.receipt)):
            return None
    sample = [
        row for row in table.sample[:MATRIX_SAMPLE_ROWS] if not re.search(headers.TOTAL_ROW, row[0])
    ]
    # A column that starts blank may hold text further down.
    kinds = [
        _matrix_column_kind(sample if cells.values_at(sample, at) else table.sample, at)
        for at in range(len(table.header))
    ]
    # Here a column called Date or Type is a product, if it holds flags.
    roles = {
        role: at
        for role, at in mapping.receipt_roles.items()
        if headers.fit(table.header[at], "store") in (0, 2)
        or role in mapping.chosen
        or kinds[at] != "flags"
    }
    matrix = replace(mapping, layout="matrix", roles=roles)
    columns = [
        at for at in unassigned(table, matrix) if not headers.is_kind(table.header[at], "not_item")
    ]
    if columns[:1] == [0] and kinds[0] != "flags":
        columns = columns[1:]  # The rows' labels.
    matrix = replace(matrix, item_columns=[at for at in columns if kinds[at] != "text"])
    if forced:
        return matrix
    # A few columns may count something on every receipt, but lines have such columns too.
    flag_count = sum(kinds[at] == "flags" for at in columns)
    is_mostly_flags = flag_count > len(columns) / 2 and _is_one_row_each(table, mapping.receipt)
    is_matrix = flag_count == len(columns) or is_mostly_flags
    marks = (cell for at in columns for cell in cells.values_at(sample, at))
    is_matrix = is_matrix and any(cell.lower() not in cells.FALSE_CELLS for cell in marks)
    if not is_matrix or len(matrix.item_columns) < 2:
        return None
    texts = [table.header[at] for at in columns if kinds[at] == "text"]
    # Text beside a few flags may well be the item, and they its marks.
    if texts and (flag_count < 3 or mapping.roles.keys() & {"quantity", "price"}):
        return None
    counts = [table.header[at] for at in columns if kinds[at] == "counts"]
    if texts and (counts or flag_count < 3 * len(texts)):
        raise Doubt(
            f"Most columns seem to count an item each, but {some_of(texts)} cannot. Add --layout "
            "matrix to leave those out, or --item COLUMN if a row is one item.",
            layout="matrix",
        )
    return matrix


def _matrix_column_kind(sample: cells.Rows, position: int) -> str:
    """flags (or counts with gaps), counts or text."""
    values = cells.values_at(sample, position)
    if cells.holds_flags(values):
        return "flags"
    counts = [value for value in values if value.lower() not in cells.FALSE_CELLS]
    if not all(re.fullmatch(r"\d+(\.\d+)?", value) for value in counts):
        return "text"
    is_index = len(values) > 2 and len(set(values)) == len(sample)
    return "flags" if len(counts) < len(sample) and not is_index else "counts"


def _as_item_columns(table: Table, mapping: Mapping, forced: bool) -> Mapping | None:
    """Baskets whose items stand side by side, under Item 1, Item 2... or Item, Item..."""
    header = table.header
    columns = [
        at
        for at, text in enumerate(header)
        if headers.is_kind(text, "numbered_item") or text.isdecimal()
    ]
    is_lines = mapping.item_role and mapping.receipt
    if not columns and mapping.item_role:
        item = mapping.roles[mapping.item_role]
        columns = [at for at, text in enumerate(header) if text == header[item]]
        if is_lines and not forced and any(len(set(row)) > 1 for row in table.cells_at(columns)):
            raise Doubt(
                f"Several columns are called {header[item]!r}. Add --item with the number of "
                "one, or --layout baskets if each holds an item.",
                **(
                    {"layout": "baskets"}
                    if _is_one_row_each(table, mapping.receipt)
                    else {"item": str(item + 1)}
                ),
            )
    if len(columns) < 2 or (is_lines and not forced):
        return None
    baskets = replace(mapping, layout="baskets", roles=mapping.receipt_roles)
    quantities = {
        headers.number_in(header[at]): at
        for at in headers.columns_of_kind(header, "numbered_quantity")
    }
    paired = [quantities.get(headers.number_in(header[at])) for at in columns]
    if any(at is not None for at in paired):
        return replace(baskets, item_columns=columns, quantity_columns=paired)
    are_last = columns == list(range(columns[0], len(header)))
    if are_last and any(len(row) != len(header) for row in table.sample):
        return replace(baskets, ragged_from=columns[0])
    return replace(baskets, item_columns=columns)


def _as_lists(table: Table, mapping: Mapping, forced: bool) -> Mapping | None:
    """Baskets that one column lists, in its cell or in the cells from there on."""
    baskets = replace(mapping, layout="baskets", roles=mapping.receipt_roles)
    column = _list_column(table, mapping, unassigned(table, baskets))
    if column is None:
        return replace(baskets, item_columns=unassigned(table, baskets)) if forced else None
    baskets = replace(baskets, receipt=[at for at in mapping.receipt if at != column])
    is_one_row_each = _is_one_row_each(table, baskets.receipt)
    has_marks = any(map(lists.has_marks, table.values(column)))
    is_called_list = headers.is_kind(table.header[column], "item_list") and (
        has_marks or not mapping.roles.keys() & {"quantity", "price"}
    )
    is_list = forced or (is_one_row_each and is_called_list)
    is_last = column == cells.filled_width(table.header) - 1
    if is_list and is_last and any(cells.filled_width(row) > column + 1 for row in table.sample):
        return replace(baskets, ragged_from=column)
    if is_list or lists.are_bracketed(table.values(column)):
        return replace(baskets, roles=baskets.roles | {mapping.item_role or "name": column})
    # A list of items has no one price for a unit.
    if is_one_row_each and not {"quantity", "price"} <= mapping.roles.keys():
        lists.refuse_doubtful(table.header[column], table.values(column))
    return None


def _list_column(table: Table, mapping: Mapping, others: list[int]) -> int | None:
    if mapping.item_role:
        return mapping.roles[mapping.item_role]
    # Basket and Transaction may head a receipt's number, or its items.
    named = headers.columns_of_kind(table.header, "item_list")
    for at in named:
        if any(map(lists.has_marks, table.values(at))):
            return at
    if len(others) == 1:
        return others[0]
    is_spare = len(table.header) == 1 or len(mapping.receipt) > 1
    return named[-1] if named and is_spare and not others else None


def _is_one_row_each(table: Table, receipt: list[int]) -> bool:
    return not receipt or len(set(table.cells_at(receipt))) == len(table.sample)
