"""basketsql beside MLlib's FPGrowth, on one cluster of two executors, from Parquet to stored rules.

Usage: python benchmarks/spark_race.py [LINES...]
"""

import logging
import os
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

import duckdb
from measure import generated, print_row
from pyspark.ml.fpm import FPGrowth
from pyspark.sql import SparkSession, functions

import basketsql

SUPPORT, CONFIDENCE = 0.0005, 0.5
WARM_UP_LINES = 50_000


def ours(spark: SparkSession, table: Path, support: float) -> tuple[int, int]:
    with basketsql.connect(table.with_suffix(".duckdb")) as db:
        record = db.mine(
            spark=spark, table=str(table), min_support=support, min_confidence=CONFIDENCE
        ).record
        return record.itemset_count, record.rule_count


def mllib(spark: SparkSession, table: Path, support: float) -> tuple[int, int]:
    lines = spark.read.parquet(str(table))
    baskets = lines.groupBy("receipt").agg(functions.collect_set("item").alias("items")).cache()
    model = FPGrowth(minSupport=support, minConfidence=CONFIDENCE).fit(baskets)
    results = {"itemsets": model.freqItemsets.cache(), "rules": model.associationRules}
    for name, frame in results.items():
        frame.write.parquet(f"{table}.{name}")
    spark.catalog.clearCache()
    itemsets, rules = (duckdb.sql(f"from '{table}.{name}/*.parquet'") for name in results)
    return len(itemsets), len(rules)


class ShuffleMeter(logging.Handler):
    """Notes the bytes that the executors have shuffled whenever a level ends."""

    def __init__(self, spark: SparkSession) -> None:
        super().__init__()
        self.store = spark.sparkContext._jsc.sc().statusStore()
        self.totals: list[int] = []

    def emit(self, record: logging.LogRecord | None = None) -> None:
        executors = self.store.executorList(True)
        self.totals.append(
            sum(executors.apply(n).totalShuffleWrite() for n in range(executors.size()))
        )

    def megabytes(self) -> str:
        return ", ".join(
            f"{(after - before) / 1e6:,.0f}" for before, after in pairwise(self.totals)
        )


def main(sizes: list[int]) -> None:
    settings = {
        "spark.master": "local-cluster[2,1,6144]",
        "spark.executor.memory": "6g",
        "spark.driver.memory": "3g",
        "spark.driver.host": "127.0.0.1",
        "spark.log.level": "ERROR",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.shuffle.partitions": "8",
    }
    # local-cluster starts its executors from the installed package, which does not say this.
    os.environ.setdefault("SPARK_SCALA_VERSION", "2.13")
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    spark = SparkSession.builder.config(map=settings).getOrCreate()
    meter, progress = ShuffleMeter(spark), logging.getLogger("basketsql.progress")
    progress.setLevel(logging.INFO)
    progress.addHandler(meter)
    print_row(
        ["Lines", "Itemsets", "Rules", "basketsql", "MLlib", "Ratio", "MB shuffled by level"],
        is_header=True,
    )
    for lines in [WARM_UP_LINES, *sizes]:
        with tempfile.TemporaryDirectory() as folder:
            table = Path(folder) / "lines.parquet"
            duckdb.read_csv(str(generated("products", lines, seed=2027))).write_parquet(str(table))
            found, seconds = [], []
            meter.totals.clear()
            meter.emit()
            for miner in (ours, mllib):
                started = time.perf_counter()
                found.append(miner(spark, table, SUPPORT if lines != WARM_UP_LINES else 0.005))
                seconds.append(time.perf_counter() - started)
        if found[0] != found[1]:
            raise SystemExit(f"The answers differ: {found}")
        if lines != WARM_UP_LINES:
            print_row(
                [
                    *(f"{n:,}" for n in (lines, *found[0])),
                    *(f"{s:.1f} s" for s in seconds),
                    f"{seconds[1] / seconds[0]:.2f}",
                    meter.megabytes(),
                ]
            )
    spark.stop()


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [500_000, 1_500_000])
