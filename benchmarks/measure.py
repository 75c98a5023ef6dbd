"""Times cold processes, and prints the results as Markdown."""

import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from supermarket import SHAPES, write_receipts

BASKETSQL = [sys.executable, "-m", "basketsql"]
SHARED_DATA = Path(os.environ.get("BASKETSQL_TEST_DATA", Path(__file__).parents[2] / "shared/data"))
CACHE = Path(tempfile.gettempdir()) / "basketsql-benchmarks"


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


def cold(command: Sequence[object], timeout: float = 3_600) -> Cost | None:
    """Wall time and peak memory of one process; None if it had to be stopped.

    A child's peak starts at its parent's size, so a small Python process stands between.
    """
    done = subprocess.run(
        [
            sys.executable,
            Path(__file__).with_name("stopwatch.py"),
            str(timeout),
            *map(str, command),
        ],
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise RuntimeError(done.stderr)
    return Cost(*map(float, done.stdout.split())) if done.stdout else None


def median(costs: Iterable[Cost]) -> Cost:
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def generated(shape: str, lines: int, seed: int, detailed: bool = False) -> Path:
    path = CACHE / f"{shape}-{lines}-{seed}{'-detailed' * detailed}.csv"
    if not path.exists():
        CACHE.mkdir(exist_ok=True)
        write_receipts(path.with_suffix(".part"), SHAPES[shape], lines, seed, detailed)
        path.with_suffix(".part").rename(path)
    return path


def print_row(cells: Iterable[object], is_header: bool = False) -> None:
    texts = [str(cell) for cell in cells]
    print(f"| {' | '.join(texts)} |", flush=True)
    if is_header:
        print("|---" * len(texts) + "|")
