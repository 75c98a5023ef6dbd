"""From a file or stream of any packing and encoding to a plain file that DuckDB can read."""

import gzip
import hashlib
import itertools
import os
import re
import shutil
import zlib
from pathlib import Path
from typing import IO

from basketsql.errors import BasketError, OptionError

CHUNK_BYTES = 2**20
next_number = itertools.count(1).__next__


def scratch_file(scratch: Path) -> Path:
    return scratch / f"source-{next_number()}"


def saved(stream: IO[bytes] | gzip.GzipFile, scratch: Path) -> Path:
    path = scratch_file(scratch)
    with path.open("wb") as file:
        shutil.copyfileobj(stream, file, CHUNK_BYTES)
    return path


def first_bytes(path: Path, count: int = 16) -> bytes:
    with path.open("rb") as file:
        return file.read(count)


def unpacked(path: Path, scratch: Path) -> Path:
    if not first_bytes(path).startswith(b"\x1f\x8b"):
        return path
    try:
        with gzip.open(path) as stream:
            return saved(stream, scratch)
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise BasketError("The file is truncated or damaged; export or copy it again.") from error


def content_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def as_utf8(path: Path, scratch: Path, encoding: str) -> Path:
    if encoding == "utf_8":
        return path
    converted = scratch_file(scratch)
    try:
        with (
            path.open(encoding=encoding, newline="") as source,
            converted.open("w", encoding="utf-8", newline="") as target,
        ):
            shutil.copyfileobj(source, target, CHUNK_BYTES)
    except LookupError as error:
        raise OptionError(f"--encoding {encoding!r} is unknown; try utf-8 or cp1252.") from error
    except UnicodeError as error:
        raise not_text(encoding) from error
    return converted


def not_text(encoding: str) -> BasketError:
    return BasketError(
        f"The file is binary, cut short or not all {encoding} text; "
        "export it again as CSV, or name its encoding with --encoding."
    )


def plainly_named(path: Path, scratch: Path) -> Path:
    """The file under a name that DuckDB takes as it stands."""
    if not re.search(r"[*?\[\ud800-\udfff]" + ("" if os.sep == "\\" else r"|\\"), str(path)):
        return path
    plain = scratch_file(scratch)
    try:
        plain.symlink_to(path)
    except OSError:
        shutil.copyfile(path, plain)
    return plain
