"""Paths as users type them."""

import errno
import os
import sys
from pathlib import Path

from basketsql.errors import BasketError, OptionError
from basketsql.storage.addresses import is_url


def user_path(given: str | os.PathLike[str], option: str) -> Path:
    """The absolute path that was meant. Links stay links, and the file need not exist."""
    if is_url(given):
        raise OptionError(f"{option} takes a file's path, not a URL or a connection string.")
    text = os.fspath(given)
    if "\0" in text:
        raise OptionError(f"{option} takes a file's path, which cannot hold a NUL character.")
    # Only ~ and ~/ are a home folder: a shell has expanded ~ann, and ~old.csv is a file.
    is_at_home = Path(text).parts[:1] == ("~",) and not text.startswith(".")
    path = Path(text).expanduser() if is_at_home else Path(text).absolute()
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError):
        pass
    except OSError as error:
        is_loop = error.errno == errno.ELOOP
        cause = "its symbolic links form a loop" if is_loop else error.strerror
        raise BasketError(f"Cannot use {path}: {cause}. Give another path.") from error
    return path


def target_path(given: str | os.PathLike[str], option: str) -> Path:
    """The real path of a file or folder that is to be written.

    Following links means that a swap replaces their target, and they stay links.
    """
    path = user_path(given, option).resolve()
    if any("\ud800" <= character <= "\udfff" for character in str(path)):
        raise BasketError(
            f"Cannot use {os.fsencode(path).decode(errors='backslashreplace')}: DuckDB takes only"
            " names in UTF-8. Rename it, or give another path."
        )
    return path


def database_path(given: str | os.PathLike[str], option: str) -> Path:
    """The real path of a DuckDB file."""
    path = target_path(given, option)
    for character in "" if sys.platform == "win32" else "?\\":
        if character in str(path):
            raise BasketError(
                f"Cannot use {path}: DuckDB misreads a database's path that holds {character}."
                " Rename it, or give another path."
            )
    return path
