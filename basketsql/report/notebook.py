"""A run as a notebook shows it."""

from basketsql.analysis.findings import findings, left_out
from basketsql.report import wording
from basketsql.report.markup import render_html
from basketsql.runs.record import RunRecord
from basketsql.storage.session import Session

FINDINGS_SHOWN = 5


def summary_html(session: Session, run: RunRecord) -> str:
    best = findings(session, run, FINDINGS_SHOWN)
    has_customers = any(found.customers not in (None, found.support_count) for found in best)
    lists = {
        title: [
            wording.sentence(found)
            + f" Bought by {found.customers or 0:,} customers." * has_customers
            for found in best
            if found.is_within_range == is_within_range
        ]
        for is_within_range, title in wording.FINDING_KINDS.items()
    }
    return render_html(
        "notebook.html",
        run=run,
        lists={title: sentences for title, sentences in lists.items() if sentences},
        left_out=wording.not_products(left_out(session, run)),
    )
