"""Ad-hoc queries, and results that are kept as tables in the schema `saved`."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import duckdb

from basketsql.errors import BasketError, OptionError
from basketsql.storage.session import Session
from basketsql.storage.templates import identifier


def reading_query(session: Session, text: str) -> str:
    """`text`, if it is one statement that only reads."""
    with query_errors():
        statements = session.connection.extract_statements(text)
    if len(statements) != 1:
        raise OptionError("Give one SQL statement.")
    query = str(statements[0].query).strip().removesuffix(";")
    # PIVOT counts as several statements, because it first looks up its columns.
    is_pivot = statements[0].type.name == "MULTI" and re.match(
        r"(?i)(pivot|select|from|with)\b", query
    )
    if statements[0].type.name != "SELECT" and not is_pivot:
        raise BasketError(
            "`sql` is read-only: give a SELECT. --save keeps a result as a table, and --output as a"
            " file."
        )
    return query


@contextmanager
def query_errors() -> Iterator[None]:
    """Report a mistake in a user's SQL in DuckDB's own words."""
    try:
        yield
    except (duckdb.OutOfMemoryException, duckdb.InterruptException):
        raise
    except duckdb.Error as error:
        raise BasketError(str(error).strip()) from error


def save(session: Session, name: str, build: Callable[[Session], str], overwrite: bool) -> str:
    """Keep the result of the query that `build` returns, and give a query for the kept table."""
    if not re.fullmatch(r"[^\W\d][\w -]{0,62}", name):
        raise OptionError(
            "--save takes a name of up to 63 letters, digits and _, starting with a letter; not"
            f" {name!r}."
        )
    table = f"saved.{identifier(name)}"
    is_taken = session.value(
        "select count(*) from duckdb_tables() where database_name = current_database() and"
        " schema_name = 'saved' and lower(table_name) = lower(?)",
        [name],
    )
    if is_taken and not overwrite:
        raise BasketError(f"saved.{name} already exists. Choose another name, or add --overwrite.")
    steps: list[str] = []
    session.listeners.append(steps.append)
    query = build(session)
    session.listeners.pop()
    with query_errors():
        session.create_as("result", query)
    session.run(
        "storage/save",
        name=name,
        table=table,
        query=_script(steps, query),
        columns=session.execute("describe temp.result"),
    )
    return f"from {table}"


def _script(steps: list[str], query: str) -> str:
    """The query, after the statements that made the work tables which it reads."""
    return ";\n\n".join(
        [step for step in steps if re.match(r"create|insert|delete", step)] + [query]
    )
