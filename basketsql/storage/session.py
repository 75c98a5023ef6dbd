"""One DuckDB connection, spoken to through templates."""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import duckdb

from basketsql.errors import BasketError
from basketsql.storage.interrupts import interruptible, watch
from basketsql.storage.templates import literal, render
from basketsql.text import first_line

log = logging.getLogger(__name__)

CATALOG = "basketsql_file"
Row = tuple[Any, ...]
_settings_lock = threading.Lock()


@dataclass(frozen=True)
class WorkTable:
    """A step's result, held in the engine. In a template or an f-string it stands for its name."""

    name: str
    rows: int

    def __str__(self) -> str:
        return self.name


class Session:
    """Work tables are temporary: they go with the session, and never reach the file."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, scratch: Path) -> None:
        self.connection = connection
        self.scratch = scratch
        self.listeners: list[Callable[[str], None]] = []
        # Set on a writing session whose changes are not to be kept.
        self.is_discarded = False
        self.files_read: set[Path] = set()
        self.notices: list[str] = []
        # The statements that made and filled the work tables.
        self.recipe: list[str] = []
        self._names: set[str] = set()
        # For each setting that is the whole instance's: its usual value, then those in force.
        self._shared_settings: dict[str, list[object]] = {}
        watch(connection)

    def execute(self, sql: str, parameters: Sequence[Any] | None = None) -> list[Row]:
        for listener in self.listeners:
            listener(sql)
        with interruptible():
            return self.connection.execute(sql, parameters).fetchall()

    def value(self, sql: str, parameters: Sequence[Any] | None = None) -> Any:
        """The first cell of a query's result, or None where there is no row."""
        rows = self.execute(sql, parameters)
        return rows[0][0] if rows else None

    def column(self, sql: str, parameters: Sequence[Any] | None = None) -> list[Any]:
        return [row[0] for row in self.execute(sql, parameters)]

    def records(self, sql: str, parameters: Sequence[Any] | None = None) -> list[dict[str, Any]]:
        rows = self.execute(sql, parameters)
        names = [column[0] for column in self.connection.description]
        return [dict(zip(names, row, strict=True)) for row in rows]

    def run(self, template: str, /, **values: Any) -> list[Row]:
        return self.execute(render(template, **values))

    def make(self, label: str, template: str, /, **values: Any) -> WorkTable:
        """Keep a template's result as a new work table, named after `label`."""
        return self.make_as(label, render(template, **values))

    def make_as(self, label: str, query: str, *batches: str) -> WorkTable:
        """Keep a query's rows, and then those of any further ones, as a new work table."""
        name = self.new_name(label)
        table = WorkTable(name, self._build(f"create temp table {name} as\n{query}"))
        for batch in batches:
            table = self.extend(table, batch)
        return table

    def extend(self, table: WorkTable, query: str) -> WorkTable:
        """The same table, with a query's rows added by column name."""
        added = self._build(f"insert into {table} by name\n{query}")
        return WorkTable(table.name, table.rows + added)

    def free(self, *tables: WorkTable) -> None:
        """Give the memory of work tables back before the session ends."""
        self.connection.execute("; ".join(f"drop table if exists temp.{t}" for t in tables))
        self._names -= {table.name for table in tables}

    def new_name(self, label: str) -> str:
        """The label itself if it is free, so that --show-sql reads well."""
        choices = (f"{label}__{number}" if number > 1 else label for number in count(1))
        name = next(choice for choice in choices if choice not in self._names)
        self._names.add(name)
        return name

    def _build(self, statement: str) -> int:
        self.recipe.append(statement)
        # A PIVOT gives no count.
        return int(self.value(statement) or 0)

    def notify(self, message: str, *, is_warning: bool = False) -> None:
        """Tell the user something about a result: in the log, and with the listing."""
        self.notices.append(message)
        log.log(logging.WARNING if is_warning else logging.INFO, "%s", message)

    def append(self, table: str, template: str, /, **values: Any) -> int:
        """Add a template's result to a table, and count the new rows."""
        return int(self.value(f"insert into {table} by name\n{render(template, **values)}"))

    def insert(self, table: str, row: dict[str, Any]) -> None:
        cells = ", ".join(literal(value) for value in row.values())
        self.execute(f"insert into {table} ({', '.join(row)}) values ({cells})")

    def column_names(self, relation: str) -> list[str]:
        return list(self.connection.sql(f"from {relation}").columns)

    def last_id(self, counter: str) -> int:
        return int(self.value(f"select last_id from id_counters where name = '{counter}'"))

    def take_ids(self, counter: str, wanted: int = 1) -> int:
        """Reserve `wanted` ids for good, and return the first."""
        update = f"update id_counters set last_id = last_id + {wanted} where name = '{counter}'"
        return int(self.value(f"{update} returning last_id")) - wanted + 1

    def sibling(self) -> "Session":
        """Another session on the same database, with work tables of its own."""
        connection = self.connection.cursor()
        connection.execute(f"use {CATALOG}")
        sibling = Session(connection, self.scratch)
        sibling._shared_settings = self._shared_settings
        return sibling

    @contextmanager
    def settings(self, **values: object) -> Iterator[None]:
        """Change DuckDB's settings for a while, and for this session alone where DuckDB can.

        The others, such as disabled_optimizers, reach every thread that reads the file meanwhile,
        so they may only change how fast a query runs.
        """
        with ExitStack() as stack:
            for name, value in values.items():
                stack.enter_context(self._setting(name, value))
            yield

    def joining_as_written(self) -> AbstractContextManager[None]:
        """For templates that join in the best order, with the side to hash on the right."""
        return self.settings(
            disabled_optimizers="join_order,build_side_probe_side", preserve_insertion_order=False
        )

    @contextmanager
    def _setting(self, name: str, value: object) -> Iterator[None]:
        execute = self.connection.execute
        with _settings_lock:
            [(before,)] = execute(f"select current_setting('{name}')").fetchall()
            try:
                execute(f"set session {name} = {literal(value)}")
                scope, values = "session", [before]
            except (duckdb.CatalogException, duckdb.InvalidInputException):
                execute(f"set global {name} = {literal(value)}")
                scope, values = "global", self._shared_settings.setdefault(name, [before])
            values.append(value)
        try:
            yield
        finally:
            # Threads need not finish in the order in which they began.
            with _settings_lock, suppress(duckdb.Error):
                del values[len(values) - 1 - values[::-1].index(value)]
                execute(f"set {scope} {name} = {literal(values[-1])}")


@contextmanager
def explained_failures() -> Iterator[None]:
    """Turn the failures that any step can meet into errors that say what to do."""
    try:
        with interruptible():
            yield
    except BrokenPipeError:
        raise
    except (duckdb.OutOfMemoryException, MemoryError) as error:
        raise BasketError(
            "Ran out of memory, and nothing was changed. "
            "Raise --memory-limit or --min-support, or lower --threads."
        ) from error
    except (
        duckdb.IOException,
        duckdb.FatalException,
        duckdb.TransactionException,
        OSError,
    ) as error:
        raise BasketError(
            f"{first_line(error)}. Nothing was changed; "
            "check the disk's free space and the file's permissions."
        ) from error


def id_batches(first: int, last: int, wanted: int) -> list[tuple[int, int]]:
    """At least one range of ids. Each may cost a scan, so their number is capped."""
    step = (last - first) // min(max(wanted, 1), 64) + 1
    return [(start, start + step - 1) for start in range(first, max(first, last) + 1, max(step, 1))]
