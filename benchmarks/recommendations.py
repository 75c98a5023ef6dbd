"""Our recommendations beside EASE and the `implicit` library's models, on `evaluate`'s split.

Each model runs in a process of its own, which reads the database, learns, and answers every test
basket. A peer is run with each of its settings, and its best on the test itself is shown.

Usage: recommendations.py [DATA...]
"""

import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
import warnings

from measure import SHARED_DATA, print_row

import basketsql
from basketsql.analysis.recommend import evidence
from basketsql.analysis.recommend.request import Filters
from basketsql.analysis.recommend.sales import counted_sales
from basketsql.runs.options import MineOptions
from basketsql.workflows.evaluate import set_aside

DATA = {
    "groceries": "receipts/groceries.csv",
    "online_retail": "receipts/online_retail.csv.gz",
    "journey": "journey/transactions.parquet",
}
SETTINGS = {
    "basketsql": [None],
    "best sellers": [None],
    "EASE": [100, 500],
    "implicit cosine": [50],
    "implicit BM25": [50],
    "implicit ALS": [16, 64],
}
K = 10
# EASE inverts a dense matrix of items by items, which for all of journey's would take 10 GB.
MOST_EASE_ITEMS = 5_000


def ours(session, trial, has_partners):
    sales, filters = counted_sales(session, trial.training, trial.items), Filters()
    kinds, neighbours = evidence.kinds_of(session, sales, filters), None
    if has_partners:
        pairs = evidence.pairs_of(session, sales)
        neighbours = evidence.neighbours_of(session, sales, kinds, pairs, filters)
    ranked = evidence.rank(session, trial.hidden, evidence.Evidence(kinds, neighbours), K, filters)
    return session.column(
        f"select list(item_id order by rank) from {ranked} group by basket_id order by basket_id"
    )


def peer(session, trial, model, setting):
    import numpy as np
    from scipy.sparse import csr_matrix

    width = session.value("select max(item_id) + 1 from items")

    def matrix(lines):
        query = f"select dense_rank() over (order by receipt_id) - 1, item_id from ({lines})"
        rows, items = session.connection.sql(query).df().to_numpy().T
        return csr_matrix((np.ones(len(rows), "f4"), (rows, items)), (rows.max() + 1, width))

    products = "select item_id from items where is_product"
    training = matrix(f"from ({trial.items.lines(trial.training)}) where item_id in ({products})")
    tests = matrix(f"select basket_id as receipt_id, unnest(item_ids) item_id from {trial.hidden}")
    if model == "EASE":
        kept = np.argsort(-training.sum(axis=0).A1)[:MOST_EASE_ITEMS]
        gram = (training[:, kept].T @ training[:, kept]).toarray()
        gram[np.diag_indices_from(gram)] += setting
        weights = np.linalg.inv(gram)
        weights /= -np.diag(weights)
        scores = tests[:, kept] @ weights
        scores[tests[:, kept].nonzero()] = -np.inf
        return [
            kept[sorted(np.argpartition(-row, K)[:K], key=lambda at: -row[at])] for row in scores
        ]

    from implicit.als import AlternatingLeastSquares
    from implicit.nearest_neighbours import BM25Recommender, CosineRecommender

    warnings.simplefilter("ignore")
    learner = {
        "implicit cosine": lambda: CosineRecommender(K=setting),
        "implicit BM25": lambda: BM25Recommender(K=setting),
        "implicit ALS": lambda: AlternatingLeastSquares(factors=setting, alpha=10, random_state=0),
    }[model]()
    if model != "implicit ALS":
        training, tests = training.astype("f8"), tests.astype("f8")
    learner.fit(training, show_progress=False)
    return learner.recommend(np.arange(tests.shape[0]), tests, N=K, recalculate_user=True)[0]


def measure(path, model, setting):
    """Hit rate, MRR, processor seconds and peak megabytes: of five seeds, without dates."""
    with basketsql.connect(path) as db:
        is_dated = db.sql("select count(occurred_at) > 0 from transactions").fetchall() == [(True,)]
        seeds = range(1 if is_dated else 5)
        results = [one_trial(db._file.read(), model, setting, seed) for seed in seeds]
    return [statistics.mean(column) for column in zip(*results, strict=True)]


def one_trial(session, model, setting, seed):
    trial = set_aside(session, MineOptions(), seed)
    started = time.process_time()
    if setting is None:
        lists = ours(session, trial, model == "basketsql")
    else:
        lists = peer(session, trial, model, setting)
    seconds = time.process_time() - started
    hidden = session.column(f"select wanted_ids[1] from {trial.hidden} order by basket_id")
    ranks = [
        list(found).index(item) + 1
        for item, found in zip(hidden, lists, strict=True)
        if item in found
    ]
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return len(ranks) / len(hidden), sum(1 / r for r in ranks) / len(hidden), seconds, megabytes


def in_own_process(*arguments):
    # As `implicit` advises; it also keeps waiting threads out of the processor time.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_WAIT_POLICY": "passive"}
    command = [sys.executable, __file__, "--one", json.dumps(arguments)]
    return json.loads(subprocess.check_output(command, env=environment))


def compare(names):
    print_row(["Data", "Model", "Hit rate", "MRR", "Processor s", "Peak MB"], is_header=True)
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            path = f"{folder}/shop.duckdb"
            load = [sys.executable, "-m", "basketsql", "load", SHARED_DATA / DATA[name]]
            subprocess.run([*load, "--db", path], check=True, capture_output=True)
            for model, settings in SETTINGS.items():
                hits, mrr, seconds, size = max(in_own_process(path, model, s) for s in settings)
                cells = [f"{hits:.3f}", f"{mrr:.3f}", f"{seconds:.1f}", f"{size:,.0f}"]
                print_row([name, model, *cells])


if __name__ == "__main__":
    if sys.argv[1:2] == ["--one"]:
        print(json.dumps(measure(*json.loads(sys.argv[2]))))
    else:
        compare(sys.argv[1:] or DATA)
