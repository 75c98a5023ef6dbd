"""A listing's rows as Python values."""

from collections.abc import Iterator
from typing import Any

from duckdb import DuckDBPyRelation


def rows_of(relation: DuckDBPyRelation) -> Iterator[tuple[Any, ...]]:
    """Times with a zone come as text, because DuckDB needs another package to convert them."""
    if any("TIME ZONE" in str(kind) for kind in relation.types):
        cells = (
            f"cast(#{number} as varchar)" if "TIME ZONE" in str(kind) else f"#{number}"
            for number, kind in enumerate(relation.types, start=1)
        )
        relation = relation.project(", ".join(cells))
    return iter(relation.iter_rows())
