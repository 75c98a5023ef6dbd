"""Verifies a file: what keys would prove, that figures agree, and that counts can be repeated."""

from collections.abc import Callable, Iterator

import duckdb

from basketsql.errors import BasketError
from basketsql.storage.recounting import recount
from basketsql.storage.schema import descriptions, run_tables
from basketsql.storage.session import Session, id_batches
from basketsql.storage.templates import render
from basketsql.text import counted, first_line

# A hash table of this many keys stays in the processor's cache.
KEYS_AT_ONCE = 150_000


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
            with session.settings(preserve_insertion_order=False):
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
        columns = key.split(", ")
        is_null = " or ".join(f"{column} is null" for column in columns)
        missing = session.value(
            f"select count(*) from (select distinct {key} from {table} where {is_null})"
        )
        repeated = sum(
            session.value(
                f"select count(*) from (select 1 from {table} where {part}"
                f" group by {key} having count(*) > 1)"
            )
            for part in _parts(session, table, columns)
        )
        if repeated:
            yield f"{table} has {counted(repeated, 'repeated key')} ({key})."
        if missing:
            yield f"{table} has NULL in {counted(missing, 'key')} ({key})."


def _parts(session: Session, table: str, key: list[str]) -> list[str]:
    """Conditions that split a table so that equal keys stay together."""
    # Rows lie roughly in the order of these.
    column = next((name for name in ("transaction_id", "run_id") if name in key), None)
    if column is None:
        return ["true"]
    [(count, first, last)] = session.execute(
        f"select count({column}), min({column}), max({column}) from {table}"
    )
    if count <= KEYS_AT_ONCE:
        return ["true"]
    batches = id_batches(first, last, count // KEYS_AT_ONCE)
    return [f"{column} is null", *(f"{column} between {low} and {high}" for low, high in batches)]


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
    runs = session.records("select run_id, remote_source from runs order by run_id")
    results = recount(session, [run["run_id"] for run in runs if not run["remote_source"]])
    for run in runs:
        title = f"Run {run['run_id']}"
        if run["remote_source"]:
            findings.append(f"{title} cannot be recounted: its receipts are remote.")
            continue
        result = results[run["run_id"]]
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
