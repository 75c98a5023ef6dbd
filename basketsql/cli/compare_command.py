"""The command that compares two runs."""

import logging
from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from basketsql.cli.listing import SCREEN_ROWS, show
from basketsql.cli.options import File, SavableOutput, Within, flag
from basketsql.cli.tables import print_table, print_text

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation

log = logging.getLogger(__name__)

_FIGURES = (
    "change, rate_a as {0}_before, rate_b as {0}_after,"
    " format('{{:,}} of {{:,}}', count_a, base_a) as receipts_before,"
    " format('{{:,}} of {{:,}}', count_b, base_b) as receipts_after"
)
_TABLES = (
    ("rule", "links", "antecedent, consequent, " + _FIGURES.format("confidence")),
    ("item", "items", "antecedent as item, " + _FIGURES.format("share")),
)


def compare(
    first: Annotated[
        str,
        Argument(
            metavar="RUN_A",
            help="The earlier run's id or name. Alone, a run to compare with its version before.",
        ),
    ],
    output: SavableOutput,
    file: File,
    second: Annotated[
        str | None, Argument(metavar="[RUN_B]", help="The later run's id or name.")
    ] = None,
    within: Within = None,
    show_all: Annotated[
        bool, flag("--all", "Also the rules and items whose difference could be chance.")
    ] = False,
) -> None:
    """List the links that changed between two runs, and the items that rose or fell."""
    with file.open() as database:
        fetch = partial(database.compare, first, second, within=within, all=show_all)
        if output.format != "table" or output.output:
            show(database, output, fetch)
            return
        # Each of the two tables has the limit to itself, so that many links cannot hide the items.
        limit = None if output.save is None else output.limit
        changes = fetch(limit=limit, save=output.save, overwrite=output.overwrite)
        _print_changes(changes, SCREEN_ROWS if output.limit is None else output.limit)


def _print_changes(changes: "DuckDBPyRelation", limit: int) -> None:
    is_first = True
    for kind, plural, columns in _TABLES:
        chosen = changes.filter(f"kind = '{kind}' and is_main").select(columns)
        if rows := (chosen.limit(limit) if limit else chosen).fetchall():
            if not is_first:
                print_text()
            is_first = False
            print_table(chosen.columns, rows)
        if len(rows) < len(chosen):
            log.info("This shows the first %d of the %s; --limit 0 gives all.", limit, plural)
