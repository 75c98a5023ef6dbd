"""Commands about the database file as a whole."""

from typing import Annotated

from typer import Argument

from basketsql.cli.options import File
from basketsql.cli.tables import print_text


def compact(file: File) -> None:
    """Give back the space of dropped runs and loads."""
    with file.open() as database:
        before, after = database.compact()
    print_text(f"{database.path.name}: {before / 1e6:,.1f} MB before, {after / 1e6:,.1f} MB now.")


def publish(
    target: Annotated[
        str,
        Argument(metavar="TARGET", help="A .duckdb file, a folder for Parquet, or a database URL."),
    ],
    file: File,
) -> None:
    """Copy the readable views and saved tables out for BI."""
    with file.open() as database:
        print_text(f"Published {', '.join(database.publish(target))}.")


def check(file: File) -> None:
    """Verify the file's ids, references and a sample of counts."""
    with file.open() as database:
        print_text("\n".join(database.check()))
