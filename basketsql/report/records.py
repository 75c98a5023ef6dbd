"""Rows as the report holds them."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from basketsql.report.wording import shortened
from basketsql.storage.session import Session

Record = dict[str, Any]


@dataclass(frozen=True)
class Pair:
    a: int
    b: int
    receipts: int
    lift: float
    adjusted_lift: float
    is_significant: bool | None = True
    # Whether it is among the strongest links between products.
    is_strong: bool = True


def records(session: Session, query: str) -> list[Record]:
    """With plain numbers, and with no text so long that it could not be laid out."""
    return [{key: _plain(cell) for key, cell in row.items()} for row in session.records(query)]


def _plain(cell: object) -> object:
    if isinstance(cell, Decimal):
        return float(cell)
    return shortened(cell) if isinstance(cell, str) else cell
