"""The library's methods that make and manage runs."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from duckdb import DuckDBPyRelation

from basketsql.analysis.runs import drop_run, find_run
from basketsql.errors import OptionError
from basketsql.exports.relations import relation_of
from basketsql.run import Run
from basketsql.storage.file import DatabaseFile
from basketsql.workflows import mine

if TYPE_CHECKING:
    pass

ShowSql = bool | Callable[[str], None]
RunKey = int | str | Run | None


class Mining:
    _file: DatabaseFile

    def mine(self, *sources: Any, show_sql: ShowSql = False, **options: Any) -> Run:
        """Load the sources if any are given, mine, and store the run.

        `show_sql` prints each statement, or is a function to call with it.
        """
        if options.get("by"):
            raise OptionError("One run a segment is several runs: call mine_by(column, ...).")
        return self._mine(sources, show_sql, options)[0]

    def mine_by(
        self, by: str, *sources: Any, show_sql: ShowSql = False, **options: Any
    ) -> list[Run]:
        """As `mine`, with one run for each value of a column, or each month, weekday or hour."""
        return self._mine(sources, show_sql, options | {"by": by})

    def runs(self) -> DuckDBPyRelation:
        return relation_of(self._file, lambda _: "from runs order by run_id")

    def run(self, run: RunKey = None) -> Run:
        """A stored run, by id or name; by default the latest."""
        return (
            run
            if isinstance(run, Run)
            else Run(self._file, find_run(self._file.shared_reader(), run))
        )

    def drop(self, run: int | str | Run) -> int:
        """Delete a run, and return its id."""
        with self._file.write() as session:
            return drop_run(session, run.run_id if isinstance(run, Run) else run).run_id

    def compare(self, first: RunKey, second: RunKey, **options: Any) -> DuckDBPyRelation:
        """The rules that are new, gone, stronger or weaker in the second run."""
        return self.run(first).compare(self.run(second), **options)

    def _mine(
        self, sources: Sequence[Any], show_sql: ShowSql, options: dict[str, Any]
    ) -> list[Run]:
        load_options, mine_options = mine.split_options(options)
        listener = print if show_sql is True else show_sql or None
        with self._file.write(create=bool(sources or mine_options.table)) as session:
            run_ids = mine.load_and_mine(
                session, list(sources), load_options, mine_options, listener
            )
            return [Run(self._file, find_run(session, run_id)) for run_id in run_ids]
