"""One category on a run's receipts: its range, its buyers' switches, and its partners."""

from dataclasses import dataclass
from itertools import accumulate

from basketsql.analysis.categories.partners import partner_categories
from basketsql.analysis.categories.range_table import range_table
from basketsql.analysis.categories.shelf import choose_shelf
from basketsql.analysis.categories.switching import switching
from basketsql.errors import BasketError
from basketsql.receipts.categories import Category
from basketsql.receipts.choosing import counted_receipts
from basketsql.report.records import Record, records
from basketsql.runs.record import RunRecord
from basketsql.storage.session import Session

# The best sellers that make this much of the sales are the core, and the others sell little.
CORE_SHARE = 0.8
SHORTLIST = 10
MOSTLY_LOYAL = 0.5


@dataclass(frozen=True)
class Review:
    # What a row of the range is: a product, or a category of the run's level.
    noun: str
    receipts: int
    customers: int | None
    # Best sellers first.
    range: list[Record]
    # None without customers and dates.
    switches: list[Record] | None
    partners: list[Record]

    @property
    def columns(self) -> list[str]:
        """Those that tell the rows apart, or say anything."""
        return [
            key
            for key in self.range[0]
            if any(row[key] is not None for row in self.range)
            and (key != "category" or len({row[key] for row in self.range}) > 1)
        ]

    def total(self, column: str) -> float | None:
        """A sum with a part missing is unknown, not smaller."""
        parts = [row[column] for row in self.range if row.get(column) is not None]
        return sum(parts) if len(parts) == len(self.range) else None

    @property
    def measure(self) -> str:
        return "receipts" if self.total("revenue") is None else "revenue"

    @property
    def core_count(self) -> int:
        sizes = sorted((row[self.measure] for row in self.range), reverse=True)
        enough = CORE_SHARE * sum(sizes)
        sums = enumerate(accumulate(sizes), start=1)
        return next((count for count, so_far in sums if so_far >= enough), len(sizes))

    @property
    def shortlist(self) -> list[Record]:
        """Outside the core, those that the fewest sales come loyally to."""
        rest = sorted(self.range, key=lambda row: -row[self.measure])[self.core_count :]
        known = (row for row in rest if row.get("loyal_share") is not None)
        weak = (row for row in known if row["loyal_share"] < MOSTLY_LOYAL)
        return sorted(weak, key=lambda row: (row["loyal_share"], row[self.measure]))[:SHORTLIST]


def review_category(
    session: Session, run: RunRecord, category: Category, is_by_level: bool
) -> Review:
    """`is_by_level` makes the range's rows the run's own categories."""
    level = run.level if is_by_level else None
    shelf = choose_shelf(
        session,
        counted_receipts(session, run.receipts),
        str(category),
        level,
        run.options.vocabulary.excluded,
    )
    [(receipts, customers)] = session.execute(
        "select count(*), count(distinct own.customer) from transactions as own"
        f" where own.transaction_id in (select transaction_id from ({shelf.lines()}))"
    )
    if not receipts:
        raise BasketError(
            f"Nothing of {category} is on the receipts of run {run.run_id}; choose another"
            " category or run."
        )
    return Review(
        noun="group" if level else "product",
        receipts=receipts,
        customers=customers or None,
        range=records(session, range_table(session, shelf).query),
        switches=records(session, switching(session, shelf).query) if shelf.can_switch else None,
        partners=records(session, partner_categories(session, shelf).query),
    )
