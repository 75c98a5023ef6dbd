"""JSON Lines, or one JSON array. Objects give columns, and arrays give baskets."""

import re
from pathlib import Path

from basketsql.loading import limits
from basketsql.loading.doubts import Malformed
from basketsql.loading.sources import spooling
from basketsql.loading.sources.table import Make, exact_path
from basketsql.loading.sources.typed_table import QueryTable, reading
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import render


def is_json(path: Path) -> bool:
    return re.match(r'\{\s*"[^"]*"\s*:|\[\s*(["\[{\]]|\d+\s*[,\]])', _start(path)) is not None


class JsonTable(QueryTable):
    """Values stay text, so that 007 is not 7."""

    def __init__(self, session: Session, path: Path) -> None:
        start = _start(path)
        is_array, is_indented = re.match(r"\[\s*[\[{]", start), re.match(r"\{ *[\r\n]", start)
        query = render(
            "loading/sources/read_json",
            path=exact_path(path),
            format="array" if is_array else "unstructured" if is_indented else "lines",
            line_bytes=limits.LINE_BYTES,
        )
        with reading(), session.settings(preserve_insertion_order=True):
            self._rows = session.make_as("json_rows", query)
        self._first_problem = session.execute(
            f"select rowid + 1, problem from {self._rows} where problem not null order by 1 limit 1"
        )
        keys = session.column(render("loading/sources/json_keys", rows=self._rows))
        cells = render("loading/sources/json_cells", keys=keys, rows=self._rows)
        super().__init__(session, keys or ["items"], cells)

    def stage(self, create: Make, ragged: bool, skip_bad_rows: bool) -> WorkTable:
        if self._first_problem and not skip_bad_rows:
            raise Malformed(*self._first_problem[0])
        return super().stage(create, ragged, skip_bad_rows)

    def line_numbers(self, session: Session, row_count: int) -> str:
        return f"(select rowid as row, rowid + 1 as line_number, problem from {self._rows})"


def _start(path: Path) -> str:
    return spooling.first_bytes(path, 1_000).decode("utf-8-sig", errors="ignore").lstrip()
