"""Stored runs: finding one, dropping one, and getting back to the receipts that it counted."""

from dataclasses import dataclass, fields

from basketsql.errors import BasketError
from basketsql.storage.schema import RUN_TABLES
from basketsql.storage.session import Session
from basketsql.storage.templates import render
from basketsql.text import did_you_mean

SIGNIFICANCE = 0.05


@dataclass(frozen=True)
class RunRecord:
    """The main columns of a row of `runs`."""

    run_id: int
    name: str | None
    scope: str
    seconds: float
    transaction_count: int
    min_count: int
    min_support: str
    min_confidence: float
    max_size: int | None
    itemset_count: int
    rule_count: int
    rules_tested: float
    level: str | None
    segment: str | None
    with_items: str | None
    remote_source: str | None

    @property
    def receipts(self) -> str:
        """A query for the ids of its receipts."""
        return render("analysis/receipts_of_run", run_id=self.run_id)

    @property
    def item_ids(self) -> str:
        return f"select item_id from run_items where run_id = {self.run_id}"

    @property
    def items(self) -> str:
        return f"(from run_items where run_id = {self.run_id})"


class ReceiptsUnavailableError(BasketError):
    """A run's figures stand, but nothing can be recounted for it."""


def find_run(session: Session, wanted: int | str | None) -> RunRecord:
    """By id or name; by default the latest."""
    text = str(wanted).strip()
    columns = ", ".join(field.name for field in fields(RunRecord))
    condition = "$2 or cast(run_id as varchar) = $1 or lower(name) = lower($1)"
    rows = session.execute(
        f"select {columns} from runs where {condition} order by run_id desc limit 1",
        [text, wanted is None],
    )
    if rows:
        return RunRecord(*rows[0])
    if wanted is None:
        raise BasketError("There are no runs yet; make one with `basketsql mine`.")
    names = session.column("select name from runs where name is not null")
    raise BasketError(
        f"There is no run {text!r}.{did_you_mean(text, names)} `basketsql runs` lists them."
    )


def drop_run(session: Session, wanted: int | str) -> RunRecord:
    run = find_run(session, wanted)
    session.run("analysis/drop_run", run_id=run.run_id, tables=RUN_TABLES)
    return run


def lines_sql(run: RunRecord, receipts: str, item_ids: str, products: str | None = None) -> str:
    """(receipt_id, item_id, amount, cost) in the run's own items, on any receipts."""
    return render(
        "analysis/run_lines",
        is_category_run=bool(run.level),
        products=products or f"(from run_item_products where run_id = {run.run_id})",
        receipts=receipts,
        item_ids=item_ids,
    )


def gather_own_lines(session: Session, run: RunRecord, item_ids: str) -> None:
    """Make `run_lines` for these items, if the run's receipts are still as it counted them."""
    if run.remote_source:
        raise ReceiptsUnavailableError(
            f"The receipts of run {run.run_id} are remote, in {run.remote_source}, so they cannot"
            " be recounted here."
        )
    session.create_as("run_lines", lines_sql(run, run.receipts, item_ids))
    is_intact = render(
        "analysis/run_is_intact",
        run_id=run.run_id,
        transaction_count=run.transaction_count,
        receipts=run.receipts,
        lines="run_lines",
        item_ids=item_ids,
    )
    if not session.value(is_intact):
        raise ReceiptsUnavailableError(
            f"Some receipts of run {run.run_id} have since been unloaded or changed, so they cannot"
            " be recounted; mine again."
        )
