"""What all of a run's methods rest on."""

from collections.abc import Callable

from duckdb import DuckDBPyRelation

from basketsql.errors import BasketError
from basketsql.exports.relations import relation_of
from basketsql.runs.record import RunRecord, find_run
from basketsql.storage.file import DatabaseFile
from basketsql.storage.listing import Listing
from basketsql.storage.session import Session
from basketsql.storage.swapping import Version


class StoredRun:
    def __init__(self, file: DatabaseFile, record: RunRecord) -> None:
        self._file = file
        self.record = record
        self.run_id = record.run_id
        # The version of the file in which the run was last found.
        self._seen_in: Version = None

    def _session(self) -> Session:
        """A reader of the file, if that still holds this run."""
        version = self._file.version
        session = self._file.read()
        # The file may also have been swapped just as the session was opened.
        is_unchanged = version is not None and self._seen_in == version == self._file.version
        if not is_unchanged:
            find_run(session, self.record)
            self._seen_in = version
        return session

    def _listing(
        self, build: Callable[[Session], Listing | str], save: str | None, overwrite: bool
    ) -> DuckDBPyRelation:
        def build_if_stored(session: Session) -> Listing | str:
            find_run(session, self.record)
            return build(session)

        return relation_of(self._file, build_if_stored, save, overwrite)


def key_in(file: DatabaseFile, run: StoredRun | int | str | None) -> RunRecord | int | str | None:
    """What `find_run` takes, for a run that has to be one of this file's."""
    if not isinstance(run, StoredRun):
        return run
    if run._file.path != file.path:
        raise BasketError(
            f"That run belongs to {run._file.path}, not to {file.path}. Give a run of this"
            " database, or its id or name."
        )
    return run.record
