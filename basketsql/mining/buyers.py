"""Counts the buyers behind each itemset of a run."""

from dataclasses import replace

from basketsql.receipts.buyers import repeat_buyers
from basketsql.receipts.choosing import Receipts
from basketsql.receipts.vocabulary import Items
from basketsql.storage.session import Session, WorkTable


def store_buyers(
    session: Session, run_id: int, items: Items, receipts: Receipts, repeated: WorkTable
) -> None:
    buyers = repeat_buyers(session, receipts, repeated)
    if not buyers.rows:
        return
    # The join to the buyers leaves the other receipts out.
    lines = items.lines(replace(receipts, is_all=True))
    wanted = f"(select itemset_id from itemsets where run_id = {run_id} and size > 1)"
    tree = session.make("tree", "runs/itemset_tree", run_id=run_id, wanted=wanted)
    with session.settings(disabled_optimizers="join_order"):
        session.run(
            "mining/results/store_buyers", run_id=run_id, tree=tree, lines=lines, buyers=buyers
        )
