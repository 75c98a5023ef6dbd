"""What a caller can ask of a run. Everything is optional."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from typing import Any

from basketsql import thresholds
from basketsql.errors import OptionError
from basketsql.text import as_list

DEFAULT_MAX_ITEMSETS = 5_000_000
_LARGEST_COUNT = 100_000_000


@dataclass(frozen=True, kw_only=True)
class MineOptions:
    min_support: thresholds.Number | None = None
    min_confidence: thresholds.Number = "0.1"
    top: int | None = None
    max_size: int | None = None
    max_consequent: int = 1
    max_itemsets: int = DEFAULT_MAX_ITEMSETS
    max_basket_size: int | None = None
    name: str | None = None
    exclude: str | Sequence[str] = ()
    with_items: str | Sequence[str] = ()
    since: str | date | None = None
    until: str | date | None = None
    store: str | Sequence[str] = ()
    where: str | None = None
    level: str | None = None
    by: str | None = None
    spark: Any = None
    table: str | None = None

    def __post_init__(self) -> None:
        """Refuse a bad value before any work is done."""
        _ = self.support, self.confidence
        for option in ("top", "max_size", "max_consequent", "max_itemsets", "max_basket_size"):
            value = getattr(self, option)
            if value is not None and not (isinstance(value, int) and 1 <= value <= _LARGEST_COUNT):
                raise OptionError(
                    f"--{option.replace('_', '-')} takes a whole number from 1 to"
                    f" {_LARGEST_COUNT:,}; not {value!r}."
                )
        first, last = self.days
        if first and last and first > last:
            raise OptionError(f"--since {first} is after --until {last}; swap them.")
        if self.name is not None and (not self.name.strip() or self.name.strip().isdecimal()):
            raise OptionError(
                "--name needs a letter in it, so that it cannot be taken for a run's id."
            )
        if self.table and self.spark is None:
            raise OptionError("--table names a Spark table; add --spark URL.")

    @property
    def support(self) -> thresholds.MinSupport | None:
        return None if self.min_support is None else thresholds.min_support(self.min_support)

    @property
    def confidence(self) -> Fraction:
        return thresholds.share(self.min_confidence, "--min-confidence")

    @property
    def days(self) -> tuple[date | None, date | None]:
        return _day(self.since, "--since"), _day(self.until, "--until")

    def as_run_columns(self) -> dict[str, Any]:
        """The options as the table `runs` records them."""
        lists = {
            "stores": self.store,
            "excluded_items": self.exclude,
            "with_items": self.with_items,
        }
        since, until = self.days
        return {
            "min_support": f"top {self.top}" if self.top else str(self.min_support or "automatic"),
            "min_confidence": float(self.confidence),
            "max_size": self.max_size,
            "max_consequent": self.max_consequent,
            "max_basket_size": self.max_basket_size,
            "since": since,
            "until": until,
            "condition": self.where,
            "segment_by": self.by,
        } | {
            column: json.dumps(as_list(texts), ensure_ascii=False)
            for column, texts in lists.items()
            if as_list(texts)
        }


def _day(given: str | date | None, option: str) -> date | None:
    if given is None:
        return None
    try:
        return date.fromisoformat(
            given.isoformat()[:10] if isinstance(given, date) else given.strip()
        )
    except ValueError as error:
        raise OptionError(f"{option} takes a day such as 2025-03-31; not {given!r}.") from error
