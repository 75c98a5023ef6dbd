"""What a caller can ask of a listing. Everything is optional."""

from collections.abc import Sequence
from dataclasses import dataclass

from basketsql.errors import OptionError
from basketsql.thresholds import Number


@dataclass(frozen=True, kw_only=True)
class Filters:
    with_items: str | Sequence[str] = ()
    within: str | None = None
    min_support: Number | None = None
    sort: str | None = None
    ascending: bool = False
    limit: int | None = None

    def __post_init__(self) -> None:
        if self.limit is not None and self.limit < 0:
            raise OptionError(f"--limit takes a number of rows, or 0 for all; not {self.limit}.")


@dataclass(frozen=True, kw_only=True)
class ItemsetFilters(Filters):
    min_size: int | None = None
    max_size: int | None = None
    closed: bool = False
    maximal: bool = False


@dataclass(frozen=True, kw_only=True)
class PairFilters(Filters):
    min_lift: Number | None = None
    min_adjusted_lift: float | None = None
    substitutes: bool = False


@dataclass(frozen=True, kw_only=True)
class RuleFilters(Filters):
    if_items: str | Sequence[str] = ()
    then_items: str | Sequence[str] = ()
    min_confidence: Number | None = None
    min_lift: Number | None = None
    min_improvement: float | None = None
    min_size: int | None = None
    max_size: int | None = None
    significant: bool = False
    across: str | None = None
    all: bool = False
