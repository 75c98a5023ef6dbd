"""Counts the buyers behind each itemset of a run."""

from basketsql.receipts.buyers import repeat_buyers
from basketsql.receipts.choosing import Receipts, counted_receipts
from basketsql.receipts.vocabulary import Items
from basketsql.storage.session import Session, WorkTable


def store_buyers(
    session: Session, run_id: int, items: Items, receipts: Receipts, repeated: WorkTable
) -> None:
    buyers = repeat_buyers(session, receipts, repeated)
    if not buyers.rows:
        return
    lines = items.lines(counted_receipts(session, f"select transaction_id from {buyers}"))
    wanted = f"(select itemset_id from itemsets where run_id = {run_id} and size > 1)"
    tree = session.make("tree", "runs/itemset_tree", run_id=run_id, wanted=wanted)
    kept = session.make_as(
        "buyer_lines", f"from ({lines}) where item_id in (select item_id from {tree})"
    )
    with session.settings(disabled_optimizers="join_order"):
        values = {"run_id": run_id, "tree": tree, "lines": kept, "buyers": buyers}
        session.run("mining/results/store_buyers", **values)
    session.free(tree, kept)
