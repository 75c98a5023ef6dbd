"""The library's test of recommendations."""

from typing import TYPE_CHECKING, Any

from duckdb import DuckDBPyRelation

from basketsql.exports.relations import relation_of
from basketsql.runs.options import MineOptions
from basketsql.storage.file import DatabaseFile
from basketsql.storage.session import explained_failures

if TYPE_CHECKING:
    pass


class Evaluating:
    _file: DatabaseFile

    def evaluate(
        self,
        *,
        k: int = 10,
        seed: int = 0,
        save: str | None = None,
        overwrite: bool = False,
        **options: Any,
    ) -> DuckDBPyRelation:
        """Mine the earlier receipts with these options, and test recommendations on the rest."""
        from basketsql.workflows.evaluate import evaluate

        with explained_failures():
            result = evaluate(self._file.read(), MineOptions.from_arguments(options), k, seed)
        return relation_of(self._file, lambda _: result, save, overwrite)
