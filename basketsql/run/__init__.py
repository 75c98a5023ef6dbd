"""A stored run in the library. Each method mirrors the command of the same name."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from duckdb import DuckDBPyRelation

from basketsql.analysis import evidence, findings, summary
from basketsql.analysis.recommend import Recommender
from basketsql.analysis.runs import RunRecord, find_run
from basketsql.errors import OptionError
from basketsql.exports import files
from basketsql.exports.relations import relation_of
from basketsql.loading.options import LoadOptions
from basketsql.storage.file import DatabaseFile
from basketsql.storage.session import Session, explained_failures
from basketsql.text import as_list

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


class Run:
    """The main columns of its row in `runs` are in `record`.

    The listings and the report are imported where they are used, to keep SQLAlchemy and Plotly
    off the path of `mine`.
    """

    def __init__(self, file: DatabaseFile, record: RunRecord) -> None:
        self._file = file
        self.record = record
        self.run_id = record.run_id
        self._recommender: Recommender | None = None
        self._recommender_reader: Session | None = None

    def itemsets(
        self, *, save: str | None = None, overwrite: bool = False, **filters: Any
    ) -> DuckDBPyRelation:
        from basketsql.analysis.filters import ItemsetFilters
        from basketsql.analysis.listings import itemsets

        return self._listing(
            lambda session: itemsets(session, self.record, ItemsetFilters(**filters)),
            save,
            overwrite,
        )

    def rules(
        self, *, save: str | None = None, overwrite: bool = False, **filters: Any
    ) -> DuckDBPyRelation:
        from basketsql.analysis.filters import RuleFilters
        from basketsql.analysis.listings import rules

        return self._listing(
            lambda session: rules(session, self.record, RuleFilters(**filters)), save, overwrite
        )

    def pairs(
        self, *, save: str | None = None, overwrite: bool = False, **filters: Any
    ) -> DuckDBPyRelation:
        from basketsql.analysis.filters import PairFilters
        from basketsql.analysis.listings import pairs

        return self._listing(
            lambda session: pairs(session, self.record, PairFilters(**filters)), save, overwrite
        )

    def findings(self, count: int = 10) -> list[findings.Finding]:
        """The best significant rules, each about other items. `str` puts one in plain words."""
        with explained_failures():
            return findings.findings(self._session(), self.record, count)

    def receipts(
        self,
        *items: str,
        limit: int | None = None,
        save: str | None = None,
        overwrite: bool = False,
    ) -> DuckDBPyRelation:
        """The receipts of this run that hold all the items."""
        return self._listing(
            lambda session: evidence.receipts_holding(session, self.record, list(items), limit),
            save,
            overwrite,
        )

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
        if save is not None:
            return self._listing(
                lambda session: Recommender(session, self.record).for_items(basket, k),
                save,
                overwrite,
            )
        if self._recommender is None or self._recommender_reader is not self._file.shared_reader():
            self._recommender = Recommender(self._session(), self.record)
            self._recommender_reader = self._file.shared_reader()
        return self._recommender.session.connection.sql(self._recommender.for_items(basket, k))

    def compare(
        self,
        later: "Run",
        *,
        all: bool = False,
        limit: int | None = None,
        save: str | None = None,
        overwrite: bool = False,
    ) -> DuckDBPyRelation:
        """The rules that are new, gone, stronger or weaker in `later`."""
        from basketsql.workflows.compare import compare

        return self._listing(
            lambda session: compare(
                session, self.record, find_run(session, later.run_id), all, limit
            ),
            save,
            overwrite,
        )

    def export_pmml(
        self, rules: DuckDBPyRelation, path: str | os.PathLike[str], *, overwrite: bool = False
    ) -> None:
        """Write a listing from `rules` as a PMML AssociationModel."""
        from basketsql.exports.pmml import write_pmml

        files.check_target(self._file, Path(path), [".pmml"], overwrite)
        write_pmml(self._session(), self.record, rules, Path(path))

    def report(
        self,
        path: str | os.PathLike[str] = "report.html",
        *,
        compare: "Run | int | str | None" = None,
        overwrite: bool = False,
    ) -> Path:
        """Write one self-contained page. `compare` adds what changed since that earlier run."""
        from basketsql.report import content, page
        from basketsql.workflows.compare import compare as comparison

        target = Path(path).expanduser()
        with explained_failures():
            files.check_target(self._file, target, [".html", ".htm"], overwrite)
            changes = None
            if compare is not None:
                session = self._session()
                earlier = find_run(session, compare.run_id if isinstance(compare, Run) else compare)
                changed = comparison(session, earlier, self.record, False, None)
                changes = content.gather_changes(session, earlier, changed)
            page.write_page(content.gather(self._session(), self.record), changes, target)
        return target

    def charts(self) -> "dict[str, Figure]":
        """The report's charts by name, as Plotly figures. One with no data is left out."""
        from basketsql.report.charts import titled_charts
        from basketsql.report.content import gather

        with explained_failures():
            return titled_charts(gather(self._session(), self.record))

    def summary(self) -> str:
        """What was mined and found, in a few lines, with a hint if that is little."""
        return summary.describe(self._session(), self.record)

    def __repr__(self) -> str:
        return summary.headline(self.record)

    def _repr_html_(self) -> str:
        from basketsql.report.notebook import summary_html

        with explained_failures():
            return summary_html(self._session(), self.record)

    def _session(self) -> Session:
        session = self._file.read()
        find_run(session, self.run_id)
        return session

    def _listing(
        self, build: Callable[[Session], str], save: str | None, overwrite: bool
    ) -> DuckDBPyRelation:
        def build_if_stored(session: Session) -> str:
            find_run(session, self.run_id)
            return build(session)

        return relation_of(self._file, build_if_stored, save, overwrite)
