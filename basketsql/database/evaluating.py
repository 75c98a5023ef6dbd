"""The library's test of recommendations."""

import datetime
from collections.abc import Sequence

from duckdb import DuckDBPyRelation

from basketsql.exports.relations import relation_of
from basketsql.runs.options import MineOptions
from basketsql.storage.file import DatabaseFile
from basketsql.thresholds import Number


class Evaluating:
    _file: DatabaseFile

    def evaluate(
        self,
        *,
        k: int = 10,
        seed: int = 0,
        min_support: Number | None = None,
        exclude: str | Sequence[str] = (),
        level: str | None = None,
        within: str | None = None,
        since: str | datetime.date | None = None,
        until: str | datetime.date | None = None,
        last: str | int | None = None,
        store: str | Sequence[str] = (),
        where: str | None = None,
        max_basket_size: int | None = None,
        save: str | None = None,
        overwrite: bool = False,
    ) -> DuckDBPyRelation:
        """Learn from the earlier 80% of the receipts, and test recommendations on the rest.

        Args:
            k: How many items to recommend.
            seed: Chooses the hidden items, and the split if there are no dates.
            min_support: Also give `stored_hit_rate`: that of a run mined at this support when it
                has only its stored pairs, as on Spark.
            exclude: As for `mine`.
            level: As for `mine`.
            within: As for `mine`.
            since: As for `mine`.
            until: As for `mine`.
            last: As for `mine`.
            store: As for `mine`.
            where: As for `mine`.
            max_basket_size: As for `mine`.
            save: Keep the result as the table saved.NAME.
            overwrite: Replace that table if it exists.
        """
        options = MineOptions.from_arguments(locals())
        from basketsql.workflows.evaluate import evaluate

        return relation_of(
            self._file, lambda session: evaluate(session, options, k, seed), save, overwrite
        )
