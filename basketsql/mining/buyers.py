"""Who is behind each itemset. A receipt is a buyer of its own, unless it shares one with others."""

from basketsql.receipts.choosing import Receipts
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import render

# Two shoppers seldom fill a basket with the same this many products.
LARGE_BASKET = 8


def large_baskets(receipts: Receipts) -> str:
    """A query of (transaction_id, fingerprint), which is equal for equal sets of products."""
    return render("mining/survey/large_baskets", receipts=receipts, least=LARGE_BASKET)


def repeated_baskets(session: Session, large: str) -> WorkTable:
    """The rows of `large` whose basket comes more than once, with the number of `copies`."""
    return session.make("repeated_baskets", "mining/survey/repeated_baskets", large=large)


def repeat_buyers(session: Session, receipts: Receipts, repeated: WorkTable) -> WorkTable:
    """(transaction_id, buyer, copies) for the buyers of several receipts."""
    return session.make("buyers", "mining/survey/buyers", receipts=receipts, repeated=repeated)


def store_buyers(session: Session, run_id: int, buyers: WorkTable, lines: str) -> None:
    """`lines` is a query of the (receipt_id, item_id) of `buyers`."""
    wanted = f"(select itemset_id from itemsets where run_id = {run_id} and size > 1)"
    tree = session.make("tree", "runs/itemset_tree", run_id=run_id, wanted=wanted)
    kept = session.make_as(
        "buyer_lines", f"from ({lines}) where item_id in (select item_id from {tree})"
    )
    with session.settings(disabled_optimizers="join_order"):
        values = {"run_id": run_id, "tree": tree, "lines": kept, "buyers": buyers}
        session.run("mining/results/store_buyers", **values)
    session.free(tree, kept)
