"""Finds the receipts of a scope."""

from dataclasses import dataclass, field, replace
from datetime import timedelta

import duckdb

from basketsql.errors import BasketError, OptionError
from basketsql.receipts.columns import receipt_columns, segments_of
from basketsql.receipts.scope import Scope
from basketsql.receipts.source import LOADED, Executor, Source
from basketsql.storage.session import Session
from basketsql.storage.templates import render
from basketsql.text import counted, did_you_mean, first_line, some_of

MOST_SEGMENTS = 1_000


@dataclass(frozen=True)
class Receipts:
    """Some receipts. In a template it stands for a query of their `transaction_id`."""

    query: str
    count: int
    first_id: int
    last_id: int
    scope: Scope = field(default_factory=Scope)
    # True where a filter on them would leave nothing out.
    is_all: bool = False

    def __str__(self) -> str:
        return self.query


def counted_receipts(executor: Executor, query: str) -> Receipts:
    [(count, first_id, last_id)] = executor.execute(
        f"select count(*), min(transaction_id), max(transaction_id) from ({query}) as chosen"
    )
    return Receipts(query, count, first_id or 0, last_id or 0)


def scope_of_loads(session: Session, scope: Scope, load_ids: list[int], files: str) -> Scope:
    is_all = session.value("select bool_and(load_id in ?) from loads", [load_ids])
    return replace(scope, files=files, load_ids=None if is_all else tuple(load_ids))


def choose_receipts(
    session: Session, scope: Scope, source: Source = LOADED, cluster: Executor | None = None
) -> list[Receipts]:
    """One set of receipts, or one for each segment. `cluster` holds a source that is remote."""
    executor = cluster or session
    if scope.since or scope.until or scope.last_days:
        scope = _with_days(executor, source, scope)
    for store in scope.stores:
        _require_store(executor, source, store)
    # A cluster applies the condition to its own table's columns, before they become receipts.
    condition = None if cluster else scope.where
    columns = receipt_columns(session) if condition else source.transactions
    filters = {
        "among": scope.load_ids and render("receipts/held_receipts", load_ids=scope.load_ids),
        "since": scope.since and scope.since.isoformat(),
        "until": scope.until and scope.until.isoformat(),
        "stores": scope.stores,
        "max_basket_size": scope.max_basket_size,
        "condition": condition and _checked_condition(session, columns, condition),
    }
    query = render("receipts/scope_receipts", source=source, columns=columns, **filters)
    is_all = not any(filters.values())
    if not is_all:
        query = f"select transaction_id from {executor.make_as('chosen_receipts', query)}"
    whole = replace(counted_receipts(executor, query), scope=scope, is_all=is_all)
    if not whole.count:
        raise BasketError(
            f"There are no receipts in {scope}. Load some, or widen the scope; `basketsql stats`"
            " shows what is there."
        )
    return _segments(session, executor, source, whole, scope.by) if scope.by else [whole]


def _segments(
    session: Session, executor: Executor, source: Source, whole: Receipts, by: str
) -> list[Receipts]:
    segments = segments_of(session, by, source)
    table = executor.make_as(
        "segments", render("receipts/numbered_segments", segments=segments, receipts=whole)
    )
    rows = executor.execute(
        "select place, min(segment), count(*), min(transaction_id), max(transaction_id)"
        f" from {table} group by place order by place limit {MOST_SEGMENTS + 1}"
    )
    if not 0 < len(rows) <= MOST_SEGMENTS:
        amount = f"more than {MOST_SEGMENTS:,} values" if rows else "no values"
        raise BasketError(f"--by {by} has {amount} in this scope; choose another column.")
    if missing := whole.count - table.rows:
        session.notify(f"Left out {counted(missing, 'receipt')} with no {by}.", is_warning=True)
    return [
        Receipts(
            f"select transaction_id from {table} where place = {place}",
            count,
            first_id,
            last_id,
            replace(whole.scope, segment=segment),
        )
        for place, segment, count, first_id, last_id in rows
    ]


def _with_days(executor: Executor, source: Source, scope: Scope) -> Scope:
    [(last_day,)] = executor.execute(
        f"select cast(max(occurred_at) as date) from {source.transactions}"
    )
    if last_day is None:
        raise BasketError(
            "These receipts have no dates, so --since, --until and --last cannot be used."
        )
    if not scope.last_days:
        return scope
    return replace(scope, since=last_day - timedelta(scope.last_days - 1), until=last_day)


def _require_store(executor: Executor, source: Source, store: str) -> None:
    query = f"select distinct store from {source.transactions} where store is not null order by 1"
    known = [name for (name,) in executor.execute(query)]
    if not known:
        raise BasketError("These receipts have no stores, so --store cannot be used.")
    if store.lower() not in map(str.lower, known):
        raise BasketError(
            f"There is no store {store!r}.{did_you_mean(store, known)} The stores are:"
            f" {some_of(known, 20)}."
        )


def _checked_condition(session: Session, columns: str, condition: str) -> str:
    """Refuse anything but one expression that runs on the receipts."""
    query = f"select count(*) from {columns} as transactions where (\n{condition}\n)"
    try:
        if any(
            len(session.connection.extract_statements(text)) != 1
            for text in (query, f"select {condition}")
        ):
            raise OptionError("--where takes one condition, with no semicolon.")
        session.execute(query)
    except (duckdb.ProgrammingError, duckdb.DataError) as error:
        names = ", ".join(session.column_names(columns))
        raise BasketError(
            f"--where failed: {first_line(error)}. The columns are {names}; those that you"
            " loaded are text."
        ) from error
    return condition
