"""The race: a receipt,item CSV in, itemsets and rules stored, beside other miners.

Usage: python benchmarks/race.py [--mlxtend] [--rounds N] [WORKLOAD...]
"""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import duckdb
from measure import BASKETSQL, CACHE, SHARED_DATA, Cost, cold, generated, median, print_row

import basketsql

PEERS = ["pyfim.eclat", "rusket.fpgrowth", "pyfim.fpgrowth", "rusket.eclat"]
SEED = 2027
# A workload gets up to this many rounds, as long as they take less than this in all.
ROUNDS, ROUND_SECONDS = 11, 45


class Workload(NamedTuple):
    source: str
    min_count: int
    confidence: float
    lines: int = 0


WORKLOADS = {
    "retail-100": Workload("fimi/retail.dat.gz", 100, 0.5),
    "retail-10": Workload("fimi/retail.dat.gz", 10, 0.5),
    "T10I4D100K": Workload("fimi/T10I4D100K.dat.gz", 100, 0.5),
    "chess": Workload("fimi/chess.dat.gz", 2238, 0.9),
    "online_retail": Workload("receipts/online_retail.csv.gz", 100, 0.5),
    "mushroom": Workload("fimi/mushroom.dat.gz", 813, 0.9),
    "products-1.5M": Workload("products", 13, 0.5, 1_500_000),
    "products-15M": Workload("products", 125, 0.5, 15_000_000),
    "categories-1.5M": Workload("categories", 75, 0.5, 1_500_000),
    "categories-15M": Workload("categories", 750, 0.5, 15_000_000),
}


def lines_file(workload: Workload) -> Path:
    if workload.lines:
        return generated(workload.source, workload.lines, SEED)
    path = CACHE / f"{Path(workload.source).name.split('.')[0]}.csv"
    if not path.exists():
        CACHE.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory() as folder, basketsql.connect(f"{folder}/db") as db:
            db.load(SHARED_DATA / workload.source)
            db.sql(
                "select transaction_id as receipt, code as item from transaction_items "
                "join items using (item_id) order by receipt"
            ).write_csv(str(path), header=True)
    return path


def check_agreement(database: Path, folder: Path) -> tuple[int, int]:
    """The same itemsets with the same counts, and the same number of rules and sum of confidence.

    Single items are left out, because PyFIM omits one that is in every basket.
    """
    with duckdb.connect(database, read_only=True) as file:
        file.execute(f"set file_search_path = '{folder}'")
        [(differences, *rules)] = file.execute(
            Path(__file__).with_name("agreement.sql").read_text()
        ).fetchall()
        if differences or rules[0] != rules[1] or abs(rules[2] - rules[3]) > 1e-6 * rules[2]:
            raise SystemExit(f"The answers differ: {differences} itemsets; rules {rules}")
        return file.execute("select itemset_count, rule_count from runs").fetchall()[-1]


def race(
    workload: Workload, peers: list[str], folder: Path, rounds: int
) -> tuple[dict[str, Cost], tuple[int, int]]:
    """Miners take turns, so that a slow spell of the machine falls on them all."""
    source, database = lines_file(workload), folder / "race.duckdb"
    thresholds = ["--min-support", workload.min_count, "--min-confidence", workload.confidence]
    costs: dict[str, list[Cost]] = {name: [] for name in ["ours", "loaded", "copy", *peers]}
    found = (0, 0)
    for round_number in range(rounds):
        database.unlink(missing_ok=True)
        costs["ours"].append(cold([*BASKETSQL, "mine", source, "--db", database, *thresholds]))
        for peer in [peer for peer in peers if peer in costs]:
            # A peer that takes half as long again as the fastest is out of the running.
            best = min((c.seconds for p in PEERS for c in costs.get(p, [])), default=600)
            command = [
                sys.executable,
                Path(__file__).with_name("peers.py"),
                peer,
                source,
                *thresholds[1::2],
                folder,
            ]
            cost = cold(command, timeout=1.5 * best if peer in PEERS else 600)
            if cost and round_number == 0:
                found = check_agreement(database, folder)
            if cost:
                costs[peer].append(cost)
            elif not costs[peer]:
                del costs[peer]
        # Otherwise the run would be looked up, not mined.
        cold([*BASKETSQL, "drop", 1, "--db", database])
        costs["loaded"].append(cold([*BASKETSQL, "mine", "--db", database, *thresholds]))
        database.unlink()
        plain = Path(__file__).with_name("plain_duckdb.py")
        costs["copy"].append(cold([sys.executable, plain, "copy", source, database]))
        peers = [peer for peer in peers if peer in PEERS]
        if (
            sum(cost.seconds for name in ["ours", *peers] for cost in costs.get(name, []))
            > ROUND_SECONDS
        ):
            break
    return {name: median(runs) for name, runs in costs.items()}, found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", help=", ".join(WORKLOADS))
    parser.add_argument(
        "--mlxtend",
        action="store_true",
        help="also race mlxtend on every workload, not only retail",
    )
    parser.add_argument("--rounds", type=int, default=ROUNDS, help="most rounds of a workload")
    arguments = parser.parse_args()
    columns = [
        "Workload (min count, confidence)",
        "Itemsets",
        "Rules",
        "basketsql",
        "Already loaded",
        "Copy only",
        "Fastest peer",
        "Ratio",
        "mlxtend (ratio)",
    ]
    print_row(columns, is_header=True)
    ratios = []
    for name in arguments.workloads or WORKLOADS:
        workload = WORKLOADS[name]
        peers = PEERS + ["mlxtend.fpgrowth"] * (arguments.mlxtend or name.startswith("retail"))
        with tempfile.TemporaryDirectory() as folder:
            costs, found = race(workload, peers, Path(folder), arguments.rounds)
        ours, mlxtend = costs["ours"], costs.get("mlxtend.fpgrowth")
        fastest = min((peer for peer in PEERS if peer in costs), key=lambda peer: costs[peer])
        ratios.append(costs[fastest].seconds / ours.seconds)
        print_row(
            [
                f"{name} ({workload.min_count}, {workload.confidence})",
                *(f"{count:,}" for count in found),
                ours,
                f"{costs['loaded'].seconds:.2f} s",
                f"{costs['copy'].seconds:.2f} s",
                f"{costs[fastest]} ({fastest})",
                f"{ratios[-1]:.2f}",
                f"{mlxtend.seconds:.1f} s ({mlxtend.seconds / ours.seconds:.1f})"
                if mlxtend
                else "",
            ]
        )
    print(f"\nGeometric mean of the ratios: {statistics.geometric_mean(ratios):.2f}")


if __name__ == "__main__":
    main()
