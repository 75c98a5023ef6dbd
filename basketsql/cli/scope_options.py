"""The options that choose which receipts count."""

from dataclasses import dataclass
from typing import Annotated

from typer import Option


@dataclass
class Scoping:
    exclude: Annotated[
        list[str] | None,
        Option(
            metavar="ITEM",
            help="Drop an item or category but keep its receipts; * and ? match. Repeatable.",
        ),
    ] = None
    since: Annotated[
        str | None, Option(metavar="DAY", help="The first day to count, as 2025-03-01.")
    ] = None
    until: Annotated[str | None, Option(metavar="DAY", help="The last day to count.")] = None
    last: Annotated[
        str | None,
        Option(metavar="DAYS", help="Count only the days up to the last loaded one: 28d or 4w."),
    ] = None
    store: Annotated[
        list[str] | None,
        Option("--store", metavar="STORE", help="Count only this store. Repeatable."),
    ] = None
    where: Annotated[
        str | None, Option(metavar="SQL", help="A condition on the receipts' columns.")
    ] = None
