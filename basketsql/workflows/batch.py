"""Recommends for every basket of a file, which is read as a load would read it but not stored."""

import secrets
import tempfile
from pathlib import Path
from typing import Any

from basketsql.analysis.recommend import Recommender
from basketsql.analysis.runs import RunRecord
from basketsql.loading import loader
from basketsql.loading.options import LoadOptions
from basketsql.storage import schema
from basketsql.storage.session import Session
from basketsql.storage.templates import render


def recommend_for_file(
    session: Session, run: RunRecord, baskets: Any, options: LoadOptions, count: int
) -> str:
    catalog = f"baskets_{secrets.token_hex(4)}"
    reading = session.sibling()
    reading.execute(f"attach ':memory:' as {catalog}; use {catalog}")
    try:
        with tempfile.TemporaryDirectory() as scratch:
            reading.scratch = Path(scratch)
            schema.migrate(reading, 0)
            loader.load(reading, [baskets], options)
        lines = render("workflows/file_baskets", catalog=catalog)
        return Recommender(session, run).for_baskets(lines, count)
    finally:
        reading.connection.close()
        session.execute(f"detach {catalog}")
