"""The library's comparison of runs."""

from duckdb import DuckDBPyRelation

from basketsql.database.managing import Managing, RunKey


class Comparing(Managing):
    def compare(
        self,
        first: RunKey,
        second: RunKey | None = None,
        *,
        within: str | None = None,
        all: bool = False,
        limit: int | None = None,
        save: str | None = None,
        overwrite: bool = False,
    ) -> DuckDBPyRelation:
        """The links that changed, and then the items that rose or fell.

        Args:
            first: The earlier run, its id or its name. Alone: a run and its version before.
            second: The later run.
            within: Only those with an item of this category, as "LEVEL=VALUE".
            all: Also the rules and items whose difference could be chance.
            limit: Most rows to give; by default all.
            save: Keep the result as the table saved.NAME.
            overwrite: Replace that table if it exists.
        """
        return self.run(first).compare(
            second, within=within, all=all, limit=limit, save=save, overwrite=overwrite
        )
