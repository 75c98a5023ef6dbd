"""Works out, for runs that an earlier release stored, what only later ones keep."""

from basketsql.errors import BasketError
from basketsql.mining import buyers
from basketsql.mining.engines.local import DuckDBEngine
from basketsql.mining.survey import take_survey
from basketsql.receipts.buyers import large_baskets, repeated_baskets
from basketsql.receipts.choosing import counted_receipts
from basketsql.receipts.vocabulary import choose_items
from basketsql.runs.record import RunRecord, find_runs
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import render


def complete_older_runs(session: Session) -> None:
    for run in find_runs(session, "knows_buyers is null"):
        totals = None if run.remote_source else _recount(session, run)
        # Without the receipts, the infrequent items are known only by their sum.
        others = (
            f"(select companion_count from runs where run_id = {run.run_id})"
            f" - (select sum(companion_count) from {run.items})"
        )
        weights = render(
            "receipts/weights", totals=totals or run.items, others=0 if totals else others
        )
        session.execute(
            f"update run_items set weight = fitted.weight from ({weights}) as fitted"
            f" where run_id = {run.run_id} and fitted.item_id = run_items.item_id;"
            f" update runs set knows_buyers = {totals is not None} where run_id = {run.run_id}"
        )


def _recount(session: Session, run: RunRecord) -> WorkTable | None:
    """If the receipts are as the run counted them, store its buyers and give all items' totals."""
    try:
        items = choose_items(session, run.options.vocabulary, is_quiet=True)
    except BasketError:
        return None
    receipts = counted_receipts(
        session, f"select transaction_id from transactions where transaction_id in ({run.receipts})"
    )
    lines = session.make_as("lines", items.lines(receipts))
    survey, _ = take_survey(DuckDBEngine(session), lines.name, receipts)
    session.free(lines)
    columns = "item_id, support_count, companion_count"
    if receipts.count != run.transaction_count or session.execute(
        f"select {columns} from {run.items} except select {columns} from {survey.totals}"
    ):
        return None
    repeated = repeated_baskets(session, large_baskets(receipts))
    buyers.store_buyers(session, run.run_id, items, receipts, repeated)
    return survey.totals
