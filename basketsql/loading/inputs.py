"""Takes one source through the four stages."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, fields, replace
from datetime import UTC, datetime
from typing import Any

from basketsql.errors import BasketError, OptionError
from basketsql.loading import columns, headers, repeats, sources, staging, storing
from basketsql.loading.columns import orders as order_columns
from basketsql.loading.columns.mapping import Mapping, header_hash
from basketsql.loading.columns.overrides import named_headers
from basketsql.loading.columns.unused import unused_columns
from basketsql.loading.options import LoadOptions
from basketsql.loading.sources import Source
from basketsql.loading.sources.paths import Found
from basketsql.loading.summary import LoadSummary
from basketsql.storage.session import Session, WorkTable


class NothingToLoad(BasketError):
    """Among many files, this is a day on which the shop was shut, or our own output."""


@dataclass
class Input:
    """A source as it was given. It is opened once, since a stream cannot be read again."""

    given: Any
    name: str
    is_alone: bool = True
    # A mapping to use in place of finding one.
    known: Mapping | None = None
    mapping: Mapping | None = None
    # Why it has no use for one of the options.
    objection: OptionError | None = None
    # Held only until it is loaded, since a folder may have thousands; the rest outlasts that.
    source: Source | None = None
    header_hash: str | None = None
    takes: str | None = None
    _held: Any = None

    def open(self, session: Session, options: LoadOptions) -> Source:
        with sources.errors_naming(self.name):
            if self._held is None:
                self._held = sources.held(session, self.given)
            if self.source is None:
                named = named_headers(options)
                self.source = sources.open_source(session, self._held, self.name, options, named)
                self.header_hash, self.takes = header_hash(self.source.table), self.source.takes
        return self.source


def load_one(
    session: Session,
    given: Input,
    given_orders: Input | None,
    options: LoadOptions,
    later_names: Collection[str],
) -> LoadSummary:
    orders = given_orders.open(session, replace(options, sheet=None)) if given_orders else None
    with _own_work_tables(session):
        source = given.open(session, options)
        with sources.errors_naming(given.name):
            summary = _load(session, given, source, orders, options, later_names)
    given.source = None
    return summary


def _load(
    session: Session,
    given: Input,
    source: Source,
    orders: Source | None,
    options: LoadOptions,
    later_names: Collection[str],
) -> LoadSummary:
    table = source.table
    if not table.sample:
        raise NothingToLoad("There are no rows under the header, so nothing to load.")
    if isinstance(given.given, Found) and any(
        map(headers.is_own_output, [table.header, table.sample[0]])
    ):
        raise NothingToLoad("This is basketsql's own output, and is not loaded as sales.")
    own_options = line_options = options
    if orders:
        line_options, own_options = order_columns.split_options(options, table, orders.table)
        both = sources.joint_hash(source.content_hash, orders.content_hash)
        source = replace(source, content_hash=both)

    def joined(mapping: Mapping) -> Mapping:
        if not orders:
            return mapping.without_orders()
        with sources.errors_naming(orders.name):
            return order_columns.with_orders(mapping, table, orders.table, own_options)

    def summary(record: dict[str, Any], mapping: Mapping, **extra: Any) -> LoadSummary:
        read_as = mapping.columns(table.header, orders.table.header if orders else [])
        return _summary(session, record, mapping, columns=read_as, **extra)

    repeated, alike = repeats.earlier_loads(session, source)
    earlier = Mapping.from_json(alike["mapping"]) if alike else None
    is_plain_repeat = False
    if repeated and earlier:
        mapping = joined(columns.as_before(table, line_options, earlier))
        repeats.require_same_reading(mapping, earlier, options, repeated["load_id"])
        is_plain_repeat = mapping == earlier
        note, may_change = repeats.standing(session, repeated, earlier, options, later_names)
        if is_plain_repeat and not may_change:
            _check_options(given, mapping, options)
            return summary(repeated, earlier, is_repeat=True, notes=note)

    given.mapping = mapping = joined(given.known or columns.detect(table, line_options, earlier))
    _check_options(given, mapping, options)
    staged = staging.stage(session, source, orders, mapping, options)
    stored = storing.store(session, staged, options, unless_idle=is_plain_repeat)
    if stored is None:
        assert repeated and earlier
        return summary(repeated, earlier, is_repeat=True)
    if not (staged.spellings.rows and staged.receipts.rows):
        raise BasketError(
            "No row has both a receipt and an item. Name their columns with --receipt and --item."
        )
    record = asdict(stored.tally) | {
        "source": source.name,
        "loaded_at": datetime.now(UTC).replace(tzinfo=None, microsecond=0),
        "rows_read": staged.rows.table.rows,
        "content_hash": source.content_hash,
        "header_hash": header_hash(table),
        "mapping": staged.mapping.to_json(),
    }
    session.insert("loads", record)
    notes = [*source.notes, *staged.notes, *stored.notes, unused_columns(table, mapping)]
    if mapping.layout == "lines" and stored.tally.receipts_added == staged.rows.table.rows > 20:
        notes.append("Every receipt has one line; if another column gathers them, give --receipt")
    return summary(
        record,
        staged.mapping,
        conflicts=stored.conflicts,
        corrections=stored.corrections,
        notes=list(filter(None, notes)),
    )


def _check_options(given: Input, mapping: Mapping, options: LoadOptions) -> None:
    try:
        if not given.known:
            columns.refuse_unused(mapping, options)
    except OptionError as error:
        if given.is_alone:
            raise
        given.objection = error


@contextmanager
def _own_work_tables(session: Session) -> Iterator[None]:
    """Frees the work tables that are made within, unless it fails and they are needed again."""
    query = "select table_name from duckdb_tables() where temporary"
    before = set(session.column(query))
    yield
    if made := [WorkTable(name, 0) for name in session.column(query) if name not in before]:
        session.free(*made)


def _summary(
    session: Session, record: dict[str, Any], mapping: Mapping, **extra: Any
) -> LoadSummary:
    stored = {
        field.name: record[field.name] for field in fields(LoadSummary) if field.name in record
    }
    reasons = []
    if record["rows_skipped"]:
        reasons = session.execute(
            "select split_part(reason, ':', 1), count(*) from skipped_rows"
            f" where load_id = {record['load_id']} group by 1 order by 2 desc, 1"
        )
    return LoadSummary(
        layout=mapping.layout,
        export=mapping.export,
        date_format=mapping.date_format,
        skipped=dict(reasons),
        **stored,
        **extra,
    )
