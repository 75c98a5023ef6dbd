"""Brings a database to the present format: migrations, then the views and comments."""

import logging
import zlib
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import duckdb

from basketsql.errors import BasketError
from basketsql.storage.connections import not_ours
from basketsql.storage.session import CATALOG, Session
from basketsql.storage.templates import identifier, literal, render
from basketsql.text import first_line

log = logging.getLogger(__name__)

EMPTY_DATABASE = "empty.duckdb.gz"
NOW = "make_timestamp(epoch_us(now()))"
# Each of these templates in sql/views makes a view of every result view, such as latest_rules.
_VIEW_FAMILIES = ("latest", "current")
_RESULT_VIEWS = {"itemsets": "itemset_details", "rules": "rule_details", "pairs": "pairs"}


@cache
def migrations() -> list[str]:
    """The SQL of each migration; the first is version 1."""
    scripts = [
        file for file in files("basketsql.migrations").iterdir() if file.name.endswith(".sql")
    ]
    return [file.read_text(encoding="utf-8") for file in sorted(scripts, key=lambda f: f.name)]


@cache
def descriptions() -> dict[str, Any]:
    """The entries of all files in sql/schema, merged."""
    import tomllib

    merged: dict[str, Any] = {"tables": {}, "columns": {}}
    merged |= {kind: [] for kind in ("unique", "references", "run_tables", "published")}
    for file in sorted(files("basketsql.sql").joinpath("schema").iterdir(), key=str):
        if file.name.endswith(".toml"):
            for kind, entries in tomllib.loads(file.read_text(encoding="utf-8")).items():
                merged[kind] = (
                    merged[kind] + entries if type(entries) is list else merged[kind] | entries
                )
    return merged


def run_tables() -> list[str]:
    """The tables that hold a run, each with a column run_id."""
    return list(descriptions()["run_tables"])


def published() -> list[str]:
    """The tables and views that `publish` copies out."""
    named = ["runs", "items", "item_categories", *descriptions()["published"]]
    return list(dict.fromkeys([*named, *_RESULT_VIEWS.values(), *derived_views()]))


def views() -> dict[str, str]:
    """The query of each view. They hold no data, so every upgrade simply makes them again."""
    own = {name: render(f"views/{name}") for name in _view_files() if name not in _VIEW_FAMILIES}
    # A view's own file wins over its family's template, and must give the same rows.
    return {name: query for name, (_, query) in derived_views().items()} | own


def derived_views() -> dict[str, tuple[str, str]]:
    """For each view that picks from a result view: the name of that, and its own query."""
    return {
        f"{family}_{kind}": (base, render(f"views/{family}", view=base))
        for family in _VIEW_FAMILIES
        for kind, base in _RESULT_VIEWS.items()
    }


def _view_files() -> list[str]:
    names = (file.name for file in files("basketsql.sql").joinpath("views").iterdir())
    return sorted(name.removesuffix(".sql") for name in names if name.endswith(".sql"))


def columns_by_table(session: Session) -> dict[str, list[str]]:
    """Of the tables and views in the main schema of the database in use."""
    return dict(
        session.execute(
            "select table_name, list(column_name order by column_index) from duckdb_columns()"
            " where database_name = current_database() and schema_name = 'main' and not internal"
            " group by table_name"
        )
    )


def format_version(session: Session, path: Path, alias: str = CATALOG) -> int:
    """The version of an attached file. Refuses one that is not ours, or newer than we are."""
    try:
        version = int(session.value(f"select max(version) from {alias}.basketsql_migrations") or 0)
    except (duckdb.CatalogException, duckdb.BinderException) as error:
        raise not_ours(path) from error
    if version > len(migrations()):
        raise BasketError(f"{path} was written by a newer basketsql; upgrade basketsql to open it.")
    return version


def unpack_empty(path: Path) -> None:
    """Write a database with no receipts, as migrations/make_empty_database.py made it."""
    packed = files("basketsql.migrations").joinpath(EMPTY_DATABASE).read_bytes()
    path.write_bytes(zlib.decompress(packed, wbits=31))


def upgrade(session: Session, version: int) -> None:
    if version < len(migrations()):
        migrate(session, version)
        describe(session)


def migrate(session: Session, version: int) -> None:
    """Apply the migrations after `version`, each in one transaction with its record.

    A script may add rows to `follow_up`: a statement to run, for tables whose names it has to look
    up, or a warning for the user.
    """
    for number, script in enumerate(migrations()[version:], start=version + 1):
        session.execute(
            "begin; create table if not exists basketsql_migrations"
            " (version integer primary key, applied_at timestamp not null);"
            f" create temp table follow_up (statement varchar, warning varchar);\n{script}"
        )
        for statement, warning in session.execute("from follow_up"):
            if statement:
                session.execute(statement)
            if warning:
                log.warning("%s", warning)
        session.execute(
            f"insert into basketsql_migrations (version, applied_at) values ({number}, {NOW});"
            " drop table follow_up; commit"
        )


def describe(session: Session) -> None:
    """Make the views, and comment on every table, view and column."""
    queries = views()
    _make_views(session, queries)
    comments = descriptions()
    statements = []
    for table, columns in columns_by_table(session).items():
        if own := comments["tables"].get(table):
            kind = "view" if table in queries else "table"
            statements.append(f"comment on {kind} {table} is {literal(own['about'])}")
            meanings = comments["columns"] | own
            statements += [
                f"comment on column {table}.{identifier(column)} is {literal(meanings[column])}"
                for column in columns
                if column in meanings
            ]
    session.execute("; ".join(["begin", *statements, "commit"]))


def _make_views(session: Session, queries: dict[str, str]) -> None:
    """One that reads a view that is not there yet waits for the next round."""
    _move_namesakes(session, list(queries))
    session.execute("; ".join(f"drop view if exists {name}" for name in queries))
    waiting = list(queries)
    while waiting:
        failures = {}
        for name in waiting:
            try:
                session.execute(f"create view {name} as\n{queries[name]}")
            except duckdb.CatalogException as error:
                failures[name] = error
        if len(failures) == len(waiting):
            raise BasketError(" ".join(f"{n}: {first_line(e)}." for n, e in failures.items()))
        waiting = list(failures)


def _move_namesakes(session: Session, names: list[str]) -> None:
    """A new view must not replace what a user made under its name. Our own have comments."""
    for kind, name in session.execute(
        "select kind, name from ("
        " select 'table' as kind, table_name as name, database_name, schema_name"
        " from duckdb_tables() union all select 'view', view_name, database_name, schema_name"
        " from duckdb_views() where comment is null)"
        " where database_name = current_database() and schema_name = 'main'"
        f" and lower(name) in {literal(names)}"
    ):
        session.execute(f"alter {kind} {name} rename to my_{name}")
        log.warning("Your %s %s is now my_%s: basketsql has a view of that name.", kind, name, name)
