"""Spark as an engine. It works the same through Spark Connect and with a driver of its own."""

import itertools
import re
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import reduce
from typing import TYPE_CHECKING

from basketsql.mining.engines import Engine
from basketsql.storage.session import Row, Session, WorkTable

if TYPE_CHECKING:
    from pyspark.sql import DataFrame, SparkSession

# A table with fewer cells goes whole to every executor, so that joins to it need no shuffle and
# best sellers cause no skew.
BROADCAST_CELLS = 10_000_000
_MOST_PARTITIONS = 1_000_000


class SparkEngine(Engine):
    dialect = "spark"
    word_bits = 64
    lane_rows = 5_000_000

    def __init__(self, session: Session, spark: "SparkSession") -> None:
        super().__init__(session)
        self.spark = spark
        self._tag = f"basketsql_{secrets.token_hex(4)}"
        self._numbers = itertools.count()
        self._views: dict[str, str] = {}
        self._releases: dict[str, ExitStack] = {}
        spark.addTag(self._tag)

    def make_as(self, label: str, /, *queries: str) -> WorkTable:
        name = self.session.new_name(label)
        frames = [self._frame(query, f"create table {name} as\n") for query in queries]
        whole = reduce(lambda first, second: first.union(second), frames)
        return self._keep(name, whole, has_many_joins=len(re.findall(r"\bjoin \w", queries[0])) > 1)

    def view(self, label: str, query: str) -> str:
        return self.register(label, self._frame(query, f"create view {label} as\n"))

    def register(self, label: str, frame: "DataFrame") -> str:
        return self._name(self.session.new_name(label), frame)

    def execute(self, query: str, /) -> list[Row]:
        return [tuple(row) for row in self._frame(query).collect()]

    def free(self, *tables: WorkTable) -> None:
        self._forget(*(table.name for table in tables))

    def upload(self, table: WorkTable) -> WorkTable:
        frame = self.spark.createDataFrame(
            self.session.connection.table(table.name).to_arrow_table()
        )
        return self._keep(self.session.new_name(table.name), frame, has_many_joins=False)

    def download(self, table: WorkTable) -> WorkTable:
        connection, name = self.session.connection, self.session.new_name("downloaded")
        connection.register(name, self._frame(f"select * from {table}").toArrow())
        copy = self.session.make_as(table.name, f"from {name}")
        connection.unregister(name)
        return copy

    @contextmanager
    def tidied(self) -> Iterator[None]:
        before = set(self._views)
        with super().tidied():
            yield
        self._forget(*self._views.keys() - before)

    def close(self) -> None:
        """Stop our jobs and free our tables, as far as the cluster can still be reached."""
        with suppress(Exception):
            self.spark.interruptTag(self._tag)
            self.spark.removeTag(self._tag)
            self._forget(*self._views)

    def _name(self, name: str, frame: "DataFrame") -> str:
        """The view gets a name of its own, so that it cannot hide one of the user's."""
        view = f"{self._tag}_{next(self._numbers)}"
        frame.createTempView(view)
        self._views[name] = view
        return name

    def _forget(self, *names: str) -> None:
        for name in names:
            self.spark.catalog.dropTempView(self._views.pop(name))
            if name in self._releases:
                self._releases.pop(name).close()

    def _keep(self, name: str, frame: "DataFrame", has_many_joins: bool) -> WorkTable:
        """A checkpoint cuts the lineage, which would otherwise multiply with each level."""
        with ExitStack() as releases:
            kept = frame.localCheckpoint(eager=False)
            releases.callback(_free_checkpoint, kept)
            count = kept.count()
            if count * len(kept.columns) < BROADCAST_CELLS:
                if has_many_joins:
                    # Caching gives Spark the true size. Its estimates multiply with each join and
                    # pass through checkpoints, until the arithmetic on them takes minutes. It
                    # fails to cache a sorted checkpoint, so the order is hidden from it.
                    kept = kept.coalesce(_MOST_PARTITIONS).persist()
                    releases.callback(kept.unpersist)
                    kept.count()
                kept = kept.hint("broadcast")
            self._name(name, kept)
            self._releases[name] = releases.pop_all()
        return WorkTable(name, count)

    def _frame(self, query: str, heading: str = "") -> "DataFrame":
        for listener in self.session.listeners:
            listener(heading + query)
        words = set(re.findall(r"\w+", query))
        aliases = [
            f"{name} as (table {view})" for name, view in self._views.items() if name in words
        ]
        return self.spark.sql(f"with {', '.join(aliases)}\n({query}\n)" if aliases else query)


def _free_checkpoint(checkpoint: "DataFrame") -> None:
    """Spark Connect frees one with its last reference; a driver has no public way to."""
    if "_jdf" in vars(checkpoint):
        checkpoint._jdf.queryExecution().analyzed().rdd().unpersist(False)
