"""Input that cannot be loaded gets one clear message, and changes nothing."""

import gzip
import random
from pathlib import Path

import pytest
from support import write
from till_exports import load, write_xlsx

from basketsql.loading import limits

GOOD = b"receipt,item\n" + b"".join(b"%d,tea\n" % number for number in range(500))
BAD_FILES = {
    "empty": (b"", "empty"),
    "blank": (b"\n \n", "empty"),
    "only delimiters": (b",,\n,,\n", "no rows"),
    "only a header": (b"receipt,item\n", "no rows"),
    "binary": (random.Random(1).randbytes(4_000), "binary"),
    "zeros after a crash": (GOOD + bytes(500), "binary"),
    "pdf": (b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n1 0 obj\n<< /Type /Catalog >>\n", "PDF"),
    "web page": (b"<html><table><tr><td>1</td></tr></table></html>", "web page"),
    "cut gzip": (gzip.compress(GOOD)[:-20], "truncated"),
    "cut parquet": (b"PAR1" + bytes(100), "truncated"),
    "cut workbook": (b"PK\x03\x04" + bytes(100), "not a workbook"),
    "cut old workbook": (b"\xd0\xcf\x11\xe0" + bytes(100), "not a workbook"),
    "cut json": (b'[{"receipt": 1, "item": "tea"},\n{"rec', "truncated"),
    "cut row": (GOOD + b"50", "Line 502"),
    "long line": (GOOD + b"1," + b"x" * limits.LINE_BYTES, "2,000,000"),
    "many columns": (b"receipt,item" + b",c" * limits.COLUMNS + b"\n1,tea\n", "limit is 20,000"),
}


@pytest.mark.parametrize("kind", BAD_FILES)
def test_a_bad_file_is_refused_in_one_line(db, cli, kind):
    content, cause = BAD_FILES[kind]
    Path("bad.csv").write_bytes(content)
    message = cli.refusal("load", "bad.csv")
    assert message.startswith("Error: bad.csv: ")
    assert cause in message
    assert message.count("\n") == 1
    assert [path.name for path in Path().iterdir()] == ["bad.csv"]


@pytest.mark.slow
def test_a_missing_file_takes_the_other_files_of_its_load_with_it(db, cli):
    load(db, "receipt,item\n1,tea\n")
    before = db.path.read_bytes()
    good = write("good.csv", "receipt,item\n2,jam\n")
    assert "typo.csv: There is no such file" in cli.refusal("load", good, "typo.csv")
    assert db.path.read_bytes() == before


@pytest.mark.parametrize("limit", ["WORKBOOK_BYTES", "UNPACKED_WORKBOOK_BYTES"])
def test_a_large_workbook_is_refused(cli, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1_000)
    path = write_xlsx("sales.xlsx", Sales=[["receipt", "item"], [1, "tea"]])
    assert "Save the sheet as CSV" in cli.refusal("load", path)


@pytest.mark.parametrize(
    "option", ["--encoding=klingon", "--encoding=hex", "--date-format=soon", "--date-format=%Q"]
)
def test_a_bad_option_is_wrong_usage(cli, option):
    path = write("sales.csv", "receipt,item,date\n1,tea,2024-03-01\n")
    assert option.split("=")[0] in cli.refusal("load", path, option, status=2)
