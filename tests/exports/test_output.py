"""Names stay text wherever they go, nothing is overwritten unasked, and `sql` only reads."""

import csv
import io
import json
import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import duckdb
import openpyxl
import pytest
from other_programs import litter
from support import COMMAND, posix_only, rows, value, write

import basketsql

FORMULAS = ["=1+1", "+1", "-2+3", "@SUM(A1)"]
NAMES = [
    *FORMULAS,
    "x'); drop table items; --",
    "{{ 7 * 7 }} $1 ? %s",
    "[bold red]loud[/] :smile:",
    "\x1b[2Jwipe\x07",
    "\x9b31mred\u202eright",
    'say "a,b"',
    "<r><t>a</t></r></is><f>1+1</f><is><r><t>b</t></r>",
]
CONTROLS = "\x07\x9b\u202e"


@pytest.fixture(scope="module")
def hostile_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("hostile") / "hostile.duckdb"
    with basketsql.connect(path) as database:
        database.mine([NAMES, NAMES, ["Tea"]], min_support=2, max_size=2)
    return path


@pytest.fixture
def hostile(db, hostile_file):
    shutil.copyfile(hostile_file, db.path)
    return db


def read_csv(text):
    return list(csv.reader(io.StringIO(text, newline="")))


def on_a_terminal(*arguments):
    import pty

    ours, theirs = pty.openpty()
    environment = os.environ | {"COLUMNS": "200", "TERM": "xterm"}
    with subprocess.Popen([*COMMAND, *arguments], stdout=theirs, stderr=theirs, env=environment):
        os.close(theirs)
        shown = b""
        with suppress(OSError):
            while chunk := os.read(ours, 65536):
                shown += chunk
    os.close(ours)
    return shown.decode()


@pytest.mark.slow
def test_names_stay_text_in_sql(hostile, cli):
    assert {name for (name,) in rows(hostile, "select name from run_items")} == set(NAMES)
    for name in NAMES[4:6]:
        found = cli.json("rules", f"--if={name}", "--all", "--save", "found", "--overwrite")
        assert {rule["antecedent"] for rule in found} == {name}


def test_a_table_and_an_error_spell_out_control_characters(hostile, cli):
    out = cli("sql", "select name from items").out
    error = cli.refusal("sql", "select cast(name as integer) from items where name like '%wipe%'")
    assert "[bold red]loud[/] :smile:" in out
    for text in (out, error):
        assert r"\x1b[2Jwipe\x07" in text
        assert not set(text) & set(CONTROLS + "\x1b")


@pytest.mark.parametrize("form", ["table", "csv", "json"])
@pytest.mark.slow
@posix_only
def test_a_terminal_gets_no_markup_or_control_codes(hostile, form):
    shown = on_a_terminal("sql", "select name from items", "--format", form)
    assert "[bold red]loud[/] :smile:" in shown
    assert "\x1b[2J" not in shown
    assert not set(shown) & set(CONTROLS)


def test_csv_holds_no_formula_and_json_is_exact(hostile, cli):
    query = 'select name as "=h", -1.50 as n from run_items'
    cli("sql", query, "--output", "out.csv")
    expected = sorted([f"'{name}" if name in FORMULAS else name, "-1.5"] for name in NAMES)
    for text in (Path("out.csv").read_text("utf-8-sig"), cli("sql", query, "--format", "csv").out):
        header, *found = read_csv(text)
        assert header == ["'=h", "n"]
        assert sorted(found) == expected
    assert {row["=h"] for row in cli.json("sql", query)} == set(NAMES)


def test_no_type_or_line_end_smuggles_a_formula_into_csv(hostile, cli):
    query = "select 'a' || chr(13) || '=1', '=1'::blob, '=1'::variant, ['=1'::enum('=1')]"
    cli("sql", query, "--output", "out.csv")
    for text in (Path("out.csv").read_bytes().decode(), cli("sql", query, "--format", "csv").out):
        [_, row] = read_csv(text)
        assert row[:3] == ["a\r=1", "'=1", "'=1"]


def test_a_workbook_holds_text_and_numbers_only(hostile, cli):
    cli("sql", 'select name as "=h", support_count from run_items', "--output", "out.xlsx")
    header, *found = openpyxl.load_workbook("out.xlsx").active.iter_rows()
    assert (header[0].value, header[0].data_type) == ("=h", "s")
    assert {(name.data_type, count.value) for name, count in found} == {("s", 2)}
    assert {openpyxl.utils.escape.unescape(name.value) for name, _ in found} == set(NAMES)


def test_json_is_valid_and_keeps_repeated_columns(hostile, cli):
    out = cli("sql", "select 1 as a, 2 as a, ['nan'::double] as b", "--format", "json").out
    assert json.loads(out) == [{"a": 1, "a_1": 2, "b": [None]}]


@pytest.mark.parametrize("suffix", [".csv", ".json", ".parquet", ".xlsx"])
def test_output_overwrites_only_when_told_and_only_with_a_whole_file(hostile, cli, suffix):
    path = write(f"out{suffix}", "precious")
    assert "--overwrite" in cli.refusal("runs", "--output", path)
    failing = "select error('broken' || name) from items"
    assert "broken" in cli.refusal("sql", failing, "--output", path, "--overwrite")
    assert path.read_bytes() == b"precious"
    cli("runs", "--output", path, "--overwrite")
    assert path.read_bytes() != b"precious"
    assert litter() == []


@pytest.mark.slow
@posix_only
def test_output_never_overwrites_the_database_or_an_input(db, cli):
    source = write("in.csv", "receipt,item\n1,Tea\n")
    db.load(source)
    Path("link.csv").symlink_to(db.path)
    os.link(source, "twin.csv")
    for path in (db.path, source, "link.csv", "twin.csv"):
        assert "the database or one of its inputs" in cli.refusal(
            "loads", "--output", path, "--overwrite"
        )
    assert source.read_text() == "receipt,item\n1,Tea\n"
    assert value(db, "select name from items") == "Tea"


@pytest.mark.slow
def test_save_overwrites_only_when_told_and_stays_in_its_schema(hostile, cli):
    cli("sql", "select 1 as n", "--save", "items")
    assert "--overwrite" in cli.refusal("sql", "select 2 as n", "--save", "ITEMS")
    assert value(hostile, "from saved.items") == 1
    cli("sql", "select n + 1 as n from saved.items", "--save", "items", "--overwrite")
    assert value(hostile, "from saved.items") == 2
    assert value(hostile, "select count(*) from main.items") == len(NAMES) + 1
    assert "--save takes" in cli.refusal("sql", "select 1", "--save", 'a"."b', status=2)


@pytest.mark.parametrize(
    "statement",
    [
        "delete from items",
        "create temp table t (n integer)",
        "copy items to 'out.csv'",
        "attach 'out.duckdb'",
        "explain analyze delete from items",
        "with gone as (delete from items returning *) from gone",
        "with gone as ( /* é */ TRUNCATE items) select 1",
        "with gone as (with a as (select 1) update items set name = '') select 1",
        "with gone as (delete from items returning *) pivot gone on name",
        "with copied as (copy (from items) to 'out.csv') select 1",
    ],
)
def test_sql_is_read_only(hostile, cli, statement):
    before = hostile.path.read_bytes()
    assert "`sql` is read-only" in cli.refusal("sql", statement)
    assert "`sql` is read-only" in cli.refusal("sql", statement, "--save", "result")
    assert hostile.path.read_bytes() == before
    assert list(Path.cwd().iterdir()) == [hostile.path]


@pytest.mark.parametrize(
    "query",
    [
        "select 'é' as a, 1 as n; -- done",
        "/* é */ select '(delete from x;' as a, (1) as n -- (copy this)",
        "select max(copy) as n from (select 1 as copy)",
        "pivot (select 'n' as k) on k using count(*)",
    ],
)
def test_sql_takes_any_one_query(hostile, cli, query):
    assert cli.json("sql", query)[0]["n"] == 1
    assert cli.json("sql", query, "--save", "result")[0]["n"] == 1


def test_a_mistake_in_sql_is_explained(hostile, cli):
    assert "syntax error" in cli.refusal("sql", "selec 1")
    assert 'Did you mean "items"' in cli.refusal("sql", "from itemz")
    assert '"name"' in cli.refusal("sql", "select nam from items")
    assert "one SQL statement" in cli.refusal("sql", "select 1; select 2", status=2)
    assert "one SQL statement" in cli.refusal("sql", " -- nothing", status=2)
    assert "parameter" in cli.refusal("sql", "select $1")


def test_a_workbook_rounds_no_whole_number(hostile):
    numbers = [10**15 - 1, 10**15 + 1, 2**53 + 1, -(2**63), 10**30 + 1]
    cells = ", ".join([*map(str, numbers), f"{2**53 + 1}::decimal(38, 0)", "true", "1.25"])
    hostile.export(hostile.sql(f"select {cells}"), "out.xlsx")
    _, row = openpyxl.load_workbook("out.xlsx").active.iter_rows(values_only=True)
    assert row == (numbers[0], *map(str, numbers[1:]), str(2**53 + 1), True, 1.25)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "first"), [("Bon #", "Bon #"), ("Bon, no.", "Bon no.")])
def test_a_csv_file_opens_right_in_excel_and_elsewhere(hostile, cli, name, first):
    import pandas as pd

    query = f"select 'r,1' as \"{name}\", 'Crème' as item"
    cli("sql", query, "--output", "out.csv")
    assert Path("out.csv").read_bytes() == f'\ufeff{first},item\n"r,1",Crème\n'.encode()
    assert cli("sql", query, "--format", "csv").out.lstrip('"').startswith(name)
    expected = [{first: "r,1", "item": "Crème"}]
    assert pd.read_csv("out.csv").to_dict("records") == expected
    assert duckdb.connect().read_csv("out.csv", header=True).to_dicts() == expected
    hostile.load("out.csv", receipt=first)
    assert value(hostile, "select count(*) from items where name = 'Crème'") == 1
