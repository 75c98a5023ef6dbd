"""The library's nightly job."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from basketsql.arguments import picked_from
from basketsql.errors import OptionError
from basketsql.loading.options import AnySource, DecimalMark, LoadOptions, OnConflict
from basketsql.storage.file import DatabaseFile
from basketsql.text import as_list
from basketsql.workflows.mine import load_given

if TYPE_CHECKING:
    from basketsql.workflows.refresh import Refreshed


class Refreshing:
    _file: DatabaseFile

    def refresh(
        self,
        *sources: AnySource,
        name: str | Sequence[str] = (),
        keep: int | None = None,
        orders: AnySource | None = None,
        date_format: str | None = None,
        decimal: DecimalMark | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
        query: str | None = None,
        on_conflict: OnConflict = "stop",
        skip_bad_rows: bool = False,
    ) -> "list[Refreshed]":
        """Load the sources, then bring the named runs up to date, all in one write.

        A run that is refused raises nothing: its `outcome` says so, and its old version stays.

        Args:
            sources: What `load` takes. Columns are read as in the last load with that header.
            name: The runs to bring up to date; by default all that have a name.
            keep: How many older versions of each to keep; by default 7, or as many as it has.
            orders: As for `load`.
            date_format: As for `load`.
            decimal: As for `load`.
            encoding: As for `load`.
            sheet: As for `load`.
            query: As for `load`.
            on_conflict: As for `load`.
            skip_bad_rows: As for `load`.
        """
        options = picked_from(locals() | {"name": None, "keep": ()}, LoadOptions)
        from basketsql.workflows.refresh import refresh

        if keep is not None and (not isinstance(keep, int) or keep < 0):
            raise OptionError(f"--keep takes a number of older versions, from 0; not {keep!r}.")
        with self._file.write() as session:
            summaries = load_given(session, self._file.path, list(sources), options)
            run_count = session.value("select count(*) from runs")
            outcomes = refresh(session, [text.strip() for text in as_list(name)], keep)
            session.is_discarded = (
                all(summary.is_repeat for summary in summaries)
                and all(done.outcome != "updated" for done in outcomes)
                and run_count == session.value("select count(*) from runs")
            )
        return outcomes
