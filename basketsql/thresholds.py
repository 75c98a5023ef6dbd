"""Thresholds as exact fractions: 7 receipts of 100 meet 0.07."""

import math
import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from basketsql.errors import OptionError

# Past this many different items, one receipt's pairs alone would take minutes to count.
LARGEST_BASKET = 20_000

Number = int | float | str | Decimal | Fraction


@dataclass(frozen=True)
class MinSupport:
    """A number of receipts, or a share of them."""

    value: Fraction
    is_share: bool

    def count(self, receipts: int) -> int:
        return max(1, math.ceil(self.value * receipts if self.is_share else self.value))


def min_support(given: Number) -> MinSupport:
    text = str(given).strip()
    if re.fullmatch(r"[1-9]\d{0,2}([,_]\d{3})+|\d{1,15}", text):
        support = MinSupport(Fraction(re.sub("[,_]", "", text)), is_share=False)
    else:
        value = _fraction(given) or Fraction(0)
        support = MinSupport(
            value, is_share=value <= 1 or text.endswith("%") or value.denominator > 1
        )
    if support.value <= 0 or support.value > (1 if support.is_share else 10**15):
        raise OptionError(
            "--min-support takes a number of receipts (100), a fraction (0.01) "
            f"or a percentage (1%); not {text!r}."
        )
    return support


def share(given: Number, option: str) -> Fraction:
    value = _fraction(given)
    if value is None or not 0 <= value <= 1:
        raise OptionError(
            f"{option} takes a fraction from 0 to 1 (0.5) or a percentage (50%); not"
            f" {str(given)!r}."
        )
    return value


def _fraction(given: Number) -> Fraction | None:
    """A float counts as the decimal that it prints as."""
    text = str(given).strip()
    number = text.removesuffix("%").strip().replace(",", ".")
    if not re.fullmatch(
        r"\d{0,16}\.?\d{0,22}(e[-+]?\d\d?)?|\d{1,9}/[1-9]\d{0,8}", number, re.IGNORECASE
    ):
        return None
    try:
        value = Fraction(number) / (100 if text.endswith("%") else 1)
    except ValueError:
        return None
    return value if value.denominator <= 10**26 else None


def ratio(given: Number, option: str) -> Fraction:
    value = _fraction(given)
    if value is None or value > 10**9:
        raise OptionError(f"{option} takes a number such as 1.5; not {str(given)!r}.")
    return value.limit_denominator(10**9)
