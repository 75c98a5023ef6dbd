"""Spark gives the same tables as DuckDB. Every cluster here is the tests' own, on loopback."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import duckdb
import made_up_shop
import oracle
import pytest
from support import EXAMPLES, in_new_process, rows, stored_itemsets, stored_rules, value, write

from basketsql import BasketError

in_shared_session = pytest.mark.xdist_group("spark")

UNTIDY_LINES = """\
order_id,date,store,sku,description,qty,void,order_status
007,13/02/2025 9:00 AM,North,A1,Tea,1,,paid
007,,,a1 ,TEA,2,,
007,,,B2,Jam,1,,
7,13/02/2025 1:10 PM,North,,tea,1,,paid
7,13/02/2025 1:10 PM,north,B2,Jam,1,,
7,13/02/2025 1:10 PM,North,B2,Jam,-1,,
7,13/02/2025 1:10 PM,North,C3,Cafe\u0301,1,,
7,14/02/2025 1:10 PM,North,A1,Tea,1,,paid
7,14/02/2025 1:10 PM,South,c3,Café,"1,5",,paid
7,14/02/2025 1:10 PM,South,B2,Jam,1,yes,paid
8,14/02/2025 2:10 PM,South,B2,Jam,1,,cancelled
8,14/02/2025 2:10 PM,South,A1,Tea,1,,
9,14/02/2025 3:10 PM,South,A1,Tea,-1,,paid
,14/02/2025 3:10 PM,South,A1,Tea,1,,paid
10,14/02/2025 3:10 PM,South,,,1,,paid
"""


def as_parquet(csv_file, **options):
    path = Path(Path(csv_file).stem + ".parquet").absolute()
    duckdb.read_csv(str(csv_file), **options).write_parquet(str(path))
    return str(path)


def assert_same_tables(db, first, second):
    for table in (
        "itemsets",
        "itemset_items",
        "itemset_buyers",
        "rules",
        "run_items",
        "run_basket_sizes",
        "run_best_sellers",
    ):
        ours, theirs = (
            rows(db, f"select * exclude (run_id) from {table} where run_id = {run} order by all")
            for run in (first, second)
        )
        assert ours == theirs and (ours or table == "itemset_buyers"), table


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@in_shared_session
def test_a_remote_table_counts_as_a_load_would(db, spark, cli):
    table = as_parquet(write("untidy.csv", UNTIDY_LINES), all_varchar=True)
    remote = db.mine(spark=spark, table=table, min_support=1)
    assert value(db, "select count(*) from transactions") == 0
    local = db.mine("untidy.csv", min_support=1)
    assert remote.record.transaction_count == local.record.transaction_count == 4
    readable = (
        "select * exclude (run_id, rule_id, itemset_id, antecedent_id, consequent_id, customers,"
        " effective_customers) from rule_details where run_id = {} order by all"
    )
    assert rows(db, readable.format(1)) == rows(db, readable.format(2)) != []
    assert rows(db, "select distinct customers from rule_details where run_id = 1") == [(None,)]

    for command in (["rules"], ["pairs"], ["itemsets"], ["recommend", "jam"]):
        assert cli.json(*command, "--run", 1)
    cli("report", "--run", 1)
    cli("check")
    for command in (
        ["receipts", "tea", "--run", 1],
        ["compare", 1, 2],
        ["pairs", "--substitutes", "--run", 1],
    ):
        assert "remote" in cli.refusal(*command)


@in_shared_session
def test_scopes_on_a_remote_table_and_nothing_is_left_behind(db, spark, monkeypatch):
    monkeypatch.setattr("basketsql.mining.engines.spark.SparkEngine.lane_rows", 10)
    shop = made_up_shop.receipts(0)
    made_up_shop.load(db, shop)
    spark.read.parquet(as_parquet("shop.csv")).createOrReplaceTempView("lines")
    options = {
        "where": "channel = 'web'",
        "store": "O'Hare",
        "until": "2025-02-28",
        "level": "aisle",
    }
    runs = db.mine_by("month", spark=spark, table="lines", min_support=2, **options)
    for month, run in zip((1, 2), runs, strict=True):
        chosen = [
            r
            for r in made_up_shop.by_aisle(shop)
            if (r.channel, r.store, r.time.month) == ("web", "O'Hare", month)
        ]
        assert stored_rules(db, run) == oracle.rules(made_up_shop.baskets(chosen), 2, "0.1")

    for wrong, cause in (
        ({"item": "skew"}, "no column 'skew'"),
        ({"where": "colour = 1"}, "colour"),
        ({"max_itemsets": 3, "max_size": 1}, "--min-support"),
    ):
        with pytest.raises(BasketError, match=cause):
            db.mine(spark=spark, table="lines", min_support=2, **wrong)
    assert len(db.runs()) == 2
    assert [table.tableName for table in spark.sql("show tables").collect()] == ["lines"]
    assert not spark.sparkContext._jsc.getPersistentRDDs()
    spark.catalog.dropTempView("lines")


@in_shared_session
def test_ctrl_c_cleans_up(db, spark):
    def interrupt(statement):
        if "Level 2, count" in statement:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        db.mine([["a", "b"]], spark=spark, min_support=1, show_sql=interrupt)
    assert not db.path.exists()
    assert spark.sql("show tables").collect() == []
    assert not spark.sparkContext._jsc.getPersistentRDDs()


def test_two_executors_give_identical_tables(db, needs_spark, real_data):
    """In a process of its own, since one holds a single Spark context."""
    script = f"""
import basketsql
from pyspark.sql import SparkSession
spark = (SparkSession.builder.master("local-cluster[2,1,1024]")
    .config("spark.driver.host", "127.0.0.1")
    .config("spark.ui.enabled", "false").config("spark.sql.shuffle.partitions", "2").getOrCreate())
db = basketsql.connect()
for file, support in (("receipts/groceries.csv", 0.005), ("fimi/retail.dat.gz", 100)):
    for engine in (None, spark):
        db.mine({str(real_data)!r} + "/" + file, min_support=support, spark=engine)
assert spark.sparkContext._jsc.sc().getExecutorMemoryStatus().size() == 3
"""
    environment = os.environ | {
        "SPARK_SCALA_VERSION": "2.13",
        "JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1",
    }
    subprocess.run([sys.executable, "-c", script], env=environment, check=True, timeout=600)
    assert rows(db, "select engine, itemset_count from runs") == [
        ("duckdb", 1_001),
        ("spark", 1_001),
        ("duckdb", 6_451),
        ("spark", 6_451),
    ]
    assert_same_tables(db, 1, 2)
    assert_same_tables(db, 3, 4)


@pytest.fixture
def connect_url(needs_spark):
    import pyspark

    port = free_port()
    settings = {
        "spark.connect.grpc.binding.address": "127.0.0.1",
        "spark.connect.grpc.binding.port": port,
        "spark.driver.host": "127.0.0.1",
        "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1",
        "spark.sql.shuffle.partitions": 2,
        "spark.ui.enabled": "false",
    }
    command = [
        Path(pyspark.__file__).parent / "bin/spark-submit",
        *(
            "--master",
            "local[2]",
            "--class",
            "org.apache.spark.sql.connect.service.SparkConnectServer",
        ),
        *(part for name, setting in settings.items() for part in ("--conf", f"{name}={setting}")),
    ]
    environment = os.environ | {"SPARK_HOME": str(Path(pyspark.__file__).parent)}
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as server:
        for _ in range(600):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.2)
        yield f"sc://127.0.0.1:{port}/;x-api-key=s3cret-key"
        server.terminate()


def test_through_spark_connect(db, connect_url):
    table = as_parquet(EXAMPLES / "receipts.csv")
    result = in_new_process("mine", "--spark", connect_url, "--table", table, "--min-support", 20)
    assert result.returncode == 0, result.stderr
    assert "Tomato passata" in result.stdout
    missing = in_new_process("mine", "--spark", connect_url, "--table", "no_such_table")
    assert (missing.returncode, missing.stderr.count("\n")) == (1, 1)
    assert "no_such_table" in missing.stderr
    assert "s3cret" not in result.stdout + result.stderr + missing.stderr + str(
        rows(db, "from runs")
    )
    local = db.mine(table, min_support=20)
    assert stored_itemsets(db, db.run(1)) == stored_itemsets(db, local)
    assert stored_rules(db, db.run(1)) == stored_rules(db, local)


def test_what_is_missing_is_named(db, cli, needs_spark, monkeypatch):
    def refusal(url):
        return cli.refusal("mine", "--spark", url, "--table", "sales")

    port = free_port()
    unreachable = refusal(f"sc://127.0.0.1:{port}/;token=s3cret")
    assert f"Cannot reach Spark at 127.0.0.1:{port}" in unreachable
    assert "s3cret" not in unreachable
    monkeypatch.setenv("JAVA_HOME", "nowhere")
    assert "needs Java" in refusal("local[1]")
    monkeypatch.setattr("basketsql.mining.engines.spark_connection.find_spec", lambda name: None)
    assert "needs pyspark" in refusal("local[1]")
    assert not db.path.exists()
