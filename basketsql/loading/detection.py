"""Decides a source's mapping: from the options, then an earlier load, then its header."""

import re
import shlex
from dataclasses import replace

from basketsql.errors import BasketError
from basketsql.loading import cells, headers, layouts
from basketsql.loading.headerless import mapping_from_values
from basketsql.loading.mapping import FIGURE_ROLES, RECEIPT_ROLES, Mapping
from basketsql.loading.options import LoadOptions
from basketsql.loading.table import Table
from basketsql.text import as_list

_OPTION_ROLES = (
    *("name", "date", "time", "store", "customer"),
    *("quantity", "price", "amount", "discount", "discount_rate"),
)


def named_headers(options: LoadOptions) -> set[str]:
    """The keys of the headers that the options mention."""
    given = [
        getattr(options, option) for option in ("receipt", "item", "keep", "level", *_OPTION_ROLES)
    ]
    keys = {headers.header_key(column) for columns in given for column in as_list(columns)}
    return {key for key in keys if key and not key.isdecimal()}


def detect(table: Table, options: LoadOptions, earlier: Mapping | None) -> Mapping:
    if earlier and options.layout in (None, earlier.layout):
        mapping = _with_options(earlier, table.header, options)
    elif not table.has_header:
        mapping = _with_options(mapping_from_values(table, options), table.header, options)
    else:
        mapping = _with_options(mapping_from_header(table), table.header, options)
        mapping = layouts.with_layout(table, mapping, options)
    if mapping.layout == "lines":
        _require_receipt(table, mapping)
        _require_item(table, mapping)
    elif mapping.receipt:
        _require_receipt(table, mapping)
    return mapping


def detect_orders(table: Table, options: LoadOptions, receipt_headers: list[str]) -> Mapping:
    """The mapping of an orders file, whose receipt columns are best named like the lines'."""
    mapping = _with_options(mapping_from_header(table), table.header, options)
    shared = [headers.position_of(header, table.header) for header in receipt_headers]
    if None not in shared:
        mapping.receipt = [at for at in shared if at is not None]
    mapping.receipt = mapping.receipt or [
        at for at in [headers.position_of("id", table.header)] if at is not None
    ]
    if len(mapping.receipt) != len(receipt_headers):
        raise BasketError(
            f"No column matches the lines' receipt number; call it {' and '.join(receipt_headers)} "
            f"here too. {headers.list_columns(table.header)}"
        )
    mapping.roles = {role: at for role, at in mapping.roles.items() if role in RECEIPT_ROLES}
    return mapping


def split_options(
    options: LoadOptions, orders_header: list[str], lines_header: list[str]
) -> tuple[LoadOptions, LoadOptions]:
    """Send each receipt-level option to the file that has its column: (lines, orders)."""

    def is_in_orders(column: str) -> bool:
        found = [headers.position_of(column, header) for header in (lines_header, orders_header)]
        return found[0] is None and found[1] is not None

    moved = {
        role: column
        for role in ("date", "time", "store", "customer")
        if (column := getattr(options, role)) and is_in_orders(column)
    }
    keep = [column for column in as_list(options.keep) if is_in_orders(column)]
    rest = [column for column in as_list(options.keep) if column not in keep]
    unmapped = {
        role: "" for role in ("date", "time", "store", "customer") if getattr(options, role) == ""
    }
    for_lines = replace(options, keep=rest, **dict.fromkeys(moved, ""))  # type: ignore[arg-type]
    return for_lines, LoadOptions(keep=keep, **moved, **unmapped)  # type: ignore[arg-type]


def mapping_from_header(table: Table) -> Mapping:
    header = table.header
    if export := headers.known_export(header):
        roles = dict(export.columns)
        receipt = [roles.pop("receipt")]
        return Mapping(
            receipt=receipt, roles=roles, export=export.name, date_format=export.date_order
        )

    # Until the user chooses, all the receipt columns that fit equally stand here.
    receipts = headers.ranked_columns(header, "receipt")
    mapping = Mapping(receipt=[at for rank, at in receipts if rank == receipts[0][0]])
    roles = mapping.roles
    for role in ("code", "name", *RECEIPT_ROLES, *FIGURE_ROLES, "total"):
        fitting = [at for _, at in headers.ranked_columns(header, role) if _suits(table, at, role)]
        filled = [at for at in fitting if cells.values_at(table.sample, at)]
        if fitting:
            roles[role] = (filled or fitting)[0]

    # A column called Time or Day may hold whole dates.
    for _, at in headers.ranked_columns(header, "time"):
        if cells.mostly(cells.is_date, cells.values_at(table.sample, at)):
            roles.setdefault("date", at)
    if (total := roles.pop("total", None)) is not None and not roles.keys() & {"price", "gross"}:
        roles.setdefault("amount", total)
    plain_name = [
        at for at, text in enumerate(header) if headers.header_key(text) in ("name", "title")
    ]
    if "code" in roles and plain_name and _names_the_code(table, roles["code"], plain_name[0]):
        roles.setdefault("name", plain_name[0])
    return mapping


def _suits(table: Table, position: int, role: str) -> bool:
    """Whether the values bear out what the header suggests."""
    values = cells.values_at(table.sample, position)
    if role == "time":
        return cells.mostly(cells.is_clock, values)
    if role == "customer":
        is_id_header = headers.fit(table.header[position], role) == 0
        has_no_names = not any(re.search(r"@|[^\W\d] [^\W\d]", value) for value in values)
        return has_no_names and (is_id_header or cells.mostly(cells.is_id, values))
    if role == "code" and re.fullmatch(
        "item(no|nr|num|number)", headers.header_key(table.header[position])
    ):
        # Some tills number the lines of each receipt under this header.
        return not cells.mostly(
            lambda value: value.isdecimal() and int(value) < 50, values
        ) or not any(headers.ranked_columns(table.header, "name"))
    return True


def _names_the_code(table: Table, code: int, name: int) -> bool:
    """A column called just Name is the item's only if it goes with the code, not with a person."""
    pairs = {(row[code], row[name]) for row in table.sample if len(row) > max(code, name)}
    codes, names = {pair[0] for pair in pairs}, {pair[1] for pair in pairs}
    return abs(code - name) == 1 and len(pairs) <= 1.1 * min(len(codes), len(names))


def _with_options(found: Mapping, header: list[str], options: LoadOptions) -> Mapping:
    def positions(columns: object) -> list[int]:
        return list(
            dict.fromkeys(headers.require_position(c, header) for c in as_list(columns) if c)
        )

    columns = {role: getattr(options, role) for role in _OPTION_ROLES} | {"code": options.item}
    given = {role: positions(column) for role, column in columns.items() if column is not None}
    chosen = {role: at[0] for role, at in given.items() if at}
    if (
        "code" in chosen
        and headers.fit(header[chosen["code"]], "code") is None
        and "name" not in chosen
    ):
        # One item column that is not known to hold codes holds names.
        given["name"], chosen["name"] = [], chosen.pop("code")
    if "price" in chosen and "amount" not in chosen:
        given |= {"amount": [], "gross": []}
    if chosen.keys() & {"discount", "discount_rate"}:
        given = {"discount": [], "discount_rate": []} | given

    receipt = positions(options.receipt) if options.receipt else found.receipt
    # A receipt may be told by its customer or day, so those keep their other role.
    roles = {
        role: at
        for role, at in found.roles.items()
        if role not in given and at not in chosen.values()
        if at not in receipt or role in RECEIPT_ROLES
    }
    return replace(
        found,
        receipt=[at for at in receipt if options.receipt or at not in chosen.values()],
        roles=roles | chosen,
        keep=positions(options.keep) if options.keep else found.keep,
        levels=positions(options.level) if options.level else found.levels,
        chosen=sorted({*found.chosen, *chosen, *["receipt"] * bool(options.receipt)}),
    )


def _require_receipt(table: Table, mapping: Mapping) -> None:
    offers = [f"--receipt {shlex.quote(table.header[at])}" for at in mapping.receipt]
    if len(offers) > 1 and "receipt" not in mapping.chosen:
        problem = f"Several columns could be the receipt number. Add {' or '.join(offers)}."
    elif offers:
        return
    elif "customer" in mapping.roles:
        customer = shlex.quote(table.header[mapping.roles["customer"]])
        span = "on one day" if "date" in mapping.roles else "in all"
        problem = (
            "No column holds a receipt number. To count what one customer bought "
            f"{span} as one receipt, add --receipt {customer}."
        )
    else:
        problem = "Cannot tell which column holds the receipt number. Add --receipt COLUMN."
    raise BasketError(f"{problem} {headers.list_columns(table.header)}")


def _require_item(table: Table, mapping: Mapping) -> None:
    if mapping.item_role:
        return
    candidates = [
        at
        for at in layouts.unassigned(table, mapping)
        if not headers.is_kind(table.header[at], "personal")
        and headers.role_of(table.header[at]) is None
        if cells.mostly(_could_be_item, cells.values_at(table.sample, at))
    ]
    if len(candidates) != 1:
        raise BasketError(
            "Cannot tell which column holds the item. Add --item COLUMN. "
            + headers.list_columns(table.header)
        )
    mapping.roles["name"] = candidates[0]


def _could_be_item(cell: str) -> bool:
    is_figure = cells.is_number(cell) and not cell.isdecimal()
    return not (
        is_figure or cells.is_date(cell) or cells.is_clock(cell) or re.search(r"\S@\S", cell)
    )
