"""Ad-hoc queries, and results that are kept as tables in the schema `saved`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from basketsql.errors import BasketError, OptionError
from basketsql.storage.session import Session, explained_failures
from basketsql.storage.templates import identifier, literal

# A statement that counts as a SELECT can still hold one of these in its WITH clause.
_WRITING_CTE = re.compile(r"[()] (insert|update|delete|truncate|merge|copy) [\w(]")


def reading_query(session: Session, text: str) -> str:
    """`text`, if it is one statement that only reads."""
    text = text.encode(errors="backslashreplace").decode()
    with query_errors():
        statements = session.connection.extract_statements(text)
    if len(statements) != 1:
        raise OptionError("Give one SQL statement.")
    tokens = _tokens(text)
    query = text.encode()[tokens[0][0] : _end_of_statement(tokens)].decode().strip()
    # PIVOT counts as several statements, because it first looks up its columns.
    kind = statements[0].type.name
    is_pivot = kind == "MULTI" and tokens[0][1] in ("pivot", "select", "from", "with", "(")
    if (kind != "SELECT" and not is_pivot) or _WRITING_CTE.search(" ".join(w for _, w in tokens)):
        raise BasketError(
            "`sql` is read-only: give a SELECT. --save keeps a result as a table, and --output as a"
            " file."
        )
    return query


def _tokens(text: str) -> list[tuple[int, str]]:
    """Each token's offset in bytes, with its keyword or operator; any other token is `_`."""
    data = text.encode()
    tokens = []
    for start, kind in duckdb.tokenize(text):
        if kind.name != "comment" and start < len(data):
            word = kind.name in ("keyword", "operator") and re.match(rb"\w+|.", data[start:])
            tokens.append((start, word[0].decode("latin-1").lower() if word else "_"))
    while tokens and tokens[0][1] == ";":
        del tokens[0]
    return tokens


def _end_of_statement(tokens: list[tuple[int, str]]) -> int | None:
    return next((start for start, word in tokens if word == ";"), None)


@contextmanager
def query_errors() -> Iterator[None]:
    """Report a mistake in a user's SQL in DuckDB's own words."""
    try:
        yield
    except duckdb.InterruptException:
        raise
    except duckdb.OutOfMemoryException:
        with explained_failures():
            raise
    except duckdb.Error as error:
        raise BasketError(str(error).strip()) from error


def require_free_name(session: Session, name: str, overwrite: bool) -> None:
    if not re.fullmatch(r"[^\W\d][\w -]{0,62}", name):
        raise OptionError(
            "--save takes a name of up to 63 letters, digits and _, starting with a letter; not"
            f" {name!r}."
        )
    is_taken = session.value(
        "select count(*) from duckdb_tables() where database_name = current_database()"
        f" and schema_name = 'saved' and lower(table_name) = lower({literal(name)})"
    )
    if is_taken and not overwrite:
        raise BasketError(f"saved.{name} already exists. Choose another name, or add --overwrite.")


def save(session: Session, name: str, query: str) -> str:
    """Keep a query's result, and give a query for the kept table."""
    table = f"saved.{identifier(name)}"
    script = ";\n\n".join([*session.recipe, query])
    with query_errors():
        result = session.make_as("result", query)
    with query_errors(), explained_failures():
        session.run(
            "exports/save",
            name=name,
            table=table,
            query=script,
            result=result,
            columns=[
                (column, _portable_type(kind))
                for column, kind, *_ in session.execute(f"describe {result}")
            ],
        )
    return f"from {table}"


def _portable_type(kind: str) -> str | None:
    """The type to keep instead, where older clients or BI drivers lack this one."""
    if kind in ("HUGEINT", "UHUGEINT"):
        return "decimal(38, 0)"
    newer = (
        r"\b(VARIANT|GEOMETRY|TIME_NS|TIMESTAMPTZ_NS|BIGNUM|TUPLE|JSON|NULL|TYPE|AGGREGATE_STATE)\b"
    )
    return "varchar" if re.search(newer, kind) else None
