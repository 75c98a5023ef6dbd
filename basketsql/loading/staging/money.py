"""What is settled for a whole receipt's money: its own discount, and its currency."""

import re
from dataclasses import dataclass
from itertools import combinations

from basketsql.errors import BasketError
from basketsql.loading import cells
from basketsql.loading.cells import currency_code
from basketsql.loading.columns.mapping import Mapping
from basketsql.loading.doubts import Doubt
from basketsql.loading.staging.rows import Rows
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import literal
from basketsql.text import counted, some_of

# Signs that several currencies use.
_SHARED = {"$": r"..D|MXN|ARS|CLP|COP|UYU|DOP|BRL|.*\$", "¥": "JPY|CNY|RMB", "￥": "JPY|CNY|RMB|¥"}


@dataclass(frozen=True)
class Adjustments:
    currency: str | None = None
    # Each line's share of its order's discount, and the receipts that are in another currency.
    shares: WorkTable | None = None
    foreign: WorkTable | None = None

    def applied_to(self, lines: str) -> str:
        if self.shares:
            share = "coalesce(share, 0)"
            lines = f"""(select * replace (
                amount - {share} as amount, discount + {share} as discount
            ) from {lines} left join {self.shares} using (row))"""
        if self.foreign:
            own = f"case when receipt_id not in (from {self.foreign}) then"
            money = f"{own} amount end as amount, {own} discount end as discount"
            lines = f"(select * replace ({money}) from {lines})"
        return lines

    @property
    def note(self) -> str | None:
        if not self.foreign:
            return None
        others = counted(self.foreign.rows, "receipt")
        return f"Money is in {self.currency}, and is left out for {others} in other currencies"


def adjust_money(
    session: Session, rows: Rows, figures: WorkTable, good_lines: str, mapping: Mapping
) -> Adjustments:
    shares = foreign = None
    if rows.among("order_discount", "total_discount"):
        template = "loading/staging/discount_shares"
        shares = session.make("discount_shares", template, rows=rows, lines=good_lines)
    signs: dict[str, bool] = dict(
        session.execute(
            f"select money_currency, bool_or(units > 0 and no_sale is null) from {figures}"
            " where money_currency is not null and money is not null group by 1 order by 1"
        )
    )
    signs = {sign: is_sold for sign, is_sold in signs.items() if not cells.is_missing(sign)}
    currency = _currency(session, [sign for sign in signs if signs[sign]], good_lines, mapping)
    others = [sign for sign in signs if currency and not _agree(sign, currency)]
    if others and "currency" in mapping.chosen:
        query = f"select distinct receipt_id from {good_lines} where currency in {literal(others)}"
        foreign = session.make_as("foreign_receipts", query)
    return Adjustments(currency, shares if shares and shares.rows else None, foreign)


def _currency(session: Session, found: list[str], lines: str, mapping: Mapping) -> str | None:
    """The one currency whose money is stored."""
    asked = mapping.currency if "currency" in mapping.chosen else None
    if not (found or asked):
        return None
    query = (
        "select distinct mapping ->> 'currency' as code from loads where code not null order by 1"
    )
    stored = session.column(query)
    if asked and (other := next((code for code in stored if not _agree(code, asked)), None)):
        raise BasketError(
            f"This database holds money in {other}, which cannot be added to {asked}. Give "
            f"--currency {other}, or use another --db."
        )
    if asked and found and not stored and not any(_agree(asked, sign) for sign in found):
        raise BasketError(f"No money is in {asked}; give --currency one of: {some_of(found)}.")
    if asked or all(_agree(*pair) for pair in combinations([*found[:50], *stored], 2)):
        return asked or max(map(currency_code, found), key=len)
    commonest = session.value(f"select mode(currency order by currency) from {lines}") or found[0]
    best = max(stored, key=len, default=currency_code(commonest))
    held = f", and this database holds {best}" if stored else ""
    codes = " and ".join(dict.fromkeys(map(currency_code, found[:8])))
    raise Doubt(
        f"Its money is in {codes}{held}, and two "
        "currencies cannot be summed. Name one with --currency: receipts in another are then "
        "loaded without their money.",
        currency=best,
    )


def _agree(first: str, second: str) -> bool:
    codes = currency_code(first), currency_code(second)
    return any(
        re.fullmatch(_SHARED.get(a, re.escape(a)), b) or a == b for a, b in (codes, codes[::-1])
    )
