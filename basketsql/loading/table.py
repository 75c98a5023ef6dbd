"""What the loader needs of any source: a header, a sample, and its rows as SQL."""

import glob
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path

from basketsql.errors import BasketError
from basketsql.loading import limits
from basketsql.loading.cells import Rows
from basketsql.storage.session import Session

SAMPLE_ROWS = 1_000


class Table(ABC):
    """Rows of text cells. In SQL they are c0, c1..., and a ragged row is also the list `cells`."""

    header: list[str]
    sample: Rows
    has_header: bool = True
    delimiter: str = ","

    @abstractmethod
    def stage(self, create: Callable[[str], int], ragged: bool, skip_bad_rows: bool) -> int:
        """Give `create` the SQL of the rows, in order, and return its count of them."""

    @abstractmethod
    def line_numbers(self, session: Session, row_count: int) -> str | int:
        """A table of (row, line_number, problem), or else the line of row 0."""

    def check_width(self) -> None:
        if len(self.header) > limits.COLUMNS:
            raise BasketError(
                f"There are {len(self.header):,} columns, and the limit is {limits.COLUMNS:,}. "
                "Export one row per receipt line instead."
            )


def exact_path(path: Path) -> str:
    """A path that DuckDB will not take for a pattern."""
    return glob.escape(str(path.absolute()))
