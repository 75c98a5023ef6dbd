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
        lanes = session.make("lanes", "mining/results/buyer_lanes", buyers=buyers)
        values = {"tree": tree, "lanes": lanes}
        bought = session.make("bought", "mining/results/buyer_bits", lines=lines, **values)
        # Where an item has more partners than a buyer has items, it is quicker to try the buyer's.
        [(is_dense,)] = session.run("mining/results/is_dense", bought=bought, tree=tree)
        session.run(
            "mining/results/store_buyers", run_id=run_id, bought=bought, is_dense=is_dense, **values
        )
