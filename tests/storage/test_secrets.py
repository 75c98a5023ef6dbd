"""No password is shown, stored or sent astray, however its URL was typed."""

import socket
from pathlib import Path

import pytest
import sqlalchemy
from other_programs import read_directly
from support import rows, write

from basketsql import BasketError, OptionError
from basketsql.storage import schema
from basketsql.storage.addresses import hide_secrets, is_url, parse_url, without_secrets
from basketsql.storage.connections import Resources, open_session

# Every password here is made of these.
PIECES = ("Zq7", "Xw9")
PG, PLACE = "postgresql+psycopg://", "127.0.0.1:1/db"
READABLE = {
    f"{PG}ann:Zq7Xw9@{PLACE}": f"{PG}ann@{PLACE}",
    f"{PG}ann@shop.example:Zq7Xw9@{PLACE}": f"{PG}ann@shop.example@{PLACE}",
    f"{PG}ann:Zq7%40Xw9@{PLACE}": f"{PG}ann@{PLACE}",
    f"{PG}ann:Zq7/:?;#Xw9@{PLACE}": f"{PG}ann@{PLACE}",
    f"{PG}ann:Zq7 Xw9@[::1]:1/db": f"{PG}ann@[::1]:1/db",
    f"{PG}Zq7Xw9@{PLACE}": f"{PG}{PLACE}",
    f"{PG}127.0.0.1/db?user=a@b&password=Zq7Xw9": f"{PG}127.0.0.1/db",
    f"{PG}ann:Zq7@{PLACE}?password=a@Xw9": f"{PG}ann@{PLACE}",
    f"{PG}{PLACE};password=Zq7Xw9": f"{PG}{PLACE}",
    f"{PG}{PLACE}&password=Zq7Xw9": f"{PG}{PLACE}",
    f"{PG}/db?host=/run/postgresql&password=Zq7Xw9": f"{PG}/db",
    f"mysql+pymysql://{PLACE}?passwd=Zq7Xw9": f"mysql+pymysql://{PLACE}",
    "mssql+pyodbc:///?odbc_connect=SERVER%3Dh%3BPWD%3D%7BZq7%3BXw9%7D": "mssql+pyodbc:///",
    "sqlite:///a@b/till.db": "sqlite:///a@b/till.db",
    "sqlite+pysqlcipher://:Zq7Xw9@/till.db": "sqlite+pysqlcipher:///till.db",
    "sc://127.0.0.1:1/;token=Zq7;x-api-key=Xw9": "sc://127.0.0.1:1/",
    "s3a://KEY:Zq7/Xw9@bucket/sales/day=1": "s3a://KEY@bucket/sales/day=1",
    "wasbs://box@account/sales?sig=Zq7Xw9": "wasbs://account/sales",
}
MISTYPED = [
    f"{PG}ann:Zq7@Xw9@{PLACE}",
    f"{PG}ann:Zq7@Xw9/x@{PLACE}",
    f"{PG}ann:Zq7@Xw9?x@{PLACE}",
    f"{PG}ann:Zq7@Xw9?x=y@{PLACE}",
    f"{PG}ann:Zq7Xw9/db",
    f"{PG}a/b:Zq7Xw9@{PLACE}",
    f"{PG}{PLACE}?user=a@b&password=Zq7Xw9",
    f"{PG}{PLACE}?password=Zq7@Xw9",
    f"{PG}127.0.0.1?password=Zq7@Xw9",
    f"{PG}127.0.0.1;password=Zq7Xw9",
    f"{PG}/ann:Zq7Xw9@{PLACE}",
    f"jdbc:postgresql://{PLACE}?password=Zq7Xw9",
    "jdbc:oracle:thin:ann/Zq7Xw9@127.0.0.1:1",
    f"postgresql:/ann:Zq7Xw9@{PLACE}",
    f"postgresql//ann:Zq7Xw9@{PLACE}",
    f"postgresql:ann:Zq7Xw9@{PLACE}",
    f"postgresql:\\\\ann:Zq7Xw9@{PLACE}",
    f"'{PG}ann:Zq7Xw9@{PLACE}'",
    f"URL={PG}ann:Zq7Xw9@{PLACE}",
    f"ann:Zq7Xw9@{PLACE}",
    "host=127.0.0.1 user=ann password=Zq7Xw9",
    "host=/run/postgresql password='Zq7 Xw9'",
    "Server=127.0.0.1;Uid=ann;Pwd={Zq7;Xw9}",
]


def assert_no_secret(text):
    assert not any(piece.lower() in str(text).lower() for piece in PIECES), text


@pytest.fixture
def no_connections(monkeypatch):
    def refuse(*_, **__):
        pytest.fail("An address that was mistyped must reach no driver.")

    monkeypatch.setattr(sqlalchemy.Engine, "connect", refuse)
    monkeypatch.setattr(socket, "create_connection", refuse)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)


@pytest.mark.parametrize(("url", "shown"), READABLE.items())
def test_only_safe_parts_are_shown(url, shown):
    assert without_secrets(url) == shown
    parsed = parse_url(url)
    assert_no_secret(hide_secrets(f"cannot use {url!r}: {parsed.password}, {parsed.query}", url))


@pytest.mark.parametrize("text", MISTYPED)
def test_a_mistyped_url_is_refused_unseen(shop, cli, no_connections, text):
    for command in (["load", text, "--query", "select 1"], ["publish", text]):
        message = cli.refusal(*command, status=2)
        assert "URL" in message
        assert_no_secret(message)
    with pytest.raises(OptionError) as refusal:
        shop.publish(text)
    assert_no_secret([refusal.value, refusal.value.__context__])
    assert list(Path.cwd().iterdir()) == [shop.path]


@pytest.mark.parametrize("text", [f"{PG}ann@a.b:Zq7'\\Xw9@{PLACE}", *MISTYPED[-4::3]])
def test_no_argument_is_echoed_with_its_password(shop, cli, no_connections, text):
    for command in (
        [text],
        ["runs", text],
        ["runs", "--limit", text],
        ["runs", f"--format={text}"],
        ["runs", "--db", text],
        ["load", write("a.csv", "receipt,item\n1,Tea\n"), "--db", text],
        ["runs", "--output", text],
        ["rules", "--run", text],
        ["recommend", text],
        ["publish", "bi", *text.split()],
        ["mine", "--spark", text],
    ):
        result = cli.attempt(*command)
        assert result.status in (1, 2), command
        assert_no_secret(result)
    assert {path.name for path in Path.cwd().iterdir()} == {shop.path.name, "a.csv"}


def test_a_url_in_the_environment_or_a_query_is_not_echoed(shop, cli, monkeypatch):
    assert_no_secret(cli.refusal("sql", f"from nowhere('{PG}ann:Zq7Xw9@{PLACE}')"))
    assert_no_secret(cli.refusal("sql", "from nowhere('host=h password=Zq7Xw9')"))
    monkeypatch.setenv("BASKETSQL_DB", f"{PG}ann:Zq7Xw9@{PLACE}")
    assert_no_secret(cli.refusal("runs", status=2))


@pytest.mark.parametrize(
    "url", ["sc://ann:Zq7Xw9@127.0.0.1:1", "sc://127.0.0.1:1;token=Zq7", "sc://127.0.0.1:1/;Zq7"]
)
def test_a_mistyped_spark_url_is_refused_unseen(shop, no_connections, url):
    with pytest.raises(OptionError) as refusal:
        shop.mine(spark=url)
    assert_no_secret(refusal.value)


@pytest.mark.parametrize(
    "name",
    ["sales.csv", r"C:\Users\a@b\sales.csv", "/mnt/smb:user=a@b/x.csv", "ann@shop 10:30.csv", "-"],
)
def test_a_file_is_not_taken_for_a_url(name):
    assert not is_url(name)
    assert without_secrets(name) == name


def test_a_file_that_exists_wins_over_a_guess():
    assert not is_url(write("10:30@quay.csv", ""))


@pytest.mark.slow
def test_a_servers_errors_and_the_file_hold_no_password(db, cli, mariadb_url):
    admin = sqlalchemy.create_engine(mariadb_url, poolclass=sqlalchemy.NullPool)
    with admin.begin() as server:
        user = "'ann@shop.example'@'127.0.0.1'"
        server.exec_driver_sql(f"grant all on *.* to {user} identified by 'Zq7Xw9'")
    url = mariadb_url.replace("shop:s3cret-word", "ann@shop.example:Zq7Xw9")
    query = ["--query", "select 1 as receipt, 'Tea' as item"]
    assert_no_secret(cli("mine", url, *query, "--min-support", 1))
    cli("publish", "bi.duckdb")
    assert_no_secret([rows(db, "from loads"), read_directly("bi.duckdb", "from runs")])
    assert b"Zq7" not in db.path.read_bytes()
    for wrong in (url.replace("Xw9", "Xw9!"), f"{url}?pwd=Zq7", f"{url}?connect_timeout=x&k=Xw9"):
        with pytest.raises(BasketError) as refusal:
            db.load(wrong, query="select 1")
        assert_no_secret(refusal.value)


# What format 1 stored, and what is left of it.
STORED = {
    f"{PG}ann@a.b:Zq7@{PLACE}": f"{PG}ann@a.b@{PLACE}",
    f"{PG}ann@a.b:Zq7, Xw9/@{PLACE} only": f"{PG}ann@a.b@{PLACE} only",
    f"{PG}a@b:Zq7@{PLACE}, {PG}c@d:Xw9@{PLACE}, a.csv only, where email = 'a@b.c'": (
        f"{PG}a@b@{PLACE}, {PG}c@d@{PLACE}, a.csv only, where email = 'a@b.c'"
    ),
    # Cut at a ? in the password, or read from the wrong @.
    f"{PG}ann@a.b:Zq7 only, since 2025-01-01": f"{PG}... only, since 2025-01-01",
    f"{PG}host@b&password=Zq7/Xw9": f"{PG}...",
    f"{PG}ann@Xw9": f"{PG}...",
    "s3a://a@b:Zq7@bucket/sales/day=1, since 2025-01-01": (
        "s3a://a@b@bucket/sales/day=1, since 2025-01-01"
    ),
}
HARMLESS = [
    f"{PG}ann@{PLACE} only, store Quay",
    f"{PG}ann@{PLACE} only, where email = 'a@b.c'",
    "sqlite:///a@b/till.db",
    "/data/ann@shop:1.csv",
    "everything loaded, where site = 'https://a@b'",
]


def test_the_migration_takes_out_each_kind_of_leak_and_nothing_else(tmp_path, monkeypatch):
    session = open_session(tmp_path / "scratch", Resources())
    first, second, *_ = schema.migrations()
    monkeypatch.setattr(schema, "migrations", lambda: [first])
    schema.migrate(session, 0)
    texts = [*STORED, *HARMLESS]
    for number, text in enumerate(texts):
        row = "?, ?, now(), 0, 0, 0, 0, 0, 0, 0, '', '', ''"
        session.execute(f"insert into loads values ({row})", [number, text])
    monkeypatch.setattr(schema, "migrations", lambda: [first, second])
    schema.migrate(session, 1)
    left = session.column("select source from loads order by load_id")
    assert left == [*STORED.values(), *HARMLESS]
