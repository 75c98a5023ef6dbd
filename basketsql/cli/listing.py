"""Sends a listing where the options say: to a file, a saved table, or stdout in some format."""

import io
import logging
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from basketsql.cli.options import Output, given
from basketsql.cli.tables import print_table
from basketsql.text import counted, printable

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation

    from basketsql.database import Database

log = logging.getLogger(__name__)

SCREEN_ROWS = 20


class _Terminal(io.StringIO):
    """Stdout with control characters spelt out. A pipe or a file gets the data as it is."""

    def write(self, text: str) -> int:
        return sys.stdout.write(printable(text))


def show(
    database: "Database",
    output: Output,
    fetch: Callable[..., "DuckDBPyRelation"],
    columns: Sequence[str] | None = None,
    takes_limit: bool = True,
) -> list[dict[str, Any]]:
    """`fetch` takes the library's `limit`, `save` and `overwrite`, as far as the listing has them.

    A table shows those of `columns` that hold something; with no `columns`, all of them exactly.
    Returns the rows of a table.
    """
    from basketsql.exports import files, saved

    if output.output:
        database.check_output(output.output, output.overwrite)
    save = getattr(output, "save", None)
    is_table = output.format == "table" and not output.output
    shown = SCREEN_ROWS if is_table and output.limit is None else output.limit
    # One more row than is shown tells whether there are more.
    fetched = output.limit if save is not None or not shown else shown + 1
    relation = fetch(
        **given(
            limit=fetched if takes_limit else None, save=save, overwrite=save and output.overwrite
        )
    )
    with saved.query_errors():
        has_more = False
        if shown:
            relation = relation.limit(shown + 1).materialize()
            has_more = len(relation) > shown
            relation = relation.limit(shown)
        rows = []
        if output.output:
            database.export(relation, output.output, overwrite=output.overwrite)
            log.info("Wrote %s.", output.output)
        elif is_table:
            rows = show_table(relation, columns)
        else:
            write = files.write_csv if output.format == "csv" else files.write_json
            write(relation, _Terminal() if sys.stdout.isatty() else sys.stdout)
    if has_more:
        log.info("This shows the first %s; --limit 0 gives all.", counted(shown or 0, "row"))
    return rows


def show_table(relation: "DuckDBPyRelation", columns: Sequence[str] | None) -> list[dict[str, Any]]:
    from basketsql.exports import files

    rows = list(files.rows_of(relation))
    records = [dict(zip(relation.columns, row, strict=True)) for row in rows]
    if columns is None:
        print_table(relation.columns, rows, exact=True)
        return records
    names = [name for name in dict.fromkeys(columns) if name in relation.columns]
    names = [
        name for name in names if not rows or any(record[name] is not None for record in records)
    ]
    print_table(names, [[record[name] for name in names] for record in records])
    return records
