"""What the loader needs of any source: a header, a sample, and its rows as SQL."""

import glob
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path

from basketsql.errors import BasketError
from basketsql.loading import cells, headers, limits
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import literal

SAMPLE_ROWS = 1_000
Make = Callable[[str], WorkTable]


class Table(ABC):
    """Rows of text cells. In SQL they are c0, c1..., or the list `cells` if rows are ragged."""

    header: list[str]
    sample: cells.Rows
    has_header: bool = True
    delimiter: str = ","
    # Whether `sample` holds every row.
    is_all_sampled: bool = False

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


class PartitionTable(Table):
    """A table with the columns that its folders' names give, as in store=North/part-0.parquet."""

    def __init__(self, inner: Table, columns: dict[str, str]) -> None:
        self.inner, self.columns = inner, columns
        self.header = inner.header + list(columns)
        self.delimiter = inner.delimiter
        padded = inner.cells_at(list(range(len(inner.header))))
        self.sample = [[*row, *columns.values()] for row in padded]

    def stage(self, create: Make, ragged: bool, skip_bad_rows: bool) -> WorkTable:
        places = enumerate(self.columns.values(), len(self.inner.header))
        added = ", ".join(f"{literal(value or None)}::varchar as c{at}" for at, value in places)
        cells = "list_value(*columns(*)) as cells" if ragged else "*"

        def with_columns(rows: str) -> WorkTable:
            return create(f"select {cells} from (select *, {added} from ({rows}))")

        return self.inner.stage(with_columns, False, skip_bad_rows)

    def line_numbers(self, session: Session, row_count: int) -> str | int:
        return self.inner.line_numbers(session, row_count)


def exact_path(path: Path) -> str:
    """A path that DuckDB will not take for a pattern."""
    return glob.escape(str(path.absolute()))
