"""A run as a notebook shows it."""

from basketsql.analysis.findings import findings
from basketsql.report.markup import render_html
from basketsql.runs.record import RunRecord
from basketsql.storage.session import Session

FINDINGS_SHOWN = 5


def summary_html(session: Session, run: RunRecord) -> str:
    return render_html(
        "notebook.html",
        run=run,
        sentences=[str(finding) for finding in findings(session, run, FINDINGS_SHOWN)],
    )
