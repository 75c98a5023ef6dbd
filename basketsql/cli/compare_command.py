"""The command that compares two runs."""

from functools import partial
from typing import Annotated

from typer import Argument

from basketsql.cli.listing import show
from basketsql.cli.options import (
    File,
    SavableOutput,
    flag,
)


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
