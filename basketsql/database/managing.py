"""The library's methods that find and drop runs."""

from typing import overload

from duckdb import DuckDBPyRelation

from basketsql.exports.relations import relation_of
from basketsql.run import Run
from basketsql.run.base import key_in
from basketsql.runs.record import find_run
from basketsql.runs.versions import drop_runs
from basketsql.storage.file import DatabaseFile

RunKey = int | str | Run


class Managing:
    _file: DatabaseFile

    def runs(self) -> DuckDBPyRelation:
        """One row for each stored run."""
        return relation_of(
            self._file,
            lambda _: "select * exclude (options, run_key, basis) from runs order by run_id",
        )

    def run(self, run: RunKey | None = None) -> Run:
        """A stored run.

        Args:
            run: Its id or name; by default the latest.
        """
        return Run(self._file, find_run(self._file.read(), key_in(self._file, run)))

    @overload
    def drop(self, run: RunKey) -> int: ...
    @overload
    def drop(self, run: RunKey, *more: RunKey) -> list[int]: ...
    def drop(self, run: RunKey, *more: RunKey) -> int | list[int]:
        """Delete runs, all or none, and return the id of each. A name takes its older versions too.

        Args:
            run: An id or a name.
            more: Further ones.
        """
        with self._file.write() as session:
            keys = [key_in(self._file, key) for key in (run, *more)]
            ids = [find_run(session, key).run_id for key in keys]
            drop_runs(session, keys)
        return ids[0] if len(ids) == 1 else ids
