"""Threads share one database."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from other_programs import litter
from support import value

pytestmark = pytest.mark.slow


def test_each_thread_gets_its_own_answers(shop):
    runs = {f"run{n}": shop.mine(min_support=40 + n, name=f"run{n}") for n in range(3)}
    suggested = runs["run0"].recommend("Dry gin").fetchall()

    def ask(name):
        for _ in range(100):
            assert shop.run(name).run_id == runs[name].run_id
            assert value(shop, f"select '{name}'") == name
        for _ in range(10):
            assert runs["run0"].recommend("Dry gin").fetchall() == suggested != []

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(ask, runs))


def test_threads_write_while_others_read(db):
    db.load([["Tea", "Jam"]])
    counts = "select (select count(*) from loads), (select count(*) from transactions)"

    def write(name):
        for number in range(3):
            db.load([[f"{name} {number}"]])

    def read(writers):
        seen = [0]
        while not all(writer.done() for writer in writers):
            [(loads, receipts)] = db.sql(counts).fetchall()
            assert loads == receipts >= seen[-1]
            seen.append(loads)
        return len(set(seen))

    with ThreadPoolExecutor(4) as pool:
        writers = [pool.submit(write, name) for name in "ab"]
        assert min(pool.map(read, [writers] * 2)) > 2
        for writer in writers:
            writer.result()
    assert db.sql(counts).fetchall() == [(7, 7)]
    db.close()
    assert litter() == []


def test_a_sessions_settings_stay_its_own_or_are_put_back(shop):
    first, second = shop._file.read(), shop._file.read()
    setting = "select current_setting('{}')".format
    with first.settings(preserve_insertion_order=False):
        assert not first.value(setting("preserve_insertion_order"))
        assert second.value(setting("preserve_insertion_order"))
    with ExitStack() as ends_last:
        with first.settings(disabled_optimizers="join_order"):
            ends_last.enter_context(second.settings(disabled_optimizers="top_n"))
        assert second.value(setting("disabled_optimizers")) == "top_n"
    assert first.value(setting("disabled_optimizers")) == ""


def test_the_version_changes_with_the_file_and_only_then(shop):
    before = shop._file.version
    shop.runs().fetchall()
    assert shop._file.version == before
    shop.drop("shop")
    assert shop._file.version != before
