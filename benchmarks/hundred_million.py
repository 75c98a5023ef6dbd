"""Loads and mines 100M made-up lines over 50,000 items, with 2 GB of DuckDB memory."""

import tempfile

from measure import BASKETSQL, cold, generated, print_row

if __name__ == "__main__":
    source = generated("warehouse", 100_000_000, seed=1)
    print_row(["Command", "Time, peak memory"], is_header=True)
    with tempfile.TemporaryDirectory() as folder:
        limits = ["--memory-limit", "2GB", "--db", f"{folder}/big.duckdb"]
        print_row(["load", cold([*BASKETSQL, "load", source, *limits])])
        mine = ["mine", "--min-support", "0.05%"]
        print_row([" ".join(mine), cold([*BASKETSQL, *mine, *limits])])
