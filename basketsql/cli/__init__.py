"""The command line: parse, call the library, print."""

import gc
import io
import logging
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from typing import Any, NoReturn

from basketsql.errors import BasketError, OptionError
from basketsql.text import printable


class _Notices(logging.Handler):
    """Notices go to stderr; progress too, but only on a terminal."""

    def emit(self, record: logging.LogRecord) -> None:
        if record.name != "basketsql.progress" or sys.stderr.isatty():
            print(printable(record.getMessage()), file=sys.stderr)


def run(arguments: list[str]) -> int:
    """Run one command, and return its exit status."""
    from basketsql.cli.app import build_app

    log, notices = logging.getLogger("basketsql"), _Notices()
    log.setLevel(logging.INFO)
    log.addHandler(notices)
    try:
        try:
            build_app(arguments[0] if arguments else None)(arguments, prog_name="basketsql")
        finally:
            sys.stdout.flush()
    except SystemExit as stop:
        return int(stop.code or 0)
    except BasketError as error:
        print(f"Error: {printable(str(error))}", file=sys.stderr)
        return 2 if isinstance(error, OptionError) else 1
    except BrokenPipeError:
        return 0
    except OSError as error:
        print(f"Error: cannot write the output: {error.strerror}.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except RuntimeError as error:
        # DuckDB's own form of KeyboardInterrupt.
        if str(error) != "Query interrupted":
            raise
        return 130
    finally:
        log.removeHandler(notices)
    return 0


def _interrupt_queries_on_signal() -> None:
    """DuckDB can run for minutes without looking for a signal, so a second thread stops it."""

    def watch() -> None:
        os.read(signalled, 1)
        # If DuckDB is not loaded yet, there is no query to stop.
        kind = getattr(sys.modules.get("duckdb"), "DuckDBPyConnection", None)
        # Every relation has its own connection, which it does not expose.
        connections: list[Any] = [found for found in gc.get_objects() if type(found) is kind]
        while True:
            for connection in connections:
                with suppress(Exception):
                    connection.interrupt()
            time.sleep(0.05)

    signalled, wakeup = os.pipe()
    os.set_blocking(wakeup, False)
    signal.set_wakeup_fd(wakeup)
    threading.Thread(target=watch, daemon=True).start()


def main() -> NoReturn:
    # Almost all memory is DuckDB's, so collecting Python's would only slow the imports down.
    gc.set_threshold(100_000)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if os.name == "posix":
        _interrupt_queries_on_signal()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(
            encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace"
        )
    status = run(sys.argv[1:])
    if status == 130:
        print("Interrupted.", file=sys.stderr, flush=True)
    # All is closed and flushed. A normal exit would free the engine's memory piece by piece, wait
    # for an interrupted query, and complain of a closed pipe.
    os._exit(status)
