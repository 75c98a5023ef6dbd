"""Counts a sample of every run's itemsets from the receipts, with no code of the miner's."""

from typing import Any

from basketsql.storage.session import Session, WorkTable, id_batches
from basketsql.storage.templates import render

# Of each size in each run; every single item is recounted too.
SAMPLED_ITEMSETS = 25
BLOCK_RECEIPTS = 4096
# Strings of bits do not spill to disk, so receipts are taken a range at a time.
BITS_AT_ONCE = 2**28


def recount(session: Session, run_ids: list[int]) -> dict[int, dict[str, Any]]:
    """For each run's id, its row of storage/recount/verdicts.sql."""
    if not run_ids:
        return {}
    of_groups = session.column("select distinct run_id from run_item_products")
    of_products = [run_id for run_id in run_ids if run_id not in of_groups]
    [(first_id, last_id)] = session.execute(
        "select ifnull(min(transaction_id), 0), ifnull(max(transaction_id), 0) from transactions"
    )
    receipts = session.make("counted", "storage/recount/receipts", run_ids=run_ids, last_id=last_id)
    sample = session.make(
        "sample", "storage/recount/sample", run_ids=run_ids, sampled=SAMPLED_ITEMSETS
    )
    item_counts = session.make("item_counts", "storage/recount/item_counts", receipts=receipts)
    itemset_counts = session.make_as(
        "itemset_counts",
        f"select run_id, itemset_id, found from {sample} join {item_counts} using (run_id, item_id)"
        f" where size = 1 and run_id in {of_products}",
    )
    # A run whose items are groups of products has groups of its own.
    groups: dict[int | None, str] = {None: f"size > 1 and run_id in {of_products}"}
    groups |= {run_id: f"run_id = {run_id}" for run_id in run_ids if run_id not in of_products}
    for grouping_run, wanted in groups.items():
        for first, last in _ranges(session, sample, wanted, first_id, last_id):
            query = render(
                "storage/recount/itemset_counts",
                receipts=receipts,
                sample=sample,
                wanted=wanted,
                grouping_run=grouping_run,
                block_size=BLOCK_RECEIPTS,
                first=first,
                last=last,
            )
            itemset_counts = session.extend(itemset_counts, query)
    verdicts = render(
        "storage/recount/verdicts",
        run_ids=run_ids,
        receipts=receipts,
        sample=sample,
        item_counts=item_counts,
        itemset_counts=itemset_counts,
    )
    return {verdict["run_id"]: verdict for verdict in session.records(verdicts)}


def _ranges(
    session: Session, sample: WorkTable, wanted: str, first_id: int, last_id: int
) -> list[tuple[int, int]]:
    strings = session.value(
        "select count(distinct item_id) + count(distinct (run_id, itemset_id))"
        f" from {sample} where {wanted}"
    )
    batches = strings * (last_id - first_id) // BITS_AT_ONCE + 1
    return id_batches(first_id, last_id, batches) if strings else []
