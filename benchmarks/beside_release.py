"""A default `mine` on loaded receipts, beside another installation such as the last release.

Usage: python benchmarks/beside_release.py PYTHON   (the other installation's interpreter)
"""

import shutil
import sys
import tempfile
from pathlib import Path

from measure import BASKETSQL, SHARED_DATA, cold, generated, median, print_row

ROUNDS = 11


def files() -> list[Path]:
    anonymous = ["receipts/groceries.csv", "fimi/retail.dat.gz", "fimi/T10I4D100K.dat.gz"]
    with_customers = [
        "receipts/coffee_shop_receipts.csv",
        "receipts/online_retail.csv.gz",
        "journey/transactions.parquet",
    ]
    return [
        *(SHARED_DATA / name for name in anonymous),
        generated("categories", 10_000_000, 31),
        *(SHARED_DATA / name for name in with_customers),
        *(generated("products", lines, 77, detailed=True) for lines in (1_000_000, 10_000_000)),
    ]


if __name__ == "__main__":
    programs = [[sys.argv[1], "-P", *BASKETSQL[1:]], BASKETSQL]
    print_row(["Data", "The other", "This", "Ratio"], is_header=True)
    for file in files():
        with tempfile.TemporaryDirectory() as folder:
            paths = [Path(folder, f"{number}.duckdb") for number in range(3)]
            costs = [[], []]
            for program, path in zip(programs, paths, strict=False):
                cold([*program, "load", file, "--db", path])
            for _ in range(ROUNDS):
                for program, path, own in zip(programs, paths, costs, strict=False):
                    own.append(cold([*program, "mine", "--db", shutil.copyfile(path, paths[2])]))
        other, this = (median(own).seconds for own in costs)
        print_row([file.name, f"{other:.2f} s", f"{this:.2f} s", f"{this / other:.2f}"])
