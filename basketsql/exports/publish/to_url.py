"""Publishes to another database by SQLAlchemy URL. All rows change in one transaction.

A table is emptied and refilled where it can be, which keeps the grants, indexes and views that
users have put on it. MySQL commits at each CREATE, ALTER and DROP. There, what does no harm comes
before the transaction, and a table that must be made anew is filled aside and renamed after it.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import sqlalchemy
from sqlalchemy.schema import CreateColumn, SetColumnComment

from basketsql.errors import BasketError
from basketsql.exports.publish import url_rows, url_types
from basketsql.exports.publish.tables import MANIFEST, Table, refuse_clashes, signature
from basketsql.exports.publish.url_types import MYSQL
from basketsql.storage import schema
from basketsql.storage.addresses import without_secrets
from basketsql.storage.other_databases import connected
from basketsql.storage.session import Session

_DRAFT = "basketsql_draft_"
_COMMITS_EACH_DEFINITION = (*MYSQL, "oracle")
_MYSQL_NAME_CHARACTERS = 64
# A table's columns there, in their order.
Columns = dict[str, Any]


def publish(session: Session, tables: list[Table], url: str) -> None:
    with connected(url) as connection:
        target = _Target(connection)
        _require_short_names(tables, connection.dialect)
        target.wait_for_turn()
        ours, theirs = target.survey()
        refuse_clashes([table.name for table in tables], theirs, without_secrets(url))
        try:
            _replace(session, tables, target, ours)
        except BaseException:
            with suppress(sqlalchemy.exc.SQLAlchemyError):
                connection.rollback()
                target.drop_drafts()
            raise


def _replace(
    session: Session, tables: list[Table], target: "_Target", ours: dict[str, Columns]
) -> None:
    connection = target.connection
    kept = {
        table.name: name
        for table in tables
        if (name := target.stored(table.name)) in ours and target.can_refill(table, ours[name])
    }
    outdated = [name for name in ours if name not in kept.values()]
    places = dict(kept)
    final: dict[str, list[str]] = {}

    target.manifest.create(connection, checkfirst=True)
    target.widen(target.manifest, target.columns(MANIFEST))
    target.drop_drafts()
    if target.has_whole_transactions:
        target.drop(outdated)
    for number, table in enumerate(tables):
        if table.name in kept:
            name = kept[table.name]
            final[name] = target.widen(definition(table, name), ours[name])
        else:
            is_direct = target.has_whole_transactions
            places[table.name] = table.name if is_direct else f"{_DRAFT}{number}"
            definition(table, places[table.name]).create(connection)
            final[table.name] = [column.name for column in table.columns]

    for table in tables:
        filled = definition(table, places[table.name])
        connection.execute(filled.delete())
        url_rows.fill(session, table, connection, filled)
    if not target.has_whole_transactions:
        # Both versions count as ours, so the next publish recovers from a crash among the renames.
        target.record(final)
        connection.commit()
        target.drop(outdated)
        for name in places.keys() - kept.keys():
            target.alter(places[name], f"rename to {target.quoted(name)}")
    connection.execute(target.manifest.delete())
    target.record(final)
    connection.commit()


def definition(table: Table, name: str) -> sqlalchemy.Table:
    columns = map(url_types.declared, table.columns)
    # Some of MySQL's other engines cannot roll back.
    engines: dict[str, Any] = {f"{dialect}_engine": "InnoDB" for dialect in MYSQL}
    return sqlalchemy.Table(name, sqlalchemy.MetaData(), *columns, comment=table.comment, **engines)


class _Target:
    def __init__(self, connection: sqlalchemy.Connection) -> None:
        self.connection = connection
        self.dialect = connection.dialect
        self.quoted = self.dialect.identifier_preparer.quote
        self.has_whole_transactions = self.dialect.name not in _COMMITS_EACH_DEFINITION
        # As MySQL does on Windows.
        self._lowers_names = self.dialect.name in MYSQL and (
            connection.exec_driver_sql("select @@lower_case_table_names").scalar() == 1
        )
        self.manifest = sqlalchemy.Table(
            MANIFEST,
            sqlalchemy.MetaData(),
            *(sqlalchemy.Column(name, url_types.TEXT) for name in ("name", "column_names")),
        )

    def wait_for_turn(self) -> None:
        if self.dialect.name == "postgresql":
            self.connection.exec_driver_sql(f"select pg_advisory_xact_lock(hashtext('{MANIFEST}'))")
        elif self.dialect.name in MYSQL:
            self.connection.exec_driver_sql(f"select get_lock('{MANIFEST}', 86400)")

    def survey(self) -> tuple[dict[str, Columns], set[str]]:
        """The tables that are still as we published them, and all other names."""
        present = set(sqlalchemy.inspect(self.connection).get_table_names())
        ours = {}
        if MANIFEST in present:
            rows = self.connection.execute(self.manifest.select())
            recorded = {(self.stored(name), columns) for name, columns in rows}
            names = {name for name, _ in recorded}
            for name in present - {MANIFEST}:
                columns = self.columns(name) if name in names else {}
                if (name, signature(columns)) in recorded or self._is_stranded(name, bool(names)):
                    ours[name] = columns or self.columns(name)
        views = sqlalchemy.inspect(self.connection).get_view_names()
        return ours, present.union(views) - ours.keys()

    def _is_stranded(self, name: str, has_published: bool) -> bool:
        """A publish by release 0.2.0 that failed left its new tables empty and unrecorded."""
        is_saved = name.startswith("saved_")
        may_be_ours = is_saved or (name in schema.published() and not has_published)
        if self.has_whole_transactions or not may_be_ours:
            return False
        comment = sqlalchemy.inspect(self.connection).get_table_comment(name)["text"] or ""
        any_row = sqlalchemy.select(1).select_from(sqlalchemy.table(name)).limit(1)
        is_described = "saved_queries" in comment if is_saved else bool(comment)
        return is_described and not self.connection.execute(any_row).all()

    def columns(self, name: str) -> Columns:
        found = sqlalchemy.inspect(self.connection).get_columns(name)
        return {column["name"]: column["type"] for column in found}

    def stored(self, name: str) -> str:
        return name.lower() if self._lowers_names else name

    def can_refill(self, table: Table, found: Columns) -> bool:
        wanted = {column.name: url_types.declared(column).type for column in table.columns}
        # A saved table's columns are in the order that its user chose.
        if table.is_saved and list(found) != list(wanted)[: len(found)]:
            return False
        return all(
            name in wanted and url_types.holds(kind, wanted[name]) for name, kind in found.items()
        )

    def widen(self, table: sqlalchemy.Table, found: Columns) -> list[str]:
        """Give a table the columns and the room that it lacks, and return its columns' names."""
        names = list(found)
        for column in table.columns:
            declaration = CreateColumn(column).compile(dialect=self.dialect)
            if column.name not in found:
                names.append(column.name)
                self.record({table.name: names})
                self.alter(table.name, f"add {declaration}")
                if self.dialect.supports_comments and not self.dialect.inline_comments:
                    self.connection.execute(SetColumnComment(column))
            elif url_types.is_narrow_text(found[column.name], self.dialect):
                verb = "modify" if self.dialect.name in MYSQL else "alter column"
                self.alter(table.name, f"{verb} {declaration}")
        return names

    def record(self, tables: dict[str, list[str]]) -> None:
        rows = [{"name": name, "column_names": signature(names)} for name, names in tables.items()]
        self.connection.execute(self.manifest.insert(), rows)

    def alter(self, name: str, change: str) -> None:
        self.connection.exec_driver_sql(f"alter table {self.quoted(name)} {change}")

    def drop(self, names: Iterable[str]) -> None:
        for name in names:
            sqlalchemy.Table(name, sqlalchemy.MetaData()).drop(self.connection)

    def drop_drafts(self) -> None:
        if not self.has_whole_transactions:
            present = sqlalchemy.inspect(self.connection).get_table_names()
            self.drop(name for name in present if name.startswith(_DRAFT))


def _require_short_names(tables: list[Table], dialect: sqlalchemy.Dialect) -> None:
    """PostgreSQL cuts a long name short without a word, and we would not find it again."""
    is_mysql = dialect.name in MYSQL
    most = _MYSQL_NAME_CHARACTERS if is_mysql else dialect.max_identifier_length
    for table in tables:
        for name in (table.name, *(column.name for column in table.columns)):
            if len(name if is_mysql else name.encode()) > most:
                raise BasketError(
                    f"That database takes names of up to {most} "
                    f"{'characters' if is_mysql else 'bytes'}. Save {table.name} again with a "
                    f"shorter name for {name!r}."
                )
