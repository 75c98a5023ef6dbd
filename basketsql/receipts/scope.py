"""Which receipts: a scope as data, and in words."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from basketsql.errors import OptionError

TIME_SEGMENTS = ("year", "month", "weekday", "daypart", "hour")


@dataclass(frozen=True, kw_only=True)
class Scope:
    """By default, everything loaded."""

    # The files that a run was asked for, and their loads unless there were no others.
    files: str | None = None
    load_ids: tuple[int, ...] | None = None
    # A cluster's table.
    remote: str | None = None
    since: date | None = None
    until: date | None = None
    # A window that ends at the last loaded day. Choosing the receipts sets `since` and `until`.
    last_days: int | None = None
    stores: tuple[str, ...] = ()
    where: str | None = None
    max_basket_size: int | None = None
    by: str | None = None
    segment: str | None = None

    def __post_init__(self) -> None:
        if self.since and self.until and self.since > self.until:
            raise OptionError(f"--since {self.since} is after --until {self.until}; swap them.")

    def __str__(self) -> str:
        origin = self.remote or (f"{self.files} only" if self.files else "everything loaded")
        phrases = {
            "the last {} days": self.last_days,
            "since {}": self.since,
            "until {}": self.until,
            "store {}": " or ".join(self.stores),
            "where {}": self.where,
            "baskets of at most {} items": self.max_basket_size,
            "{}": self.segment is not None and f"{self.by} {self.segment}",
        }
        return ", ".join([origin, *filled(phrases)])

    @property
    def is_segment_private(self) -> bool:
        """Whether the segment could be a customer, or say something about one."""
        return self.by is not None and self.by.lower() not in ("store", *TIME_SEGMENTS)

    def public_phrases(self) -> list[str]:
        """Words that are safe to pass on: no file's name, and no id from --where or --by."""
        by = self.by or ""
        return filled(
            {
                "Selected exports only": self.load_ids is not None,
                "Since {0.day} {0:%b %Y}": self.since,
                "Until {0.day} {0:%b %Y}": self.until,
                "Store {}": ", ".join(self.stores),
                "One {} only": self.is_segment_private and by,
                "{} only": by
                and not self.is_segment_private
                and f"{by.capitalize()} {self.segment}",
                "Receipts chosen by a custom filter": self.where,
                "Baskets of at most {} items": self.max_basket_size,
            }
        )


def filled(phrases: Mapping[str, object]) -> list[str]:
    """The phrases whose value is set, each with that value in it."""
    return [phrase.format(value) for phrase, value in phrases.items() if value]


def parse_day(given: str | date | None, option: str) -> date | None:
    if given is None:
        return None
    try:
        return date.fromisoformat(
            given.isoformat()[:10] if isinstance(given, date) else str(given).strip()
        )
    except ValueError as error:
        raise OptionError(f"{option} takes a day such as 2025-03-31; not {given!r}.") from error


def parse_window(given: str | int | None) -> int | None:
    """The days in `28d` or `4w`."""
    if given is None:
        return None
    match = re.fullmatch(r"([1-9]\d{0,3}) ?(d|days?|w|weeks?)?", str(given).strip().lower())
    if not match:
        raise OptionError(f"--last takes days or weeks, such as 28d or 4w; not {given!r}.")
    return int(match[1]) * (7 if (match[2] or "").startswith("w") else 1)
