"""What is published, and how a target's own tables are told from ours."""

import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from basketsql.errors import BasketError
from basketsql.storage import schema
from basketsql.storage.session import CATALOG, Session
from basketsql.storage.templates import identifier
from basketsql.text import some_of

# The target's record of what was published there.
MANIFEST = "basketsql_published"


class Column(NamedTuple):
    name: str
    type: str
    comment: str | None


@dataclass(frozen=True)
class Table:
    name: str
    source: str
    comment: str | None
    columns: list[Column]

    @property
    def is_saved(self) -> bool:
        return self.name.startswith("saved_")

    @property
    def signature(self) -> str:
        return signature(column.name for column in self.columns)


def queries(tables: list[Table], copies: dict[str, str]) -> dict[str, str]:
    """What to write for each table, in order. `copies` says where each can be read once written.

    The result views are costly, so those that only pick from them read their copies.
    """
    derived = schema.derived_views()
    first = {table.name: f"from {table.source}" for table in tables if table.name not in derived}
    return first | {
        name: f"with {base} as not materialized (from {copies[base]}) from (\n{query}\n)"
        for name, (base, query) in derived.items()
        if name in copies
    }


def published_tables(session: Session) -> list[Table]:
    return [
        Table(
            name if place == "main" else f"saved_{name}",
            f"{CATALOG}.{place}.{identifier(name)}",
            comment,
            [Column(*column) for column in columns],
        )
        for place, name, comment, columns in session.run(
            "exports/published_tables", readable=schema.published()
        )
    ]


def signature(column_names: Iterable[str]) -> str:
    """A table that has our name but other columns was put there by someone else."""
    return json.dumps(list(column_names))


def refuse_clashes(wanted: Iterable[str], theirs: Collection[str], target: object) -> None:
    taken = {name.lower() for name in theirs}
    if clashes := [name for name in wanted if name.lower() in taken]:
        raise BasketError(
            f"{target} holds {some_of(clashes)}, which basketsql did not publish or which has "
            "changed since. Nothing was published; move that away, or choose another target."
        )
