"""The same receipts from every kind of source."""

import gzip
import json
import sqlite3
from contextlib import closing
from datetime import datetime, time, timedelta, timezone
from decimal import Decimal
from pathlib import Path
from zoneinfo import ZoneInfo

import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support import in_new_process, rows, value, write
from till_exports import baskets, csv_text, load, purchases, refusal, skipped, write_ods, write_xlsx

from basketsql.errors import BasketError

HEADER = ["receipt", "item", "quantity", "price", "date"]
MORNING, NIGHT = datetime(2024, 3, 1, 9, 30), datetime(2024, 3, 2, 23, 40)
LINES = [
    ["007", "crème", 2, 1.125, MORNING],
    ["007", "None", 1, 0.1, MORNING],
    ["7", "crème", 3, 0.1, NIGHT],
]
RECORDS = [dict(zip(HEADER, line, strict=True)) for line in LINES]
TEXT = csv_text([HEADER, *LINES])


def assert_holds_the_lines(db):
    assert purchases(db, "receipt, name, quantity, amount, occurred_at") == [
        ("007", "None", 1, Decimal("0.1"), MORNING),
        ("007", "crème", 2, Decimal("2.25"), MORNING),
        ("7", "crème", 3, Decimal("0.3"), NIGHT),
    ]


def saved(name, content):
    Path(name).write_bytes(content)
    return name


def parquet(table):
    pq.write_table(table, "sales.parquet")
    return "sales.parquet"


def in_zone(zone):
    return [record | {"date": record["date"].replace(tzinfo=zone)} for record in RECORDS]


def sqlite_url():
    with closing(sqlite3.connect("till.db")) as till, till:
        till.execute(f"create table sales ({', '.join(HEADER)})")
        lines = [[*line[:4], str(line[4])] for line in LINES]
        till.executemany("insert into sales values (?, ?, ?, ?, ?)", lines)
    return "sqlite:///till.db"


NEW_YORK = ZoneInfo("America/New_York")
SOURCES = {
    "gzip": lambda: saved("sales.csv.gz", gzip.compress(TEXT.encode())),
    "odd file name": lambda: write("sales [1] x=y*.csv", TEXT),
    "xlsx": lambda: write_xlsx("sales.xlsx", Notes=[["Made up"]], Sales=[HEADER, *LINES]),
    "ods": lambda: write_ods("sales.ods", [HEADER, *LINES]),
    "parquet": lambda: parquet(pa.Table.from_pylist(RECORDS)),
    "parquet with a zone": lambda: parquet(pa.Table.from_pylist(in_zone(NEW_YORK))),
    "json lines": lambda: write(
        "sales.jsonl", "\n".join(json.dumps(record, default=str) for record in RECORDS)
    ),
    "json array": lambda: write("sales.json", json.dumps(RECORDS, default=str, indent=2)),
    "pandas": lambda: pd.DataFrame(RECORDS),
    "pandas with a zone": lambda: pd.DataFrame(in_zone(NEW_YORK)),
    "pandas with an offset": lambda: pd.DataFrame(in_zone(timezone(timedelta(hours=-5)))),
    "pandas with a named index": lambda: pd.DataFrame(RECORDS).set_index("receipt"),
    "polars": lambda: pl.DataFrame(RECORDS),
    "lazy polars": lambda: pl.LazyFrame(RECORDS),
    "arrow": lambda: pa.Table.from_pylist(RECORDS),
    "arrow stream": lambda: pa.Table.from_pylist(in_zone(NEW_YORK)).to_reader(),
    "dicts": lambda: RECORDS,
}


@pytest.mark.parametrize("kind", SOURCES)
def test_every_source_gives_the_same_receipts(db, kind):
    db.load(SOURCES[kind]())
    assert_holds_the_lines(db)


@pytest.mark.slow
def test_standard_input(db):
    assert in_new_process("load", "-", input=TEXT).returncode == 0
    assert_holds_the_lines(db)
    assert value(db, "select source from loads") == "standard input"


@pytest.mark.slow
def test_a_folder_gives_its_exports_and_passes_over_days_without_sales(db):
    Path("sales/march").mkdir(parents=True)
    write("sales/1.csv", csv_text([HEADER, *LINES[:2]]))
    write("sales/march/2.csv", csv_text([HEADER, LINES[2]]))
    write("sales/shut.csv", csv_text([HEADER]))
    write("sales/~$open.xlsx", "a spreadsheet's lock file")
    write("sales/notes.md", "Made up")
    assert len(db.load("sales")) == 2
    assert_holds_the_lines(db)


@pytest.mark.slow
def test_sqlite(db, cli):
    url = sqlite_url()
    assert "--query" in cli.refusal("load", url, status=2)
    assert "no such table" in cli.refusal("load", url, "--query", "select * from missing")
    assert "no SQLite file" in cli.refusal("load", "sqlite:///typo.db", "--query", "select 1")
    assert "not return rows" in cli.refusal("load", url, "--query", "delete from sales")
    cli("load", url, "--query", "select * from sales where item like '%'")
    assert_holds_the_lines(db)


def test_postgresql_and_its_password(db, cli, postgresql_url):
    lines = ", ".join(f"('{r}', '{i}', {q}, {p}, timestamp '{d}')" for r, i, q, p, d in LINES)
    query = f"select * from (values {lines}) as t ({', '.join(HEADER)}) where item like '%'"
    results = [
        cli.attempt("load", postgresql_url, "--query", query),
        cli.attempt("loads"),
        cli.attempt("load", postgresql_url, "--query", "select * from missing"),
        cli.attempt("load", postgresql_url.replace("-word", "-typo"), "--query", query),
    ]
    assert [result.status for result in results] == [0, 0, 1, 1]
    assert_holds_the_lines(db)
    assert "s3cret" not in str(results) + str(rows(db, "from loads"))
    assert b"s3cret" not in db.path.read_bytes()


@pytest.mark.parametrize(
    "make",
    [
        lambda given: given,
        lambda given: (set(basket) for basket in given),
        lambda given: pd.Series(given),
        lambda given: pl.Series(given),
        lambda given: pl.DataFrame({"order_id": [1, 2, 3], "items": given}),
        lambda given: pd.DataFrame([[*basket, None][:2] for basket in given]),
        lambda given: pd.DataFrame(
            {item: [item in basket for basket in given] for item in ("jam", "tea, loose", "date")}
        ),
        lambda given: write("baskets.jsonl", "\n".join(map(json.dumps, given))),
    ],
)
def test_baskets_in_the_library(db, make):
    given = [["date", "jam"], ["jam", "tea, loose"], ["tea, loose"]]
    db.load(make(given))
    assert baskets(db) == given


@pytest.mark.parametrize("source", [[], [1, 2], 7, {"1": ["tea"]}, pd.DataFrame()])
def test_other_objects_are_refused(db, source):
    with pytest.raises(BasketError):
        db.load(source)
    assert not db.path.exists()


def test_ids_that_a_frame_made_floats_stay_whole(db):
    db.load(pd.DataFrame({"receipt": [1, 1, None, 2], "sku": [10, None, 11, 11]}))
    assert purchases(db, "receipt, code") == [("1", "10"), ("2", "11")]


@pytest.mark.slow
def test_sheets_that_look_alike_are_the_users_choice(db, cli):
    header = ["receipt", "item", "date", "time"]
    april = [[], ["April"], header, [2, "jam", datetime(2024, 4, 1), time(9, 5)], [2, None]]
    path = write_xlsx("sales.xlsx", March=[header, [1, "tea"]], April=april)
    assert "--sheet with one of: March, April" in cli.refusal("load", path)
    assert "March, April" in cli.refusal("load", path, "--sheet", "May")
    cli("load", path, "--sheet", "april")
    assert purchases(db, "receipt, name, occurred_at") == [("2", "jam", datetime(2024, 4, 1, 9, 5))]
    assert skipped(db) == [(5, "no item")]


@pytest.mark.slow
def test_a_malformed_json_line_is_named_or_skipped(db):
    text = '{"receipt": 1, "item": "tea"}\n\n{"receipt": 1, "it\n{"receipt": 2}\n'
    assert "Line 3 is malformed" in refusal(db, text)
    load(db, text, skip_bad_rows=True)
    assert skipped(db) == [(2, "blank row"), (3, "malformed: it is not valid JSON"), (4, "no item")]


def test_nested_json_lines_are_not_taken_for_items(db):
    orders = [
        {"order_id": 1, "items": [{"sku": "T", "name": "tea", "qty": 2}, {"sku": "J", "qty": 1}]},
        {"order_id": 2, "items": [{"sku": "T", "name": "tea", "qty": 1}]},
    ]
    assert "one receipt line" in refusal(db, "\n".join(map(json.dumps, orders)))


@pytest.mark.slow
def test_notes_of_many_lines_in_a_large_file(db):
    """DuckDB's threads start in the middle of a file, here within quotes."""
    note = "\n5,x,y" * 20_000 + '\n1,""a"",b'
    load(db, "receipt,item,note\n" + "".join(f'{n // 5},item {n},"{note}"\n' for n in range(100)))
    assert baskets(db) == sorted(sorted(f"item {5 * r + n}" for n in range(5)) for r in range(20))
