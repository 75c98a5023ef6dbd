"""What changed between two runs."""

from typing import TYPE_CHECKING

from duckdb import DuckDBPyRelation

from basketsql.run.base import StoredRun, key_in
from basketsql.runs.record import find_run

if TYPE_CHECKING:
    pass


class Comparing(StoredRun):
    def compare(
        self,
        later: StoredRun,
        *,
        all: bool = False,
        limit: int | None = None,
        save: str | None = None,
        overwrite: bool = False,
    ) -> DuckDBPyRelation:
        """The rules that are new, gone, stronger or weaker in `later`."""
        from basketsql.workflows.compare import compare

        return self._listing(
            lambda session: compare(
                session, self.record, find_run(session, key_in(self._file, later)), all, limit
            ),
            save,
            overwrite,
        )
