"""The library's parameters are named, typed and documented, and are the commands' options."""

import inspect
import re
import subprocess
import sys

import pytest
from support import ROOT, write
from typer.main import get_command

import basketsql
from basketsql.cli.app import build_app

CLASSES = (basketsql.Database, basketsql.Run)
METHODS = [
    getattr(kind, name)
    for kind in CLASSES
    for name in dir(kind)
    if not name.startswith("_") and inspect.isfunction(getattr(kind, name))
]
COMMANDS = get_command(build_app()).commands
KEYWORDS = {"--if": "if_items", "--then": "then_items", "--with": "with_items", "--in": "within"}
# They say which database or run is meant, or where the rows go.
OF_THE_COMMAND_LINE = {
    "db",
    "memory_limit",
    "threads",
    "run",
    "format",
    "output",
    "limit",
    "overwrite",
}
ON_ONE_SIDE = {
    "itemsets": {"all"},
    "pairs": {"all"},
    "receipts": {"all"},
    "recommend": {"index"},
    "report": {"open"},
    "stats": {"part"},
}


def parameters(method):
    return {name: p for name, p in inspect.signature(method).parameters.items() if name != "self"}


@pytest.mark.parametrize("method", [basketsql.connect, *METHODS], ids=lambda m: m.__qualname__)
def test_every_parameter_is_named_typed_and_documented(method):
    about = method.__doc__ + basketsql.Database.mine.__doc__ * (method.__name__ == "mine_by")
    for name, parameter in parameters(method).items():
        assert parameter.kind != parameter.VAR_KEYWORD
        assert not re.search(r"\bAny\b|empty", str(parameter.annotation).replace("Any]", "")), name
        assert re.search(rf"^ +\*?(\w+, )*{name}(, \w+)*: \S", about, re.MULTILINE), name


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_s_options_are_its_method_s_keywords(command):
    flags = [
        next((o for o in p.opts if o.startswith("--")), None) for p in COMMANDS[command].params
    ]
    options = {KEYWORDS.get(flag, flag[2:].replace("-", "_")) for flag in flags if flag}
    methods = [m for m in METHODS if m.__name__ in (command, f"{command}_by")]
    assert methods
    named = {name: p for method in methods for name, p in parameters(method).items()}
    keywords = {name for name, p in named.items() if p.kind == p.KEYWORD_ONLY}
    exempt = OF_THE_COMMAND_LINE | ON_ONE_SIDE.get(command, set())
    assert options - exempt <= set(named)
    assert keywords - exempt <= options


def test_a_mistyped_keyword_is_named(db):
    with pytest.raises(
        TypeError, match=r"mine\(\) got an unexpected keyword argument 'min_suport'"
    ):
        db.mine(min_suport=1)


@pytest.mark.slow
def test_a_type_checker_sees_mistakes():
    pytest.importorskip("mypy", reason="needs the extra `lint`")
    calls = [
        "db.mine(42)",
        "db.mine(min_suport=1)",
        "db.mine_by('store', max_size='big')",
        "db.catalog('a.csv', receipt='x')",
        "db.run().rules(min_lfit=2)",
        "run: basketsql.Run = db.mine('a.csv', min_support='1%')",
    ]
    script = write("use.py", "import basketsql; db = basketsql.connect()\n" + "\n".join(calls))
    command = [sys.executable, "-m", "mypy", "--strict", script.absolute()]
    found = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False).stdout
    assert sorted(set(re.findall(r"use\.py:(\d+): error", found))) == list("23456"), found
