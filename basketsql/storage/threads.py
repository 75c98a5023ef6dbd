"""Work that runs beside the calling thread."""

import threading
from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")


def started(
    work: Callable[[], Result], interrupt: Callable[[], None] | None = None
) -> Callable[[], Result]:
    """Start `work`, and give a function that waits for its result.

    On Ctrl-C, that function calls `interrupt`, if there is one, until the work stops.
    """
    results: list[Result] = []
    errors: list[BaseException] = []
    finished = threading.Event()

    def attempt() -> None:
        try:
            results.append(work())
        except BaseException as error:
            errors.append(error)
        finished.set()

    def wait() -> Result:
        try:
            while not finished.wait(0.1):
                pass
        except KeyboardInterrupt:
            while interrupt and not finished.is_set():
                interrupt()
                finished.wait(0.02)
            raise
        if errors:
            raise errors.pop()
        return results[0]

    threading.Thread(target=attempt, daemon=True).start()
    return wait
