"""`publish` to each kind of target."""

import shutil
import subprocess
import uuid
from pathlib import Path

import duckdb
import pytest
import sqlalchemy
from other_programs import held, litter, read_directly, write_directly
from sqlalchemy.dialects import mssql
from support import posix_only, rows, write

import basketsql
from basketsql import BasketError
from basketsql.exports.publish import to_url, url_types
from basketsql.exports.publish.tables import Column, Table
from basketsql.storage import schema

READABLE = set(schema.published())
ODD_TEXT = "a\tb\nc\\N \\. \r'\"%s :x é 寿司 🍣"

pytestmark = pytest.mark.slow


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
        quote = self.engine.dialect.identifier_preparer.quote
        return self.execute(f"select {columns} from {quote(name)}")

    def put(self, name):
        self.execute(f"drop table if exists {name}")
        self.execute(f"create table {name} as select 7 as own")


@pytest.fixture
def postgresql(postgresql_url):
    name = f"bi_{uuid.uuid4().hex}"
    Url(postgresql_url).execute(f"create schema {name}")
    return Url(f"{postgresql_url}?options=-csearch_path%3D{name}")


@pytest.fixture
def mariadb(mariadb_url):
    return Url(mariadb_url)


@pytest.fixture(params=["postgresql", "mariadb"])
def server(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(params=["duckdb", "parquet", "sqlite", "postgresql", "mariadb"])
def bi(request):
    if request.param in ("postgresql", "mariadb"):
        return request.getfixturevalue(request.param)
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
    assert not {"transactions", "transaction_items", "customer_attributes"} & bi.names()
    assert bi.names() - {"basketsql_published"} == READABLE | {"saved_Odd one"}
    assert bi.read("saved_Odd one") == [(ODD_TEXT, "", None)]
    columns = "rule_id, antecedent, consequent, support_count, lift, conviction, is_redundant"
    expected = rows(shop, f"select {columns} from rule_details")
    for view in ("rule_details", "latest_rules", "current_rules"):
        assert sorted(bi.read(view, columns)) == sorted(expected) != []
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
    assert (set(bi.read("latest_pairs", "run_id")), bi.read("current_pairs")) == ({(2,)}, [])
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


@posix_only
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


def indexes(server, name):
    return [index["name"] for index in sqlalchemy.inspect(server.engine).get_indexes(name)]


def test_publishing_again_keeps_a_users_indexes(small, server):
    every_type = "select 1 as run_id, 1.5, true, 2e0, now()::timestamp, current_date, time '9:00'"
    small.sql(every_type, save="typed")
    small.publish(server.target)
    names = ["runs", "rule_details", "latest_pairs", "saved_typed"]
    for name in names:
        server.execute(f"create index my_{name} on {name} (run_id)")
    small.mine(min_support=2)
    small.publish(server.target)
    assert [indexes(server, name) for name in names] == [[f"my_{name}"] for name in names]
    assert server.read("runs", "count(*)") == [(2,)]


def test_a_table_that_gains_a_column_is_kept(small, server):
    small.publish(server.target)
    server.execute("create index mine on saved_kept (n)")
    server.execute("create view my_view as select n from saved_kept")
    small.sql("select 2 as n, 'x' as \"5% :off\"", save="kept", overwrite=True)
    for _ in range(2):
        small.publish(server.target)
    assert (server.read("saved_kept"), server.read("my_view")) == ([(2, "x")], [(2,)])
    assert indexes(server, "saved_kept") == ["mine"]


def test_mariadb_takes_long_text_and_numbers_that_it_lacks(small, mariadb):
    cells = "repeat('ж', 70000), 'nan'::double, '-inf'::double, timestamp '2025-01-02 03:04:05.5'"
    small.sql(f"select {cells}", save="odd")
    small.publish(mariadb.target)
    [(text, *_, moment)] = rows(small, "from saved.odd")
    assert mariadb.read("saved_odd") == [(text, None, None, moment)]


def test_a_publish_that_mariadb_refuses_changes_nothing_and_bars_no_other(small, mariadb):
    small.publish(mariadb.target)
    before = mariadb.names()
    mariadb.execute("alter table runs add constraint few check (run_id < 2)")
    small.mine(min_support=2)
    small.sql("select 'two' as n", save="kept", overwrite=True)
    small.sql("select 3 as n", save="new")
    with pytest.raises(BasketError, match="few"):
        small.publish(mariadb.target)
    assert mariadb.names() == before
    assert (mariadb.read("runs", "run_id"), mariadb.read("saved_kept")) == ([(1,)], [(1,)])
    mariadb.execute("alter table runs drop constraint few")
    small.publish(mariadb.target)
    assert (mariadb.read("saved_new"), mariadb.read("saved_kept")) == ([(3,)], [("two",)])


def test_mariadb_refuses_a_name_that_is_too_long(small, mariadb, cli):
    small.sql("select 1 as n", save="x" * 60)
    assert "64 characters" in cli.refusal("publish", mariadb.target)
    assert mariadb.names() == set()


def publish_as_released(python, script, url):
    start = "import basketsql; db = basketsql.connect(); db.mine([['Tea', 'Jam']], min_support=1)"
    command = [python, "-I", "-c", f"{start}\nurl = {url!r}\n{script}"]
    return subprocess.run(command, capture_output=True, text=True)


def test_what_a_release_published_is_taken_over(released_python, server, db):
    assert publish_as_released(released_python, "db.publish(url)", server.target).returncode == 0
    server.execute("create index mine on rule_details (run_id)")
    server.execute("create view my_rules as select antecedent from latest_rules")
    db.mine([["寿司", "Tea"]], min_support=1)
    db.publish(server.target)
    assert sorted(server.read("my_rules")) == [("Tea",), ("寿司",)]
    assert indexes(server, "rule_details") == ["mine"]


@pytest.mark.parametrize("before", ["", "db.publish(url)"])
def test_what_a_releases_failed_publish_left_is_taken_over(released_python, mariadb, db, before):
    script = f"{before}\ndb.sql(\"select repeat('x', 70000) as t\", save='long'); db.publish(url)"
    publish_as_released(released_python, script, mariadb.target)
    assert "saved_long" in mariadb.names()
    db.publish(mariadb.target)
    assert mariadb.read("saved_long", "length(t)") == [(70000,)]


def test_sql_server_is_given_types_that_lose_nothing():
    columns = [Column("name", "VARCHAR", None), Column("at", "TIMESTAMP", None)]
    definition = to_url.definition(Table("t", "t", None, columns), "t")
    statement = str(sqlalchemy.schema.CreateTable(definition).compile(dialect=mssql.dialect()))
    assert "name NVARCHAR(max)" in statement
    assert "at DATETIME2" in statement
    name, at = (column.type for column in definition.columns)
    assert url_types.holds(mssql.NVARCHAR(collation="Latin1_General_CI_AS"), name)
    assert url_types.holds(mssql.DATETIME2(), at)
    assert url_types.is_narrow_text(mssql.VARCHAR(), mssql.dialect())
    assert not url_types.is_narrow_text(mssql.NVARCHAR(), mssql.dialect())


def test_a_failure_among_a_folders_renames_is_owned_up_to(small, cli, monkeypatch):
    small.publish("bi")
    small.mine(min_support=2)
    replace = Path.replace

    def fail_at_runs(draft, path):
        if path.name == "runs.parquet":
            raise OSError(5, "Input/output error")
        replace(draft, path)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", fail_at_runs)
        assert "two versions" in cli.refusal("publish", "bi")
    small.publish("bi")
    assert ParquetFolder().read("runs", "count(*)") == [(2,)]
