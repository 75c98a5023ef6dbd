"""Publishes to a folder of Parquet files: all are written aside, then renamed into place."""

import hashlib
import json
from pathlib import Path

from basketsql.errors import BasketError
from basketsql.exports.publish.tables import MANIFEST, Table, queries, refuse_clashes
from basketsql.storage.locking import writers_turn
from basketsql.storage.schema import derived_views
from basketsql.storage.session import Session
from basketsql.storage.swapping import flush_to_disk, move_into_place, require_replaceable
from basketsql.storage.templates import literal
from basketsql.text import first_line


def publish(session: Session, tables: list[Table], folder: Path) -> None:
    if not folder.parent.is_dir():
        raise BasketError(f"The folder {folder.parent} does not exist. Create it first.")
    folder.mkdir(exist_ok=True)
    manifest = folder / f".{MANIFEST}.json"
    names = [f"{table.name}.parquet" for table in tables]
    # Drafts are kept inside the folder, which may be a file system of its own.
    with writers_turn(folder / MANIFEST) as scratch:
        ours = _published_before(manifest)
        theirs = {path.name for path in folder.iterdir()} - ours.keys()
        refuse_clashes(names, theirs, folder)
        # A reader's **/*.parquet must not find a draft.
        drafts = {name: scratch / f"{number}.draft" for number, name in enumerate(names)}
        copies = {table.name: draft for table, draft in zip(tables, drafts.values(), strict=True)}
        _write(session, tables, copies)
        require_replaceable(*(folder / name for name in ours))
        # Both versions count as ours, so the next publish recovers from a crash among the renames.
        digests = [*ours.items(), *((name, _digest(draft)) for name, draft in drafts.items())]
        (scratch / "manifest").write_text(json.dumps(digests), encoding="utf-8")
        move_into_place(scratch / "manifest", manifest)
        try:
            for name, draft in drafts.items():
                move_into_place(draft, folder / name)
            for name in ours.keys() - drafts.keys():
                (folder / name).unlink()
        except (BasketError, OSError) as error:
            raise BasketError(
                f"{first_line(error)}. {folder} now holds files of two versions, until you publish"
                " again."
            ) from error


def _write(session: Session, tables: list[Table], drafts: dict[str, Path]) -> None:
    # Read back from memory: DuckDB would take a * or [ in a draft's path for a pattern.
    bases = {base for base, _ in derived_views().values()}
    held = {table.name: table.source for table in tables}
    held |= {base: session.make_as("published", f"from {held[base]}").name for base in bases}
    for name, query in queries(tables, held).items():
        rows = f"from {held[name]}" if name in bases else query
        session.execute(f"copy ({rows}) to {literal(drafts[name])} (format parquet)")
        flush_to_disk(drafts[name])


def _published_before(manifest: Path) -> dict[str, str]:
    """The names and digests of the files that are still as we wrote them."""
    if not manifest.exists():
        return {}
    try:
        recorded = {(name, digest) for name, digest in json.loads(manifest.read_bytes())}
    except (ValueError, TypeError) as error:
        raise BasketError(
            f"{manifest} is damaged. Delete it and the published files, and publish again."
        ) from error
    names = {name for name, _ in recorded}
    found = (path for path in manifest.parent.iterdir() if path.name in names and path.is_file())
    return dict(recorded & {(path.name, _digest(path)) for path in found})


def _digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
