"""A run's recommendations."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from duckdb import DuckDBPyRelation

from basketsql.analysis.recommend import Recommender
from basketsql.errors import OptionError
from basketsql.loading.options import LoadOptions
from basketsql.run.base import StoredRun
from basketsql.text import as_list

if TYPE_CHECKING:
    pass


class Recommending(StoredRun):
    def recommend(
        self,
        *items: str | Iterable[str],
        baskets: Any = None,
        k: int = 10,
        save: str | None = None,
        overwrite: bool = False,
        **load_options: Any,
    ) -> DuckDBPyRelation:
        """Next items for one basket, or for each in `baskets`: anything that `load` can read."""
        basket = [item for given in items for item in as_list(given)]
        options = LoadOptions(**load_options)
        if baskets is not None:
            from basketsql.workflows.batch import recommend_for_file

            if basket:
                raise OptionError("Give either items or --baskets, not both.")
            return self._listing(
                lambda session: recommend_for_file(session, self.record, baskets, options, k),
                save,
                overwrite,
            )
        return self._listing(
            lambda session: Recommender(session, self.record).for_items(basket, k), save, overwrite
        )
