"""Composes the filters and order of a listing with SQLAlchemy Core."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql

from basketsql import thresholds
from basketsql.analysis.listings.filters import Filters
from basketsql.errors import OptionError
from basketsql.runs.items import ids_named, ids_within
from basketsql.runs.record import RunRecord
from basketsql.storage.session import Session, WorkTable
from basketsql.text import as_list, did_you_mean

_SORT_ALIASES = {"count": "support_count", "receipts": "support_count", "zhang": "zhangs_metric"}
_MEMBERS = sa.table(
    "itemset_items", sa.column("run_id"), sa.column("itemset_id"), sa.column("item_id")
)


class Selection:
    """Some rows of one relation. Users' text is turned into ids first, so only numbers go in."""

    def __init__(self, session: Session, run: RunRecord, relation: object) -> None:
        self.session = session
        self.run = run
        self.relation = str(relation)
        self._conditions: list[Any] = []

    def of_run(self) -> "Selection":
        self._conditions.append(sa.column("run_id") == self.run.run_id)
        return self

    def between(self, column: str, least: float | None, most: float | None = None) -> None:
        if any(bound is not None and not math.isfinite(bound) for bound in (least, most)):
            raise OptionError(f"The bound on {column} must be a finite number.")
        if least is not None:
            self._conditions.append(sa.column(column) >= least)
        if most is not None:
            self._conditions.append(sa.column(column) <= most)

    def is_true(self, column: str) -> None:
        self._conditions.append(sa.column(column))

    def is_in(self, column: str, table: WorkTable) -> None:
        self._conditions.append(
            sa.column(column).in_(sa.select(sa.column(column)).select_from(sa.table(table.name)))
        )

    def ratio_at_least(
        self, above: Sequence[str | int], below: Sequence[str], least: Fraction
    ) -> None:
        """Compares whole numbers, so that a row exactly at the threshold is kept."""

        def product(factors: Sequence[str | int]) -> str:
            return " * ".join(f"cast({factor} as hugeint)" for factor in factors)

        left, right = product([*above, least.denominator]), product([*below, least.numerator])
        self._conditions.append(sa.literal_column(left) >= sa.literal_column(right))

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

    def holding(self, column: str, items: object, within: str | None = None) -> None:
        """Keep the rows whose itemset in `column` holds each item, and one of the category."""
        for ids in self._item_ids(items, within):
            holders = sa.select(_MEMBERS.c.itemset_id).where(
                _MEMBERS.c.run_id == self.run.run_id, _MEMBERS.c.item_id.in_(ids)
            )
            self._conditions.append(sa.column(column).in_(holders))

    def pairing(self, items: object, within: str | None) -> None:
        for ids in self._item_ids(items, within):
            self._conditions.append(
                sa.or_(sa.column("item_a_id").in_(ids), sa.column("item_b_id").in_(ids))
            )

    def sql(
        self, columns: Sequence[str] = (), order: Sequence[Any] = (), limit: int | None = None
    ) -> str:
        chosen: list[Any] = [sa.column(name) for name in columns] or [sa.text("*")]
        query = sa.select(*chosen).select_from(sa.table(self.relation)).where(*self._conditions)
        query = query.order_by(*order).limit(limit or None)
        dialect = postgresql.dialect()  # type: ignore[no-untyped-call]
        return str(query.compile(dialect=dialect, compile_kwargs={"literal_binds": True}))

    def _item_ids(self, items: object, within: str | None) -> list[list[int]]:
        found = ids_named(self.session, self.run, as_list(items))
        if within:
            found.append(ids_within(self.session, self.run, within))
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


def ordering(column: str, filters: Filters, *tie_breaks: str) -> list[Any]:
    """Best first: the largest values, but the smallest p-values. The last tie-break is an id."""
    is_ascending = filters.ascending or column.endswith("p_value")
    first: Any = sa.column(column).asc() if is_ascending else sa.column(column).desc()
    # Conviction and the odds ratio are NULL where they would be infinite.
    is_null_best = column in ("conviction", "odds_ratio") and not is_ascending
    *larger_first, last = tie_breaks
    return [
        first.nulls_first() if is_null_best else first.nulls_last(),
        *(sa.column(name).desc() for name in larger_first),
        sa.column(last),
    ]
