"""The script that points the dashboard at a file or a server."""

import json
import re
import shutil
import zipfile
from pathlib import Path

import pytest
from other_programs import write_directly
from real_superset import make_import
from support import EXAMPLES, write

pytestmark = pytest.mark.slow


def contents(name="dashboard.zip"):
    with zipfile.ZipFile(name) as archive:
        return {member: archive.read(member).decode() for member in archive.namelist()}


def uri():
    text = contents()["dashboard/databases/basketsql.yaml"]
    return json.loads(re.search(r"(?m)^sqlalchemy_uri: (.*)", text)[1])


def test_a_file_is_read_only_at_its_full_path(shop):
    path = Path(shutil.copy(shop.path, "Café's #1 $uri.duckdb"))
    assert make_import(path).returncode == 0
    assert uri() == f"duckdb:///{path.resolve().as_posix()}"
    assert '"read_only": true' in contents()["dashboard/databases/basketsql.yaml"]


def test_each_source_has_ids_of_its_own(shop):
    ids = []
    for place in (r"C:\data\a.duckdb", "/data/b.duckdb"):
        assert make_import(shop.path, "--seen-as", place).returncode == 0
        assert uri() == f"duckdb:///{place}"
        text = "".join(contents().values())
        ids.append(set(re.findall(r"(?i)(?:uuid|table_name): ([\w-]+)", text)))
    assert len(ids[0]) == len(ids[1]) > 10
    assert ids[0].isdisjoint(ids[1])


@pytest.mark.parametrize(
    ("arguments", "is_taken"),
    [
        (["postgresql+psycopg://shop:hunter2@127.0.0.1/bi?sslmode=require"], True),
        (["postgresql://shop@127.0.0.1/bi?password=hunter2&sslpassword=hunter2"], True),
        (["postgresql://shop:a@hunter2@127.0.0.1/bi"], False),
        (["postgresql://shop:a", "hunter2@127.0.0.1/bi"], False),
        (["host=127.0.0.1 password=hunter2"], False),
        (["oracle://shop:hunter2@127.0.0.1/bi"], False),
    ],
)
def test_a_password_is_neither_printed_nor_written(arguments, is_taken):
    result = make_import(*arguments)
    assert (result.returncode == 0) == is_taken == Path("dashboard.zip").exists()
    assert "hunter2" not in result.stdout + result.stderr
    assert "Traceback" not in result.stderr
    if is_taken:
        assert "hunter2" not in "".join(contents().values())
        assert uri().startswith("postgresql+psycopg2://shop:XXXXXXXXXX@127.0.0.1/bi")


def test_a_file_that_would_give_a_blank_dashboard_is_refused(db):
    db.load(EXAMPLES / "receipts.csv")
    write_directly("other.duckdb", "create table t (n integer)")
    for source, cause in {
        "absent.duckdb": "There is no file",
        write("notes.txt", "no database"): "Cannot read",
        "other.duckdb": "lacks the dashboard's views",
        db.path: "mine --name",
    }.items():
        result = make_import(source)
        assert (result.returncode, cause in result.stderr) == (1, True), result.stderr
    assert not Path("dashboard.zip").exists()
