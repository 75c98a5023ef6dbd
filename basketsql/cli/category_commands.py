"""The commands of a category review."""

import logging
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from basketsql.cli.listing import show
from basketsql.cli.options import File, SavableOutput, Scoping, flag, given

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation

log = logging.getLogger(__name__)

Category = Annotated[
    str | None, Option("--in", metavar="LEVEL=VALUE", help="Only the items of this category.")
]
Level = Annotated[
    str | None, Option(metavar="NAME", help="List the categories of this level, not products.")
]


def items(
    scoping: Scoping,
    output: SavableOutput,
    file: File,
    within: Category = None,
    level: Level = None,
    sort: Annotated[
        str | None,
        Option(metavar="COLUMN", help="A column to sort by, largest first; by default revenue."),
    ] = None,
    ascending: Annotated[bool, flag("--ascending", "Sort smallest first.")] = False,
) -> None:
    """List the range: each item's sales, customers and alternatives."""
    options = given(scoping, within=within, level=level, sort=sort, ascending=ascending)
    sorted_by = (sort or "").strip().lower().replace("-", "_").replace(" ", "_")
    is_table = output.format == "table" and not output.output
    columns = ["name", "revenue", "margin", "customers", "repeat_rate", "loyal_share"]
    columns += [sorted_by, "alternative"]
    with file.open() as database:

        def fetch(**wanted: Any) -> "DuckDBPyRelation":
            table = database.items(**options, **wanted)
            if "revenue" not in table.columns:
                columns[1:3] = ["receipts", "units"]
            return _with_best_alternative(table) if is_table else table

        rows = show(database, output, fetch, columns)
    if any(row.get("loyal_share") is not None for row in rows):
        log.info(
            "Loyal share is the part of its sales from customers who give it half or more of their"
            " spend in the category: sales at risk if it goes, not a forecast."
        )
    if any(row.get("alternatives_basis") == "same category" for row in rows):
        log.info("~ marks an alternative of the same category, with no switching beyond chance.")
    if rows:
        log.info("--format csv and --output give every column.")


def _with_best_alternative(table: "DuckDBPyRelation") -> "DuckDBPyRelation":
    """Three names do not fit beside the figures."""
    if "alternatives" not in table.columns:
        return table
    return table.select(
        "*, if(alternatives_basis = 'switching', '', '~ ') || split_part(alternatives, '; ', 1)"
        " as alternative"
    )


def switching(
    scoping: Scoping,
    output: SavableOutput,
    file: File,
    item: Annotated[
        str | None,
        Argument(metavar="[ITEM]", help="Only switches away from this item or category."),
    ] = None,
    within: Category = None,
    level: Level = None,
) -> None:
    """List what customers buy instead, from trip to trip."""
    with file.open() as database:
        show(
            database,
            output,
            partial(database.switching, item, **given(scoping, within=within, level=level)),
            ("from_item", "to_item", "customers", "share", "index"),
        )


def attach(
    item: Annotated[
        str, Argument(metavar="ITEM", help="The code or name of an item, or a category.")
    ],
    scoping: Scoping,
    output: SavableOutput,
    file: File,
    by: Annotated[
        str | None,
        Option(
            metavar="COL",
            help="store, year, month, weekday, daypart, hour, a kept column or a customer's"
            " attribute.",
        ),
    ] = None,
    with_items: Annotated[
        list[str] | None,
        Option("--with", metavar="ITEM", help="List only this item or category. Repeatable."),
    ] = None,
    within: Category = None,
    level: Level = None,
) -> None:
    """List how often other items come with one, in all or by segment."""
    options = given(scoping, by=by, with_items=with_items, within=within, level=level)
    with file.open() as database:
        show(
            database,
            output,
            partial(database.attach, item, **options),
            (
                "item",
                "segment",
                "together",
                "attach_rate",
                "low",
                "high",
                "index",
                "is_significant",
            ),
        )
