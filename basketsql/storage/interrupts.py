"""Lets Ctrl-C stop a query.

Python runs a signal's handler only once the main thread is back from DuckDB, which can take
minutes. It does write to the wake-up pipe at once, so one thread waits there and interrupts the
main thread's connections.
"""

import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Protocol
from weakref import WeakSet


class Connection(Protocol):
    def interrupt(self) -> object: ...


class _Watcher:
    def __init__(self) -> None:
        self.connections: WeakSet[Connection] = WeakSet()
        self.lock = threading.Lock()
        self.is_watching = False
        self.is_stopping = False
        self.signals, self.wakeup = os.pipe()
        if os.name == "posix":
            os.set_blocking(self.wakeup, False)
        threading.Thread(target=self._watch, name="basketsql-interrupts", daemon=True).start()

    def _watch(self) -> None:
        while True:
            [number] = os.read(self.signals, 1)
            with self.lock:
                if signal.getsignal(number) is signal.default_int_handler:
                    self.is_stopping = self.is_watching
            # A query that is only starting forgets an interrupt.
            while self.is_stopping:
                self._interrupt()
                time.sleep(0.02)

    def _interrupt(self) -> None:
        with self.lock:
            for connection in self.connections if self.is_stopping else ():
                with suppress(Exception):
                    connection.interrupt()


@cache
def _watcher_of(process_id: int) -> _Watcher:
    """A forked process needs a thread and a pipe of its own."""
    return _Watcher()


def _watcher() -> _Watcher | None:
    is_main = threading.current_thread() is threading.main_thread()
    return _watcher_of(os.getpid()) if is_main else None


def watch(connection: Connection) -> None:
    """Have Ctrl-C stop this connection's queries. Other threads' work is left to run."""
    if watcher := _watcher():
        with watcher.lock:
            watcher.connections.add(connection)


@contextmanager
def interruptible() -> Iterator[None]:
    """Within this block, Ctrl-C stops the watched queries and raises KeyboardInterrupt."""
    watcher = _watcher()
    if watcher is None or watcher.is_watching:
        yield
        return
    before = signal.set_wakeup_fd(watcher.wakeup)
    try:
        watcher.is_watching = True
        if before != -1:
            # An event loop needs its signals, which leaves us with DuckDB's own slower check.
            signal.set_wakeup_fd(before)
        yield
    except Exception as error:
        # A signal can surface as any error: an import's, a driver's or DuckDB's own.
        if watcher.is_stopping or _is_from_interrupt(error):
            raise KeyboardInterrupt from None
        raise
    finally:
        signal.set_wakeup_fd(before)
        with watcher.lock:
            watcher.is_watching = watcher.is_stopping = False


def _is_from_interrupt(error: BaseException) -> bool:
    # The second is DuckDB's own form of it.
    return isinstance(error.__cause__, KeyboardInterrupt) or str(error) == "Query interrupted"
