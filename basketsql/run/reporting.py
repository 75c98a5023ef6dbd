"""A run as a page, and in a notebook."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from basketsql.exports import files
from basketsql.run.base import StoredRun, key_in
from basketsql.runs.record import find_run
from basketsql.storage.session import explained_failures

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


class Reporting(StoredRun):
    def report(
        self,
        path: str | os.PathLike[str] = "report.html",
        *,
        compare: StoredRun | int | str | None = None,
        overwrite: bool = False,
    ) -> Path:
        """Write one self-contained page. `compare` adds what changed since that earlier run."""
        from basketsql.report import content, page
        from basketsql.workflows.compare import compare as comparison

        with explained_failures():
            target = files.check_target(self._file, path, [".html", ".htm"], overwrite)
            changes = None
            if compare is not None:
                session = self._session()
                earlier = find_run(session, key_in(self._file, compare))
                changed = comparison(session, earlier, self.record, False, None)
                changes = content.gather_changes(session, earlier, changed)
            page.write_page(content.gather(self._session(), self.record), changes, target)
        return target if str(path).startswith("~") else Path(path)

    def charts(self) -> "dict[str, Figure]":
        """The report's charts by name, as Plotly figures. One with no data is left out."""
        from basketsql.report.charts import titled_charts
        from basketsql.report.content import gather

        with explained_failures():
            return titled_charts(gather(self._session(), self.record))

    def _repr_html_(self) -> str:
        from basketsql.report.notebook import summary_html

        with explained_failures():
            return summary_html(self._session(), self.record)
