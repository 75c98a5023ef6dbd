"""Delimited text. DuckDB reads a regular file as it is; Python's csv module tidies any other."""

import csv
import logging
import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import count, islice
from pathlib import Path
from typing import Any

import duckdb

from basketsql.errors import BasketError
from basketsql.loading import limits
from basketsql.loading.cells import filled_width
from basketsql.loading.doubts import Malformed
from basketsql.loading.headers import TOTAL_ROW
from basketsql.loading.sources import dialect, spooling
from basketsql.loading.sources.table import SAMPLE_ROWS, Make, Table, exact_path
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import literal, render
from basketsql.text import counted

log = logging.getLogger(__name__)

# Parts the cells of a tidied ragged row, which then needs no quotes.
UNIT_SEPARATOR = "\x1f"
SAMPLE_CHARACTERS = 4_000_000
BUFFER_BYTES = 32_000_000
# Some programs write ="007", so that a spreadsheet keeps the zeros.
KEPT_AS_TEXT = re.compile(r'^="(.*)"$')
Record = tuple[int, list[str], str | None]


class TextTable(Table):
    def __init__(
        self,
        path: Path,
        scratch: Path,
        named: Collection[str] = (),
        delimiter: str | None = None,
        needs_header: bool = False,
        is_regular: bool = False,
    ) -> None:
        """`named` holds the keys of headers that the user mentioned, to help find that row.

        A regular file is one that we wrote, with its header on the first line.
        """
        self.path = path
        self.scratch = scratch
        self._ragged = False
        self._is_tidied = False
        csv.field_size_limit(max(csv.field_size_limit(), SAMPLE_CHARACTERS + limits.LINE_BYTES))

        lines = self._first_lines()
        self.delimiter = delimiter or dialect.find_delimiter(lines, named)
        self._has_quotes = is_regular or dialect.has_quotes(lines, self.delimiter)
        rows = list(dialect.split_rows(lines, self.delimiter, self._has_quotes))
        self._has_formulas = any('="' in line for line in lines) and any(
            KEPT_AS_TEXT.match(cell) for row in rows for cell in row
        )
        rows = [self._plain(row) for row in rows]
        header_at = 0 if is_regular else dialect.find_header(rows, named)
        if header_at is None and needs_header:
            header_at = next((at for at, row in enumerate(rows) if filled_width(row)), 0)
        self.has_header = header_at is not None
        self._rows_above = dialect.count_titles(rows) if header_at is None else header_at + 1
        if header_at is not None:
            self._rows_above += dialect.count_type_rows(rows[self._rows_above :])
        self.is_all_sampled = len(lines) < SAMPLE_ROWS and sum(map(len, lines)) < SAMPLE_CHARACTERS
        self.sample = [row for row in rows[self._rows_above :] if filled_width(row)]
        if header_at is None:
            if self._rows_above:
                log.info("Passing over %s above the data.", counted(self._rows_above, "line"))
            width = max(map(len, self.sample), default=0)
            self.header = [f"column{number}" for number in range(1, width + 1)]
            self._width = Counter(map(len, self.sample or [[""]])).most_common(1)[0][0]
        else:
            self.header = [" ".join(cell.split()) for cell in rows[header_at]]
            self._width = len(self.header)
            self.check_width()

    def stage(self, create: Make, ragged: bool, skip_bad_rows: bool) -> WorkTable:
        self._ragged = ragged
        needs_quotes = ragged and self._has_quotes and self.delimiter != " " and self._count(b'"')
        is_spaced = self.delimiter == " " and not ragged
        if not (needs_quotes or is_spaced or self._has_formulas):
            try:
                return create(self._read_sql(self.path, self.delimiter, self._rows_above))
            except (duckdb.InvalidInputException, duckdb.NotImplementedException):
                pass  # Either the file is merely irregular, or tidying it names the bad line.
        self._is_tidied = True
        delimiter = UNIT_SEPARATOR if ragged else ","
        try:
            return create(self._read_sql(self._tidied(skip_bad_rows), delimiter, skip=0))
        except duckdb.InvalidInputException as error:
            raise BasketError(
                f"A row is longer than {limits.LINE_BYTES:,} bytes; shorten it."
            ) from error

    def line_numbers(self, session: Session, row_count: int) -> str | int:
        with self.path.open("rb") as file:
            file.seek(-1, 2)
            line_count = self._count(b"\n") + (file.read(1) != b"\n")
        if not self._is_tidied and line_count == self._rows_above + row_count:
            return self._rows_above + 1
        path = spooling.scratch_file(self.scratch)
        with path.open("w", encoding="utf-8", newline="") as file:
            records = enumerate(self._records())
            csv.writer(file).writerows((row, line, problem) for row, (line, _, problem) in records)
        return f"""read_csv(
            {literal(exact_path(path))}, auto_detect = false, header = false,
            columns = {{'row': 'bigint', 'line_number': 'bigint', 'problem': 'varchar'}},
            hive_partitioning = false
        )"""

    def _read_sql(self, path: Path, delimiter: str, skip: int) -> str:
        return render(
            "loading/sources/read_text",
            path=exact_path(path),
            delimiter=delimiter,
            skip=skip,
            quote='"' if self._has_quotes or self._is_tidied else "",
            width=min(self._width, limits.COLUMNS),
            ragged=self._ragged,
            line_bytes=limits.LINE_BYTES,
            # A thread takes a quarter of a buffer, so a small file needs small ones.
            buffer_bytes=BUFFER_BYTES // (4 if path.stat().st_size < BUFFER_BYTES else 1),
            # Threads guess where rows start, and line breaks within quotes can mislead them.
            is_parallel=not self._is_tidied,
        )

    def _tidied(self, skip_bad_rows: bool) -> Path:
        path = spooling.scratch_file(self.scratch)
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, quoting=csv.QUOTE_ALL, lineterminator="\n")
            for line, row, problem in self._records():
                if problem and not skip_bad_rows:
                    raise Malformed(line, problem)
                if self._ragged:
                    file.write(re.sub(r"[\r\n\x1e]", " ", UNIT_SEPARATOR.join(row)) + "\n")
                else:
                    writer.writerow(row)
        return path

    def _records(self) -> Iterator[Record]:
        """(line number, cells, problem) of each row that DuckDB is to see."""
        width, named_width = self._width, filled_width(self.header[: self._width])
        for line, row, problem in islice(self._rows(), self._rows_above, None):
            if self._ragged or len(row) == width:
                yield line, row, problem
            elif row or problem or width == 1:
                is_cut = filled_width(row) > 0 and len(row) < named_width
                is_note = any(re.search(TOTAL_ROW, cell) for cell in row[:2])
                if filled_width(row) > width or (is_cut and not is_note):
                    problem = (
                        f"it has {counted(len(row), 'cell')} where the other rows have {width}"
                    )
                padded = ([] if problem else row) + [""] * width
                yield line, padded[:width], problem

    def _rows(self) -> Iterator[Record]:
        if self.delimiter == " ":
            yield from ((line, text.split(), None) for line, text in enumerate(self._lines(), 1))
            return
        lines = self._lines()
        quoting: Any = csv.QUOTE_MINIMAL if self._has_quotes else csv.QUOTE_NONE
        reader = csv.reader(
            lines, delimiter=self.delimiter, skipinitialspace=True, strict=True, quoting=quoting
        )
        for index in count():
            line = reader.line_num + 1
            try:
                yield line, self._plain(next(reader)), None
            except StopIteration:
                return
            except csv.Error as error:
                if reader.line_num > line and index >= self._rows_above:
                    raise BasketError(
                        f"Line {line:,} opens a quote that is not closed properly, "
                        "so the rows after it cannot be told apart. Fix that line."
                    ) from error
                yield line, [], "a quote is not closed, or text follows it"

    def _plain(self, row: list[str]) -> list[str]:
        return [KEPT_AS_TEXT.sub(r"\1", cell) for cell in row] if self._has_formulas else row

    def _first_lines(self) -> list[str]:
        lines: list[str] = []
        characters = 0
        for line in islice(self._lines(), SAMPLE_ROWS):
            lines.append(line)
            characters += len(line)
            if characters > SAMPLE_CHARACTERS:
                break
        if not any(line.strip() for line in lines):
            raise BasketError("The file is empty; export it again.")
        if re.match(r"(?i)\s*<(\?xml|!doctype|html|table)", lines[0]):
            raise BasketError(
                "This is a web page or XML; open it in a spreadsheet and save as CSV."
            )
        # A scanner leaves a control character in a name now and then, but not this many.
        controls = len(re.findall(r"[\x00-\x08\x0e-\x19]", start := "".join(lines[:20])))
        if controls > max(2, 0.04 * len(start)) or "\0" in lines[0]:
            raise spooling.not_text("UTF-8")
        return lines

    def _lines(self) -> Iterator[str]:
        with self.path.open(encoding="utf-8-sig", newline="") as file:
            try:
                for number, line in enumerate(
                    iter(lambda: file.readline(limits.LINE_BYTES), ""), 1
                ):
                    if len(line) == limits.LINE_BYTES:
                        raise BasketError(
                            f"Line {number:,} is longer than the limit of {limits.LINE_BYTES:,} "
                            "bytes. Check that this is a till export, with a line for each row."
                        )
                    yield line
            except UnicodeError as error:
                raise spooling.not_text("UTF-8") from error

    def _count(self, mark: bytes) -> int:
        with self.path.open("rb") as file:
            return sum(
                chunk.count(mark) for chunk in iter(lambda: file.read(spooling.CHUNK_BYTES), b"")
            )
