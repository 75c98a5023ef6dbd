"""How DuckDB's columns are declared in another database, and how they are known again there."""

import re
from typing import Any

import sqlalchemy
from sqlalchemy.dialects import mssql, mysql
from sqlalchemy.types import TypeEngine

from basketsql.exports.publish.tables import Column

MYSQL = ("mysql", "mariadb")
# Plain Text holds 64 KB on MySQL, and there and on SQL Server only the letters of one code page.
TEXT = (
    sqlalchemy.UnicodeText()
    .with_variant(mysql.LONGTEXT(charset="utf8mb4"), *MYSQL)
    .with_variant(mssql.NVARCHAR(), "mssql")
)
# Any other but DECIMAL is published as text.
_TYPES: dict[str, TypeEngine[Any]] = {
    "BOOLEAN": sqlalchemy.Boolean(),
    **dict.fromkeys(
        ("TINYINT", "SMALLINT", "INTEGER", "UTINYINT", "USMALLINT"), sqlalchemy.Integer()
    ),
    **dict.fromkeys(("UINTEGER", "BIGINT"), sqlalchemy.BigInteger()),
    **dict.fromkeys(("FLOAT", "DOUBLE"), sqlalchemy.Double()),
    "DATE": sqlalchemy.Date(),
    "TIME": sqlalchemy.Time().with_variant(mysql.TIME(fsp=6), *MYSQL),
    "TIMESTAMP": sqlalchemy.DateTime()
    .with_variant(mysql.DATETIME(fsp=6), *MYSQL)
    .with_variant(mssql.DATETIME2(), "mssql"),  # type: ignore[no-untyped-call]
}


def declared(column: Column) -> sqlalchemy.Column[Any]:
    kind = _TYPES.get(column.type, TEXT)
    if decimal := re.fullmatch(r"DECIMAL\((\d+),(\d+)\)", column.type):
        kind = sqlalchemy.Numeric(int(decimal[1]), int(decimal[2]))
    return sqlalchemy.Column(column.name, kind, comment=column.comment)


def holds(found: TypeEngine[Any], wanted: TypeEngine[Any]) -> bool:
    """Whether a column is of the kind that we would declare. Servers reword a type's name."""
    return _kind(found) == _kind(wanted)


def is_narrow_text(found: TypeEngine[Any], dialect: sqlalchemy.Dialect) -> bool:
    """Whether it is plain Text, as an earlier release declared it, where that loses text."""
    if dialect.name in MYSQL:
        return isinstance(found, mysql.TEXT)
    return dialect.name == "mssql" and isinstance(found, sqlalchemy.VARCHAR | sqlalchemy.TEXT)


def _kind(declaration: TypeEngine[Any]) -> object:
    if isinstance(declaration, mysql.TINYINT) and declaration.display_width == 1:
        return sqlalchemy.Boolean
    kinds = (sqlalchemy.Boolean, sqlalchemy.BigInteger, sqlalchemy.Integer, sqlalchemy.Float)
    others = (sqlalchemy.DateTime, sqlalchemy.Date, sqlalchemy.Time, sqlalchemy.String)
    if kind := next((kind for kind in (*kinds, *others) if isinstance(declaration, kind)), None):
        return kind
    return getattr(declaration, "precision", None), getattr(declaration, "scale", None)
