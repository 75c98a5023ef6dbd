"""The second stage: what each column means, by the options, an earlier load, or the source."""

import re
from dataclasses import replace

from basketsql.errors import BasketError, OptionError
from basketsql.loading import lists
from basketsql.loading.columns import items, layouts, money, receipts
from basketsql.loading.columns.header_mapping import mapping_from_header
from basketsql.loading.columns.headerless import mapping_from_values
from basketsql.loading.columns.mapping import (
    MONEY_ROLES,
    NUMBER_ROLES,
    ORDER_MONEY_ROLES,
    READING,
    RECEIPT_ROLES,
    STATUS_ROLES,
    Mapping,
)
from basketsql.loading.columns.overrides import OPTION_ROLES, with_options
from basketsql.loading.options import LoadOptions
from basketsql.loading.sources.table import Table


def detect(table: Table, options: LoadOptions, earlier: Mapping | None) -> Mapping:
    is_new = not earlier or options.layout not in (None, earlier.layout)
    if earlier and not is_new:
        mapping = as_before(table, options, _brought_up_to_date(table, earlier))
    elif table.has_names:
        lines = with_options(mapping_from_header(table), table.header, options)
        mapping = layouts.with_layout(table, lines, options)
        if not options.layout and _lists_single_items(table, mapping):
            mapping = lines
    else:
        mapping = with_options(mapping_from_values(table, options), table.header, options)
    if is_new and (mapping.layout == "lines" or mapping.receipt):
        mapping = receipts.with_receipt(table, mapping)
    if mapping.layout == "lines":
        if is_new or not mapping.item_role:
            mapping = receipts.with_till(table, items.with_item(table, mapping))
        mapping = money.with_money(table, mapping, is_new)
    elif not mapping.has_items:
        raise BasketError(items.no_item_question(table))
    elif is_new:
        mapping = layouts.with_copies(table, mapping, options)
    _refuse_nested_lines(table, mapping)
    return mapping


def as_before(table: Table, options: LoadOptions, earlier: Mapping) -> Mapping:
    """An earlier load's mapping, but for what the options say."""
    mapping = with_options(earlier, table.header, options)
    if mapping.layout == "lines":
        return mapping
    roles = {r: at for r, at in mapping.roles.items() if r in earlier.roles or r in RECEIPT_ROLES}
    mapping = replace(mapping, roles=roles)
    return layouts.with_copies(table, mapping, options) if options.quantity else mapping


def refuse_unused(mapping: Mapping, options: LoadOptions) -> None:
    """An option is never accepted and ignored."""
    roles = {*mapping.roles, *(mapping.orders.roles if mapping.orders else [])}
    for option in OPTION_ROLES:
        is_used = option in roles or (option == "quantity" and mapping.copies is not None)
        if getattr(options, option) and not is_used:
            raise OptionError(
                f"--{option.replace('_', '-')} needs one receipt line a row, and here a row is a "
                "whole receipt. Leave it out, or add --layout lines."
            )
    if options.level and mapping.layout != "lines":
        raise OptionError("--level needs one receipt line a row. Use `basketsql catalog` instead.")
    if options.item and not mapping.item_role:
        raise OptionError(
            f"--item names one column, which --layout {mapping.layout} has no use for."
        )
    if options.discount and options.discount_rate:
        raise OptionError("Give --discount or --discount-rate, not both.")
    has_numbers = mapping.layout == "matrix" or mapping.quantity_columns
    for names, needed, what in (
        (("time", "date_format"), ("date",), "--date"),
        (
            ("discount", "discount_rate", "order_discount", "currency"),
            MONEY_ROLES,
            "--price or --amount",
        ),
        (("decimal",), () if has_numbers else NUMBER_ROLES, "--quantity, --price or --amount"),
        (("unknown_customer",), ("customer",), "--customer"),
        (("skip_status",), STATUS_ROLES, "a header such as Status"),
    ):
        for option in names:
            if getattr(options, option) and needed and roles.isdisjoint(needed):
                raise OptionError(
                    f"--{option.replace('_', '-')} has no column to apply to. Leave it out, or "
                    f"name that column with {what}."
                )


def _brought_up_to_date(table: Table, earlier: Mapping) -> Mapping:
    """An earlier release's receipts and items stay as they are, and it gains what it never read."""
    if earlier.reading == READING or earlier.layout != "lines":
        return replace(earlier, reading=READING)
    found = mapping_from_header(table)
    later = ["till", "currency", *ORDER_MONEY_ROLES]
    if earlier.export and not {"discount", "discount_rate"} & earlier.roles.keys():
        later.append("discount")
    used = {*earlier.receipt, *earlier.roles.values()}
    gained = {role: at for role, at in found.roles.items() if role in later and at not in used}
    mapping = replace(
        earlier.with_roles(**gained), reading=READING, levels=earlier.levels or found.levels
    )
    return receipts.with_till(table, mapping) if "till" in gained else mapping


def _lists_single_items(table: Table, mapping: Mapping) -> bool:
    """A column called Items may hold one item a row, beside a number under an unknown header."""
    listed = mapping.list_column
    if listed is None or mapping.receipt or any(map(lists.has_marks, table.values(listed))):
        return False
    return bool(receipts.gathering_columns(table, mapping))


def _refuse_nested_lines(table: Table, mapping: Mapping) -> None:
    if not mapping.item_role:
        return
    column = mapping.roles[mapping.item_role]
    if any(re.match(r"""\[?\s*\{\s*["'][^"']*["']\s*:""", cell) for cell in table.values(column)):
        raise BasketError(
            f"{table.header[column]!r} holds nested records, not items. "
            "Export one receipt line a row, or lists of plain names or codes."
        )
