"""Reaches other databases by SQLAlchemy URL, and keeps their passwords out of errors."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from basketsql.errors import BasketError
from basketsql.text import first_line, hide_secrets, without_secrets

if TYPE_CHECKING:
    from sqlalchemy import Connection


def is_url(text: object) -> bool:
    return isinstance(text, str) and re.match(r"[A-Za-z][\w+]+://", text) is not None


@contextmanager
def connected(url: str, must_exist: bool = False) -> Iterator["Connection"]:
    """A connection whose work is rolled back unless the caller commits it."""
    import sqlalchemy

    try:
        engine = sqlalchemy.create_engine(url, poolclass=sqlalchemy.NullPool)
    except (ImportError, ValueError, sqlalchemy.exc.SQLAlchemyError) as error:
        raise BasketError(
            f"Cannot use {without_secrets(url)}: {hide_secrets(first_line(error), url)}. Give an "
            "SQLAlchemy URL whose driver is installed; for PostgreSQL that is psycopg."
        ) from None
    is_sqlite = engine.name == "sqlite"
    if is_sqlite and must_exist and not Path(engine.url.database or "").is_file():
        raise BasketError(f"There is no SQLite file at {engine.url.database}; check the path.")
    try:
        with engine.connect() as connection:
            if is_sqlite:
                # Python's driver would otherwise commit each CREATE and DROP by itself.
                connection.exec_driver_sql("begin")
            yield connection
    except (sqlalchemy.exc.SQLAlchemyError, engine.dialect.loaded_dbapi.Error) as error:
        cause = hide_secrets(first_line(getattr(error, "orig", None) or error), url)
        raise BasketError(
            f"{without_secrets(url)} answered: {cause}. Check the URL, its rights and any query."
        ) from None
