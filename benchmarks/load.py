"""Times `load` on two columns beside a rough DuckDB script, and on a tenth as many lines;
then on six columns, and with one more day for that file.

Usage: python benchmarks/load.py
"""

import sys
import tempfile
from itertools import islice
from pathlib import Path

from measure import BASKETSQL, Cost, cold, generated, median, print_row

SEED = 31
ROUNDS = 7
LINES_A_DAY = 28_000


def main() -> None:
    print_row(["Shape", "Lines", "basketsql", "Rough script"], is_header=True)
    script = [sys.executable, Path(__file__).with_name("plain_duckdb.py"), "normalize"]
    for shape in ("products", "categories"):
        for lines in (1_000_000, 10_000_000):
            source = generated(shape, lines, SEED)
            ours: list[Cost] = []
            rough: list[Cost] = []
            for _ in range(ROUNDS):
                with tempfile.TemporaryDirectory() as folder:
                    ours.append(cold([*BASKETSQL, "load", source, "--db", f"{folder}/ours"]))
                    rough.append(cold([*script, source, f"{folder}/rough"]))
            print_row([shape, f"{lines:,}", median(ours), median(rough)])

    history = generated("warehouse", 10_000_000, SEED, detailed=True)
    whole: list[Cost] = []
    nightly: list[Cost] = []
    for _ in range(ROUNDS):
        with tempfile.TemporaryDirectory() as folder:
            database = ["--db", f"{folder}/ours"]
            whole.append(cold([*BASKETSQL, "load", history, *database]))
            nightly.append(cold([*BASKETSQL, "load", next_day(history, Path(folder)), *database]))
    print_row(["six columns", "10,000,000", median(whole), ""])
    print_row(["one more day", f"{LINES_A_DAY:,}", median(nightly), ""])


def next_day(history: Path, folder: Path) -> Path:
    """The history's first lines again, under new numbers and a later date."""
    with history.open() as lines:
        header, *first = islice(lines, LINES_A_DAY + 1)
    day = folder / "day.csv"
    day.write_text(header + "".join("9000000" + line.replace("2025-", "2026-") for line in first))
    return day


if __name__ == "__main__":
    main()
