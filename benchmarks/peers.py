"""The same job in another miner, by its best path: Arrow's CSV reader, integer codes, Parquet.

Usage: peers.py MINER FILE MIN_COUNT MIN_CONFIDENCE OUTPUT_FOLDER
"""

import itertools
import sys
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet

# The peers compare floats, so a rule exactly at the threshold needs a little room.
FLOAT_SLACK = 1e-9


class Baskets(NamedTuple):
    """Frequent items by receipt, in compressed sparse rows."""

    offsets: np.ndarray
    items: np.ndarray
    labels: pa.Array


def read_baskets(path: str, min_count: int) -> Baskets:
    table = pyarrow.csv.read_csv(path)
    receipts = table["receipt"].combine_chunks().dictionary_encode()
    items = table["item"].combine_chunks().dictionary_encode()
    width = len(items.dictionary)
    keys = receipts.indices.to_numpy().astype(np.int64) * width + items.indices.to_numpy()
    keys.sort()
    keys = keys[np.concatenate([[True], keys[1:] != keys[:-1]])]
    receipt, item = np.divmod(keys, width)
    is_frequent = np.bincount(item, minlength=width) >= min_count
    kept = is_frequent[item]
    sizes = np.bincount(receipt[kept], minlength=len(receipts.dictionary))
    return Baskets(
        offsets=np.concatenate([[0], np.cumsum(sizes)]).astype(np.int32),
        items=(np.cumsum(is_frequent) - 1)[item[kept]].astype(np.int32),
        labels=items.dictionary.filter(pa.array(is_frequent)),
    )


def mine_pyfim(baskets: Baskets, min_count: int, confidence: float, method: str) -> list[pa.Table]:
    import fim

    items, offsets = baskets.items.tolist(), baskets.offsets.tolist()
    rows = [items[start:end] for start, end in itertools.pairwise(offsets)]
    miner = getattr(fim, method)
    itemsets = miner(rows, target="s", supp=-min_count, report="a")
    percent = 100 * confidence - FLOAT_SLACK
    rules = miner(rows, target="r", supp=-min_count, conf=percent, zmin=2, report="acl", mode="o")
    return [
        _table(itemsets, ["items", "support"]),
        _table(rules, ["consequent", "antecedent", "support", "confidence", "lift"]),
    ]


def mine_rusket(baskets: Baskets, min_count: int, confidence: float, method: str) -> list[pa.Table]:
    import rusket

    matrix = _sparse_matrix(baskets)
    support = (min_count - 0.5) / matrix.shape[0]
    itemsets = rusket.mine(matrix, min_support=support, method=method, use_colnames=False)
    rules = rusket.association_rules(
        itemsets,
        min_threshold=confidence - FLOAT_SLACK,
        return_metrics=["support", "confidence", "lift"],
    )
    rules = rules[rules["consequents"].map(len) == 1]
    named = pa.table({"items": itemsets["itemsets"], "support": itemsets["support"]})
    return [named, pa.Table.from_pandas(rules)]


def mine_mlxtend(
    baskets: Baskets, min_count: int, confidence: float, method: str
) -> list[pa.Table]:
    import pandas as pd
    from mlxtend import frequent_patterns

    matrix = _sparse_matrix(baskets)
    frame = pd.DataFrame.sparse.from_spmatrix(matrix.astype(bool))
    support = (min_count - 0.5) / matrix.shape[0]
    itemsets = getattr(frequent_patterns, method)(frame, min_support=support)
    rules = frequent_patterns.association_rules(
        itemsets,
        min_threshold=confidence - FLOAT_SLACK,
        return_metrics=["support", "confidence", "lift"],
    )
    rules = rules[rules["consequents"].map(len) == 1]
    return [
        pa.table({"items": itemsets["itemsets"].map(list), "support": itemsets["support"]}),
        pa.table({name: rules[name].map(list) for name in ("antecedents", "consequents")})
        .append_column("confidence", pa.array(rules["confidence"]))
        .append_column("support", pa.array(rules["support"])),
    ]


def _sparse_matrix(baskets: Baskets) -> Any:
    from scipy.sparse import csr_matrix

    ones = np.ones(len(baskets.items), np.uint8)
    shape = (len(baskets.offsets) - 1, len(baskets.labels))
    return csr_matrix((ones, baskets.items, baskets.offsets), shape=shape)


def _table(rows: list[tuple[Any, ...]], names: list[str]) -> pa.Table:
    return pa.table({name: [row[index] for row in rows] for index, name in enumerate(names)})


def main(miner: str, path: str, min_count: str, confidence: str, output: str) -> None:
    package, method = miner.split(".")
    mine = {"pyfim": mine_pyfim, "rusket": mine_rusket, "mlxtend": mine_mlxtend}[package]
    baskets = read_baskets(path, int(min_count))
    itemsets, rules = mine(baskets, int(min_count), float(confidence), method)
    tables = {"items": pa.table({"item": baskets.labels}), "itemsets": itemsets, "rules": rules}
    for name, table in tables.items():
        pyarrow.parquet.write_table(table, Path(output) / f"{name}.parquet")


if __name__ == "__main__":
    main(*sys.argv[1:])
