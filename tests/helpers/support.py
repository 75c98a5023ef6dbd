"""Helpers for driving the product and reading back what it stored."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from basketsql import cli

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
COMMAND = [sys.executable, "-m", "basketsql"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, links or limits")


class Result(NamedTuple):
    status: int
    out: str
    err: str


class Cli:
    """Runs commands in this process. Calling it expects success."""

    def __init__(self, capsys):
        self.capsys = capsys

    def attempt(self, *arguments):
        self.capsys.readouterr()
        status = cli.run([str(argument) for argument in arguments])
        return Result(status, *self.capsys.readouterr())

    def __call__(self, *arguments):
        result = self.attempt(*arguments)
        assert result.status == 0, result.err
        return result

    def json(self, *arguments):
        return json.loads(self(*arguments, "--format", "json").out)

    def refusal(self, *arguments, status=1):
        """The message of a command that must fail."""
        result = self.attempt(*arguments)
        assert result.status == status, result
        return result.err


def in_new_process(*arguments, **options):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)


def write(name, text):
    path = Path(name)
    path.write_text(text, encoding="utf-8", newline="")
    return path


def rows(db, query):
    return db.sql(query).fetchall()


def value(db, query):
    [(cell,)] = rows(db, query)
    return cell


def stored_itemsets(db, run):
    """{frozenset of codes: count}, read from the plain tables."""
    return {
        codes: count for codes, count, is_helper in _itemsets(db, run).values() if not is_helper
    }


def stored_rules(db, run):
    """{(antecedent, consequent): (count, support, confidence, lift)}, from the plain tables."""
    sides = _itemsets(db, run)
    query = "select antecedent_id, consequent_id, support_count, support, confidence, lift"
    found = rows(db, f"{query} from rules where run_id = {run.run_id}")
    rules = {(sides[left][0], sides[right][0]): tuple(rest) for left, right, *rest in found}
    assert len(rules) == len(found)
    return rules


def _itemsets(db, run):
    found = rows(
        db,
        f"""
        select itemsets.itemset_id, list(code), itemsets.support_count, is_helper
        from itemsets
        join itemset_items using (run_id, itemset_id)
        join run_items using (run_id, item_id)
        where run_id = {run.run_id}
        group by all
        """,
    )
    itemsets = {key: (frozenset(codes), *rest) for key, codes, *rest in found}
    assert len({codes for codes, *_ in itemsets.values()}) == len(found)
    return itemsets
