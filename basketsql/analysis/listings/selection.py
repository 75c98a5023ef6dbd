"""Composes the filters and order of a listing."""

import math
from collections.abc import Sequence
from fractions import Fraction

from basketsql import thresholds
from basketsql.analysis.listings.filters import Filters
from basketsql.errors import OptionError
from basketsql.runs.items import ids_named, ids_within
from basketsql.runs.record import RunRecord
from basketsql.storage.session import Session, WorkTable
from basketsql.text import as_list, did_you_mean

_SORT_ALIASES = {"count": "support_count", "receipts": "support_count", "zhang": "zhangs_metric"}


class Selection:
    """Some rows of one relation. Users' text is turned into ids first, so only numbers go in."""

    def __init__(self, session: Session, run: RunRecord, relation: object) -> None:
        self.session = session
        self.run = run
        self.relation = str(relation)
        self._conditions: list[str] = []

    def of_run(self) -> "Selection":
        self._conditions.append(f"run_id = {self.run.run_id}")
        return self

    def between(self, column: str, least: float | None, most: float | None = None) -> None:
        for bound, sign in ((least, ">="), (most, "<=")):
            if bound is None:
                continue
            if not math.isfinite(bound):
                raise OptionError(f"The bound on {column} must be a finite number.")
            self._conditions.append(f"{column} {sign} cast('{float(bound)!r}' as double)")

    def is_true(self, column: str) -> None:
        self._conditions.append(column)

    def is_in(self, column: str, table: WorkTable) -> None:
        self._conditions.append(f"{column} in (select {column} from {table})")

    def ratio_at_least(
        self, above: Sequence[str | int], below: Sequence[str], least: Fraction
    ) -> None:
        """Compares whole numbers, so that a row exactly at the threshold is kept."""

        def product(factors: Sequence[str | int]) -> str:
            return " * ".join(f"cast({factor} as hugeint)" for factor in factors)

        left, right = product([*above, least.denominator]), product([*below, least.numerator])
        self._conditions.append(f"{left} >= {right}")

    def min_support(self, given: thresholds.Number | None) -> None:
        if given is not None:
            count = thresholds.min_support(given).count(self.run.transaction_count)
            if count < self.run.min_count:
                self.session.notify(
                    f"This run holds nothing on fewer than {self.run.min_count:,} receipts; mine"
                    " again to see more.",
                    is_warning=True,
                )
            self.between("support_count", count)

    def holding(self, column: str, wishes: list[list[int]]) -> None:
        """Keep the rows whose itemset in `column` holds an item of each wish."""
        self._conditions += [
            f"{column} in (select itemset_id from itemset_items"
            f" where run_id = {self.run.run_id} and item_id in {ids})"
            for ids in wishes
        ]

    def pairing(self, wishes: list[list[int]]) -> None:
        self._conditions += [f"(item_a_id in {ids} or item_b_id in {ids})" for ids in wishes]

    def sql(self, columns: Sequence[str] = (), order: str = "", limit: int | None = None) -> str:
        return (
            f"select {', '.join(columns) or '*'} from {self.relation}"
            + (f"\nwhere {' and '.join(self._conditions)}" if self._conditions else "")
            + (f"\norder by {order}" if order else "")
            + (f"\nlimit {limit:d}" if limit else "")
        )


def wished_items(
    session: Session, run: RunRecord, items: object, within: str | None = None
) -> list[list[int]]:
    """For each item or category that was named, the ids that would do."""
    found = ids_named(session, run, as_list(items))
    if within:
        found.append(ids_within(session, run, within))
    return [ids or [0] for ids in found]


def sort_column(filters: Filters, default: str, choices: Sequence[str]) -> str:
    name = (filters.sort or default).strip().lower().replace("-", "_")
    name = _SORT_ALIASES.get(name, name)
    if name not in choices:
        raise OptionError(
            f"Cannot sort by {filters.sort!r}.{did_you_mean(name, choices)} Choose from:"
            f" {', '.join(choices)}."
        )
    return name


def ordering(column: str, filters: Filters, *tie_breaks: str) -> str:
    """Best first: the largest values, but the smallest p-values. The last tie-break is an id."""
    is_ascending = filters.ascending or column.endswith("p_value")
    # Conviction and the odds ratio are NULL where they would be infinite.
    is_null_best = column in ("conviction", "odds_ratio") and not is_ascending
    first = (
        f"{column} {'asc' if is_ascending else 'desc'} nulls {'first' if is_null_best else 'last'}"
    )
    *larger_first, last = tie_breaks
    return ", ".join([first, *(f"{name} desc" for name in larger_first), last])
