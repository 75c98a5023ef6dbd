"""Loads a source into tables that last only for a moment, to see what the loader makes of it."""

import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from basketsql.loading import loader
from basketsql.loading.columns.mapping import Mapping
from basketsql.loading.options import LoadOptions
from basketsql.storage import schema
from basketsql.storage.session import Session


@contextmanager
def private_load(
    session: Session, source: Any, options: LoadOptions, mapping: Mapping | None = None
) -> Iterator[str]:
    """Gives the name of the catalog in which `session` finds the tables."""
    catalog = f"private_{secrets.token_hex(4)}"
    loading = session.sibling()
    loading.execute(f"attach ':memory:' as {catalog}; use {catalog}")
    try:
        with tempfile.TemporaryDirectory() as scratch:
            loading.scratch = Path(scratch)
            schema.migrate(loading, 0)
            loader.load(loading, [source], options, mapping=mapping)
        yield catalog
    finally:
        loading.connection.close()
        session.execute(f"detach {catalog}")
