"""What a run found, as relations."""

import os
from collections.abc import Sequence

from duckdb import DuckDBPyRelation

from basketsql.analysis.listings.filters import ItemsetFilters, PairFilters, RuleFilters
from basketsql.arguments import picked_from
from basketsql.exports import files
from basketsql.run.base import StoredRun
from basketsql.thresholds import Number


class Listings(StoredRun):
    def itemsets(
        self,
        *,
        with_items: str | Sequence[str] = (),
        within: str | None = None,
        min_support: Number | None = None,
        min_size: int | None = None,
        max_size: int | None = None,
        closed: bool = False,
        maximal: bool = False,
        sort: str | None = None,
        ascending: bool = False,
        limit: int | None = None,
        save: str | None = None,
        overwrite: bool = False,
    ) -> DuckDBPyRelation:
        """The frequent itemsets, most frequent first.

        Args:
            with_items: Only those with each of these items or categories.
            within: Only those with an item of this category, as "LEVEL=VALUE".
            min_support: Receipts (100), a fraction (0.01) or a percentage ("1%").
            min_size: Fewest items.
            max_size: Most items.
            closed: Only those that no larger itemset matches in support.
            maximal: Only those that no larger frequent itemset holds.
            sort: A column to sort by, best first.
            ascending: Sort smallest first.
            limit: Most rows to give; by default all.
            save: Keep the result as the table saved.NAME.
            overwrite: Replace that table if it exists.
        """
        filters = picked_from(locals(), ItemsetFilters)
        from basketsql.analysis.listings.itemsets import itemsets

        return self._listing(
            lambda session: itemsets(session, self.record, filters), save, overwrite
        )

    def rules(
        self,
        *,
        if_items: str | Sequence[str] = (),
        then_items: str | Sequence[str] = (),
        with_items: str | Sequence[str] = (),
        within: str | None = None,
        min_support: Number | None = None,
        min_confidence: Number | None = None,
        min_lift: Number | None = None,
        min_improvement: float | None = None,
        min_size: int | None = None,
        max_size: int | None = None,
        significant: bool = False,
        across: str | None = None,
        all: bool = False,
        sort: str | None = None,
        ascending: bool = False,
        limit: int | None = None,
        save: str | None = None,
        overwrite: bool = False,
    ) -> DuckDBPyRelation:
        """The rules, best first.

        Args:
            if_items: Items or categories before the arrow.
            then_items: Items or categories after the arrow.
            with_items: Only those with each of these items or categories.
            within: Only those with an item of this category, as "LEVEL=VALUE".
            min_support: Receipts (100), a fraction (0.01) or a percentage ("1%").
            min_confidence: Least confidence.
            min_lift: Least lift.
            min_improvement: Least gain in confidence over any simpler rule.
            min_size: Fewest items.
            max_size: Most items.
            significant: Only rules that neither chance nor a few buyers explain.
            across: Only rules whose sides lie in different categories of this level.
            all: Also redundant rules, and an itemset's weaker ones.
            sort: A column to sort by, best first.
            ascending: Sort smallest first.
            limit: Most rows to give; by default all.
            save: Keep the result as the table saved.NAME.
            overwrite: Replace that table if it exists.
        """
        filters = picked_from(locals(), RuleFilters)
        from basketsql.analysis.listings.rules import rules

        return self._listing(lambda session: rules(session, self.record, filters), save, overwrite)

    def pairs(
        self,
        *,
        with_items: str | Sequence[str] = (),
        within: str | None = None,
        min_support: Number | None = None,
        min_lift: Number | None = None,
        min_adjusted_lift: float | None = None,
        substitutes: bool = False,
        sort: str | None = None,
        ascending: bool = False,
        limit: int | None = None,
        save: str | None = None,
        overwrite: bool = False,
    ) -> DuckDBPyRelation:
        """The frequent pairs, most frequent first.

        Args:
            with_items: Only those with each of these items or categories.
            within: Only those with an item of this category, as "LEVEL=VALUE".
            min_support: Receipts (100), a fraction (0.01) or a percentage ("1%").
            min_lift: Least lift.
            min_adjusted_lift: Least lift beyond what basket sizes explain.
            substitutes: List popular items that meet significantly seldom instead.
            sort: A column to sort by, best first.
            ascending: Sort smallest first.
            limit: Most rows to give; by default all.
            save: Keep the result as the table saved.NAME.
            overwrite: Replace that table if it exists.
        """
        filters = picked_from(locals(), PairFilters)
        from basketsql.analysis.listings.pairs import pairs

        return self._listing(lambda session: pairs(session, self.record, filters), save, overwrite)

    def receipts(
        self,
        *items: str,
        within: str | None = None,
        limit: int | None = None,
        save: str | None = None,
        overwrite: bool = False,
    ) -> DuckDBPyRelation:
        """The receipts of this run that hold all the items.

        Args:
            items: Codes or names of items, or names of categories.
            within: Only those with an item of this category, as "LEVEL=VALUE".
            limit: Most rows to give; by default all.
            save: Keep the result as the table saved.NAME.
            overwrite: Replace that table if it exists.
        """
        from basketsql.analysis.listings.evidence import receipts_holding

        return self._listing(
            lambda session: receipts_holding(session, self.record, list(items), within, limit),
            save,
            overwrite,
        )

    def export_pmml(
        self, rules: DuckDBPyRelation, path: str | os.PathLike[str], *, overwrite: bool = False
    ) -> None:
        """Write a listing from `rules` as a PMML AssociationModel.

        Args:
            rules: The listing.
            path: The .pmml file to write.
            overwrite: Replace the file if it exists.
        """
        from basketsql.exports.pmml import write_pmml

        target = files.check_target(self._file, path, [".pmml"], overwrite)
        write_pmml(self._session(), self.record, rules, target)
