"""What the loader needs of any source: a header, a sample, and its rows as SQL."""

import glob
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path

from basketsql.errors import BasketError
from basketsql.loading import cells, headers, limits
from basketsql.storage.session import Session, WorkTable

SAMPLE_ROWS = 1_000
Make = Callable[[str], WorkTable]


class Table(ABC):
    """Rows of text cells. In SQL they are c0, c1..., or the list `cells` if rows are ragged."""

    header: list[str]
    sample: cells.Rows
    has_header: bool = True
    delimiter: str = ","

    @abstractmethod
    def stage(self, create: Make, ragged: bool, skip_bad_rows: bool) -> WorkTable:
        """Give `create` the SQL of the rows, in order, and return the table that it makes."""

    @abstractmethod
    def line_numbers(self, session: Session, row_count: int) -> str | int:
        """A table of (row, line_number, problem), or else the line of row 0."""

    @property
    def has_names(self) -> bool:
        """Headers such as V1, V2 say nothing, unless they are the items of a matrix."""
        if self.has_header and headers.are_placeholders(self.header):
            return all(cells.is_flag(cell.strip()) for row in self.sample for cell in row)
        return self.has_header

    def values(self, position: int) -> list[str]:
        """A column of the sample, without its empty cells."""
        return cells.values_at(self.sample, position)

    def cells_at(self, positions: list[int]) -> list[tuple[str, ...]]:
        """These cells of each row of the sample."""
        return [tuple(row[at] if at < len(row) else "" for at in positions) for row in self.sample]

    def check_width(self) -> None:
        if len(self.header) > limits.COLUMNS:
            raise BasketError(
                f"There are {len(self.header):,} columns, and the limit is {limits.COLUMNS:,}. "
                "Export one row per receipt line instead."
            )


def exact_path(path: Path) -> str:
    """A path that DuckDB will not take for a pattern."""
    return glob.escape(str(path.absolute()))


def malformed(line: int, problem: str) -> BasketError:
    return BasketError(
        f"Line {line:,} is malformed: {problem}. Fix it, or leave such rows out with"
        " --skip-bad-rows."
    )
