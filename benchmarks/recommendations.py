"""What `evaluate` gives on public data."""

import statistics
import tempfile

from measure import SHARED_DATA, print_row

import basketsql

MEASURES = ["hit_rate", "baseline_hit_rate", "mrr", "baseline_mrr"]

if __name__ == "__main__":
    print_row(["Data", "Min support", *MEASURES], is_header=True)
    for file, support in (("groceries.csv", None), ("online_retail.csv.gz", "0.5%")):
        with tempfile.TemporaryDirectory() as folder, basketsql.connect(f"{folder}/db") as db:
            db.load(SHARED_DATA / "receipts" / file)
            results = [db.evaluate(min_support=support, seed=n).to_dicts()[0] for n in range(5)]
        means = (statistics.mean(result[name] for result in results) for name in MEASURES)
        print_row([file, support or "picked", *(f"{mean:.3f}" for mean in means)])
