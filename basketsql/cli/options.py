"""Options that several commands share, in groups."""

import os
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Option

import basketsql
from basketsql.text import shell_word

if TYPE_CHECKING:
    from basketsql.database import Database


def column(description: str, *names: str) -> Any:
    return Option(*names, metavar="COL", help=description)


def flag(name: str, description: str) -> Any:
    return Option(name, help=description)


RunOption = Annotated[
    str | None, Option("--run", metavar="RUN", help="A run's id or name; by default the latest.")
]
Within = Annotated[
    str | None,
    Option("--in", metavar="LEVEL=VALUE", help="Only those with an item of this category."),
]
Overwrite = Annotated[bool, flag("--overwrite", "Replace the file or saved table if it exists.")]


def given(*groups: Any, **more: Any) -> dict[str, Any]:
    """The options that were set, by the names that the library has for them."""
    values = {name: value for group in groups for name, value in asdict(group).items()} | more
    return {
        name: value for name, value in values.items() if value is not None and value is not False
    }


@dataclass
class File:
    db: Annotated[
        Path,
        Option(
            "--db", envvar="BASKETSQL_DB", metavar="PATH", readable=False, help="The database file."
        ),
    ] = Path(basketsql.DEFAULT_PATH)
    memory_limit: Annotated[
        str | None,
        Option(metavar="SIZE", help="DuckDB's memory, such as 2GB; the rest spills to disk."),
    ] = None
    threads: Annotated[
        int | None, Option(metavar="N", help="Processor threads; by default all.")
    ] = None

    def open(self) -> "Database":
        return basketsql.connect(self.db, memory_limit=self.memory_limit, threads=self.threads)

    def command(self, words: str) -> str:
        """A command for the user to type, on the same database."""
        is_default = self.db == Path(os.environ.get("BASKETSQL_DB") or basketsql.DEFAULT_PATH)
        return f"basketsql {words}" + ("" if is_default else f" --db {shell_word(str(self.db))}")


@dataclass
class Output:
    format: Annotated[
        Literal["table", "csv", "json"],
        Option(help="A table shows the main columns; the others show all."),
    ] = "table"
    limit: Annotated[
        int | None,
        Option(
            min=0, max=10**12, metavar="N", help="Rows to give, 0 for all. A table stops at 20."
        ),
    ] = None
    output: Annotated[
        Path | None,
        Option(metavar="FILE", readable=False, help="Write a .csv, .json, .parquet or .xlsx file."),
    ] = None
    overwrite: Overwrite = False


@dataclass
class SavableOutput(Output):
    save: Annotated[
        str | None, Option(metavar="NAME", help="Keep the result as the table saved.NAME.")
    ] = None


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


@dataclass
class Counted(Scoping):
    max_basket_size: Annotated[
        int | None, Option(metavar="N", help="Leave out receipts with more items than this.")
    ] = None
    level: Annotated[
        str | None, Option(metavar="NAME", help="Mine the categories of this level, not products.")
    ] = None


@dataclass
class Search(Counted):
    min_support: Annotated[
        str | None,
        Option(
            metavar="SUPPORT",
            help=(
                "Receipts (100), a fraction (0.01) or a percentage (1%); by default picked from the"
                " data."
            ),
        ),
    ] = None
    min_confidence: Annotated[
        str | None,
        Option(
            metavar="SHARE",
            help="Least confidence of a rule; by default 0.1, or 0.01 where nine receipts in ten"
            " hold one item.",
        ),
    ] = None
    top: Annotated[
        int | None,
        Option(
            metavar="K",
            help="Find the K most frequent itemsets of two or more items, and any ties.",
        ),
    ] = None
    max_size: Annotated[
        int | None, Option(metavar="N", help="Most items in an itemset; by default no limit.")
    ] = None
    max_itemsets: Annotated[
        int | None, Option(metavar="N", help="Refuse to find more than this; by default 5,000,000.")
    ] = None


@dataclass
class Narrowing:
    with_items: Annotated[
        list[str] | None,
        Option("--with", metavar="ITEM", help="Only those with this item or category. Repeatable."),
    ] = None
    within: Within = None
    min_support: Annotated[
        str | None,
        Option(metavar="SUPPORT", help="Receipts (100), a fraction (0.01) or a percentage (1%)."),
    ] = None
    sort: Annotated[
        str | None, Option(metavar="COLUMN", help="A measure to sort by, best first.")
    ] = None
    ascending: Annotated[bool, flag("--ascending", "Sort smallest first.")] = False

    @property
    def sorted_by(self) -> list[str]:
        """A table also shows the column that it is sorted by."""
        return [self.sort.lower().replace("-", "_")] if self.sort else []


@dataclass
class Sizes:
    min_size: Annotated[int | None, Option(metavar="N", help="Fewest items.")] = None
    max_size: Annotated[int | None, Option(metavar="N", help="Most items.")] = None
