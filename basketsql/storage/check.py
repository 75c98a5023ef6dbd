"""Verifies a file: what keys would prove, that figures agree, and that counts can be repeated."""

from collections.abc import Callable, Iterator
from typing import Any

import duckdb

from basketsql.errors import BasketError
from basketsql.storage.schema import descriptions, run_tables
from basketsql.storage.session import Session
from basketsql.storage.templates import render
from basketsql.text import counted, first_line

# Of each size in each run; every single item is recounted too.
SAMPLED_ITEMSETS = 25


def check(session: Session) -> list[str]:
    """What was proved. Raises BasketError, listing each problem, if anything is wrong."""
    keys = descriptions()
    findings = [
        "Every id is unique, and no key is NULL.",
        "Every reference has its row.",
        "Every load accounts for its rows and receipts.",
        "Every itemset and rule agrees with its members, its sides and its run.",
    ]
    problems: list[str] = []
    steps: list[Callable[[], Iterator[str]]] = [
        lambda: _key_problems(session, keys["unique"]),
        lambda: _orphans(session, keys["references"]),
        lambda: _failures(session, "storage/check_loads"),
        lambda: _failures(session, "storage/check_runs"),
        lambda: _recount_problems(session, findings),
    ]
    for step in steps:
        try:
            problems.extend(step())
        except (duckdb.ProgrammingError, duckdb.DataError, duckdb.IOException) as error:
            problems.append(f"Part of the file cannot be read: {first_line(error)}.")
    if problems:
        listed = "".join(f"\n- {problem}" for problem in dict.fromkeys(problems))
        raise BasketError(
            f"The file fails its check:{listed}\nRestore it from a backup, or load the sources "
            "into a new file. If only a run is wrong, drop it and mine again."
        )
    return findings


def _key_problems(session: Session, unique: list[list[str]]) -> Iterator[str]:
    for table, key in unique:
        [(repeated, missing)] = session.run("storage/check_key", table=table, key=key.split(", "))
        if repeated:
            yield f"{table} has {counted(repeated, 'repeated key')} ({key})."
        if missing:
            yield f"{table} has NULL in {counted(missing, 'key')} ({key})."


def _orphans(session: Session, references: list[list[str]]) -> Iterator[str]:
    of_runs = [[table, "run_id", "runs", "run_id"] for table in run_tables() if table != "runs"]
    for table, columns, parent, key in references + of_runs:
        query = render(
            "storage/check_reference",
            table=table,
            columns=columns.split(", "),
            parent=parent,
            key=key.split(", "),
        )
        if count := session.value(query):
            yield f"{table} has {counted(count, 'row')} whose ({columns}) is not in {parent}."


def _failures(session: Session, template: str) -> Iterator[str]:
    for problem, count, first in session.run(template):
        yield f"{problem}: {first}" + (f" and {count - 1:,} more." if count > 1 else ".")


def _recount_problems(session: Session, findings: list[str]) -> Iterator[str]:
    """Adds to `findings` what became of each run that has no problem."""
    for run in session.records("from runs order by run_id"):
        title = f"Run {run['run_id']}"
        if run["remote_source"]:
            findings.append(f"{title} cannot be recounted: its receipts are remote.")
            continue
        [result] = session.records(_recount_query(run))
        if result["wrong"]:
            yield (
                f"{title} has {counted(result['wrong'], 'count')} that the receipts do not bear"
                f" out, such as {result['example']}."
            )
        elif result["gone"] or result["differing"]:
            findings.append(
                f"{title} cannot be recounted exactly: some of its receipts have since been"
                " unloaded, replaced or given another item code. Its figures stand as mined."
            )
        else:
            findings.append(
                f"{title}: recounted {counted(result['recounted'], 'itemset')} from the receipts,"
                " and all agree."
            )


def _recount_query(run: dict[str, Any]) -> str:
    return render(
        "storage/check_recount",
        run_id=run["run_id"],
        is_category_run=run["level"] is not None,
        counts_every_item=run["level"] is None and not run["excluded_items"],
        sampled=SAMPLED_ITEMSETS,
    )
