"""DuckDB as an engine: the session itself."""

from collections.abc import Iterator
from contextlib import contextmanager

from basketsql.mining.engines import Engine
from basketsql.storage.session import Row, Session, WorkTable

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


class DuckDBEngine(Engine):
    dialect = "duckdb"
    word_bits = 128
    # A list that is being gathered cannot spill to disk.
    list_rows = 4_000_000

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._threads = min(int(session.value("select current_setting('threads')")), 8)

    def make_as(self, label: str, /, *queries: str) -> WorkTable:
        return self.session.make_as(label, *queries)

    def view(self, label: str, query: str) -> str:
        name = self.session.new_name(label)
        self.session.execute(f"create temp view {name} as\n{query}")
        return name

    def execute(self, query: str, /) -> list[Row]:
        return self.session.execute(query)

    def free(self, *tables: WorkTable) -> None:
        self.session.free(*tables)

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
