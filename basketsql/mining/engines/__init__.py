"""What the level loop needs of a database."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from basketsql.storage.session import Row, Session, WorkTable
from basketsql.storage.templates import render


class Engine(ABC):
    """Runs SQL over work tables. It knows nothing of Apriori."""

    dialect: str
    word_bits: int
    # Rows that one statement can gather into lists, and that one list should hold; None is any.
    list_rows: int | None = None
    lane_rows: int | None = None

    def __init__(self, session: Session) -> None:
        self.session = session

    def sql(self, template: str, /, **values: Any) -> str:
        return render(f"mining/{template}", dialect=self.dialect, **values)

    def make(self, label: str, template: str, /, **values: Any) -> WorkTable:
        return self.make_as(label, self.sql(template, **values))

    def value(self, query: str) -> Any:
        return next((row[0] for row in self.execute(query)), None)

    @abstractmethod
    def make_as(self, label: str, /, *queries: str) -> WorkTable:
        """Keep the rows of the queries as one work table."""

    @abstractmethod
    def view(self, label: str, query: str) -> str:
        """Name a query without running it."""

    @abstractmethod
    def execute(self, query: str, /) -> list[Row]: ...

    @abstractmethod
    def free(self, *tables: WorkTable) -> None: ...

    def upload(self, table: WorkTable) -> WorkTable:
        """One of the session's work tables, in the engine."""
        return table

    def download(self, table: WorkTable) -> WorkTable:
        """One of the engine's work tables, in the session."""
        return table

    @contextmanager
    def tidied(self) -> Iterator[None]:
        """Frees the work tables made meanwhile, so that many runs take the memory of one."""
        query = "select table_name from duckdb_tables() where temporary"
        before = set(self.session.column(query))
        yield
        if made := set(self.session.column(query)) - before:
            self.session.free(*(WorkTable(name, 0) for name in made))

    def parts_for(self, rows: int, work: int) -> int:
        """Into how many parts to cut a table, to keep every core busy with the rows it leads to."""
        return 1

    @contextmanager
    def tuned(self) -> Iterator[None]:
        """Settings for the level loop."""
        yield

    @contextmanager
    def counting_in_arrays(self) -> Iterator[None]:
        """Settings for grouping on one key that fills most of its range."""
        yield
