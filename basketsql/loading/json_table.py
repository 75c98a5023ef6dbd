"""JSON Lines, or one JSON array. Objects give columns, and arrays give baskets."""

import re
from collections.abc import Callable
from pathlib import Path

from basketsql.loading import limits, spooling
from basketsql.loading.table import exact_path, malformed
from basketsql.loading.typed_table import QueryTable, reading
from basketsql.storage.session import Session
from basketsql.storage.templates import render


def is_json(path: Path) -> bool:
    return re.match(r'\{\s*"[^"]*"\s*:|\[\s*(["\[{\]]|\d+\s*[,\]])', _start(path)) is not None


class JsonTable(QueryTable):
    """Values stay text, so that 007 is not 7."""

    def __init__(self, session: Session, path: Path) -> None:
        start = _start(path)
        is_array, is_indented = re.match(r"\[\s*[\[{]", start), re.match(r"\{ *[\r\n]", start)
        query = render(
            "loading/read_json",
            path=exact_path(path),
            format="array" if is_array else "unstructured" if is_indented else "lines",
            line_bytes=limits.LINE_BYTES,
        )
        # A name of its own, since an orders file may be JSON too.
        self._rows = f"json_rows_{spooling.next_number()}"
        with reading(), session.settings(preserve_insertion_order=True):
            session.create_as(self._rows, query)
        self._first_problem = session.execute(
            f"select rowid + 1, problem from {self._rows} where problem not null order by 1 limit 1"
        )
        keys = session.column(render("loading/json_keys", rows=self._rows))
        cells = render("loading/json_cells", keys=keys, rows=self._rows)
        super().__init__(session, keys or ["items"], cells)

    def stage(self, create: Callable[[str], int], ragged: bool, skip_bad_rows: bool) -> int:
        if self._first_problem and not skip_bad_rows:
            raise malformed(*self._first_problem[0])
        return super().stage(create, ragged, skip_bad_rows)

    def line_numbers(self, session: Session, row_count: int) -> str:
        return f"(select rowid as row, rowid + 1 as line_number, problem from {self._rows})"


def _start(path: Path) -> str:
    return spooling.first_bytes(path, 1_000).decode("utf-8-sig", errors="ignore").lstrip()
