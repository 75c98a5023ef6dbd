"""Standard output and standard error, as every command needs them."""

import errno
import io
import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr
from typing import Any, TextIO

from basketsql.text import printable


class _Notices(logging.Handler):
    """Notices go to stderr; progress too, but only on a terminal."""

    def emit(self, record: logging.LogRecord) -> None:
        if record.name != "basketsql.progress" or sys.stderr.isatty():
            _say(record.getMessage())


class _Discreet(io.TextIOBase):
    """Typer, DuckDB and our own messages all quote arguments, and any of those may be a URL."""

    def __init__(self, stream: TextIO, arguments: list[str]) -> None:
        self._stream = stream
        self._arguments = arguments

    def write(self, text: str) -> int:
        from basketsql.storage.addresses import hide_secrets

        self._stream.write(hide_secrets(text, *self._arguments))
        return len(text)

    def flush(self) -> None:
        self._stream.flush()

    def isatty(self) -> bool:
        return self._stream.isatty()


class _WindowsPipe(io.FileIO):
    """Windows calls a write to a closed pipe an invalid argument."""

    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno == errno.EINVAL:
                raise BrokenPipeError from None
            raise


def set_up_output() -> None:
    """A pipe or a file gets UTF-8, whatever the system's code page."""
    if not isinstance(sys.stdout, io.TextIOWrapper):
        return
    if sys.stdout.isatty():
        sys.stdout.reconfigure(errors="backslashreplace")
    elif sys.platform == "win32":
        pipe = io.BufferedWriter(_WindowsPipe(sys.stdout.fileno(), "w", closefd=False))
        # Translating line ends would also change those inside a CSV's cells.
        sys.stdout = io.TextIOWrapper(pipe, "utf-8", "backslashreplace", newline="\n")
    else:
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")


@contextmanager
def messages(arguments: list[str]) -> Iterator[Callable[[str], None]]:
    """Show the library's notices, keep the arguments' secrets off stderr, and give its printer."""
    log, notices = logging.getLogger("basketsql"), _Notices()
    log.setLevel(logging.INFO)
    log.addHandler(notices)
    values = [word.partition("=")[2] if word.startswith("--") else word for word in arguments]
    with ExitStack() as stack:
        stack.callback(log.removeHandler, notices)
        if addresses := [value for value in values if ":" in value or "=" in value]:
            stack.enter_context(redirect_stderr(_Discreet(sys.stderr, addresses)))
        yield _say


def _say(message: str) -> None:
    print(printable(message), file=sys.stderr)
