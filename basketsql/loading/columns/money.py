"""Checks what the headers say about quantities and money against the arithmetic of the values."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import permutations
from math import prod

from basketsql.loading import cells, headers
from basketsql.loading.columns.header_mapping import repeats_receipts_total
from basketsql.loading.columns.items import looks_like_quantities
from basketsql.loading.columns.layouts import unassigned
from basketsql.loading.columns.mapping import MONEY_ROLES, Mapping
from basketsql.loading.columns.overrides import column_word
from basketsql.loading.doubts import Doubt
from basketsql.loading.sources.table import Table
from basketsql.text import shell_word

SAMPLE_ROWS = 400
MOST_NUMBER_COLUMNS = 14
# Nobody takes less than one coin off lines as large as this, time after time.
LARGE_LINE = 50
# The fit of a header such as Amount, which does not say "of the line".
BARE_AMOUNT_FIT = 4


class Numbers:
    """The sample's columns as numbers, each read when it is first asked for."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._columns: dict[int, list[float | None]] = {}

    def column(self, position: int) -> list[float | None]:
        if position not in self._columns:
            found = self.table.cells_at([position])[:SAMPLE_ROWS]
            self._columns[position] = [cells.number(cell.strip()) for (cell,) in found]
        return self._columns[position]

    def rows(self, *positions: int) -> list[list[float]]:
        """Those that have a number in each of these columns."""
        rows = zip(*map(self.column, positions), strict=True)
        return [[cell for cell in row if cell is not None] for row in rows if None not in row]

    def by_item(self, mapping: Mapping, *positions: int) -> list[list[list[float]]]:
        items = self.table.cells_at([mapping.roles[mapping.item_role or "name"]])
        found = defaultdict(list)
        for item, *row in zip(items, *map(self.column, positions), strict=False):
            if None not in row:
                found[item].append(row)
        return list(found.values())


def with_money(table: Table, mapping: Mapping, is_new: bool) -> Mapping:
    """Only a header that `is_new` can gain columns, or raise a mild doubt."""
    if mapping.export:
        return mapping
    numbers = Numbers(table)
    if is_new:
        mapping = _without_receipts_amounts(table, mapping)
        mapping = _with_product(table, _with_counted_amount(table, mapping), numbers)
        _ask_about_returns(table, mapping)
    mapping = _with_totals_told_from_prices(table, mapping, numbers, is_new)
    return _with_discount_told(table, mapping, numbers, is_new)


def _prove(mapping: Mapping, **roles: int | None) -> Mapping:
    if set(roles) & {*mapping.chosen, *mapping.proven}:
        return mapping
    return replace(mapping.with_roles(**roles), proven=[*mapping.proven, *roles])


def _without_receipts_amounts(table: Table, mapping: Mapping) -> Mapping:
    """An amount that all the lines of each receipt repeat is the receipt's."""
    at = mapping.roles.get("amount")
    if at is None or not repeats_receipts_total(table, mapping, at):
        return mapping
    keys = table.cells_at(mapping.receipt)
    return _prove(mapping, amount=None) if len(keys) - len(set(keys)) > 1 else mapping


def _with_counted_amount(table: Table, mapping: Mapping) -> Mapping:
    """In much of Europe, Amount means how many."""
    at = mapping.roles.get("amount")
    if at is None or "quantity" in mapping.roles or not looks_like_quantities(table.values(at)):
        return mapping
    is_vague = headers.header_key(table.header[at]) in ("amount", "amounts")
    is_apart = "price" not in mapping.roles or table.values(at) != table.values(
        mapping.roles["price"]
    )
    is_sure = is_vague and is_apart and ("price" in mapping.roles or len(table.sample) >= 20)
    return _prove(mapping, amount=None, quantity=at) if is_sure else mapping


def _with_product(table: Table, mapping: Mapping, numbers: Numbers) -> Mapping:
    """Quantity times price equals amount, which names three columns at once."""
    roles = mapping.roles
    if "quantity" in roles and roles.keys() & set(MONEY_ROLES):
        return mapping
    free = [
        at
        for at in unassigned(table, mapping)[:100]
        if headers.role_of(table.header[at]) != "cost"
        and cells.mostly(lambda cell: cells.number(cell) is not None, table.values(at)[:20])
    ][:MOST_NUMBER_COLUMNS]
    wanted = [role for role in ("quantity", "price", "amount") if role not in roles]
    found = []
    for columns in permutations(free, len(wanted)):
        given = roles | dict(zip(wanted, columns, strict=True))
        rows = (
            numbers.rows(given["quantity"], given["price"], given["amount"])
            if _starts_as_product(numbers, given)
            else []
        )
        telling = [row for row in rows if row[0] not in (0, 1) and row[1] not in (0, 1)]
        if len(telling) > 1 and _mostly(lambda q, p, a: _is_near(q * p, a), rows):
            # Of the two factors, the quantity is the whole number, or else the smaller.
            rank = (any(row[0] % 1 for row in rows), sum(row[0] for row in rows))
            found.append((rank, columns))
    return _prove(mapping, **dict(zip(wanted, min(found)[1], strict=True))) if found else mapping


def _starts_as_product(numbers: Numbers, roles: dict[str, int]) -> bool:
    """A quick test, since there are many columns to try."""
    columns = (numbers.column(roles[role])[:10] for role in ("quantity", "price", "amount"))
    return any(q and p and a and _is_near(q * p, a) for q, p, a in zip(*columns, strict=True))


def _ask_about_returns(table: Table, mapping: Mapping) -> None:
    if "quantity" in {*mapping.roles, *mapping.chosen} or mapping.roles.keys() & set(MONEY_ROLES):
        return
    for at in unassigned(table, mapping)[:100]:
        values = table.values(at)
        if any(value[0] == "-" for value in values) and looks_like_quantities(values):
            raise Doubt(
                f"{table.header[at]!r} looks like quantities, with returns among them. Give it to "
                "--quantity, or add --quantity '' if it is not.",
                quantity=column_word(table.header, at),
            )


def _with_totals_told_from_prices(
    table: Table, mapping: Mapping, numbers: Numbers, is_new: bool
) -> Mapping:
    """An item's price stays the same at any quantity, and a line's total grows with it."""
    given = [role for role in MONEY_ROLES if role in mapping.roles]
    if len(given) != 1 or "quantity" not in mapping.roles:
        return mapping
    [role], growing, level = given, 0, 0.0
    at = mapping.roles[role]
    for rows in numbers.by_item(mapping, mapping.roles["quantity"], at):
        units, money = min((row for row in rows if min(row) > 0), default=(0, 0))
        for other_units, other_money in rows:
            if units and other_units >= 1.5 * units and other_money > 0:
                grown = money * other_units / units
                growing += abs(other_money - grown) <= 0.15 * grown
                level += abs(other_money - money) <= 0.15 * money
                level += 0.25 * (abs(other_money - grown) > 0.15 * grown) * (role == "price")
    if role == "price" and growing > max(1, 3 * level):
        return _prove(mapping, price=None, gross=at)
    if role == "price" and growing > level and is_new and role not in mapping.chosen:
        word = column_word(table.header, at)
        raise Doubt(
            f"{table.header[at]!r} grows with the quantity. Give it to --amount if it is the "
            "line's total, or to --price if it is one unit's.",
            amount=word,
        )
    is_bare = (headers.fit(table.header[at], "amount") or 0) >= BARE_AMOUNT_FIT
    if (
        role == "amount"
        and is_bare
        and level > max(2, 5 * growing)
        and len(set(table.values(at))) > 1
    ):
        return _prove(mapping, amount=None, price=at)
    return mapping


def _with_discount_told(table: Table, mapping: Mapping, numbers: Numbers, is_new: bool) -> Mapping:
    """A column called just Discount holds rates in some exports, and money in others."""
    roles = mapping.roles
    if "order_discount" in roles and "amount" in roles and not _is_amount_listed(mapping, numbers):
        mapping = _prove(mapping, order_discount=None)  # The amount may be net of it already.
    at = roles.get("discount")
    if at is None or "discount" in {*mapping.chosen, *mapping.proven}:
        return mapping
    texts = table.values(at)
    sizes = {abs(value) for (value,) in numbers.rows(at)} - {0}
    if not sizes or any("%" in text for text in texts):
        return mapping
    if is_new and _is_price_net(table, mapping, numbers, at):
        if "quantity" in roles:
            return mapping.with_roles(discount=None)
        return _prove(mapping, price=None, amount=roles["price"], discount=at)
    as_rate = _prove(mapping, discount=None, discount_rate=at)
    scale = 1 if max(sizes) <= 1 else 100
    lines = _discounted_lines(table, mapping, numbers, at)
    paid = [line for line in lines if len(line) > 2 and not _is_near(line[1], line[2])]
    if paid and _mostly(lambda off, full, net: _is_near(full - off, net), paid):
        return _prove(mapping, discount=at)
    if paid and _mostly(lambda off, full, net: _is_near(full * (1 - off / scale), net), paid):
        return as_rate
    if not lines and _explains_unit_prices(mapping, numbers, at, scale):
        return as_rate

    has_sign = any(text.strip("-0123456789.,") for text in texts if not cells.is_missing(text))
    is_vague = headers.is_kind(table.header[at], "vague_discount") and not has_sign
    is_percent = len(sizes) > 2 and all(size % 5 == 0 and size <= 100 for size in sizes)
    if not is_vague or max(sizes) > 100:
        return _as_orders_discount(table, mapping, numbers, at) if is_new else mapping
    if paid or not lines:
        # The amount is net already, so only the money that was taken off is unknown.
        return mapping.with_roles(discount=None) if max(sizes) < 1 or is_percent else mapping
    median = sorted(line[1] for line in lines)[len(lines) // 2]
    if (max(sizes) < 1 and median >= LARGE_LINE) or any(off > full for off, full, *_ in lines):
        return as_rate
    if is_new and (max(sizes) < 1 or is_percent):
        raise rate_doubt(table.header, at)
    return _as_orders_discount(table, mapping, numbers, at) if is_new else mapping


def _is_price_net(table: Table, mapping: Mapping, numbers: Numbers, discount: int) -> bool:
    """Whether another column holds the price before the discount."""
    if mapping.roles.keys() & set(MONEY_ROLES) != {"price"}:
        return False
    for at in unassigned(table, mapping)[:100]:
        if headers.is_kind(table.header[at], "money") or headers.role_of(table.header[at]):
            rows = [row for row in numbers.rows(discount, mapping.roles["price"], at) if row[0]]
            money = sum(_is_near(full - abs(off), price) for off, price, full in rows)
            rate = sum(
                _is_near(full * (1 - off / (100 if off > 1 else 1)), price)
                for off, price, full in rows
            )
            if money > len(rows) / 2 or ("quantity" in mapping.roles and rate > len(rows) / 2):
                return True
    return False


def rate_doubt(header: list[str], position: int) -> Doubt:
    word = column_word(header, position)
    return Doubt(
        f"The values of {header[position]!r} could be money or a rate. "
        f"Add --discount {shell_word(word)} or --discount-rate {shell_word(word)}.",
        discount_rate=word,
    )


def _as_orders_discount(table: Table, mapping: Mapping, numbers: Numbers, at: int) -> Mapping:
    """Money off that every line of a receipt repeats is the order's."""
    by_receipt = defaultdict(list)
    for key, off in zip(table.cells_at(mapping.receipt), numbers.column(at), strict=False):
        by_receipt[key].append(off)
    repeats = [len(set(offs)) == 1 for offs in by_receipt.values() if offs[1:] and any(offs)]
    is_unapplied = "amount" not in mapping.roles or _is_amount_listed(mapping, numbers)
    if len(repeats) > 2 and all(repeats) and is_unapplied and len(set(numbers.column(at))) > 2:
        raise Doubt(
            f"Each line of a receipt has the same {table.header[at]!r}. Give it to "
            "--order-discount if it is the whole receipt's, or to --discount if it is each line's.",
            order_discount=column_word(table.header, at),
        )
    return mapping


def _discounted_lines(
    table: Table, mapping: Mapping, numbers: Numbers, discount: int
) -> list[list[float]]:
    """The discount, the money before it, and any amount or total, of each line that has one."""
    roles = mapping.roles
    factors = [
        roles[r] for r in (("gross",) if "gross" in roles else ("price", "quantity")) if r in roles
    ]
    if not roles.keys() & {"gross", "price"}:
        return []
    totals = [at for _, at in headers.ranked_columns(table.header, "total")]
    totals = [at for at in totals if not repeats_receipts_total(table, mapping, at)]
    net = [roles["amount"]] if "amount" in roles else totals[:1]
    lines = [
        [abs(off), abs(prod(rest[: len(factors)])), *map(abs, rest[len(factors) :])]
        for off, *rest in numbers.rows(discount, *factors, *net)
        if off
    ]
    # A total that is not mapped may have tax in it, and counts only as proof.
    is_proof = any(
        _is_near(full - off, *net)
        or _is_near(full * (1 - off), *net)
        or _is_near(full * (1 - off / 100), *net)
        for off, full, *net in lines
        if net
    )
    return lines if "amount" in roles or is_proof else [line[:2] for line in lines]


def _explains_unit_prices(mapping: Mapping, numbers: Numbers, discount: int, scale: int) -> bool:
    """Whether an item's net amounts give one list price when the discount is taken as a rate."""
    if not {"amount", "quantity"} <= mapping.roles.keys():
        return False
    prices = []
    for rows in numbers.by_item(
        mapping, discount, mapping.roles["quantity"], mapping.roles["amount"]
    ):
        listed = {
            off: net / units / (1 - off / scale)
            for off, units, net in rows
            if units and off < scale
        }
        if len(listed) > 1:
            prices.append([min(listed.values()), max(listed.values())])
    return len(prices) > 1 and _mostly(_is_near, prices)


def _is_amount_listed(mapping: Mapping, numbers: Numbers) -> bool:
    columns = [mapping.roles[r] for r in ("quantity", "price", "amount") if r in mapping.roles]
    rows = numbers.rows(*columns) if len(columns) == 3 else []
    return bool(rows) and all(_is_near(units * price, amount) for units, price, amount in rows)


def _is_near(first: float, second: float) -> bool:
    return abs(first - second) <= max(0.011, 0.001 * abs(second))


def _mostly(test: Callable[..., bool], rows: Iterable[list[float]]) -> bool:
    results = [test(*row) for row in rows]
    return sum(results) >= 0.8 * len(results) > 0
