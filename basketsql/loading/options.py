"""What a caller can say about a source. Everything is optional."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol, get_args

from basketsql.errors import OptionError

Layout = Literal["lines", "baskets", "matrix"]
OnConflict = Literal["stop", "replace", "skip", "keep-both"]
DecimalMark = Literal["point", "comma"]


class Frame(Protocol):
    """A pandas, Polars or Arrow table."""

    @property
    def columns(self) -> Any: ...


AnySource = str | os.PathLike[str] | Frame | Iterable[Any]


@dataclass(frozen=True, kw_only=True)
class LoadOptions:
    """A column is given by its header or its position from 1; "" says that there is none."""

    receipt: str | Sequence[str] = ()
    item: str | None = None
    name: str | None = None
    date: str | None = None
    time: str | None = None
    quantity: str | None = None
    price: str | None = None
    amount: str | None = None
    discount: str | None = None
    discount_rate: str | None = None
    order_discount: str | None = None
    store: str | None = None
    till: str | None = None
    customer: str | None = None
    keep: str | Sequence[str] = ()
    level: str | Sequence[str] = ()
    orders: Any = None
    layout: str | None = None
    date_format: str | None = None
    decimal: str | None = None
    currency: str | None = None
    unknown_customer: str | Sequence[str] = ()
    skip_status: str | Sequence[str] = ()
    encoding: str | None = None
    sheet: str | None = None
    query: str | None = None
    on_conflict: str = "stop"
    skip_bad_rows: bool = False

    def __post_init__(self) -> None:
        for option, value, choices in (
            ("--layout", self.layout, get_args(Layout)),
            ("--on-conflict", self.on_conflict, get_args(OnConflict)),
            ("--decimal", self.decimal, get_args(DecimalMark)),
        ):
            if value is not None and value not in choices:
                raise OptionError(f"{option} takes one of {', '.join(choices)}; not {value!r}.")
