"""Options about a source and its columns."""

from dataclasses import dataclass
from typing import Annotated, Literal

from typer import Option

from basketsql.cli.options import column, flag


@dataclass
class Opening:
    encoding: Annotated[
        str | None,
        Option(metavar="NAME", help="The text's encoding, if it is not detected."),
    ] = None
    sheet: Annotated[str | None, Option(metavar="NAME", help="The sheet of a workbook.")] = None
    query: Annotated[
        str | None, Option(metavar="SQL", help="The query to run, if the source is a database URL.")
    ] = None


@dataclass
class Reading(Opening):
    decimal: Annotated[
        Literal["point", "comma"] | None, Option(help="The decimal mark, if 1,234 leaves a doubt.")
    ] = None


@dataclass
class BasketColumns:
    receipt: Annotated[
        list[str] | None, column("The receipt number; repeat it for a number in parts.")
    ] = None
    item: Annotated[str | None, column("The item's code, or its name if it has no code.")] = None
    layout: Annotated[
        Literal["lines", "baskets", "matrix"] | None,
        Option(help="What a row is: a receipt line, a basket, or 0/1 flags."),
    ] = None


@dataclass
class Columns(BasketColumns):
    date: Annotated[str | None, column("The day, or the day and time.")] = None
    time: Annotated[str | None, column("The time, if it stands apart from the day.")] = None
    quantity: Annotated[str | None, column("Units; negative for a return.")] = None
    price: Annotated[str | None, column("The price of one unit.")] = None
    amount: Annotated[str | None, column("The money for the whole line.")] = None
    discount: Annotated[str | None, column("Money off the line.")] = None
    discount_rate: Annotated[str | None, column("The share off the line.")] = None
    order_discount: Annotated[str | None, column("Money off the whole receipt.")] = None
    till: Annotated[str | None, column("The till, where each counts by itself.")] = None
    customer: Annotated[str | None, column("The customer's id.")] = None
    keep: Annotated[
        list[str] | None, column("Another column to store with each receipt. Repeatable.")
    ] = None
    orders: Annotated[
        str | None,
        Option(metavar="FILE", help="A file with each receipt's date, store and customer."),
    ] = None
    date_format: Annotated[
        str | None, Option(metavar="FORMAT", help="dmy, mdy, ymd, or a pattern such as %d/%m/%Y.")
    ] = None
    currency: Annotated[
        str | None, Option(metavar="CODE", help="The one currency whose money is stored.")
    ] = None
    unknown_customer: Annotated[
        list[str] | None,
        Option(metavar="ID", help="An id that stands for no customer. Repeatable."),
    ] = None
    skip_status: Annotated[
        list[str] | None, Option(metavar="STATUS", help="A status that is no sale. Repeatable.")
    ] = None
    on_conflict: Annotated[
        Literal["stop", "replace", "skip", "keep-both"] | None,
        Option(
            help="What to do with a receipt that is stored with other contents; by default stop."
        ),
    ] = None
    skip_bad_rows: Annotated[bool, flag("--skip-bad-rows", "Record malformed rows and go on.")] = (
        False
    )
