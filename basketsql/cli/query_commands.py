"""Commands that put a question to runs and receipts."""

import logging
from functools import partial
from typing import Annotated

from typer import Argument, Option

from basketsql.cli.listing import show
from basketsql.cli.load_options import BasketColumns
from basketsql.cli.options import (
    File,
    RunOption,
    SavableOutput,
    flag,
    given,
)

log = logging.getLogger(__name__)


def receipts(
    items: Annotated[list[str], Argument(metavar="ITEM...", help="Codes or names.")],
    output: SavableOutput,
    file: File,
    run: RunOption = None,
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
            partial(source.receipts, *items),
            ("receipt", "occurred_at", "store", "size", "basket_value", "items"),
        )


def recommend(
    output: SavableOutput,
    file: File,
    columns: BasketColumns,
    items: Annotated[
        list[str] | None, Argument(metavar="[ITEM]...", help="What is in the basket.")
    ] = None,
    run: RunOption = None,
    baskets: Annotated[
        str | None, Option(metavar="FILE", help="Recommend for each basket in this file.")
    ] = None,
    k: Annotated[
        int | None,
        Option("-k", "--k", min=1, metavar="K", help="Items for each basket; by default 10."),
    ] = None,
) -> None:
    """Suggest next items for a basket, each with the rule behind it."""
    if k is None and not baskets:
        k, output.limit = output.limit, 0
    with file.open() as database:
        fetch = partial(
            database.run(run).recommend,
            *items or [],
            **given(columns, baskets=baskets, k=k),
        )
        rows = show(
            database,
            output,
            fetch,
            ("basket", "rank", "item", "basis", "antecedent", "confidence", "lift"),
            takes_limit=False,
        )
    if any(row["basis"] != "rule" for row in rows):
        log.info("Where no more rules fit the basket, best sellers fill the list.")


def compare(
    first: Annotated[str, Argument(metavar="RUN_A", help="The earlier run's id or name.")],
    second: Annotated[str, Argument(metavar="RUN_B", help="The later run's id or name.")],
    output: SavableOutput,
    file: File,
    show_all: Annotated[
        bool, flag("--all", "Also the rules whose difference could be chance.")
    ] = False,
) -> None:
    """List the rules that are new, gone, stronger or weaker in RUN_B."""
    with file.open() as database:
        columns = (
            "antecedent",
            "consequent",
            "change",
            "support_count_a",
            "support_count_b",
            "confidence_a",
            "confidence_b",
        )
        show(database, output, partial(database.compare, first, second, all=show_all), columns)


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
