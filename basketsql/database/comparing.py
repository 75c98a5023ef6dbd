"""The library's comparison of runs."""

from typing import Any

from duckdb import DuckDBPyRelation

from basketsql.database.managing import Managing, RunKey


class Comparing(Managing):
    def compare(self, first: RunKey, second: RunKey, **options: Any) -> DuckDBPyRelation:
        """The rules that are new, gone, stronger or weaker in the second run."""
        return self.run(first).compare(self.run(second), **options)
