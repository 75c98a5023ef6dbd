"""The command that writes the page or the workbook."""

import logging
from pathlib import Path
from typing import Annotated

from typer import Option

from basketsql.cli.options import File, RunOption, flag

log = logging.getLogger(__name__)


def report(
    file: File,
    output: Annotated[
        Path, Option(metavar="FILE", readable=False, help="The .html page or .xlsx workbook.")
    ] = Path("report.html"),
    run: RunOption = None,
    within: Annotated[
        str | None, Option("--in", metavar="LEVEL=VALUE", help="Review this one category.")
    ] = None,
    compare: Annotated[
        str | None, Option(metavar="RUN", help="Add what changed since this run, or `previous`.")
    ] = None,
    open_page: Annotated[bool, flag("--open", "Open the page in a browser.")] = False,
    overwrite: Annotated[bool, flag("--overwrite", "Replace the file if it exists.")] = False,
) -> None:
    """Write a page or a workbook about a run or a category."""
    with file.open() as database:
        page = database.run(run).report(output, within=within, compare=compare, overwrite=overwrite)
    log.info("Wrote %s.", page)
    if open_page:
        import webbrowser

        if not webbrowser.open(page.resolve().as_uri()):
            log.warning("Found no browser to open it with; open the file yourself.")
