"""The docs' commands run and give what the docs show, and generated files are up to date."""

import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest
from support import EXAMPLES, ROOT

from basketsql.cli.app import COMMANDS
from basketsql.database import Database
from basketsql.run import Run

DOCS = ROOT / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def without_timing(line):
    return re.sub(r"mined in [\d.]+ s", "", line).rstrip()


def assert_page_is_true(page, cli):
    steps = re.findall(
        r'^\$ basketsql ((?:[^"\n]|"[^"]*")*)\n((?:(?!\$ ).*\n)*)',
        "".join(blocks(page, "console")),
        re.MULTILINE,
    )
    assert steps
    for command, shown in steps:
        result = cli(*shlex.split(command))
        assert lines_out_of_order(shown, result.out, result.err) == [], command


def lines_out_of_order(shown, *printed):
    """The lines shown that do not come next, or later, in one of the streams."""
    streams, missing = [list(map(without_timing, text.splitlines())) for text in printed], []
    for line in filter(
        lambda line: line not in ("", "..."), map(without_timing, shown.splitlines())
    ):
        if stream := next((stream for stream in streams if line in stream), None):
            del stream[: stream.index(line) + 1]
        else:
            missing.append(line)
    return missing


def test_a_reversed_ranking_is_noticed():
    assert lines_out_of_order("notice\nsecond\nfirst", "first\nsecond", "notice") == ["first"]


@pytest.fixture(autouse=True)
def examples_at_hand(in_own_folder):
    shutil.copytree(EXAMPLES, "examples")


@pytest.mark.slow
@pytest.mark.parametrize("page", ["README.md", "docs/guide.md"])
def test_pages_about_the_example_shop(cli, page):
    assert_page_is_true(ROOT / page, cli)


def test_the_tutorial(cli, real_data):
    for file in ("fimi/retail.dat.gz", "receipts/dataset_group.csv"):
        shutil.copy(real_data / file, Path(file).name)
    assert_page_is_true(DOCS / "tutorial.md", cli)


@pytest.mark.slow
def test_the_library_page():
    [example] = blocks(DOCS / "library.md", "python")
    exec(example)
    assert Path("rules.xlsx").exists()


def test_every_command_has_a_method_and_a_reference():
    assert [
        name for name in COMMANDS if not hasattr(Database, name) and not hasattr(Run, name)
    ] == []
    assert (DOCS / "cli.md").read_text(encoding="utf-8") == runpy.run_path(
        DOCS / "generate_cli.py"
    )["reference"]()


@pytest.mark.slow
def test_the_example_shop_is_what_its_script_writes(tmp_path):
    runpy.run_path(EXAMPLES / "make_receipts.py")["main"](tmp_path)
    for name in ("receipts.csv", "catalog.csv"):
        assert (tmp_path / name).read_bytes() == (EXAMPLES / name).read_bytes()


def test_the_readme_lists_every_page_and_links_lead_somewhere():
    pages = sorted(DOCS.glob("*.md"))
    assert [
        page.name
        for page in pages
        if f"docs/{page.name}" not in (ROOT / "README.md").read_text(encoding="utf-8")
    ] == []
    for page in [ROOT / "README.md", *pages]:
        for target in re.findall(r"\]\(([\w./-]+)[)#]", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), (page.name, target)
