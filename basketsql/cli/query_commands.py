"""Commands that put a question to runs and receipts."""

from functools import partial
from typing import Annotated

from typer import Argument

from basketsql.cli.listing import show
from basketsql.cli.options import (
    File,
    RunOption,
    SavableOutput,
    Within,
    flag,
)


def receipts(
    items: Annotated[
        list[str], Argument(metavar="ITEM...", help="Codes or names of items, or categories.")
    ],
    output: SavableOutput,
    file: File,
    run: RunOption = None,
    within: Within = None,
    everything: Annotated[
        bool, flag("--all", "Look among all loaded receipts, not only the run's.")
    ] = False,
) -> None:
    """List the receipts that hold all of these items."""
    with file.open() as database:
        source = (
            database
            if everything or (run is None and not len(database.runs()))
            else database.run(run)
        )
        show(
            database,
            output,
            partial(source.receipts, *items, within=within),
            ("receipt", "occurred_at", "store", "size", "basket_value", "items"),
        )


def sql(
    query: Annotated[
        str, Argument(metavar="QUERY", help="One SELECT; docs/schema.md lists the tables.")
    ],
    output: SavableOutput,
    file: File,
) -> None:
    """Run a read-only SQL query."""
    with file.open() as database:
        show(database, output, partial(database.sql, query), takes_limit=False)
