"""Loads sources into the receipt tables, and takes loads back."""

import hashlib
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, fields, replace
from datetime import UTC, datetime
from typing import Any

from basketsql.errors import BasketError
from basketsql.loading import columns, sources, staging, storing
from basketsql.loading.columns import orders as order_columns
from basketsql.loading.columns.mapping import Mapping, header_hash
from basketsql.loading.columns.overrides import named_headers
from basketsql.loading.options import LoadOptions
from basketsql.loading.staging.dates import AmbiguousDatesError
from basketsql.loading.storing import history, labels
from basketsql.loading.summary import LoadSummary
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import render

log = logging.getLogger(__name__)

# Keys of up to this many bits are grouped in an array.
ARRAY_KEY_BITS = 18


class NoRowsError(BasketError):
    """A header with nothing under it: among many files, a day on which the shop was shut."""


def load(
    session: Session, given: list[Any], options: LoadOptions, preview: bool = False
) -> list[LoadSummary]:
    pending = sources.expand(given)
    if not pending:
        raise BasketError("Give at least one file to load.")
    with session.settings(preserve_insertion_order=False, perfect_ht_threshold=ARRAY_KEY_BITS):
        summaries = _load_all(session, pending, options)
        if not all(summary.is_repeat for summary in summaries):
            labels.refresh_items(session)
    return [_with_preview(session, summary) for summary in summaries] if preview else summaries


def unload(session: Session, load_id: int) -> int:
    """Take a load back, and return how many receipts went with it."""
    if not session.value("select count(*) from loads where load_id = ?", [load_id]):
        raise BasketError(f"There is no load {load_id}; `basketsql loads` lists them.")
    held = session.make_as(
        "held", f"select transaction_id from load_transactions where load_id = {load_id:d}"
    )
    history.take_back(session, load_id)
    labels.resolve_names(session)
    labels.refresh_items(session)
    gone = f"select count(*) from {held} anti join transactions using (transaction_id)"
    return int(session.value(gone))


def _load_all(session: Session, pending: list[Any], options: LoadOptions) -> list[LoadSummary]:
    """Sources with ambiguous dates go last, since another may settle their order."""
    summaries: list[LoadSummary] = []
    put_off: list[Any] = []
    for count, source in enumerate(pending, 1):
        is_last_hope = count == len(pending) and not summaries
        try:
            summaries.append(_load_one(session, source, options))
        except AmbiguousDatesError:
            if is_last_hope:
                raise
            put_off.append(source)
        except NoRowsError as error:
            if is_last_hope and not put_off:
                raise
            log.warning("%s", error)
    return summaries + [_load_one(session, source, options) for source in put_off]


def _load_one(session: Session, given: Any, options: LoadOptions) -> LoadSummary:
    named = named_headers(options)
    orders = None
    with sources.errors_naming(sources.name_of(given)), _own_work_tables(session):
        source = sources.open_source(session, given, options, named)
        table = source.table
        if not table.sample:
            raise NoRowsError("There are no rows under the header, so nothing to load.")
        if options.orders is not None:
            with sources.errors_naming(sources.name_of(options.orders)):
                reading = replace(options, sheet=None)
                orders = sources.open_source(session, options.orders, reading, named)
            options, own_options = order_columns.split_options(options, table, orders.table)
            both = (source.content_hash + orders.content_hash).encode()
            source = replace(source, content_hash=hashlib.sha256(both).hexdigest())

        repeated = _latest_load(session, "content_hash", source.content_hash)
        alike = repeated or _latest_load(session, "header_hash", header_hash(table))
        earlier = Mapping.from_json(alike["mapping"]) if alike else None
        mapping = columns.detect(table, options, earlier)
        if orders:
            with sources.errors_naming(orders.name):
                mapping = order_columns.with_orders(mapping, table, orders.table, own_options)
        else:
            mapping = mapping.without_orders()
        read_as = mapping.columns(table.header, orders.table.header if orders else [])
        if repeated and earlier:
            _require_same_reading(mapping, earlier, options, repeated["load_id"])
            return _summary(session, repeated, earlier, columns=read_as, is_repeat=True)

        last_id = session.last_id("transaction")
        staged = staging.stage(session, source, orders, mapping, options, last_id)
        load_id = session.take_ids("load")
        tally, conflicts = storing.store(session, staged, load_id, options)
        if not (staged.spellings.rows and staged.receipts.rows):
            raise BasketError(
                "No row has both a receipt and an item. Name their columns with --receipt and"
                " --item."
            )
    record = asdict(tally) | {
        "load_id": load_id,
        "source": source.name,
        "loaded_at": datetime.now(UTC).replace(tzinfo=None, microsecond=0),
        "rows_read": staged.rows.table.rows,
        "content_hash": source.content_hash,
        "header_hash": header_hash(table),
        "mapping": staged.mapping.to_json(),
    }
    session.insert("loads", record)
    return _summary(session, record, staged.mapping, columns=read_as, conflicts=conflicts)


@contextmanager
def _own_work_tables(session: Session) -> Iterator[None]:
    """Frees the work tables that are made within."""
    query = "select table_name from duckdb_tables() where temporary"
    before = set(session.column(query))
    yield
    if made := [WorkTable(name, 0) for name in session.column(query) if name not in before]:
        session.free(*made)


def _latest_load(session: Session, column: str, value: str | None) -> dict[str, Any] | None:
    query = f"from loads where {column} = ? order by load_id desc limit 1"
    return next(iter(session.records(query, [value])), None)


def _require_same_reading(
    mapping: Mapping, earlier: Mapping, options: LoadOptions, load_id: int
) -> None:
    """The same content read another way would count its sales twice."""
    formats = [(options.date_format, earlier.date_format), (options.decimal, earlier.decimal)]
    opposites = [{"dmy", "mdy"}, {"point", "comma"}]
    changes_format = any(set(pair) in opposites for pair in formats)
    if changes_format or mapping != earlier:
        raise BasketError(
            f"The same content is already there as load {load_id}, read with other options. "
            f"Run `basketsql unload {load_id}` first."
        )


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


def _with_preview(session: Session, summary: LoadSummary) -> LoadSummary:
    receipts = session.records(render("loading/storing/preview", load_id=summary.load_id))
    return replace(summary, first_receipts=receipts)
