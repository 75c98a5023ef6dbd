"""Upgrading a file, and refusing one that cannot be used."""

import sqlite3
from contextlib import closing

import duckdb
import pytest
from basketsql.migrations import make_empty_database
from other_programs import litter, read_directly, write_directly
from support import rows, value, write

from basketsql import BasketError
from basketsql.storage import schema
from basketsql.storage.connections import Resources, open_session

VERSION = len(schema.migrations())
NEXT = "alter table runs add column note varchar; create table notes as select 'new' as note"
BROKEN = "create table half (n integer); select error('broken')"


@pytest.fixture
def release(monkeypatch):
    """Makes this a later release, with more migrations."""
    shipped = schema.migrations()
    return lambda *scripts: monkeypatch.setattr(schema, "migrations", lambda: [*shipped, *scripts])


def assert_refused_untouched(path, cli, message):
    before = path.read_bytes()
    receipts = write("a.csv", "receipt,item\n1,Tea\n")
    for command in (["runs"], ["load", receipts], ["compact"], ["check"], ["publish", "bi"]):
        assert message in cli.refusal(*command)
    assert path.read_bytes() == before
    assert {found.name for found in path.parent.iterdir()} == {path.name, "a.csv"}


@pytest.mark.slow
@pytest.mark.parametrize("command", [["runs"], ["mine"], ["compact"]])
def test_opening_a_file_upgrades_it_once(shop, cli, release, command):
    release(NEXT)
    cli(*command)
    assert read_directly(shop.path, "select max(version) from basketsql_migrations") == [
        (VERSION + 1,)
    ]
    assert "Upgrading" not in cli("runs").err
    assert rows(shop, "from notes") == [("new",)]
    assert value(shop, "select count(*) from latest_rules") > 0


def test_a_failed_migration_leaves_the_file_as_it_was(shop, release):
    before = shop.path.read_bytes()
    release(NEXT, BROKEN)
    with pytest.raises(BasketError, match=r"cannot be upgraded.*broken"):
        shop.runs()
    assert shop.path.read_bytes() == before
    assert litter() == []


def test_each_migration_is_one_transaction_with_its_record(tmp_path, release):
    release(NEXT, BROKEN)
    session = open_session(tmp_path / "scratch", Resources())
    with pytest.raises(duckdb.Error, match="broken"):
        schema.upgrade(session, 0)
    session.execute("rollback")
    assert session.value("select max(version) from basketsql_migrations") == VERSION + 1
    assert {"notes", "half"} & set(session.column("show tables")) == {"notes"}


@pytest.mark.slow
def test_the_ready_made_database_is_what_the_migrations_give(tmp_path):
    """If not, run `python migrations/make_empty_database.py`."""
    schema.unpack_empty(tmp_path / "shipped")
    make_empty_database.build(tmp_path / "built")
    tables = read_directly(tmp_path / "built", "select table_name from duckdb_tables()")
    for query in (
        "select schema_name from duckdb_schemas() where not internal",
        "select sql, comment from duckdb_tables()",
        "select sql, comment from duckdb_views() where not internal",
        "select table_name, column_name, comment from duckdb_columns() where not internal",
        "select block_size from pragma_database_size()",
        *(f"select columns(lambda c: c <> 'applied_at') from {table}" for (table,) in tables),
    ):
        shipped, built = (
            read_directly(tmp_path / name, f"{query} order by all") for name in ("shipped", "built")
        )
        assert shipped == built, query


@pytest.mark.slow
def test_a_new_file_takes_later_migrations_and_its_own_date(db, release):
    release(NEXT)
    db.load([["tea"]])
    assert rows(db, "from notes") == [("new",)]
    assert value(
        db, "select max(applied_at) - min(applied_at) < interval 1 minute from basketsql_migrations"
    )


@pytest.mark.slow
def test_a_file_from_a_newer_release_is_refused(shop, cli):
    write_directly(shop.path, f"insert into basketsql_migrations values ({VERSION + 1}, now())")
    assert_refused_untouched(shop.path, cli, "newer basketsql")


@pytest.mark.parametrize("kind", ["text", "empty", "sqlite", "duckdb"])
def test_a_file_that_is_not_ours_is_refused(db, cli, kind):
    if kind == "duckdb":
        write_directly(db.path, "create table items as select 1 as n")
    elif kind == "sqlite":
        with closing(sqlite3.connect(db.path)) as connection:
            connection.execute("create table items (n)")
    else:
        write(db.path, "receipt,item\n" * 2000 if kind == "text" else "")
    assert_refused_untouched(db.path, cli, "is not a basketsql database")


def test_a_truncated_file_is_refused(shop, cli):
    shop.path.write_bytes(shop.path.read_bytes()[:20_000])
    assert_refused_untouched(shop.path, cli, "backup")


def test_reading_never_creates_a_file(db, cli):
    for command in ("rules", "check", "compact", "mine"):
        assert "There is no database" in cli.refusal(command)
    assert list(db.path.parent.iterdir()) == []
