"""`publish` to each kind of target."""

import shutil
import uuid
from pathlib import Path

import duckdb
import pytest
import sqlalchemy
from other_programs import held, litter, read_directly, write_directly
from support import rows, write

import basketsql
from basketsql import BasketError

READABLE = {"runs", "items", "item_categories", "itemset_details", "rule_details", "pairs"}
READABLE |= {"latest_itemsets", "latest_rules", "latest_pairs"}
ODD_TEXT = "a\tb\nc\\N \\. \r'\"%s :x é"


class DuckDBFile:
    target = "bi.duckdb"

    def names(self):
        return {name for (name,) in read_directly(self.target, "show tables")}

    def read(self, name, columns="*"):
        return read_directly(self.target, f'select {columns} from "{name}"')

    def put(self, name):
        write_directly(self.target, f"create or replace table {name} as select 7 as own")


class ParquetFolder:
    target = "bi"

    def names(self):
        return {path.stem for path in Path(self.target).glob("*.parquet")}

    def read(self, name, columns="*"):
        return duckdb.connect().sql(f"select {columns} from 'bi/{name}.parquet'").fetchall()

    def put(self, name):
        Path(self.target).mkdir(exist_ok=True)
        duckdb.connect().execute(f"copy (select 7 as own) to 'bi/{name}.parquet'")


class Url:
    def __init__(self, target):
        self.target = target
        self.engine = sqlalchemy.create_engine(target, poolclass=sqlalchemy.NullPool)

    def names(self):
        return set(sqlalchemy.inspect(self.engine).get_table_names())

    def execute(self, statement):
        with self.engine.begin() as connection:
            result = connection.exec_driver_sql(statement)
            return [tuple(row) for row in result] if result.returns_rows else None

    def read(self, name, columns="*"):
        return self.execute(f'select {columns} from "{name}"')

    def put(self, name):
        self.execute(f"drop table if exists {name}")
        self.execute(f"create table {name} as select 7 as own")


@pytest.fixture
def postgresql(postgresql_url):
    schema = f"bi_{uuid.uuid4().hex}"
    Url(postgresql_url).execute(f"create schema {schema}")
    return Url(f"{postgresql_url}?options=-csearch_path%3D{schema}")


@pytest.fixture(params=["duckdb", "parquet", "sqlite", "postgresql"])
def bi(request):
    if request.param == "postgresql":
        return request.getfixturevalue("postgresql")
    if request.param == "sqlite":
        return Url(f"sqlite:///{Path.cwd()}/bi.sqlite")
    return DuckDBFile() if request.param == "duckdb" else ParquetFolder()


@pytest.fixture(scope="module")
def small_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("small") / "small.duckdb"
    with basketsql.connect(path) as database:
        database.mine([["Tea", "Milk"], ["Tea", "Milk", "Jam"], ["Jam"]], min_support=1)
        database.sql("select 1 as n", save="kept")
    return path


@pytest.fixture
def small(db, small_file):
    shutil.copyfile(small_file, db.path)
    return db


def test_the_target_gets_the_same_rows_and_no_receipts(shop, bi, cli):
    text = ODD_TEXT.replace("'", "''")
    shop.sql(f"select '{text}' as \"odd % :name\", '' as e, null::int as n", save="Odd one")
    assert "latest_rules" in cli("publish", bi.target).out
    assert bi.names() - {"basketsql_published"} == READABLE | {"saved_Odd one"}
    assert bi.read("saved_Odd one") == [(ODD_TEXT, "", None)]
    columns = "rule_id, antecedent, consequent, support_count, lift, conviction, is_redundant"
    expected = rows(shop, f"select {columns} from rule_details")
    assert sorted(bi.read("latest_rules", columns)) == sorted(expected) != []
    assert litter() == []


def test_it_replaces_and_drops_only_its_own_tables(small, bi):
    bi.put("theirs")
    small.sql("select 1 as n", save="gone")
    small.publish(bi.target)
    write_directly(small.path, "drop table saved.gone")
    small.sql("select 'two' as n", save="kept", overwrite=True)
    small.mine(min_support=2)
    small.publish(bi.target)
    assert bi.names() - {"basketsql_published"} == READABLE | {"saved_kept", "theirs"}
    assert bi.read("saved_kept") == [("two",)]
    assert sorted(bi.read("runs", "run_id")) == [(1,), (2,)]
    assert bi.read("theirs") == [(7,)]


def test_it_refuses_to_clobber_a_table_of_the_same_name(small, bi, cli):
    bi.put("pairs")
    assert "holds pairs" in cli.refusal("publish", bi.target)
    assert bi.names() == {"pairs"}
    assert bi.read("pairs") == [(7,)]


def test_a_table_put_in_place_of_a_published_one_is_theirs(small, bi, cli):
    small.publish(bi.target)
    bi.put("saved_kept")
    assert "holds saved_kept" in cli.refusal("publish", bi.target)
    assert bi.read("saved_kept") == [(7,)]


def test_a_failure_part_way_leaves_the_earlier_publication(small, bi):
    small.publish(bi.target)
    small.mine(min_support=2)
    write_directly(
        small.path, "create view saved.zz as select cast('broken' || name as int) from items"
    )
    with pytest.raises(BasketError, match="broken"):
        small.publish(bi.target)
    assert bi.read("runs", "run_id") == [(1,)]
    assert "saved_zz" not in bi.names()


def test_a_reader_of_the_published_file_keeps_its_version(small, cli):
    small.publish("bi.duckdb")
    with held("bi.duckdb") as reader:
        small.mine(min_support=2)
        assert "when they reconnect" in cli("publish", "bi.duckdb").err
        assert reader.ask("select count(*) from runs") == "[(1,)]"
    assert read_directly("bi.duckdb", "select count(*) from runs") == [(2,)]


def test_targets_that_would_do_harm_are_refused(small, cli):
    Path("link.duckdb").symlink_to(small.path)
    shutil.copyfile(small.path, "other.duckdb")
    notes = write("notes.duckdb", "my notes")
    before = small.path.read_bytes()
    assert "the database itself" in cli.refusal("publish", "link.duckdb")
    assert "did not publish" in cli.refusal("publish", "other.duckdb")
    assert "neither a DuckDB file nor a folder" in cli.refusal("publish", notes)
    assert "--output" in cli.refusal("publish", "rules.csv")
    assert "does not exist" in cli.refusal("publish", "no/such")
    assert "s3cret" not in cli.refusal("publish", "postgresql:/shop:s3cret@host/x", status=2)
    assert small.path.read_bytes() == Path("other.duckdb").read_bytes() == before
    assert notes.read_text() == "my notes"


def test_postgresql_keeps_types_comments_and_a_users_view(small, postgresql):
    typed = "select 1.25 as d, date '2025-01-02' as day, 1e-320 as tiny, [1, 2] as l, true as b"
    small.sql(typed, save="typed")
    small.publish(postgresql.target)
    for name in [*READABLE, "saved_typed"]:
        postgresql.execute(f"create view my_{name} as select * from {name}")
    small.mine(min_support=2)
    small.publish(postgresql.target)
    assert postgresql.read("my_runs", "count(*)") == [(2,)]
    assert postgresql.read("saved_typed") == [(*rows(small, typed)[0][:3], "[1, 2]", True)]
    assert postgresql.execute("select obj_description('pairs'::regclass)") == [
        ("One row per frequent pair.",)
    ]


def test_postgresql_refuses_a_name_that_it_would_cut_short(small, postgresql, cli):
    small.sql("select 1", save="x" * 60)
    assert "63 bytes" in cli.refusal("publish", postgresql.target)


def test_passwords_are_never_printed(small, postgresql, cli):
    wrong = cli.refusal("publish", postgresql.target.replace("s3cret-word", "wr0ng-word"))
    assert "authentication failed" in wrong
    postgresql.put("runs")
    assert "-word" not in wrong + cli.refusal("publish", postgresql.target)
