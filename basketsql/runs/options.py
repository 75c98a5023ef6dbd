"""What a caller can ask of a run. A run stores this whole, and can give it back."""

import json
from dataclasses import asdict, dataclass, field
from fractions import Fraction
from typing import Any, Self

from basketsql import thresholds
from basketsql.arguments import picked_from
from basketsql.errors import OptionError
from basketsql.receipts.scope import Scope, parse_day, parse_window
from basketsql.receipts.vocabulary import Vocabulary
from basketsql.text import as_list

DEFAULT_MAX_ITEMSETS = 5_000_000
_LARGEST_COUNT = 100_000_000


@dataclass(frozen=True, kw_only=True)
class Limits:
    """How far a search goes. Thresholds are kept as they were typed."""

    min_support: str | None = None
    min_confidence: str | None = None
    top: int | None = None
    max_size: int | None = None
    max_consequent: int = 1
    max_itemsets: int = DEFAULT_MAX_ITEMSETS

    def __post_init__(self) -> None:
        """Refuse a bad value before any work is done."""
        _ = self.support, self.confidence
        for option in ("top", "max_size", "max_consequent", "max_itemsets"):
            require_count(getattr(self, option), option)

    @property
    def support(self) -> thresholds.MinSupport | None:
        return None if self.min_support is None else thresholds.min_support(self.min_support)

    @property
    def confidence(self) -> Fraction:
        return thresholds.share(
            "0.1" if self.min_confidence is None else self.min_confidence, "--min-confidence"
        )

    @property
    def is_picked(self) -> bool:
        """Whether the threshold is left to the data."""
        return self.min_support is None and self.top is None


@dataclass(frozen=True, kw_only=True)
class MineOptions:
    scope: Scope = field(default_factory=Scope)
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    limits: Limits = field(default_factory=Limits)
    with_items: tuple[str, ...] = ()
    name: str | None = None

    def __post_init__(self) -> None:
        require_count(self.scope.max_basket_size, "max_basket_size")
        if self.name is not None and (not self.name or self.name.isdecimal()):
            raise OptionError(
                "--name needs a letter in it, so that it cannot be taken for a run's id."
            )

    @property
    def run_name(self) -> str | None:
        segment = self.scope.segment
        return self.name and self.name + ("" if segment is None else f"/{segment}")

    @classmethod
    def from_arguments(cls, given: dict[str, Any]) -> Self:
        """From a library method's parameters, which have the names of `Database.mine`'s."""
        if given.get("last") and (given.get("since") or given.get("until")):
            raise OptionError("--last ends at the last loaded day; drop --since and --until.")
        typed = {
            name: str(given[name]).strip()
            for name in ("min_support", "min_confidence", "name")
            if given.get(name) is not None
        }
        return cls(
            scope=Scope(
                since=parse_day(given.get("since"), "--since"),
                until=parse_day(given.get("until"), "--until"),
                last_days=parse_window(given.get("last")),
                stores=tuple(store.strip() for store in as_list(given.get("store"))),
                where=given.get("where"),
                max_basket_size=given.get("max_basket_size"),
                by=given.get("by"),
            ),
            vocabulary=Vocabulary(
                level=given.get("level"),
                within=given.get("within"),
                excluded=tuple(as_list(given.get("exclude"))),
            ),
            limits=picked_from(given | typed, Limits),
            with_items=tuple(as_list(given.get("with_items"))),
            name=typed.get("name"),
        )

    def to_json(self) -> str:
        return json.dumps(asdict(self), default=str, ensure_ascii=False)

    @classmethod
    def from_json(cls, text: str) -> Self:
        stored = json.loads(text, object_hook=_with_tuples)
        days = {end: parse_day(stored["scope"].get(end), end) for end in ("since", "until")}
        return cls(
            scope=Scope(**stored["scope"] | days),
            vocabulary=Vocabulary(**stored["vocabulary"]),
            limits=Limits(**stored["limits"]),
            with_items=stored["with_items"],
            name=stored["name"],
        )

    def as_run_columns(self) -> dict[str, Any]:
        """`options`, and the columns of `runs` that repeat parts of it for SQL to read."""
        scope, limits = self.scope, self.limits
        lists = {
            "stores": scope.stores,
            "excluded_items": self.vocabulary.excluded,
            "with_items": self.with_items,
        }
        return {
            "options": self.to_json(),
            "name": self.run_name,
            "scope": str(scope),
            "remote_source": scope.remote,
            "min_support": f"top {limits.top}" if limits.top else limits.min_support or "automatic",
            "max_consequent": limits.max_consequent,
            "max_basket_size": scope.max_basket_size,
            "since": scope.since,
            "until": scope.until,
            "condition": scope.where,
            "segment_by": scope.by,
            "segment": scope.segment,
            "level": self.vocabulary.level,
        } | {name: json.dumps(texts, ensure_ascii=False) for name, texts in lists.items() if texts}


def require_count(value: object, option: str) -> None:
    if value is not None and not (isinstance(value, int) and 1 <= value <= _LARGEST_COUNT):
        raise OptionError(
            f"--{option.replace('_', '-')} takes a whole number from 1 to {_LARGEST_COUNT:,};"
            f" not {value!r}."
        )


def _with_tuples(entries: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(v) if isinstance(v, list) else v for key, v in entries.items()}
