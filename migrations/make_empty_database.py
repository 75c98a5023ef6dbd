"""Writes empty.duckdb.gz, which every new database starts from. Run it after a change to the
migrations, the views or their comments.

Making the views and comments takes a tenth of a small job, and unpacking them next to nothing.
"""

import gzip
import tempfile
from pathlib import Path

from basketsql.storage import schema
from basketsql.storage.connections import Resources, attach_draft, open_session
from basketsql.storage.session import CATALOG


def build(path: Path) -> None:
    session = open_session(path.with_name("scratch"), Resources())
    attach_draft(session, path, CATALOG)
    session.execute(f"use {CATALOG}")
    schema.upgrade(session, 0)
    session.execute(f"checkpoint {CATALOG}")
    session.connection.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        build(built := Path(folder) / "empty.duckdb")
        packed = gzip.compress(built.read_bytes(), mtime=0)
    Path(__file__).with_name(schema.EMPTY_DATABASE).write_bytes(packed)
