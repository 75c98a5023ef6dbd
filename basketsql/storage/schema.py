"""Brings a database to the present format: migrations, then the views and comments."""

import gzip
import tomllib
from importlib.resources import files
from pathlib import Path
from typing import Any

import duckdb

from basketsql.errors import BasketError
from basketsql.storage.connections import not_ours
from basketsql.storage.session import CATALOG, Session
from basketsql.storage.templates import identifier, literal, render

EMPTY_DATABASE = "empty.duckdb.gz"
# In order of dependence. Views hold no data, so every upgrade simply makes them again; a change
# to one therefore needs a new migration, even an empty one.
VIEWS = (
    "item_categories",
    "item_returns",
    "itemset_details",
    "rule_measures",
    "rule_details",
    "pairs",
)
LATEST_VIEWS = {
    "latest_itemsets": "itemset_details",
    "latest_rules": "rule_details",
    "latest_pairs": "pairs",
}
RUN_TABLES = (
    "runs",
    "run_receipts",
    "run_basket_sizes",
    "run_best_sellers",
    "run_items",
    "run_item_products",
    "itemsets",
    "itemset_items",
    "rules",
)


def migrations() -> list[str]:
    """The SQL of each migration; the first is version 1."""
    scripts = [
        file for file in files("basketsql.migrations").iterdir() if file.name.endswith(".sql")
    ]
    return [file.read_text(encoding="utf-8") for file in sorted(scripts, key=lambda f: f.name)]


def descriptions() -> dict[str, Any]:
    """The entries of all files in sql/schema, merged."""
    merged: dict[str, Any] = {"tables": {}, "columns": {}, "unique": [], "references": []}
    for file in sorted(files("basketsql.sql").joinpath("schema").iterdir(), key=str):
        if file.name.endswith(".toml"):
            for kind, entries in tomllib.loads(file.read_text(encoding="utf-8")).items():
                merged[kind] = (
                    merged[kind] + entries if type(entries) is list else merged[kind] | entries
                )
    return merged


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
    path.write_bytes(gzip.decompress(packed))


def upgrade(session: Session, version: int) -> None:
    if version < len(migrations()):
        migrate(session, version)
        describe(session)


def migrate(session: Session, version: int) -> None:
    """Apply the migrations after `version`, each in one transaction with its record."""
    for number, script in enumerate(migrations()[version:], start=version + 1):
        session.run("storage/migrate", version=number, script=script)


def describe(session: Session) -> None:
    """Make the views, and comment on every table, view and column."""
    queries = {view: render(f"views/{view}") for view in VIEWS}
    queries |= {view: render("views/latest", view=base) for view, base in LATEST_VIEWS.items()}
    session.execute(";\n".join(f"create or replace view {v} as\n{q}" for v, q in queries.items()))

    comments = descriptions()
    statements = []
    for table, columns in session.run("storage/columns"):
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
