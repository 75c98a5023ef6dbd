"""Reaches other databases by SQLAlchemy URL, and keeps their passwords out of errors."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from basketsql.errors import BasketError, OptionError
from basketsql.storage.addresses import hide_secrets, parse_url, without_secrets
from basketsql.text import first_line

if TYPE_CHECKING:
    from sqlalchemy import Connection, Engine


@contextmanager
def connected(url: str, must_exist: bool = False) -> Iterator["Connection"]:
    """A connection whose work is rolled back unless the caller commits it."""
    import sqlalchemy

    engine = _engine(url)
    is_sqlite = engine.name == "sqlite"
    if is_sqlite and must_exist and not Path(engine.url.database or "").is_file():
        raise BasketError(f"There is no SQLite file at {without_secrets(url)}; check the path.")
    try:
        try:
            connection = engine.connect()
        except (TypeError, ValueError, OverflowError, OSError) as error:
            # The driver's answer to a setting that it does not know or cannot use.
            raise _unusable(url, error, "Check its settings.") from None
        with connection:
            if is_sqlite:
                # Python's driver would otherwise commit each CREATE and DROP by itself.
                connection.exec_driver_sql("begin")
            yield connection
    except (sqlalchemy.exc.SQLAlchemyError, engine.dialect.loaded_dbapi.Error) as error:
        cause = hide_secrets(str(getattr(error, "orig", None) or error), url)
        raise BasketError(
            f"{without_secrets(url)} answered: {first_line(Exception(cause))}. Check the URL, its"
            " rights and any query."
        ) from None


def _engine(url: str) -> "Engine":
    import sqlalchemy

    parsed = parse_url(url)
    if parsed.host and re.search(r"\w\s*=", parsed.database or ""):
        raise OptionError("A URL's settings go after a ?, as in .../DATABASE?sslmode=require.")
    try:
        return sqlalchemy.create_engine(parsed, poolclass=sqlalchemy.NullPool)
    except (ImportError, TypeError, ValueError, sqlalchemy.exc.SQLAlchemyError) as error:
        advice = (
            "Give an SQLAlchemy URL whose driver is installed, such as postgresql+psycopg:// or"
            " mysql+pymysql://."
        )
        raise _unusable(url, error, advice) from None


def _unusable(url: str, error: Exception, advice: str) -> BasketError:
    cause = hide_secrets(first_line(error), url)
    return BasketError(f"Cannot use {without_secrets(url)}: {cause}. {advice}")
