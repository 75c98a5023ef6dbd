"""Tells whether counts that were stored earlier still stand."""

from basketsql.receipts.choosing import Receipts
from basketsql.receipts.vocabulary import Items
from basketsql.runs.record import RunRecord
from basketsql.storage.session import Session
from basketsql.storage.templates import render


def basis_of(session: Session, items: Items, last_product: int | None = None) -> str:
    """Differs once a stored receipt has changed, or a product that was known counts as another.

    The hash of a constant is in it because fingerprints depend on DuckDB's hash function.
    """
    last = "(select max(item_id) from items)" if last_product is None else last_product
    grouping = "null"
    if items.products:
        grouping = (
            f"(select coalesce(bit_xor(hash(product_id, item_id)), 0) from {items.products}"
            f" where product_id <= {last})"
        )
    revision = "(select last_id from id_counters where name = 'revision')"
    return str(session.value(f"select concat_ws(':', {last}, {revision}, hash(1), {grouping})"))


def has_same_basis(session: Session, run: RunRecord, items: Items) -> bool:
    return bool(run.basis) and run.basis == basis_of(
        session, items, int(str(run.basis).split(":")[0])
    )


def has_same_lines(session: Session, run: RunRecord, receipts: Receipts, items: Items) -> bool:
    """Whether mining these receipts and items would read just what the run read."""
    if run.transaction_count != receipts.count or not has_same_basis(session, run, items):
        return False
    ranges = render("mining/results/receipt_ranges", run_id=run.run_id, receipts=receipts)
    return not session.execute(
        f"from ({ranges}) except select run_id, first_id, last_id from run_receipts limit 1"
    )
