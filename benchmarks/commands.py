"""Times every command and library call on a made-up supermarket, and on one ten times larger.

Usage: python benchmarks/commands.py [LINES]   (the smaller size; by default 1,000,000)
"""

import shlex
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import duckdb
from measure import BASKETSQL, cold, generated, print_row

import basketsql
from basketsql.database import Database

SEED = 77
SUPPORT = "0.05%"
Step = tuple[str, Callable[[Database], object] | None]


def steps(source: Path, folder: Path) -> dict[str, Step]:
    """Each command, and the library call that does the same. They run in this order."""
    day, catalog, baskets, homes = (
        folder / f"{name}.csv" for name in ("day", "catalog", "baskets", "homes")
    )
    lines = duckdb.read_csv(str(source))
    item = str(lines.aggregate("mode(item)").fetchall()[0][0])
    later = folder / "later.csv"
    for path, date in ((day, "01-01"), (later, "01-02")):
        some = lines.filter(f"date = '2025-{date}'")
        some.project(f"* replace (date '2026-{date}' as date)").write_csv(str(path))
    lines.aggregate("item, min(price) * 0.6 as cost, 'aisle ' || item % 500 as aisle").write_csv(
        str(catalog)
    )
    lines.filter("receipt <= 1000").select("receipt, item").write_csv(str(baskets))
    lines.aggregate("customer_id, 'area ' || min(receipt) % 5 as area").write_csv(str(homes))
    aisle = "aisle=aisle 7"
    mine = f"mine --min-support {SUPPORT}"
    return {
        "load": (f"load {source}", lambda db: db.load(source)),
        "load one more day": (f"load {day}", lambda db: db.load(day)),
        "unload that day": ("unload 2", lambda db: db.unload(2)),
        "catalog": (f"catalog {catalog}", lambda db: db.catalog(catalog)),
        "loads": ("loads", lambda db: db.loads().fetchall()),
        "customers": (f"customers {homes}", lambda db: db.customers(homes)),
        "stats": ("stats", lambda db: db.stats().overview.fetchall()),
        "stats --item": (f"stats --item {item}", lambda db: db.stats(item).partners.fetchall()),
        "items": ("items", lambda db: db.items(limit=20).fetchall()),
        "items --in": (f"items --in '{aisle}'", lambda db: db.items(within=aisle).fetchall()),
        "items --sort loyal_share": (
            "items --sort loyal_share",
            lambda db: db.items(sort="loyal_share", limit=20).fetchall(),
        ),
        "items, every row": (
            f"items --output {folder}/items.parquet",
            lambda db: db.items().fetchall(),
        ),
        "switching": ("switching", lambda db: db.switching().fetchall()),
        "switching --in": (
            f"switching --in '{aisle}'",
            lambda db: db.switching(within=aisle).fetchall(),
        ),
        "attach --by": (
            f"attach {item} --by area",
            lambda db: db.attach(item, by="area", limit=20).fetchall(),
        ),
        "mine --until": (
            f"{mine} --until 2025-06-30",
            lambda db: db.mine(min_support=SUPPORT, until="2025-06-30"),
        ),
        "mine --since": (
            f"{mine} --since 2025-07-01",
            lambda db: db.mine(min_support=SUPPORT, since="2025-07-01"),
        ),
        "compare": ("compare 1 2", lambda db: db.compare(1, 2).fetchall()),
        "mine --by store": (
            f"{mine} --by store",
            lambda db: db.mine_by("store", min_support=SUPPORT),
        ),
        "mine --level": (
            "mine --level aisle --min-support 0.5%",
            lambda db: db.mine(level="aisle", min_support="0.5%"),
        ),
        "mine --with": (
            f"{mine} --with {item}",
            lambda db: db.mine(min_support=SUPPORT, with_items=item),
        ),
        "mine --in": (f"mine --in '{aisle}'", lambda db: db.mine(within=aisle)),
        "mine --top 1000": ("mine --top 1000", lambda db: db.mine(top=1000)),
        "mine": (f"{mine} --name all", lambda db: db.mine(min_support=SUPPORT, name="all")),
        "refresh, first night": (f"refresh {day}", lambda db: db.refresh(day)),
        "refresh, next night": (f"refresh {later}", lambda db: db.refresh(later)),
        "runs": ("runs", lambda db: db.runs().fetchall()),
        "itemsets": (
            "itemsets --min-size 2",
            lambda db: db.run().itemsets(min_size=2, limit=20).fetchall(),
        ),
        "rules": ("rules", lambda db: db.run().rules(limit=20).fetchall()),
        "rules --across": (
            "rules --across aisle",
            lambda db: db.run().rules(across="aisle", limit=20).fetchall(),
        ),
        "rules --sort revenue": (
            "rules --sort revenue",
            lambda db: db.run().rules(sort="revenue", limit=20).fetchall(),
        ),
        "pairs": ("pairs", lambda db: db.run().pairs(limit=20).fetchall()),
        "pairs --substitutes": (
            "pairs --substitutes",
            lambda db: db.run().pairs(substitutes=True).fetchall(),
        ),
        "receipts": (f"receipts {item}", lambda db: db.run().receipts(item, limit=20).fetchall()),
        "recommend": (
            f"recommend {item}",
            lambda db: db.run().recommend(item, index=False).fetchall(),
        ),
        "recommend, 1,000 baskets": (
            f"recommend --baskets {baskets}",
            lambda db: db.run().recommend(baskets=baskets).fetchall(),
        ),
        "recommend --each": (
            f"recommend --each --output {folder}/feed.parquet --memory-limit 2GB",
            None,
        ),
        "evaluate": ("evaluate", lambda db: db.evaluate().fetchall()),
        "report": (
            f"report --output {folder}/1.html",
            lambda db: db.run().report(folder / "2.html"),
        ),
        "sql --save": (
            "sql 'from latest_rules' --save kept",
            lambda db: db.sql("from latest_rules", save="kept"),
        ),
        "publish": (f"publish {folder}/1.duckdb", lambda db: db.publish(folder / "2.duckdb")),
        "check": ("check", lambda db: db.check()),
        "drop": ("drop 1", lambda db: db.drop(1)),
        "compact": ("compact", lambda db: db.compact()),
        "--help": ("--help", None),
    }


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def measure(lines: int) -> dict[str, list[str]]:
    results = {}
    with tempfile.TemporaryDirectory() as name, basketsql.connect(f"{name}/library.duckdb") as db:
        source = generated("products", lines, SEED, detailed=True)
        for step, (command, call) in steps(source, Path(name)).items():
            cost = cold(
                [
                    *BASKETSQL,
                    *shlex.split(command),
                    *["--db", f"{name}/cli.duckdb"] * (step != "--help"),
                ]
            )
            results[step] = [str(cost), f"{seconds(lambda: call(db)):.2f} s" if call else ""]  # noqa: B023
            print(lines, step, *results[step], file=sys.stderr)
        run = db.run()
        basket = [
            code for (code,) in db.sql("select code from run_best_sellers limit 5").fetchall()
        ]
        results["first indexed recommendation"] = [
            "",
            f"{seconds(lambda: run.recommend(basket)):.2f} s",
        ]
        times = sorted(seconds(lambda: run.recommend(basket).fetchall()) for _ in range(21))
        results["each further recommendation"] = ["", f"{1000 * times[10]:.0f} ms"]
    return results


def main(lines: int) -> None:
    small, large = measure(lines), measure(10 * lines)
    sizes = (
        f"{way}, {count:,} lines" for count in (lines, 10 * lines) for way in ("CLI", "Library")
    )
    print_row(["Step", *sizes], is_header=True)
    for step in small:
        print_row([step, *small[step], *large[step]])


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1_000_000)
