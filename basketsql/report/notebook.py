"""A run as a notebook shows it."""

from basketsql.analysis.findings import findings
from basketsql.analysis.runs import RunRecord
from basketsql.report.markup import render_html
from basketsql.report.scope import public_scope
from basketsql.storage.session import Session

FINDINGS_SHOWN = 5


def summary_html(session: Session, run: RunRecord) -> str:
    return render_html(
        "notebook.html",
        run=run,
        scope=public_scope(session, run),
        sentences=[str(finding) for finding in findings(session, run, FINDINGS_SHOWN)],
    )
