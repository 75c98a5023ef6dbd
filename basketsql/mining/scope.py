"""Which receipts a run counts."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass, replace

import duckdb

from basketsql.errors import BasketError, OptionError
from basketsql.mining.engine import Engine
from basketsql.mining.items import Items
from basketsql.mining.options import MineOptions
from basketsql.storage.session import Session
from basketsql.storage.templates import identifier, render
from basketsql.text import as_list, counted, did_you_mean, first_line, some_of

log = logging.getLogger(__name__)

MOST_SEGMENTS = 1_000
TIME_SEGMENTS = ("year", "month", "weekday", "hour")


@dataclass(frozen=True)
class Origin:
    """Where the receipts come from: all loads, some of them, or a cluster's table."""

    words: str = "everything loaded"
    # A query for their ids, if they are only some of the stored ones.
    receipts: str | None = None
    remote: str | None = None


@dataclass(frozen=True)
class Scope:
    """The engine's `receipts` lists them, and its `lines` holds their items."""

    words: str
    receipt_count: int
    first_id: int
    last_id: int
    segment: str | None = None


def origin_of_loads(session: Session, load_ids: list[int], words: str) -> Origin:
    if session.value("select bool_and(load_id in ?) from loads", [load_ids]):
        return Origin(words)
    return Origin(words, render("mining/held_receipts", load_ids=load_ids))


def scopes(engine: Engine, origin: Origin, items: Items, options: MineOptions) -> Iterator[Scope]:
    """One scope, or one for each segment; each holds until the next is asked for."""
    if items.is_mapped:
        engine.upload("products")
    words, is_filtered = _choose_receipts(engine, origin, options)
    segments = _segments(engine, options.by) if options.by else [None]
    for number, segment in enumerate(segments, start=1):
        chosen = "select transaction_id from chosen_receipts"
        engine.define(
            "receipts", f"{chosen} where segment_number = {number}" if options.by else chosen
        )
        [(count, first_id, last_id)] = engine.rows(
            "select count(*), min(transaction_id), max(transaction_id) from receipts"
        )
        if not count:
            raise BasketError(
                f"There are no receipts in {words}. Load some, or widen the scope; `basketsql"
                " stats` shows what is there."
            )
        lines = engine.sql(
            "lines", level=items.level, is_mapped=items.is_mapped, is_filtered=is_filtered
        )
        (engine.create if is_filtered or items.is_mapped else engine.define)("lines", lines)
        scope = Scope(words, count, first_id, last_id)
        yield (
            replace(scope, words=f"{words}, {options.by} {segment}", segment=segment)
            if options.by
            else scope
        )


def _choose_receipts(engine: Engine, origin: Origin, options: MineOptions) -> tuple[str, bool]:
    """Make `chosen_receipts`. Returns them in words, and whether they may be fewer than all."""
    session = engine.session
    since, until = options.days
    stores = [store.strip() for store in as_list(options.store)]
    if since or until:
        _require_column(engine, "occurred_at", "dates, so --since and --until cannot be used")
    for store in stores:
        _require_store(engine, store)
    # A cluster applies the condition to its own table's columns, before they become receipts.
    condition = options.where if options.where and not origin.remote else None
    filters = {
        "among": origin.receipts,
        "since": since and since.isoformat(),
        "until": until and until.isoformat(),
        "stores": stores,
        "max_basket_size": options.max_basket_size,
        "condition": condition and _checked_condition(session, condition),
        "segment_by": (
            options.by
            and engine.sql("segment_value", by=_segment_column(engine, options.by, origin))
        ),
    }
    is_filtered = any(filters.values())
    (engine.create if is_filtered else engine.define)(
        "chosen_receipts", engine.sql("scope_receipts", **filters)
    )
    phrases = {
        "since {}": since,
        "until {}": until,
        "store {}": " or ".join(stores),
        "where {}": options.where,
        "baskets of at most {} items": options.max_basket_size,
    }
    return (
        ", ".join(
            [origin.words, *(phrase.format(value) for phrase, value in phrases.items() if value)]
        ),
        is_filtered,
    )


def _segments(engine: Engine, by: str) -> list[str | None]:
    """Add `segment_number` to `chosen_receipts`, and list the segments in that order."""
    counts = engine.rows(engine.sql("segment_sizes", most=MOST_SEGMENTS + 2))
    if counts and counts[0][0] is None:
        log.warning("Left out %s with no %s.", counted(counts.pop(0)[1], "receipt"), by)
    if not 0 < len(counts) <= MOST_SEGMENTS:
        amount = f"more than {MOST_SEGMENTS:,} values" if counts else "no values"
        raise BasketError(f"--by {by} has {amount} in this scope; choose another column.")
    engine.create("chosen_receipts", engine.sql("numbered_segments"))
    return [segment for segment, _ in counts]


def _segment_column(engine: Engine, by: str, origin: Origin) -> str:
    columns = ["store"] if origin.remote else engine.session.column_names("transactions")[3:]
    for column in columns:
        if column.casefold() == by.casefold():
            return column if origin.remote else identifier(column)
    if by.lower() in TIME_SEGMENTS:
        return by.lower()
    raise BasketError(
        f"Cannot split by {by!r}. Choose from {', '.join([*columns, *TIME_SEGMENTS])}, "
        "or load another column with --keep."
    )


def _require_column(engine: Engine, column: str, lack: str) -> None:
    if not engine.rows(f"select 1 from transactions where {column} is not null limit 1"):
        raise BasketError(f"These receipts have no {lack}.")


def _require_store(engine: Engine, store: str) -> None:
    _require_column(engine, "store", "stores, so --store cannot be used")
    known = [
        name
        for (name,) in engine.rows(
            "select distinct store from transactions where store is not null order by 1"
        )
    ]
    if store.lower() not in map(str.lower, known):
        raise BasketError(
            f"There is no store {store!r}.{did_you_mean(store, known)} The stores are:"
            f" {some_of(known, 20)}."
        )


def _checked_condition(session: Session, condition: str) -> str:
    """Refuse anything but one expression that runs on the receipts."""
    query = f"select count(*) from transactions where (\n{condition}\n)"
    try:
        if any(
            len(session.connection.extract_statements(text)) != 1
            for text in (query, f"select {condition}")
        ):
            raise OptionError("--where takes one condition, with no semicolon.")
        session.execute(query)
    except (duckdb.ProgrammingError, duckdb.DataError) as error:
        columns = ", ".join(session.column_names("transactions"))
        raise BasketError(
            f"--where failed: {first_line(error)}. The columns are {columns}; kept ones are text."
        ) from error
    return condition
