"""Writes a ZIP file for Superset's "Import dashboards": the dashboard, pointed at your data.

    python make_import.py basketsql.duckdb
    python make_import.py postgresql://reader@host/database

Run it with the Python in which basketsql is installed. The ZIP file never holds a password:
Superset asks for one as it imports.
"""

import argparse
import json
import re
import sys
import uuid
import zipfile
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

import duckdb

from basketsql.errors import BasketError
from basketsql.storage.addresses import is_url, parse_url
from basketsql.text import first_line

TEMPLATES = Path(__file__).parent / "dashboard"
# Superset asks for the password of an address that has this one.
ASK_FOR_PASSWORD = "X" * 10
# Any other setting could be a secret.
KEPT_SETTINGS = {"options", "host", "port", "sslmode", "sslrootcert", "connect_timeout"}
UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class Source(NamedTuple):
    name: str
    uri: str
    engine_params: dict[str, Any]
    advice: str


def file_source(path: Path, seen_as: str | None) -> Source:
    if not path.is_file():
        raise BasketError(f"There is no file {path}. Give a DuckDB file or a PostgreSQL URL.")
    try:
        with duckdb.connect(path, read_only=True) as connection:
            connection.execute("from rule_trends limit 0")
            has_named_run = connection.execute("from runs where name is not null").fetchone()
    except duckdb.CatalogException as error:
        raise BasketError(
            f"{path} lacks the dashboard's views. If an older basketsql wrote it, run `basketsql"
            " mine --name NAME` on it, or publish it again."
        ) from error
    except duckdb.Error as error:
        raise BasketError(f"Cannot read {path}: {first_line(error)}") from error
    if not has_named_run:
        raise BasketError(
            f"The dashboard shows named runs, and {path} has none. Run `basketsql mine --name"
            " NAME` first."
        )
    place = seen_as or path.resolve().as_posix()
    if "?" in place:
        raise BasketError("Superset cannot open a path with a ? in it; move or rename the file.")
    read_only = {"connect_args": {"read_only": True}}
    return Source(path.stem, f"duckdb:///{place}", read_only, f"Superset will read {place}.")


def postgresql_source(text: str) -> Source:
    url = parse_url(text)
    if url.get_backend_name() not in ("postgresql", "postgres") or not (
        url.username and url.database
    ):
        raise BasketError("Give a DuckDB file, or a URL such as postgresql://USER@HOST/DATABASE.")
    advice = "Superset will ask for the database's password; the ZIP file holds none."
    if dropped := set(url.query) - KEPT_SETTINGS - {"password"}:
        advice += f" {len(dropped)} of the URL's settings were left out; add them in Superset."
    # Superset's SQLAlchemy is too old for psycopg 3.
    url = url.set(
        drivername="postgresql+psycopg2",
        password=ASK_FOR_PASSWORD,
        query={key: value for key, value in url.query.items() if key in KEPT_SETTINGS},
    )
    return Source(str(url.database), url.render_as_string(hide_password=False), {}, advice)


def write_import(source: Source, output: Path) -> None:
    """An import never changes a connection that Superset has, so each source gets its own ids."""
    own = uuid.uuid5(uuid.NAMESPACE_URL, source.uri)
    values = {
        "title": f"Baskets: {source.name}",
        "connection_name": f"basketsql {source.name} {own.hex[:6]}",
        "uri": source.uri,
        "engine_params": source.engine_params,
    }
    as_yaml = {key: json.dumps(value, ensure_ascii=False) for key, value in values.items()}
    # Superset on SQLite refuses a data set whose name another connection has.
    as_yaml["source_id"] = own.hex[:6]
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in sorted(TEMPLATES.rglob("*.yaml")):
            text = UUID.sub(lambda old: str(uuid.uuid5(own, old[0])), file.read_text("utf-8"))
            name = file.relative_to(TEMPLATES.parent).as_posix()
            archive.writestr(name, Template(text).safe_substitute(as_yaml))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("source", help="a DuckDB file, or the PostgreSQL URL that you published to")
    parser.add_argument("--seen-as", metavar="PATH", help="the file's path where Superset runs")
    parser.add_argument("--output", metavar="ZIP", default="dashboard.zip", help="%(default)s")
    # argparse would repeat a stray argument, which may be half of a password.
    arguments, stray = parser.parse_known_args()
    if stray:
        parser.error("give one source, in quotes if it has spaces")
    sys.stdout.reconfigure(errors="backslashreplace")
    try:
        output = Path(arguments.output).expanduser()
        if output.suffix.lower() != ".zip" or is_url(arguments.output):
            raise BasketError("--output takes the name of a .zip file.")
        if is_url(arguments.source):
            source = postgresql_source(arguments.source)
        else:
            source = file_source(Path(arguments.source).expanduser(), arguments.seen_as)
        write_import(source, output)
    except (BasketError, OSError) as error:
        sys.exit(f"Error: {error}")
    print(f"Wrote {output}. In Superset, choose Dashboards > Import dashboards.\n{source.advice}")


if __name__ == "__main__":
    main()
