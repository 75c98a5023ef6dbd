"""What the level loop needs of a database, and DuckDB as one."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from basketsql.storage.session import Row, Session
from basketsql.storage.templates import render

ROW_GROUP = 122_880
# The templates write their joins in the best order, with the side to hash on the right. On a small
# level, DuckDB's other passes would take a third of the time.
LEVEL_OPTIMIZERS = [
    "column_lifetime",
    "filter_pushdown",
    "statistics_propagation",
    "top_n",
    "unused_columns",
]


class Engine(ABC):
    """Runs SQL over named work tables. It knows nothing of Apriori."""

    dialect: str
    word_bits: int
    # Rows that one statement can gather into lists, and that one list should hold; None is any.
    list_rows: int | None = None
    lane_rows: int | None = None

    def __init__(self, session: Session) -> None:
        self.session = session

    def sql(self, template: str, /, **values: Any) -> str:
        return render(f"mining/{template}", dialect=self.dialect, **values)

    @abstractmethod
    def create(self, name: str, *queries: str) -> int:
        """Keep the rows of the queries as a work table, and count them."""

    @abstractmethod
    def define(self, name: str, query: str) -> None:
        """Name a query without running it."""

    @abstractmethod
    def rows(self, query: str) -> list[Row]: ...

    @abstractmethod
    def drop(self, *names: str) -> None: ...

    @abstractmethod
    def upload(self, name: str) -> None:
        """Make one of the session's work tables available in the engine."""

    @abstractmethod
    def download(self, name: str) -> None:
        """Make one of the engine's work tables available in the session."""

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


class DuckDBEngine(Engine):
    dialect = "duckdb"
    word_bits = 128
    # A list that is being gathered cannot spill to disk.
    list_rows = 4_000_000

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._views: set[str] = set()
        self._threads = min(int(session.value("select current_setting('threads')")), 8)

    def create(self, name: str, *queries: str) -> int:
        if name in self._views:
            self.drop(name)
        count = self.session.create_as(name, queries[0])
        return count + sum(
            self.session.value(f"insert into {name}\n{query}") for query in queries[1:]
        )

    def define(self, name: str, query: str) -> None:
        self.drop(name)
        self.session.execute(f"create temp view {name} as\n{query}")
        self._views.add(name)

    def rows(self, query: str) -> list[Row]:
        return self.session.execute(query)

    def drop(self, *names: str) -> None:
        kinds = {name: "view" if name in self._views else "table" for name in names}
        self.session.connection.execute(
            "; ".join(f"drop {kind} if exists temp.{name}" for name, kind in kinds.items())
        )
        self._views -= set(names)

    def upload(self, name: str) -> None:
        """The session is the engine."""

    def download(self, name: str) -> None:
        """The session is the engine."""

    def parts_for(self, rows: int, work: int) -> int:
        """DuckDB gives a thread a whole row group, however much work its rows lead to."""
        return self._threads if work > 5_000 and rows < 2 * self._threads * ROW_GROUP else 1

    @contextmanager
    def tuned(self) -> Iterator[None]:
        needless = self.session.value(
            "select string_agg(name, ',') from duckdb_optimizers() where name not in ?",
            [LEVEL_OPTIMIZERS],
        )
        with self.session.settings(disabled_optimizers=needless):
            yield

    @contextmanager
    def counting_in_arrays(self) -> Iterator[None]:
        with self.session.settings(perfect_ht_threshold=23):
            yield
