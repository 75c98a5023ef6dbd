"""A run as a page, as a workbook, and in a notebook."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from basketsql.exports import files
from basketsql.run.base import StoredRun, key_in
from basketsql.runs.record import find_run, find_runs
from basketsql.runs.versions import previous_version
from basketsql.storage.session import Session, explained_failures

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

    from basketsql.report.changes import Changes


class Reporting(StoredRun):
    def report(
        self,
        path: str | os.PathLike[str] = "report.html",
        *,
        within: str | None = None,
        compare: StoredRun | int | str | None = None,
        overwrite: bool = False,
    ) -> Path:
        """Write the run as one self-contained page, or as a workbook, and give the file's path.

        Args:
            path: A file that ends in .html for the page, or in .xlsx for the workbook.
            within: LEVEL=VALUE makes it a review of that category. A run that was mined `within`
                a category is reviewed for that one by default.
            compare: An earlier run, its id or its name, to add what changed since. "previous"
                means the version before this one.
            overwrite: Replace the file if it exists. The database and its inputs never are.
        """
        from basketsql.report.content import gather

        with explained_failures():
            target = files.check_target(self._file, path, [".html", ".htm", ".xlsx"], overwrite)
            session = self._session()
            within = within or self.record.options.vocabulary.within
            changes = None if compare is None else self._changes(session, compare, within)
            content = gather(session, self.record, within, changes)
            if target.suffix.lower() == ".xlsx":
                from basketsql.report.workbook import write_workbook

                write_workbook(content, target)
            else:
                from basketsql.report.page import write_page

                write_page(content, target)
        return target if str(path).startswith("~") else Path(path)

    def charts(self, *, within: str | None = None) -> "dict[str, Figure]":
        """The report's charts by name, as Plotly figures. One with no data is left out.

        Args:
            within: LEVEL=VALUE gives the charts of that category's review.
        """
        from basketsql.report.charts import titled_charts
        from basketsql.report.content import gather

        with explained_failures():
            return titled_charts(gather(self._session(), self.record, within))

    def _repr_html_(self) -> str:
        from basketsql.report.notebook import summary_html

        with explained_failures():
            return summary_html(self._session(), self.record)

    def _changes(
        self, session: Session, wanted: StoredRun | int | str, within: str | None
    ) -> "Changes":
        from basketsql.report.changes import read_changes
        from basketsql.workflows.compare import changes_between

        if wanted == "previous" and not find_runs(session, "lower(name) = 'previous'"):
            earlier = previous_version(session, self.record)
        else:
            earlier = find_run(session, key_in(self._file, wanted))
        found = changes_between(session, earlier, self.record, within=within)
        return read_changes(session, earlier, found.query, found.basis)
