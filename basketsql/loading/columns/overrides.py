"""Lays the columns that the user named over those that were found."""

from dataclasses import replace

from basketsql.loading import headers
from basketsql.loading.cells import currency_code
from basketsql.loading.columns.mapping import RECEIPT_ROLES, Mapping
from basketsql.loading.options import LoadOptions
from basketsql.text import as_list

OPTION_ROLES = (
    *("name", "date", "time", "store", "till", "customer"),
    *("quantity", "price", "amount", "discount", "discount_rate", "order_discount"),
)


def named_headers(options: LoadOptions) -> set[str]:
    """The keys of the headers that the options mention."""
    names = ("receipt", "item", "keep", "level", *OPTION_ROLES)
    columns = [column for name in names for column in as_list(getattr(options, name))]
    return {key for key in map(headers.header_key, columns) if key and not key.isdecimal()}


def with_options(found: Mapping, header: list[str], options: LoadOptions) -> Mapping:
    given = _given_roles(header, options)
    chosen = {role: at for role, at in given.items() if at is not None}
    chosen_receipt = _positions(options.receipt, header)
    receipt = chosen_receipt or [at for at in found.receipt if at not in chosen.values()]
    roles = {
        role: at
        for role, at in found.roles.items()
        if role not in given and at not in chosen.values()
        # A receipt may be told by its customer or day, so those keep their other role.
        if at not in receipt or role in RECEIPT_ROLES
    }
    remembered = {
        "receipt": chosen_receipt,
        "currency": options.currency,
        "unknown_customer": as_list(options.unknown_customer),
    }
    unknown = as_list(options.unknown_customer)
    return replace(
        found,
        skipped_statuses=[text for text in as_list(options.skip_status) if text]
        if as_list(options.skip_status)
        else found.skipped_statuses,
        currency=currency_code(options.currency) if options.currency else found.currency,
        unknown_customers=list(filter(None, unknown)) if unknown else found.unknown_customers,
        receipt=receipt,
        roles=roles | chosen,
        keep=_positions(options.keep, header) if options.keep else found.keep,
        levels=_positions(options.level, header) if options.level else found.levels,
        chosen=sorted({*found.chosen, *given, *filter(remembered.get, remembered)}),
    )


def _given_roles(header: list[str], options: LoadOptions) -> dict[str, int | None]:
    """The column of each role that the options speak of; None where they rule the role out."""
    columns = {role: getattr(options, role) for role in OPTION_ROLES} | {"code": options.item}
    given = {
        role: next(iter(_positions(column, header)), None)
        for role, column in columns.items()
        if column is not None
    }
    code = given.get("code")
    if code is not None and not options.name and headers.fit(header[code], "code") is None:
        # One item column that is not known to hold codes holds names.
        given |= {"code": None, "name": code}
    if options.price and not options.amount:
        given |= {"amount": None, "gross": None}
    if options.order_discount is not None:
        given |= {"total_discount": None, "order_subtotal": None, "order_shipping": None}
    if options.discount or options.discount_rate:
        given = {"discount": None, "discount_rate": None} | given
    return given


def _positions(columns: object, header: list[str]) -> list[int]:
    found = (headers.require_position(column, header) for column in as_list(columns) if column)
    return list(dict.fromkeys(found))


def column_word(header: list[str], position: int) -> str:
    """How an option names a column: by its header where that is safe, or else by its number."""
    text = header[position]
    is_own = [headers.header_key(other) for other in header].count(headers.header_key(text)) == 1
    is_plain = text.isprintable() and text[:1] not in "-" and not text.isdecimal()
    return text if is_own and is_plain and headers.header_key(text) else str(position + 1)
