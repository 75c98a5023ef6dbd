"""An odd path either works or gets one sentence that names the cause."""

import os
from pathlib import Path

import pytest
from support import posix_only, write

from basketsql import BasketError, connect

NOT_UTF8 = os.fsdecode(b"caf\xe9") if os.name == "posix" else None


def one_sentence(cli, *arguments):
    message = cli.refusal(*arguments)
    assert message.count("\n") == 1
    return message


@posix_only
def test_a_loop_of_links_is_named(shop, cli):
    Path("loop.csv").symlink_to("loop.csv")
    for path in ("loop.csv", "loop.csv/inner.csv"):
        for command in (["runs", "--db"], ["runs", "--output"], ["publish"]):
            assert "form a loop" in one_sentence(cli, *command, path)


@pytest.mark.slow
def test_a_tilde_is_the_home_folder_only_by_itself(shop, cli, monkeypatch):
    home = Path("home").absolute()
    home.mkdir()
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(home))
    receipts = write("a.csv", "receipt,item\n1,Tea\n")
    for start in ("~/", "~", "./~old"):
        cli("load", receipts, "--db", f"{start}shop.duckdb")
        cli("runs", "--output", f"{start}runs.csv")
        cli("publish", f"{start}bi")
    for name in ("shop.duckdb", "runs.csv", "bi"):
        assert all(path.exists() for path in (home / name, Path(f"~{name}"), Path(f"~old{name}")))


@posix_only
@pytest.mark.parametrize(
    ("name", "cause"), [("why?", "holds ?"), ("a\\b", "holds \\"), (NOT_UTF8, "UTF-8")]
)
def test_a_name_that_duckdb_misreads_is_refused(shop, cli, name, cause):
    Path(name).mkdir()
    receipts = write("a.csv", "receipt,item\n1,Tea\n")
    for path in (f"{name}.duckdb", f"{name}/shop.duckdb"):
        assert cause in one_sentence(cli, "load", receipts, "--db", path)
        assert cause in one_sentence(cli, "publish", path)
    assert list(Path(name).iterdir()) == []


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("name", ["why?", "a\\b", "a*[1]'b"])
def test_other_files_take_such_names(shop, cli, name):
    cli("publish", name)
    assert Path(name, "runs.parquet").exists()
    for suffix in (".csv", ".parquet"):
        cli("runs", "--output", f"{name}/{name}{suffix}")
        assert Path(name, name + suffix).stat().st_size


@posix_only
def test_an_output_must_be_named_in_utf8(shop, cli):
    assert "caf\\xe9" in one_sentence(cli, "runs", "--output", f"{NOT_UTF8}.csv")
    assert "UTF-8" in one_sentence(cli, "publish", NOT_UTF8)


@pytest.mark.parametrize("name", ["a\0b", "x" * 300, "a.csv/below.duckdb"])
def test_an_impossible_path_is_refused(name):
    write("a.csv", "")
    with pytest.raises(BasketError):
        connect(name).load([["Tea"]])
