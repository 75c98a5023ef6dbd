"""What changed between two runs."""

from duckdb import DuckDBPyRelation

from basketsql.run.base import StoredRun, key_in
from basketsql.runs.record import find_run
from basketsql.runs.versions import previous_version
from basketsql.storage.listing import Listing
from basketsql.storage.session import Session


class Comparing(StoredRun):
    def compare(
        self,
        later: StoredRun | int | str | None = None,
        *,
        within: str | None = None,
        all: bool = False,
        limit: int | None = None,
        save: str | None = None,
        overwrite: bool = False,
    ) -> DuckDBPyRelation:
        """The links that changed, and then the items that rose or fell.

        Args:
            later: A run, an id or a name. With none, this run is compared with its version before.
            within: Only those with an item of this category, as "LEVEL=VALUE".
            all: Also the rules and items whose difference could be chance.
            limit: Most rows to give; by default all.
            save: Keep the result as the table saved.NAME.
            overwrite: Replace that table if it exists.
        """
        from basketsql.workflows.compare import list_changes

        def build(session: Session) -> Listing:
            if later is None:
                first, second = previous_version(session, self.record), self.record
            else:
                first, second = self.record, find_run(session, key_in(self._file, later))
            return list_changes(session, first, second, within, all, limit)

        return self._listing(build, save, overwrite)
