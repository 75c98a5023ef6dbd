"""Times `load` on two columns beside a rough DuckDB script, and on a tenth as many lines.

Usage: python benchmarks/load.py
"""

import sys
import tempfile
from pathlib import Path

from measure import BASKETSQL, Cost, cold, generated, median, print_row

SEED = 31
ROUNDS = 7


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


if __name__ == "__main__":
    main()
