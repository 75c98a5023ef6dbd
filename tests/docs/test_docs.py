"""The docs' commands run and give what the docs show, and generated files are up to date."""

import re
import runpy
import shlex
from pathlib import Path

import pytest
from support import EXAMPLES, ROOT

from basketsql.cli.app import COMMANDS
from basketsql.database import Database
from basketsql.run import Run

DOCS = ROOT / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)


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
        printed = {without_timing(line) for line in (result.out + result.err).splitlines()}
        assert {without_timing(line) for line in shown.splitlines()} - {
            "",
            "...",
        } - printed == set(), command


@pytest.fixture(autouse=True)
def examples_at_hand(in_own_folder):
    Path("examples").symlink_to(EXAMPLES)


@pytest.mark.parametrize("page", ["README.md", "docs/guide.md"])
def test_pages_about_the_example_shop(cli, page):
    assert_page_is_true(ROOT / page, cli)


def test_the_tutorial(cli, real_data):
    for file in ("fimi/retail.dat.gz", "receipts/dataset_group.csv"):
        Path(Path(file).name).symlink_to(real_data / file)
    assert_page_is_true(DOCS / "tutorial.md", cli)


def test_the_library_page():
    [example] = blocks(DOCS / "library.md", "python")
    exec(example)
    assert Path("rules.xlsx").exists()


def test_every_command_has_a_method_and_a_reference():
    assert [
        name for name in COMMANDS if not hasattr(Database, name) and not hasattr(Run, name)
    ] == []
    assert (DOCS / "cli.md").read_text() == runpy.run_path(DOCS / "generate_cli.py")["reference"]()


def test_the_example_shop_is_what_its_script_writes(tmp_path):
    runpy.run_path(EXAMPLES / "make_receipts.py")["main"](tmp_path)
    for name in ("receipts.csv", "catalog.csv"):
        assert (tmp_path / name).read_bytes() == (EXAMPLES / name).read_bytes()


def test_the_readme_lists_every_page_and_links_lead_somewhere():
    pages = sorted(DOCS.glob("*.md"))
    assert [
        page.name for page in pages if f"docs/{page.name}" not in (ROOT / "README.md").read_text()
    ] == []
    for page in [ROOT / "README.md", *pages]:
        for target in re.findall(r"\]\(([\w./-]+)[)#]", page.read_text()):
            assert (page.parent / target).exists(), (page.name, target)
