"""What a caller can ask for."""

from dataclasses import dataclass, field

from basketsql.errors import OptionError

MOST_SUGGESTIONS = 1_000


@dataclass(frozen=True, kw_only=True)
class Filters:
    """What may not be offered."""

    within: str | None = None
    across: str | None = None
    no_variants: bool = False


@dataclass(frozen=True, kw_only=True)
class Request:
    items: tuple[str, ...] = ()
    has_file: bool = False
    each: bool = False
    customer: str | None = None
    customers: bool = False
    new_only: bool = False
    filters: Filters = field(default_factory=Filters)
    k: int = 10

    def __post_init__(self) -> None:
        if not isinstance(self.k, int) or not 0 <= self.k <= MOST_SUGGESTIONS:
            raise OptionError(f"Ask for 1 to {MOST_SUGGESTIONS:,} items, not {self.k!r}.")
        if bool(self.items) + self.has_file + self.each > 1:
            raise OptionError("Give either items or --baskets or --each, not several of them.")
        if self.customers and self.customer is not None:
            raise OptionError("Give either --customer or --customers, not both.")
        if self.each and self.is_personal:
            raise OptionError("--each is the same for everyone; drop --customer or --customers.")
        if self.new_only and not self.is_personal:
            raise OptionError("--new-only needs --customer ID or --customers.")
        if (self.filters.across or self.filters.no_variants) and not self.has_basket:
            raise OptionError("--across and --no-variants need items, --baskets or --each.")

    @property
    def count(self) -> int:
        return self.k or MOST_SUGGESTIONS

    @property
    def has_basket(self) -> bool:
        return bool(self.items or self.has_file or self.each)

    @property
    def is_personal(self) -> bool:
        return self.customers or self.customer is not None

    @property
    def is_next_trip(self) -> bool:
        return self.is_personal and not self.has_basket
