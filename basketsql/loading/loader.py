"""Loads sources into the receipt tables, and takes loads back."""

import hashlib
import logging
from dataclasses import asdict, replace
from datetime import UTC, datetime
from typing import Any

from basketsql.errors import BasketError
from basketsql.loading import detection, labels, merging, sources
from basketsql.loading.dates import AmbiguousDatesError
from basketsql.loading.mapping import Mapping, header_hash
from basketsql.loading.options import LoadOptions
from basketsql.loading.staging import Orders, Staging
from basketsql.loading.summary import LoadSummary
from basketsql.storage.session import Session
from basketsql.storage.templates import render

log = logging.getLogger(__name__)


class NoRowsError(BasketError):
    """A header with nothing under it: among many files, a day on which the shop was shut."""


def load(
    session: Session, given: list[Any], options: LoadOptions, preview: bool = False
) -> list[LoadSummary]:
    pending = sources.expand(given)
    if not pending:
        raise BasketError("Give at least one file to load.")
    summaries: list[LoadSummary] = []
    put_off: list[Any] = []
    with session.settings(preserve_insertion_order=False):
        for source in pending:
            try:
                summaries.append(_load_one(session, source, options))
            except AmbiguousDatesError:
                if len(pending) == 1:
                    raise
                put_off.append(source)
            except NoRowsError as error:
                if len(pending) == 1 or (source is pending[-1] and not summaries + put_off):
                    raise
                log.warning("%s", error)
        summaries += [_load_one(session, source, options) for source in put_off]
    if not all(summary.is_repeat for summary in summaries):
        labels.refresh_items(session)
    if preview:
        return [
            replace(
                summary,
                first_receipts=session.records(render("loading/preview", load_id=summary.load_id)),
            )
            for summary in summaries
        ]
    return summaries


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


def _load_one(session: Session, given: Any, options: LoadOptions) -> LoadSummary:
    named = detection.named_headers(options)
    order_source = None
    if options.orders is not None:
        with sources.errors_naming(options.orders):
            order_source = sources.open_source(
                session, options.orders, replace(options, sheet=None), named
            )
    with sources.errors_naming(given):
        source = sources.open_source(session, given, options, named)
        table = source.table
        if not table.sample:
            raise NoRowsError("There are no rows under the header, so nothing to load.")
        content_hash = source.content_hash
        if order_source:
            options, order_options = detection.split_options(
                options, order_source.table.header, table.header
            )
            content_hash = hashlib.sha256(
                (content_hash + order_source.content_hash).encode()
            ).hexdigest()
        repeated = _latest_load(session, "content_hash", content_hash)
        earlier = repeated or _latest_load(session, "header_hash", header_hash(table))
        earlier_mapping = earlier and Mapping.from_json(earlier["mapping"])
        mapping = detection.detect(table, options, earlier_mapping or None)
        if repeated and earlier_mapping:
            _require_same_reading(mapping, earlier_mapping, options, repeated["load_id"])
            return _summary(session, repeated, earlier_mapping, table.header, is_repeat=True)

        orders = None
        if order_source:
            receipt_headers = [table.header[at] for at in mapping.receipt]
            orders = Orders(
                order_source.table,
                detection.detect_orders(order_source.table, order_options, receipt_headers),
            )
        staging = Staging(session, source, mapping, options)
        staging.read(orders)
        load_id = session.take_ids("load")
        tally, conflicts = merging.merge(staging, load_id)
        if not session.value("select count(*) from staged_labels") or not session.value(
            "select count(*) from staged_receipts"
        ):
            raise BasketError(
                "No row has both a receipt and an item. Name their columns with --receipt and"
                " --item."
            )
        session.drop("source_table", "summed_lines", "staged_receipts")

    record = asdict(tally) | {
        "load_id": load_id,
        "source": sources.name_of(given),
        "loaded_at": datetime.now(UTC).replace(tzinfo=None, microsecond=0),
        "rows_read": staging.row_count,
        "content_hash": content_hash,
        "header_hash": header_hash(table),
        "mapping": mapping.to_json(),
    }
    session.insert("loads", record)
    summary = _summary(session, record, mapping, table.header, conflicts=conflicts)
    if orders:
        from_orders = orders.mapping.columns(orders.table.header).items()
        summary.columns.update(
            {role: f"{name} (orders)" for role, name in from_orders if role not in summary.columns}
        )
    return summary


def _latest_load(session: Session, column: str, value: str | None) -> dict[str, Any] | None:
    query = f"from loads where {column} = ? order by load_id desc limit 1"
    return next(iter(session.records(query, [value])), None)


def _require_same_reading(
    mapping: Mapping, earlier: Mapping, options: LoadOptions, load_id: int
) -> None:
    """The same content read another way would count its sales twice."""
    formats = {
        "chosen": earlier.chosen,
        "date_format": earlier.date_format,
        "decimal": earlier.decimal,
    }
    changes_format = any(
        asked and stored and asked != stored and {asked, stored} <= {"dmy", "mdy", "point", "comma"}
        for asked, stored in (
            (options.date_format, earlier.date_format),
            (options.decimal, earlier.decimal),
        )
    )
    if changes_format or replace(mapping, **formats) != earlier:  # type: ignore[arg-type]
        raise BasketError(
            f"The same content is already there as load {load_id}, read with other options. "
            f"Run `basketsql unload {load_id}` first."
        )


def _summary(
    session: Session, record: dict[str, Any], mapping: Mapping, header: list[str], **extra: Any
) -> LoadSummary:
    stored = {
        key: value for key, value in record.items() if key in LoadSummary.__dataclass_fields__
    }
    reasons = (
        session.run("loading/skip_reasons", load_id=record["load_id"])
        if record["rows_skipped"]
        else []
    )
    return LoadSummary(
        layout=mapping.layout,
        columns=mapping.columns(header),
        export=mapping.export,
        date_format=mapping.date_format,
        skipped=dict(reasons),
        **stored,
        **extra,
    )
