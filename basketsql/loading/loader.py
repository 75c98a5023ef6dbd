"""Loads sources into the receipt tables, and takes loads back."""

import hashlib
import logging
from dataclasses import asdict, fields, replace
from datetime import UTC, datetime
from typing import Any

from basketsql.errors import BasketError
from basketsql.loading import detection, labels, merging, overrides, sources
from basketsql.loading.dates import AmbiguousDatesError
from basketsql.loading.mapping import Mapping, header_hash
from basketsql.loading.options import LoadOptions
from basketsql.loading.orders import OrdersFile
from basketsql.loading.staging import Staging
from basketsql.loading.summary import LoadSummary
from basketsql.storage.session import Session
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
    held = session.create_as(
        "held", f"select transaction_id from load_transactions where load_id = {load_id:d}"
    )
    session.run("loading/unload", load_id=load_id)
    labels.resolve_names(session)
    labels.refresh_items(session)
    return held - int(
        session.value("select count(*) from held join transactions using (transaction_id)")
    )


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
    named = overrides.named_headers(options)
    orders = None if options.orders is None else OrdersFile(session, options, named)
    with sources.errors_naming(given):
        source = sources.open_source(session, given, options, named)
        table = source.table
        if not table.sample:
            raise NoRowsError("There are no rows under the header, so nothing to load.")
        if orders:
            options = orders.take_options(options, table.header)
            both = (source.content_hash() + orders.content_hash()).encode()
            source = replace(source, content_hash=hashlib.sha256(both).hexdigest)

        is_first = not session.last_id("load")
        repeated = (
            None if is_first else _latest_load(session, "content_hash", source.content_hash())
        )
        alike = repeated or _latest_load(session, "header_hash", header_hash(table))
        earlier = Mapping.from_json(alike["mapping"]) if alike else None
        mapping = detection.detect(table, options, earlier)
        mapping = orders.joined(mapping, table.header) if orders else mapping.without_orders()
        columns = mapping.columns(table.header, orders.table.header if orders else [])
        if repeated and earlier:
            _require_same_reading(mapping, earlier, options, repeated["load_id"])
            return _summary(session, repeated, earlier, columns=columns, is_repeat=True)

        staging = Staging(session, source, mapping, options)
        staging.read(orders)
        record, conflicts = _store(staging, sources.name_of(given))
    return _summary(session, record, mapping, columns=columns, conflicts=conflicts)


def _store(staging: Staging, name: str) -> tuple[dict[str, Any], int]:
    """Returns the new row of `loads`, and the count of conflicts."""
    session = staging.session
    load_id = session.take_ids("load")
    tally, conflicts = merging.merge(staging, load_id)
    if not session.value("select exists (from staged_labels) and exists (from staged_receipts)"):
        raise BasketError(
            "No row has both a receipt and an item. Name their columns with --receipt and --item."
        )
    session.drop("source_table", "summed_lines", "staged_receipts")
    record = asdict(tally) | {
        "load_id": load_id,
        "source": name,
        "loaded_at": datetime.now(UTC).replace(tzinfo=None, microsecond=0),
        "rows_read": staging.row_count,
        "content_hash": staging.source.content_hash(),
        "header_hash": header_hash(staging.table),
        "mapping": staging.mapping.to_json(),
    }
    session.insert("loads", record)
    return record, conflicts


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
        reasons = session.run("loading/skip_reasons", load_id=record["load_id"])
    return LoadSummary(
        layout=mapping.layout,
        export=mapping.export,
        date_format=mapping.date_format,
        skipped=dict(reasons),
        **stored,
        **extra,
    )


def _with_preview(session: Session, summary: LoadSummary) -> LoadSummary:
    receipts = session.records(render("loading/preview", load_id=summary.load_id))
    return replace(summary, first_receipts=receipts)
