"""The columns that users add to `transactions`: with --keep, or by hand."""

from basketsql.errors import BasketError
from basketsql.storage.session import Row, Session
from basketsql.storage.templates import identifier, literal

OWN = ("transaction_id", "receipt", "occurred_at", "store", "customer")
_COMMENT = "Kept from the source with --keep."


def add(session: Session, names: list[str]) -> None:
    stored = {name.lower(): rest for name, *rest in _columns(session)} if names else {}
    taken = set(OWN)
    for name in names:
        kind, comment = stored.get(name.lower(), ["VARCHAR", None])
        if name.lower() in taken or not name or kind != "VARCHAR":
            raise BasketError(
                f"A kept column cannot be called {name!r}, as another is. Rename it in the file, "
                "or give it to --store or --customer if it is one of those."
            )
        taken.add(name.lower())
        if comment == _COMMENT:
            continue
        for table, own in (("transactions", name), ("replaced_transactions", aside_name(name))):
            column = identifier(own)
            session.execute(f"alter table {table} add column if not exists {column} varchar")
            session.execute(f"comment on column {table}.{column} is {literal(_COMMENT)}")


def names(session: Session) -> list[str]:
    """Those that loads fill."""
    return [name for name, _, comment in _columns(session) if comment == _COMMENT]


def aside_name(name: str) -> str:
    """What a column is called in `replaced_transactions`, which has two more of its own."""
    return f"{name} (kept)" if name.lower() in ("load_id", "replaced_by_load_id") else name


def aside_names(session: Session) -> dict[str, str]:
    """That for every column of `transactions`, after adding any that is missing there."""
    there = {name.lower() for name in session.column_names("replaced_transactions")}
    columns = {}
    for name, kind, _ in _columns(session):
        columns[name] = aside_name(name)
        if columns[name].lower() not in there:
            added = f"{identifier(columns[name])} {kind}"
            session.execute(f"alter table replaced_transactions add column {added}")
    return columns


def _columns(session: Session) -> list[Row]:
    return session.execute(
        "select column_name, data_type, comment from duckdb_columns()"
        " where database_name = current_database() and schema_name = 'main'"
        " and table_name = 'transactions'"
        " order by column_index"
    )
