"""What differs on Windows. Elsewhere, tests/storage/test_under_wine.py runs these."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from other_programs import held, litter, read_directly
from support import EXAMPLES, ROOT, value, write

from basketsql import BasketError
from basketsql.storage import connections, swapping
from basketsql.text import shell_word

PROGRAM = str(Path(sys.executable).with_name("basketsql.exe"))


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    for module in (connections, swapping):
        monkeypatch.setattr(module, "HOLDER_WAIT_SECONDS", 0.2)


def typed(line):
    """What a line prints in cmd.exe."""
    done = subprocess.run(line, shell=True, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_main_job_leaves_only_its_files():
    assert "Tomato passata" in typed(f'"{PROGRAM}" mine "{EXAMPLES / "receipts.csv"}"')
    typed(f'"{PROGRAM}" report --output report.html')
    assert "all agree" in typed(f'"{PROGRAM}" check')
    assert {path.name for path in Path.cwd().iterdir()} == {"basketsql.duckdb", "report.html"}


def test_the_library_example():
    shutil.copytree(EXAMPLES, "examples")
    page = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
    exec(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[0], {})
    assert Path("rules.xlsx").exists()
    assert litter() == []


def test_our_own_relations_stop_no_write_and_close_frees_the_file(shop):
    run = shop.run()
    rules, count = run.rules(), shop.sql("select count(*) from runs")
    assert run.recommend("Dry gin").fetchall()
    shop.mine()
    shop.compact()
    assert (count.fetchall(), value(shop, "select count(*) from runs")) == ([(1,)], 2)
    assert rules.fetchall()
    assert run.recommend("Dry gin").fetchall()
    shop.close()
    with held(shop.path, read_only=False) as writer:
        assert writer.ask("select count(*) from runs") == "[(2,)]"
    assert litter() == []


def test_a_read_only_client_stops_no_write(shop, cli):
    with held(shop.path) as reader:
        assert "when they reconnect" in cli("mine").err
        assert reader.ask("select count(*) from runs") == "[(1,)]"
    assert read_directly(shop.path, "select count(*) from runs") == [(2,)]
    assert litter() == []


def test_a_file_that_is_only_held_is_not_called_damaged(shop, cli):
    with held(shop.path, read_only=False):
        for command in ("rules", "mine"):
            message = cli.refusal(command)
            assert "is held by" in message
            assert "backup" not in message
    with shop.path.open("rb"):
        assert "Disconnect your BI tool" in cli.refusal("mine")
    assert value(shop, "select count(*) from runs") == 1
    assert litter() == []


def test_an_export_that_is_open_is_named_and_kept(shop, cli):
    with write("rules.csv", "open in Excel").open():
        message = cli.refusal("rules", "--output", "rules.csv", "--overwrite")
    assert "such as Excel" in message
    assert Path("rules.csv").read_text() == "open in Excel"
    assert litter() == []


def test_one_open_parquet_file_leaves_the_whole_folder_as_it_was(shop):
    shop.publish("bi")
    before = {path: path.read_bytes() for path in Path("bi").iterdir()}
    shop.mine()
    with Path("bi/runs.parquet").open("rb"), pytest.raises(BasketError, match=r"runs\.parquet"):
        shop.publish("bi")
    assert {path: path.read_bytes() for path in Path("bi").iterdir()} == before


def test_no_folder_is_made_private(shop, monkeypatch):
    """From Python 3.11.10, the mode 0o700 becomes an access list that files keep."""
    modes, mkdir = [], os.mkdir
    monkeypatch.setattr(os, "mkdir", lambda path, mode: (modes.append(mode), mkdir(path, mode)))
    shop.export(shop.mine().rules(), "rules.csv")
    shop.publish("bi")
    assert set(modes) == {0o777}


def test_load_expands_a_pattern_and_exclude_keeps_one(db):
    for day in "12":
        lines = "".join(f"{day},{item}\n" for item in ("Oat milk", "Tea", "Jam"))
        write(f"day{day}.csv", "receipt,item\n" + lines)
    write("buttermilk", "A file that the pattern would match.")
    typed(f'"{PROGRAM}" load *.csv')
    typed(f'"{PROGRAM}" mine --min-support 1 --exclude "*milk"')
    assert value(db, "select count(*) from loads") == 2
    assert value(db, "select list(name order by name) from run_items") == ["Jam", "Tea"]


def test_cmd_passes_a_suggested_word_on_unchanged(monkeypatch):
    monkeypatch.setenv("PROMPT", "$P$G")
    words = [
        "Dry gin",
        "*milk",
        "Fish & chips",
        '12" pizza',
        "C:\\my shop\\",
        "it's",
        "$5",
        "1%",
        "",
    ]
    script = write("echo.py", "import sys; print(ascii(sys.argv[1:]))")
    line = " ".join(map(shell_word, [sys.executable, script, *words]))
    assert typed(line).strip() == ascii(words)


def test_a_pipe_gets_utf8_with_its_line_ends_as_they_are(shop):
    query = "select 'Crème 寿司' || chr(10) || 'x' as name"
    done = subprocess.run([PROGRAM, "sql", query, "--format", "csv"], capture_output=True)
    assert done.stdout == 'name\n"Crème 寿司\nx"\n'.encode()
