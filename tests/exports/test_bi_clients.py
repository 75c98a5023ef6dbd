"""The file as BI drivers see it: DuckDB 1.x, with no extension and none of our code."""

import math
import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from other_programs import read_directly, write_directly
from support import EXAMPLES, write

import basketsql

pytestmark = pytest.mark.slow

CLIENT = """
import duckdb, pickle, sys
config = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}
files = {}
for path in sys.argv[1:]:
    connection = duckdb.connect(path, read_only=True, config=config)
    connection.execute("set enable_progress_bar = false")
    names = connection.execute("select table_schema, table_name from information_schema.tables")
    for schema, name in names.fetchall():
        rows = connection.execute(f'from {schema}."{name}" order by all').fetchall()
        files[path, name] = [column[0] for column in connection.description], rows
sys.stdout.buffer.write(pickle.dumps((duckdb.__version__, files)))
"""
NEW_TYPES = """
    select 1::variant as v, [1::variant] as vs, (1, 2) as pair, null as nothing, '{}'::json as j,
        1::uhugeint as u, 1::bignum as b, time_ns '10:00:00' as t, 'a'::enum('a') as e,
        timestamptz_ns '2025-01-01 00:00:00+00' as z, [1, 2] as numbers, sum(item_id) as total
    from items
"""
# What the miner and the loader keep for themselves, and only in some files.
NOT_FOR_BI = ("reserve", "stated_")
FILES = ("shop.duckdb", "compacted.duckdb", "published.duckdb")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A file that has something in every table and view, its compacted copy and its publication."""
    folder = tmp_path_factory.mktemp("clients")
    header = "receipt,sku,item,quantity,till,customer\n"
    lines = "a,X,Thé,1,1\na,Y,Œuf,1,1\nb,X,Thé,-1,2\nc,X,Thé,1,2\nc,Y,Œuf,1,2\n"
    lines = (lines + "d,X,Thé,1,2\nd,Y,Œuf,1,2\n").replace("\n", ",ann\n")
    with basketsql.connect(folder / FILES[0]) as db:
        db.load(EXAMPLES / "receipts.csv")
        db.catalog(EXAMPLES / "catalog.csv")
        db.load(write(folder / "a.csv", header + lines), keep="till")
        db.load(write(folder / "b.csv", header + "a,X,Thé,1,1,ann\n"), on_conflict="replace")
        write_directly(db.path, "insert into customer_attributes values ('ann', 'tier', 'Gold')")
        db.mine(min_support=1, where="till is not null", name="tills")
        db.mine(min_support=100, level="category")
        db.mine(min_support=10, with_items=["Lager"])
        db.mine(min_support=25, max_consequent=2, name="all").rules(save="best")
        db.sql(NEW_TYPES, save="new types")
        db.sql("select md5(cast(range as varchar)) from range(50000)", save="big")
        db.sql("select 1 as n", save="big", overwrite=True)
        db.publish(folder / FILES[2])
    shutil.copyfile(folder / FILES[0], folder / FILES[1])
    with basketsql.connect(folder / FILES[1]) as db:
        before, after = db.compact()
    assert after < before
    return folder


def read_with(client_folder, folder):
    environment = os.environ | ({"PYTHONPATH": str(client_folder)} if client_folder else {})
    command = [sys.executable, "-c", CLIENT, *FILES]
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=False)
    assert result.returncode == 0, result.stderr.decode()
    return pickle.loads(result.stdout)


@pytest.fixture(scope="module")
def expected(folder):
    return read_with(None, folder)[1]


def differences(found, wanted):
    """Versions may differ in the last bits of a logarithm."""
    return [
        (cell, other)
        for rows in zip(found, wanted, strict=True)
        for cell, other in zip(*rows, strict=True)
        if cell != other and not (type(cell) is float and math.isclose(cell, other, rel_tol=1e-9))
    ]


@pytest.mark.parametrize("version", ["1.1", "1.4", "1.5"])
def test_an_old_client_reads_the_same_rows(version, request):
    clients = os.environ.get("BASKETSQL_OLD_CLIENTS")
    if not clients:
        pytest.skip("needs $BASKETSQL_OLD_CLIENTS, with a folder for each DuckDB (see .ci/run)")
    expected = request.getfixturevalue("expected")
    used, found = read_with(Path(clients, version), request.getfixturevalue("folder"))
    assert used.startswith(f"{version}.")
    assert found.keys() == expected.keys()
    for key, (columns, rows) in expected.items():
        assert found[key][0] == columns, key
        assert differences(found[key][1], rows) == [], key


def test_compact_and_publish_keep_every_row(expected):
    assert [
        key for key, (_, rows) in expected.items() if not rows and not key[1].startswith(NOT_FOR_BI)
    ] == []
    for (file, name), (columns, rows) in expected.items():
        if name != "basketsql_published":
            source = expected.get((FILES[0], name)) or expected[FILES[0], name[len("saved_") :]]
            assert columns == source[0]
            assert differences(rows, source[1]) == [], (file, name)


@pytest.mark.parametrize("file", FILES)
def test_everything_has_a_comment_so_no_work_table_shows(folder, file):
    query = """
        select table_name from duckdb_tables() where comment is null
        union all select view_name from duckdb_views() where comment is null and not internal
        union all select table_name || '.' || column_name from duckdb_columns()
        where comment is null and not internal
    """
    assert read_directly(folder / file, query) == []


def test_columns_are_scalar_and_numbers_finite(folder, expected):
    query = """
        select distinct regexp_extract(data_type, '^DECIMAL.*\\)$') <> '' or data_type in
            ('VARCHAR', 'INTEGER', 'BIGINT', 'DOUBLE', 'BOOLEAN', 'DATE', 'TIMESTAMP')
        from duckdb_columns()
        where not internal and table_name <> 'new types' and table_name not like 'reserve%'
    """
    assert read_directly(folder / FILES[0], query) == [(True,)]
    for key, (_, rows) in expected.items():
        assert all(cell - cell == 0 for row in rows for cell in row if type(cell) is float), key
    certain = "select distinct conviction from rule_details where confidence = 1"
    assert read_directly(folder / FILES[0], certain) == [(None,)]
