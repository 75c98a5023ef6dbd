"""Gets back to the receipts that a run counted."""

from basketsql.errors import BasketError
from basketsql.runs.record import RunRecord
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import render


class ReceiptsUnavailableError(BasketError):
    """A run's figures stand, but nothing can be recounted for it."""


def lines_sql(run: RunRecord, receipts: str, item_ids: str, products: str | None = None) -> str:
    """(receipt_id, item_id, amount, cost) in the run's own items, on any receipts."""
    return render(
        "runs/lines",
        is_grouped=run.is_grouped,
        products=products or run.products,
        receipts=receipts,
        item_ids=item_ids,
    )


def own_lines(session: Session, run: RunRecord, item_ids: str) -> WorkTable:
    """`lines_sql` on the run's receipts, if those are still as it counted them."""
    lines = session.make_as("run_lines", lines_sql(run, run.receipts, item_ids))
    require_intact(session, run, item_ids, str(lines))
    return lines


def require_intact(
    session: Session, run: RunRecord, item_ids: str | None = None, lines: str | None = None
) -> None:
    """Judged by these items, or by all frequent ones; `lines` saves reading theirs again."""
    if run.remote_source:
        raise ReceiptsUnavailableError(
            f"The receipts of run {run.run_id} are remote, in {run.remote_source}, so they cannot"
            " be recounted here."
        )
    item_ids = item_ids or run.item_ids
    lines = lines or f"({lines_sql(run, run.receipts, item_ids)})"
    if not session.value(render("runs/is_intact", run=run, lines=lines, item_ids=item_ids)):
        raise ReceiptsUnavailableError(
            f"Some receipts of run {run.run_id} have since been unloaded or changed, so they cannot"
            " be recounted; mine again."
        )
