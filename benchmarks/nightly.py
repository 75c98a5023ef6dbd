"""A month of nights, each adding a day, beside the fastest peer mining the whole CSV again.

Usage: python benchmarks/nightly.py [MILLIONS_OF_LINES...]
"""

import shutil
import statistics
import sys
import tempfile
from pathlib import Path

import duckdb
from measure import BASKETSQL, cold, generated, print_row
from race import PEERS, SEED, check_agreement

HISTORY_DAYS, NIGHTS = 360, 30
# As products-15M in the race.
COUNT_PER_MILLION, CONFIDENCE = 125 / 15, 0.5


def split(source: Path, folder: Path) -> list[Path]:
    """The history's file, and then each night's."""
    with duckdb.connect() as lines:
        lines.execute("create table lines as from read_csv(?)", [str(source)])
        [(receipts,)] = lines.execute("select max(receipt) from lines").fetchall()
        days = range(HISTORY_DAYS, HISTORY_DAYS + NIGHTS + 1)
        ends = [0, *(receipts * day // days[-1] for day in days)]
        paths = [folder / f"part{number}.csv" for number in range(len(days))]
        for path, before, last in zip(paths, ends, ends[1:], strict=False):
            lines.sql(f"from lines where receipt > {before} and receipt <= {last}").write_csv(
                str(path)
            )
    return paths


def fastest_peer(source: Path, count: int, database: Path, peers: list[str]) -> tuple[float, str]:
    """The best of their times, once the answer is seen to be that of the database's last run."""
    best = (600.0, "")
    for peer in peers:
        command = [
            Path(__file__).with_name("peers.py"),
            peer,
            source,
            count,
            CONFIDENCE,
            database.parent,
        ]
        if cost := cold([sys.executable, *command], timeout=1.2 * best[0]):
            check_agreement(database, database.parent)
            best = min(best, (cost.seconds, peer))
    return best


def month(millions: float, folder: Path) -> None:
    count = round(COUNT_PER_MILLION * millions)
    everything = generated("products", round(millions * 1e6 * (1 + NIGHTS / HISTORY_DAYS)), SEED)
    history, *days = split(everything, folder)
    database = folder / "shop.duckdb"

    def mine(path: Path, least: int, *more: object) -> float:
        thresholds = ["--min-support", least, "--min-confidence", CONFIDENCE]
        return cold([*BASKETSQL, "mine", "--db", path, *thresholds, *more]).seconds

    mine(database, count, history, "--name", "nightly")
    nights = [cold([*BASKETSQL, "refresh", day, "--db", database]).seconds for day in days]
    # The peer gets the last night's lines, which are 4% more than an average night's.
    seconds, peer = fastest_peer(everything, count, database, [PEERS[1], PEERS[0], PEERS[1]])
    seconds *= (HISTORY_DAYS + NIGHTS / 2) / (HISTORY_DAYS + NIGHTS)
    mean = statistics.mean(nights)
    ours = f"{mean:.2f} s (median {statistics.median(nights):.2f}, most {max(nights):.2f})"
    print_row(
        [
            f"Add a day, {millions:g}M lines",
            ours,
            f"{seconds:.1f} s ({peer})",
            f"{seconds / mean:.1f}",
        ]
    )

    copy = folder / "copy.duckdb"
    again = statistics.median(mine(shutil.copyfile(database, copy), 2 * count) for _ in range(3))
    seconds, peer = fastest_peer(everything, 2 * count, copy, [peer])
    job = f"Twice the threshold, {millions:g}M lines"
    print_row([job, f"{again:.2f} s", f"{seconds:.1f} s ({peer})", f"{seconds / again:.1f}"])


if __name__ == "__main__":
    print_row(["Job", "basketsql", "Fastest peer", "Ratio"], is_header=True)
    for size in sys.argv[1:] or ["15", "50"]:
        with tempfile.TemporaryDirectory() as scratch:
            month(float(size), Path(scratch))
