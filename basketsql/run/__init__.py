"""A stored run in the library. Each method mirrors the command of the same name.

The listings and the report are imported where they are used, to keep SQLAlchemy and Plotly off the
path of `mine`.
"""

from basketsql.analysis import findings, summary
from basketsql.run.comparing import Comparing
from basketsql.run.listings import Listings
from basketsql.run.recommending import Recommending
from basketsql.run.reporting import Reporting
from basketsql.storage.session import explained_failures


class Run(Listings, Recommending, Comparing, Reporting):
    """One stored run. `record` has its main figures, and the options that it was mined with."""

    def findings(self, count: int = 10, *, within: str | None = None) -> list[findings.Finding]:
        """The best significant rules, each about other products: first those across ranges.

        Args:
            count: How many to give at most.
            within: Only those with an item of this category, as "LEVEL=VALUE".
        """
        with explained_failures():
            return findings.findings(self._session(), self.record, count, within)

    def non_products(self) -> list[str]:
        """Its frequent items, such as postage, that the findings leave out."""
        return findings.left_out(self._session(), self.record)

    def summary(self) -> str:
        """What was mined and found, in a few lines, with a hint if that is little."""
        return summary.describe(self._session(), self.record)

    def __repr__(self) -> str:
        return summary.headline(self.record)
