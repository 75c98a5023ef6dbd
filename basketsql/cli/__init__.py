"""The command line: parse, call the library, print.

Little is imported up here, so that Ctrl-C is ours to handle as early as can be.
"""

import os
import sys
from typing import NoReturn

INTERRUPTED = 130


def run(arguments: list[str]) -> int:
    """Run one command, and return its exit status."""
    from basketsql.cli.streams import messages
    from basketsql.errors import BasketError, OptionError
    from basketsql.storage.interrupts import interruptible

    with messages(arguments) as say:
        try:
            try:
                with interruptible():
                    _dispatch(arguments)
            finally:
                sys.stdout.flush()
        except SystemExit as stop:
            return int(stop.code or 0)
        except BasketError as error:
            say(f"Error: {error}")
            return 2 if isinstance(error, OptionError) else 1
        except BrokenPipeError:
            return 0
        except OSError as error:
            is_output = error.filename is None
            subject = "write the output" if is_output else f"use {os.fsdecode(error.filename)}"
            say(f"Error: cannot {subject}: {error.strerror}.")
            return 1
        except KeyboardInterrupt:
            return INTERRUPTED
    return 0


def _dispatch(arguments: list[str]) -> None:
    from basketsql.cli.app import build_app

    # Given the arguments, Typer leaves them alone. It would expand --exclude *milk on Windows.
    build_app(arguments[0] if arguments else None)(arguments, prog_name="basketsql")


def main() -> NoReturn:
    try:
        _set_up_process()
        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        status = INTERRUPTED
    _end(status)


def _set_up_process() -> None:
    import gc
    import signal

    # Almost all memory is DuckDB's, so collecting Python's would only slow the imports down.
    gc.set_threshold(100_000)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, signal.default_int_handler)
    report = sys.unraisablehook
    # Python would print and then forget a Ctrl-C that falls in a destructor, as imports have many.
    sys.unraisablehook = lambda lost: (
        _end(INTERRUPTED) if lost.exc_type is KeyboardInterrupt else report(lost)
    )

    from basketsql.cli.streams import set_up_output

    set_up_output()


def _end(status: int) -> NoReturn:
    """A normal exit would free the engine's memory bit by bit, and complain of a closed pipe."""
    try:
        if status == INTERRUPTED:
            print("Interrupted.", file=sys.stderr)
        sys.stderr.flush()
    finally:
        os._exit(status)
