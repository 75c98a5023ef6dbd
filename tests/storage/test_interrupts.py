"""Ctrl-C stops any command, and any call of the library, at any point and on every system."""

import subprocess
import sys
from pathlib import Path

import pytest
from other_programs import litter

pytestmark = pytest.mark.slow

ENDLESS = "select count(*) from range(1000000000000) as numbers(n) where hash(n) % 7 = 1"
# A console's Ctrl-C reaches the same handler of the C library, on Windows from another thread too.
START = """
import signal, sys, threading, time
signal.signal(signal.SIGINT, signal.default_int_handler)
def press(): signal.raise_signal(signal.SIGINT)
def press_when_busy():
    def wait(start=time.process_time()):
        while time.process_time() < start + 0.5: time.sleep(0.02)
        press()
    threading.Thread(target=wait, daemon=True).start()
"""
MAIN = "from basketsql.cli import main; main()"
DURING_AN_IMPORT = """
class Finder:
    def find_spec(self, name, *_):
        if name == {module!r}:
            {action}
class Doomed:
    def __del__(self): press(); time.sleep(5)
def as_an_extension_would():
    try: press(); time.sleep(5)
    except KeyboardInterrupt as error: raise ImportError("initialization failed") from error
sys.meta_path.insert(0, Finder())
"""


def outcome(script, *arguments):
    command = [sys.executable, "-c", START + script, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    return done.returncode, done.stderr


@pytest.mark.parametrize("ending", [[], ["--format", "csv"], ["--output", "out.json"]])
def test_a_listing_stops(shop, ending):
    script = f"import basketsql.cli.app, basketsql.database; press_when_busy(); {MAIN}"
    assert outcome(script, "sql", ENDLESS, *ending) == (130, "Interrupted.\n")
    assert list(Path.cwd().iterdir()) == [shop.path]


@pytest.mark.parametrize(
    ("module", "action"),
    [
        ("logging", "press()"),
        ("typer", "press()"),
        ("duckdb", "as_an_extension_would()"),
        ("minijinja", "Doomed()"),
    ],
)
def test_an_import_stops(shop, module, action):
    script = DURING_AN_IMPORT.format(module=module, action=action) + MAIN
    assert outcome(script, "mine") == (130, "Interrupted.\n")


def test_the_library_stops_and_can_go_on(shop):
    script = f"""
import basketsql
db = basketsql.connect()
db.runs()
query = {ENDLESS!r}
for step in (lambda: db.sql(query, save="x"), lambda: db.export(db.sql(query), "x.csv")):
    press_when_busy()
    try: step()
    except KeyboardInterrupt: print("stopped", file=sys.stderr)
used = time.process_time(); time.sleep(0.5)
assert time.process_time() - used < 0.2, "the query is still running"
assert signal.set_wakeup_fd(-1) == -1
db.mine()
db.close()
"""
    assert outcome(script) == (0, "stopped\nstopped\n")
    assert litter() == []
