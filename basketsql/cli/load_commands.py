"""Commands that bring data in."""

from typing import Annotated

from typer import Argument

from basketsql.cli.listing import show
from basketsql.cli.load_options import Columns, Opening, Reading
from basketsql.cli.options import File, Output, column, flag, given
from basketsql.cli.tables import print_table, print_text
from basketsql.text import counted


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

    Columns are found from their headers and values. Give one by its header or its number to
    override that, or as "" to leave it out.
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
    name: Annotated[list[str] | None, column("The item's name. Repeat it to join columns.")] = None,
    cost: Annotated[str | None, column("The cost of one unit.")] = None,
    level: Annotated[list[str] | None, column("A category of the item. Repeatable.")] = None,
) -> None:
    """Add names, categories and costs to items."""
    with file.open() as database:
        print_text(
            database.catalog(source, **given(reading, item=item, name=name, cost=cost, level=level))
        )


def customers(
    source: Annotated[
        str, Argument(metavar="FILE", help="A list of customers, in any format that load reads.")
    ],
    opening: Opening,
    file: File,
    customer: Annotated[str | None, column("The customer's id, as on the receipts.")] = None,
    keep: Annotated[
        list[str] | None, column("Store this too, although it may say who. Repeatable.")
    ] = None,
) -> None:
    """Add customers' attributes, for --by and --where.

    Names, emails, phones, addresses and other columns that may say who a customer is are left out.
    """
    with file.open() as database:
        print_text(database.customers(source, **given(opening, customer=customer, keep=keep)))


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
