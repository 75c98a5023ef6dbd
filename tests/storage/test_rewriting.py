"""Rewrites keep all that users added, leave no deleted bytes, and keep the file's size bounded."""

import pytest
from other_programs import litter, read_directly, write_directly
from support import rows, value, write

from basketsql.storage import rewriting, schema

BY_HAND = """
    create schema "my work";
    create type mood as enum ('glad', 'sad');
    create sequence numbers;
    create table "my work".zones (id integer primary key, "the name" varchar not null);
    create table "my work".aisles (
        id integer primary key, zone integer references "my work".zones (id), twice as (id * 2)
    );
    insert into "my work".zones values (1, 'Fresh'); insert into "my work".aisles values (7, 1);
    create table Tree (
        id integer primary key, parent integer references tree (id),
        twin integer references tree (id), feels mood, n integer default nextval('numbers')
    );
    insert into tree (id) values (3); insert into tree (id, parent, feels) values (2, 3, 'sad');
    insert into tree (id, parent, twin) values (1, 3, 2), (0, 2, null);
    create index by_parent on tree (parent);
    create macro doubled(x) as 2 * x;
    create view roots as from tree where parent is null;
    comment on view roots is 'Mine.'; comment on column tree.feels is 'Mine too.';
    create table ballast as select md5(range::varchar) from range(50000); checkpoint;
    create table after_it as select 1; checkpoint; drop table ballast
"""
QUERIES = [
    "from tree",
    'from "my work".aisles',
    "select doubled(id) from roots",
    "select sql, comment from duckdb_tables()",
    "select view_name, comment from duckdb_views() where not internal",
    "select sql from duckdb_indexes() union all select sql from duckdb_sequences()",
    "select table_name, column_name, comment from duckdb_columns() where not internal",
]


@pytest.mark.slow
@pytest.mark.parametrize("command", [["compact"], ["unload", 2]])
def test_what_users_added_stays_whole(shop, cli, command):
    shop.load([["Tea"]])
    write_directly(shop.path, BY_HAND)
    before = [read_directly(shop.path, f"{query} order by all") for query in QUERIES]
    size = shop.path.stat().st_size
    cli(*command)
    assert shop.path.stat().st_size < size
    assert [read_directly(shop.path, f"{query} order by all") for query in QUERIES] == before
    assert litter() == []


@pytest.mark.slow
def test_an_unloaded_customer_leaves_the_files_bytes(db):
    kept = "".join(f"k{n},other-{n},Tea\n" for n in range(30))
    db.load(write("a.csv", "receipt,customer,item\n" + kept))
    db.load(write("b.csv", "receipt,customer,item\nr1,Zq7Xw9,Tea\n"))
    db.mine(min_support=1, name="nightly")
    assert b"Zq7Xw9" in db.path.read_bytes()
    db.unload(2)
    assert b"Zq7Xw9" not in db.path.read_bytes()
    assert value(db, "select count(*) from transactions") == 30


@pytest.mark.slow
def test_the_space_of_a_large_result_comes_back_unasked(shop, monkeypatch):
    monkeypatch.setattr(rewriting, "TOLERATED_BYTES", 1000)
    size = shop.path.stat().st_size
    shop.sql("select md5(cast(range as varchar)) from range(600000)", save="big")
    shop.sql("select 1 as n", save="after it")
    shop.sql("select 1 as n", save="big", overwrite=True)
    assert shop.path.stat().st_size < 2 * size


@pytest.mark.slow
def test_a_year_of_adding_and_dropping_runs_leaves_the_size_bounded(db):
    db.mine([["Tea", "Jam"], ["Tea"]], min_support=1)
    sizes = []
    # Each write stands for a week of nights with thirty runs each.
    for first in range(210, 53 * 210, 210):
        with db._file.write() as session:
            for table in schema.run_tables():
                new = f"{first} + range as run_id"
                new += ", repeat(md5(random()::varchar), 20) as scope" if table == "runs" else ""
                session.execute(
                    f"insert into {table} select {table}.* replace ({new})"
                    f" from {table}, range(210) where run_id = 1;"
                    f"delete from {table} where run_id between 2 and {first - 1}"
                )
        sizes.append(db.path.stat().st_size)
    assert max(sizes[26:]) < 1.25 * max(sizes[:13])
    assert rows(db, "select count(*) from runs") == [(211,)]
