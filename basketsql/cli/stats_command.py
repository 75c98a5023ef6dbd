"""The command that describes the receipts."""

from typing import TYPE_CHECKING, Annotated, Literal, get_args

from typer import Option

from basketsql.cli.listing import show, show_table
from basketsql.cli.options import File, Output, Scoping, given
from basketsql.cli.tables import bar, format_cell, print_table, print_text
from basketsql.errors import OptionError

if TYPE_CHECKING:
    from basketsql.analysis.stats import ItemStats, Stats

_SELLER_COLUMNS = ("name", "receipts", "share", "units", "revenue", "returned_amount")
Part = Literal["overview", "basket-sizes", "best-sellers", "worst-sellers", "long-tail", "partners"]


def stats(
    scoping: Scoping,
    output: Output,
    file: File,
    item: Annotated[
        str | None, Option("--item", metavar="ITEM", help="Profile this item or category.")
    ] = None,
    within: Annotated[
        str | None,
        Option(
            "--in",
            metavar="LEVEL=VALUE",
            help="Count only this category's purchases; with --item, list only partners in it.",
        ),
    ] = None,
    part: Annotated[
        Part | None, Option(help="List one part. As CSV or JSON, the default is the overview.")
    ] = None,
) -> None:
    """Describe the receipts, a category or one item."""
    with file.open() as database:
        result: Stats | ItemStats = database.stats(item, **given(scoping, within=within))
        if part or output.format != "table" or output.output:
            parts = [name for name in get_args(Part) if name.replace("-", "_") in dir(result)]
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
    proven = result.partners.filter("is_significant").limit(rows)
    if not len(proven):
        print_text("\nNo partner stands out from chance; `basketsql attach` lists them all.")
        return
    print_text("\nBest partners")
    show_table(proven, ("name", "together", "confidence", "lift", "adjusted_lift"))


def _print_facts(facts: dict[str, object]) -> None:
    for name, value in facts.items():
        if value is not None:
            print_text(f"{name.replace('_', ' ').capitalize():<18} {format_cell(name, value)}")
