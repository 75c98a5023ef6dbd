"""Kills, full disks, exhausted memory, signals and closed pipes, with real processes."""

import errno
import json
import os
import random
import signal
import stat
import subprocess
import sys
import time
from pathlib import Path

import pytest
from other_programs import kill, litter
from support import COMMAND, EXAMPLES, in_new_process, posix_only, rows, value, write

pytestmark = pytest.mark.slow

# Imports once and forks for each command, so that the kills fall on work and not on start-up.
KILLER = """
import json, os, sys, time
import basketsql.cli.app, basketsql.database, filelock
for line in sys.stdin:
    delay, arguments = json.loads(line)
    started = time.monotonic()
    if not (child := os.fork()):
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        os._exit(basketsql.cli.run(arguments))
    if delay is not None:
        time.sleep(delay)
        os.kill(child, 9)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    print(json.dumps([status, time.monotonic() - started]), flush=True)
"""
ENDLESS = "select count(*) from range(1000000000000) as numbers(n) where hash(n) % 7 = 1"
STATE = """
    select (select count(*) from loads), (select count(*) from runs),
        (select count(*) from transaction_items), (select count(*) from rules)
"""


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def heed_ctrl_c():
    """A shell's background job inherits an ignored SIGINT."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def start(*arguments, **options):
    return subprocess.Popen(
        [*COMMAND, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=heed_ctrl_c if os.name == "posix" else None,
        **options,
    )


@posix_only
def test_fifty_kills_lose_nothing_and_leave_no_litter(db):
    def mine(day):
        lines = "".join(f"{day}-{n},{item}\n" for n in range(5) for item in ("Tea", "Milk"))
        return ["mine", str(write(f"{day}.csv", "receipt,item\n" + lines)), "--min-support", "2"]

    chance = random.Random(4)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", KILLER], **pipes) as killer:

        def attempt(delay, arguments):
            print(json.dumps([delay, arguments]), file=killer.stdin, flush=True)
            return json.loads(killer.stdout.readline())

        assert attempt(None, mine("first"))[0] == 0
        status, span = attempt(None, mine("second"))
        assert status == 0
        done, kills, kills_mid_write = 2, 0, 0
        for day in range(500):
            is_mining = chance.random() < 0.8
            status, _ = attempt(chance.uniform(0, span), mine(day) if is_mining else ["compact"])
            assert status in (0, -signal.SIGKILL)
            kills += status != 0
            kills_mid_write += bool(litter())
            [state] = rows(db, STATE)
            # The command that starts next has nothing open, unlike this reader.
            db.close()
            assert state[0] in ([done + is_mining] if status == 0 else [done, done + is_mining])
            done = state[0]
            assert state == (done, done, 10 * done, 2 * done)
            assert litter() == []
            if kills >= 50 and kills_mid_write >= 20:
                break
    assert kills >= 50
    assert kills_mid_write >= 20
    assert sum("all agree" in line for line in db.check()) == done


def test_a_killed_export_leaves_no_file_and_the_next_one_clears_up(shop, cli):
    with start("sql", ENDLESS, "--output", "out.csv") as process:
        wait_until(Path(".out.csv.work").exists)
        kill(process)
    assert not Path("out.csv").exists()
    cli("runs", "--output", "out.csv")
    assert litter() == []


def test_what_a_killed_reader_spilled_is_cleared(shop, tmp_path):
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    environment = os.environ | {"TMPDIR": str(temporary)}
    query = "select md5(cast(range as varchar)) as text from range(1000000000) order by text"
    limits = ("--memory-limit", "100MB", "--threads", "1", "--limit", "0")
    with start("sql", query, *limits, env=environment) as process:
        wait_until(lambda: any(temporary.iterdir()))
        kill(process)
    assert in_new_process("runs", env=environment).returncode == 0
    assert list(temporary.iterdir()) == []


@pytest.mark.parametrize(
    ("room", "arguments"),
    [
        (0.5, ["mine"]),
        (1.0, ["sql", "select md5(cast(range as varchar)) from range(300000)", "--save", "big"]),
        (0.1, ["compact"]),
        (0.1, ["publish", "bi.duckdb"]),
        (0.005, ["publish", "."]),
        (0.005, ["rules", "--all", "--output", "out.csv"]),
        (0.005, ["rules", "--all", "--output", "out.xlsx"]),
        (0.1, ["load", EXAMPLES / "receipts.csv", "--db", "new.duckdb"]),
    ],
)
@posix_only
def test_a_full_disk_changes_nothing(shop, room, arguments):
    import resource

    before = shop.path.read_bytes()
    limit = (int(len(before) * room),) * 2
    result = in_new_process(
        *arguments, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit)
    )
    assert result.returncode == 1
    assert "free space" in result.stderr
    assert "Traceback" not in result.stderr
    assert shop.path.read_bytes() == before
    assert list(Path.cwd().iterdir()) == [shop.path]


@pytest.mark.parametrize("ending", [[], ["--save", "big"], ["--output", "out.json"]])
def test_running_out_of_memory_changes_nothing(shop, cli, ending):
    before = shop.path.read_bytes()
    query = "select list(md5(cast(range as varchar))) from range(100000000)"
    assert "--memory-limit" in cli.refusal("sql", query, "--memory-limit", "40MB", *ending)
    assert shop.path.read_bytes() == before
    assert list(Path.cwd().iterdir()) == [shop.path]


def test_mining_without_memory_changes_nothing(shop, cli):
    assert "--memory-limit" in cli.refusal("mine", "--memory-limit", "1MB")
    assert value(shop, "select count(*) from runs") == 1
    assert litter() == []


@pytest.mark.parametrize(
    ("stop", "arguments"),
    [
        (signal.SIGINT, ["sql", ENDLESS, "--output", "out.parquet"]),
        (signal.SIGINT, ["sql", ENDLESS, "--save", "never"]),
        (signal.SIGTERM, ["mine", "--where", f"({ENDLESS}) > 0"]),
    ],
)
@posix_only
def test_a_signal_stops_a_running_query(shop, stop, arguments):
    before = shop.path.read_bytes()
    with start(*arguments, "--threads", "1") as process:
        try:
            wait_until(litter)
            time.sleep(0.5)
            process.send_signal(stop)
            _, err = process.communicate(timeout=30)
        finally:
            process.kill()
    assert (process.returncode, err) == (130, "Interrupted.\n")
    assert shop.path.read_bytes() == before
    assert list(Path.cwd().iterdir()) == [shop.path]


@pytest.mark.parametrize("form", ["table", "csv", "json"])
def test_a_closed_pipe_ends_quietly(shop, form):
    with start("sql", "from transactions", "--limit", "0", "--format", form) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == ""
    assert process.returncode == 0


def test_a_kill_between_the_two_steps_of_a_windows_swap_loses_nothing(shop):
    script = """if True:
        import os, pathlib, basketsql
        from basketsql.storage import windows
        windows.is_open_elsewhere = lambda path: True
        pathlib.Path.replace = lambda *_: os._exit(9)
        basketsql.connect().mine()
    """
    for go_on in (shop.runs, lambda: shop.load([["Tea"]])):
        shop.close()
        assert subprocess.run([sys.executable, "-c", script]).returncode == 9
        assert not shop.path.exists()
        go_on()
        assert value(shop, "select count(*) from runs") == 1
        assert litter() == []


@posix_only
def test_a_folder_that_cannot_be_flushed_does_not_undo_a_write(shop, cli, monkeypatch):
    fsync = os.fsync

    def only_files(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(errno.EINVAL, "Invalid argument")
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", only_files)
    cli("mine")
    assert value(shop, "select count(*) from runs") == 2
