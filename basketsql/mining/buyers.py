"""Counts the buyers behind each itemset of a run."""

from dataclasses import replace

from basketsql.mining.engines.local import DuckDBEngine
from basketsql.receipts.choosing import Receipts
from basketsql.receipts.vocabulary import Items
from basketsql.storage.session import Session, WorkTable

# Looking an item up in a lane takes as long as trying this many pairs of the lane's own items.
PAIRS_PER_LOOKUP = 5


def store_buyers(
    session: Session, run_id: int, items: Items, receipts: Receipts, repeated: WorkTable
) -> None:
    engine = DuckDBEngine(session)
    with engine.tuned():
        lanes = engine.make("lanes", "results/buyer_lanes", receipts=receipts, repeated=repeated)
        if not lanes.rows:
            return
        wanted = f"(select itemset_id from itemsets where run_id = {run_id} and size > 1)"
        tree = session.make("tree", "runs/itemset_tree", run_id=run_id, wanted=wanted)
        # The join to the lanes leaves the other receipts out.
        lines = items.lines(replace(receipts, is_all=True))
        values = {"tree": tree, "lanes": lanes}
        bought = engine.make(
            "bought", "results/buyer_bits", lines=lines, receipts=receipts, **values
        )
        [(pairs, lookups)] = session.run("mining/results/buyer_work", bought=bought, tree=tree)
        session.run(
            "mining/results/store_buyers",
            run_id=run_id,
            bought=bought,
            is_dense=pairs < PAIRS_PER_LOOKUP * lookups,
            parts=engine.parts_for(bought.rows, work=lookups // 20),
            **values,
        )
