"""Where receipts lie: in the file, or in a cluster."""

from dataclasses import dataclass
from typing import Protocol

from basketsql.storage.session import Row, WorkTable


class Executor(Protocol):
    """A session, or a mining engine."""

    def execute(self, sql: str, /) -> list[Row]: ...
    def make_as(self, label: str, query: str, /) -> WorkTable: ...


@dataclass(frozen=True)
class Source:
    """The names of its tables. `items` is always in the session."""

    dialect: str = "duckdb"
    transactions: str = "transactions"
    purchases: str = "transaction_items"
    items: str = "items"


LOADED = Source()
