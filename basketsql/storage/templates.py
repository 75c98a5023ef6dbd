"""Renders the Jinja templates in sql/.

MiniJinja stands in for Jinja2 because importing Jinja2 and compiling the templates would take a
tenth of a small job. Text from users enters a template through the `literal` and `identifier`
filters only.
"""

from datetime import date
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from minijinja import Environment


def literal(value: object) -> str:
    """A value as a DuckDB constant."""
    if value is None:
        return "null"
    if isinstance(value, bool | int | float):
        return str(value).lower()
    if isinstance(value, list | tuple):
        return f"[{', '.join(literal(member) for member in value)}]"
    text = value.isoformat() if isinstance(value, date) else str(value)
    # A command line can hold bytes that are not text, and a NUL would end the statement.
    text = text.encode(errors="backslashreplace").decode().replace("\0", " ")
    return "'" + text.replace("'", "''") + "'"


def identifier(name: str) -> str:
    """A name as a quoted DuckDB identifier."""
    return '"' + name.replace('"', '""') + '"'


def read_sql_file(path: str) -> str:
    return _sql_folder().joinpath(path).read_text(encoding="utf-8")


@cache
def _sql_folder() -> Traversable:
    return files("basketsql.sql")


def render(template: str, /, **values: Any) -> str:
    """The text of sql/<template>.sql for these values."""
    return _environment().render_template(f"{template}.sql", **values).strip()


@cache
def _environment() -> Environment:
    return Environment(
        loader=read_sql_file,
        filters={"literal": literal, "identifier": identifier},
        undefined_behavior="strict",
        trim_blocks=True,
        lstrip_blocks=True,
    )
