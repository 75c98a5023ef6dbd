"""Commands about receipts and items."""

from dataclasses import fields
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from basketsql.cli.listing import show, show_table
from basketsql.cli.options import Columns, File, Output, Reading, column, flag, given
from basketsql.cli.tables import bar, format_cell, print_table, print_text
from basketsql.errors import OptionError
from basketsql.text import counted

if TYPE_CHECKING:
    from basketsql.analysis.stats import ItemStats, Stats

_SELLER_COLUMNS = ("name", "receipts", "share", "units", "revenue", "returned_amount")
Part = Literal["overview", "basket-sizes", "best-sellers", "worst-sellers", "long-tail", "partners"]


def load(
    sources: Annotated[
        list[str],
        Argument(
            metavar="FILE...", help="Files, folders, - for standard input, or a database URL."
        ),
    ],
    columns: Columns,
    reading: Reading,
    file: File,
    name: Annotated[str | None, column("The item's name, beside its code.")] = None,
    store: Annotated[str | None, column("The store.")] = None,
    level: Annotated[list[str] | None, column("A category of the item. Repeatable.")] = None,
    dry_run: Annotated[
        bool, flag("--dry-run", "Show the mapping and the first receipts; store nothing.")
    ] = False,
) -> None:
    """Load receipts from till exports.

    Columns are found from the header. Give one by its header or its number to override that, or as
    "" to leave it out.
    """
    with file.open() as database:
        report = database.load(
            *sources,
            **given(columns, reading, name=name, store=store, level=level, dry_run=dry_run),
        )
    for summary in report:
        print_text(summary)
        if summary.first_receipts:
            names = [
                key
                for key in summary.first_receipts[0]
                if any(row[key] is not None for row in summary.first_receipts)
            ]
            print_table(names, [[row[key] for key in names] for row in summary.first_receipts])
    print_text(
        "This was a dry run: nothing was stored." if dry_run else f"Next: {file.command('mine')}"
    )


def catalog(
    source: Annotated[
        str, Argument(metavar="FILE", help="A product list, in any format that load reads.")
    ],
    reading: Reading,
    file: File,
    item: Annotated[str | None, column("The item's code, as on the receipts.")] = None,
    name: Annotated[str | None, column("The item's name.")] = None,
    cost: Annotated[str | None, column("The cost of one unit.")] = None,
    level: Annotated[list[str] | None, column("A category of the item. Repeatable.")] = None,
) -> None:
    """Add names, categories and costs to items."""
    with file.open() as database:
        print_text(
            database.catalog(source, **given(reading, item=item, name=name, cost=cost, level=level))
        )


def loads(output: Output, file: File) -> None:
    """List the loads."""
    with file.open() as database:
        columns = ("load_id", "source", "loaded_at", "rows_read", "rows_skipped", "receipts_added")
        show(database, output, database.loads, columns, takes_limit=False)


def unload(
    load_id: Annotated[int, Argument(metavar="ID", min=0, max=2**31 - 1, help="The load's id.")],
    file: File,
) -> None:
    """Take one load back.

    Receipts that another load also held stay, and those that it replaced return.
    """
    with file.open() as database:
        print_text(
            f"Took back load {load_id}, and with it {counted(database.unload(load_id), 'receipt')}."
        )


def stats(
    output: Output,
    file: File,
    item: Annotated[str | None, Option("--item", metavar="ITEM", help="Profile this item.")] = None,
    part: Annotated[
        Part | None, Option(help="List one part. As CSV or JSON, the default is the overview.")
    ] = None,
) -> None:
    """Describe the receipts, or one item."""
    with file.open() as database:
        result = database.stats() if item is None else database.stats(item)
        if part or output.format != "table" or output.output:
            parts = [field.name.replace("_", "-") for field in fields(result)]
            if part and part not in parts:
                raise OptionError(f"--part takes one of {', '.join(parts)} here.")
            relation = getattr(result, (part or "overview").replace("-", "_"))
            show(database, output, lambda: relation, relation.columns, takes_limit=False)
            return
        rows = 10 if output.limit is None else output.limit or 10**12
        (_print_shop if item is None else _print_item)(result, rows)  # type: ignore[arg-type]


def _print_shop(result: "Stats", rows: int) -> None:
    [overview] = result.overview.to_dicts()
    _print_facts(
        {
            name: value
            for name, value in overview.items()
            if value and not name.endswith(("_items", "_units"))
        }
    )
    print_text("\nBasket sizes")
    statistics = ["min", "median", "mean", "max"]
    print_table(
        ["counted in", *statistics],
        [
            [label, *(round(overview[f"{name}_{kind}"], 1) for name in statistics)]
            for kind, label in (("items", "different items"), ("units", "units"))
        ],
    )
    sizes = result.basket_sizes.fetchall()
    largest = max(max(row[1:]) for row in sizes)
    print_text()
    print_table(
        ["size", "receipts by items", "", "receipts by units", ""],
        [
            [size, items, bar(items, largest, 18), units, bar(units, largest, 18)]
            for size, items, units in sizes
        ],
    )
    for title, sellers in (
        ("Best sellers", result.best_sellers),
        ("Worst sellers", result.worst_sellers),
    ):
        print_text(f"\n{title}")
        show_table(sellers.limit(rows), _SELLER_COLUMNS)
    print_text("\nThe long tail")
    show_table(result.long_tail, result.long_tail.columns)


def _print_item(result: "ItemStats", rows: int) -> None:
    _print_facts(result.overview.to_dicts()[0])
    print_text("\nBest partners")
    show_table(
        result.partners.limit(rows), ("name", "together", "confidence", "lift", "adjusted_lift")
    )


def _print_facts(facts: dict[str, object]) -> None:
    for name, value in facts.items():
        if value is not None:
            print_text(f"{name.replace('_', ' ').capitalize():<18} {format_cell(name, value)}")
