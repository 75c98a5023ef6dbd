"""A run's name and scope in words that are safe to pass on.

The stored scope is not: it can hold a customer's id from --where or --by, and the names of files.
"""

import json
from dataclasses import dataclass
from typing import Any

from basketsql.analysis.runs import RunRecord
from basketsql.mining.scope import TIME_SEGMENTS, Origin
from basketsql.report.wording import day
from basketsql.storage.session import Session


@dataclass(frozen=True)
class PublicScope:
    title: str
    phrases: list[str]


def public_scope(session: Session, run: RunRecord) -> PublicScope:
    [row] = session.records(f"from runs where run_id = {run.run_id}")
    by, name = row["segment_by"], run.name
    is_segment_private = bool(by) and by.lower() not in ("store", *TIME_SEGMENTS)
    if name and is_segment_private:
        name = name.removesuffix(f"/{run.segment}")
    phrases: dict[str, Any] = {
        "Selected exports only": not run.remote_source and _is_of_some_loads(session, run, row),
        "Since {}": row["since"] and day(row["since"]),
        "Until {}": row["until"] and day(row["until"]),
        "Store {}": _listed(row["stores"]),
        "One {} only": is_segment_private and by,
        "{} only": by and not is_segment_private and f"{by.capitalize()} {run.segment}",
        "Receipts chosen by a custom filter": row["condition"],
        "Baskets of at most {} items": row["max_basket_size"],
        "Items grouped by {}": run.level,
        "Without {}": _listed(row["excluded_items"]),
        "Only patterns with {}": _listed(run.with_items),
    }
    return PublicScope(
        title=f"Run {run.run_id}" + (f" ({name})" if name else ""),
        phrases=[phrase.format(value) for phrase, value in phrases.items() if value],
    )


def _is_of_some_loads(session: Session, run: RunRecord, row: dict[str, Any]) -> bool:
    if run.scope.startswith(Origin().words):
        return False
    query = "select count(*) > 1 from loads where loaded_at <= ?"
    return bool(session.value(query, [row["mined_at"]]))


def _listed(stored: str | None) -> str:
    return ", ".join(json.loads(stored or "[]"))
