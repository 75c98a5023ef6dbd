"""From a file or stream of any packing and encoding to a plain file that DuckDB can read."""

import gzip
import hashlib
import itertools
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


def as_utf8(path: Path, scratch: Path, encoding: str | None) -> Path:
    encoding = encoding or _encoding_of(path)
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


def _encoding_of(path: Path) -> str:
    """Judged from the first chunk that is not plain ASCII, since the others tell nothing."""
    with path.open("rb") as file:
        chunks = iter(lambda: file.read(CHUNK_BYTES), b"")
        sample = next((chunk for chunk in chunks if not chunk.isascii() or b"\0" in chunk), None)
        if sample is None:
            return "utf_8"
        # Bytes from 0x80 up may belong to a character that the chunk's end cuts in two.
        sample += re.split(rb"[^\x80-\xff]", file.read(CHUNK_BYTES), maxsplit=1)[0]

    from charset_normalizer import from_bytes

    # Codes and prices look messy to the library, so it gets no say on that.
    matches = from_bytes(sample, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100)
    best = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if best is None or "\0" in str(best):
        raise not_text("UTF-8, UTF-16 or cp1252")
    return best.encoding
