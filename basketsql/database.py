"""The library's front door. Each method mirrors the command of the same name."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, overload

from duckdb import DuckDBPyRelation

from basketsql.analysis.runs import drop_run, find_run
from basketsql.errors import OptionError
from basketsql.loading import loader
from basketsql.loading.options import LoadOptions
from basketsql.loading.summary import LoadReport
from basketsql.mining.options import MineOptions
from basketsql.run import Run
from basketsql.storage import export, saved
from basketsql.storage.connections import Resources
from basketsql.storage.file import DatabaseFile
from basketsql.storage.session import explained_failures
from basketsql.workflows import mine

if TYPE_CHECKING:
    from basketsql.analysis.stats import ItemStats, Stats
    from basketsql.loading.catalog import CatalogSummary

ShowSql = bool | Callable[[str], None]
RunKey = int | str | Run | None
LISTING_SUFFIXES = (".csv", ".json", ".parquet", ".xlsx")


class Database:
    def __init__(
        self,
        path: str | os.PathLike[str],
        memory_limit: str | None = None,
        threads: int | None = None,
    ) -> None:
        self._file = DatabaseFile(Path(path), Resources(memory_limit, threads))

    @property
    def path(self) -> Path:
        return self._file.path

    def load(self, *sources: Any, dry_run: bool = False, **options: Any) -> LoadReport:
        """Load files, folders, a database URL, data frames or lists of baskets: all or none."""
        load_options = LoadOptions(**options)
        with self._file.write(create=True) as session:
            report = LoadReport(loader.load(session, list(sources), load_options, preview=dry_run))
            session.is_discarded = dry_run or all(summary.is_repeat for summary in report)
        return report

    def catalog(
        self,
        source: Any,
        *,
        item: str | None = None,
        name: str | None = None,
        cost: str | None = None,
        level: str | Sequence[str] = (),
        **options: Any,
    ) -> "CatalogSummary":
        """Add names, hierarchy levels and unit costs to items."""
        from basketsql.loading.catalog import load_catalog

        with self._file.write(create=True) as session:
            return load_catalog(
                session,
                source,
                {"item": item, "name": name, "cost": cost},
                level,
                LoadOptions(**options),
            )

    def loads(self) -> DuckDBPyRelation:
        return self.sql(
            "select * exclude (content_hash, header_hash, mapping) from loads order by load_id"
        )

    def unload(self, load_id: int) -> int:
        """Take one load back, and return how many receipts went with it."""
        with self._file.write() as session:
            return loader.unload(session, load_id)

    @overload
    def stats(self, item: None = None) -> "Stats": ...
    @overload
    def stats(self, item: str) -> "ItemStats": ...
    def stats(self, item: str | None = None) -> "Stats | ItemStats":
        """What the receipts look like, or the profile of one item."""
        from basketsql.analysis.stats import item_stats, shop_stats

        with explained_failures():
            session = self._file.read()
            return shop_stats(session) if item is None else item_stats(session, item)

    def mine(self, *sources: Any, show_sql: ShowSql = False, **options: Any) -> Run:
        """Load the sources if any are given, mine, and store the run.

        `show_sql` prints each statement, or is a function to call with it.
        """
        if options.get("by"):
            raise OptionError("One run a segment is several runs: call mine_by(column, ...).")
        return self._mine(sources, show_sql, options)[0]

    def mine_by(
        self, by: str, *sources: Any, show_sql: ShowSql = False, **options: Any
    ) -> list[Run]:
        """As `mine`, with one run for each value of a column, or each month, weekday or hour."""
        return self._mine(sources, show_sql, options | {"by": by})

    def runs(self) -> DuckDBPyRelation:
        return self.sql("from runs order by run_id")

    def run(self, run: RunKey = None) -> Run:
        """A stored run, by id or name; by default the latest."""
        return (
            run
            if isinstance(run, Run)
            else Run(self._file, find_run(self._file.shared_reader(), run))
        )

    def drop(self, run: int | str | Run) -> int:
        """Delete a run, and return its id."""
        with self._file.write() as session:
            return drop_run(session, run.run_id if isinstance(run, Run) else run).run_id

    def receipts(
        self,
        *items: str,
        limit: int | None = None,
        save: str | None = None,
        overwrite: bool = False,
    ) -> DuckDBPyRelation:
        """All loaded receipts that hold these items. `Run.receipts` looks among a run's own."""
        from basketsql.analysis import evidence

        return self._file.listing(
            lambda session: evidence.receipts_holding(session, None, list(items), limit),
            save,
            overwrite,
        )

    def compare(self, first: RunKey, second: RunKey, **options: Any) -> DuckDBPyRelation:
        """The rules that are new, gone, stronger or weaker in the second run."""
        return self.run(first).compare(self.run(second), **options)

    def evaluate(
        self,
        *,
        k: int = 10,
        seed: int = 0,
        save: str | None = None,
        overwrite: bool = False,
        **options: Any,
    ) -> DuckDBPyRelation:
        """Mine the earlier receipts with these options, and test recommendations on the rest."""
        from basketsql.workflows.evaluate import evaluate

        with explained_failures():
            result = evaluate(self._file.read(), MineOptions(**options), k, seed)
        return self.sql(result, save=save, overwrite=overwrite)

    def sql(
        self, query: str, *, save: str | None = None, overwrite: bool = False
    ) -> DuckDBPyRelation:
        """One read-only query."""
        with saved.query_errors():
            return self._file.listing(
                lambda session: saved.reading_query(session, query), save, overwrite
            )

    def export(
        self, listing: DuckDBPyRelation, path: str | os.PathLike[str], *, overwrite: bool = False
    ) -> None:
        """Write a listing as .csv, .json, .parquet or .xlsx."""
        self._file.check_output(Path(path), LISTING_SUFFIXES, overwrite)
        export.write_file(listing, Path(path))

    def check_output(
        self, path: Path, overwrite: bool, suffixes: Sequence[str] = LISTING_SUFFIXES
    ) -> None:
        """Refuse now what `export` would refuse later."""
        self._file.check_output(path, suffixes, overwrite)

    def publish(self, target: str | os.PathLike[str]) -> list[str]:
        """Copy the readable views and saved tables out for BI, and return their names."""
        from basketsql.storage.publish import publish

        return publish(self._file, os.fspath(target))

    def check(self) -> list[str]:
        """Verify the file. Returns what was proved, and raises BasketError if anything is wrong."""
        from basketsql.storage.check import check

        with explained_failures():
            return check(self._file.read())

    def compact(self) -> tuple[int, int]:
        """Give free space back, and return the file's size in bytes before and after."""
        return self._file.compact()

    def close(self) -> None:
        """Let go of the file. Relations from this database stop working."""
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _mine(
        self, sources: Sequence[Any], show_sql: ShowSql, options: dict[str, Any]
    ) -> list[Run]:
        load_options, mine_options = mine.split_options(options)
        listener = print if show_sql is True else show_sql or None
        with self._file.write(create=bool(sources or mine_options.table)) as session:
            run_ids = mine.load_and_mine(
                session, list(sources), load_options, mine_options, listener
            )
            return [Run(self._file, find_run(session, run_id)) for run_id in run_ids]
