"""Writing while other programs, and other basketsql commands, have the file."""

import os
import stat
import subprocess
from contextlib import nullcontext
from pathlib import Path

import duckdb
import pytest
from other_programs import held, litter, read_directly
from support import COMMAND, posix_only, rows, value, write

import basketsql
from basketsql.storage import connections, swapping

pytestmark = pytest.mark.slow


@pytest.fixture
def short_waits(monkeypatch):
    for module in (connections, swapping):
        monkeypatch.setattr(module, "HOLDER_WAIT_SECONDS", 0.2)


@pytest.mark.parametrize("has_reader", [False, True])
def test_eight_writers_at_once_all_land(db, has_reader):
    """With no reader, they also race to create the file."""
    if has_reader:
        db.load([["Bun"]])
    with held(db.path) if has_reader else nullcontext() as reader:
        files = [write(f"{n}.csv", f"receipt,item\nr{n},Tea\nr{n},Item {n}\n") for n in range(8)]
        writers = [
            subprocess.Popen([*COMMAND, "load", file], stdout=subprocess.DEVNULL) for file in files
        ]
        assert [writer.wait(timeout=300) for writer in writers] == [0] * 8
        if reader:
            assert reader.ask("select name from items") == "[('Bun',)]"
    assert litter() == []
    receipts = rows(db, "select receipt from transactions where receipt like 'r_' order by 1")
    assert receipts == [(f"r{n}",) for n in range(8)]
    assert db.check()


def test_commands_work_under_a_reader_and_say_when_to_reconnect(shop, cli):
    assert "reconnect" not in cli("mine").err
    with held(shop.path) as reader:
        before = swapping.version_of(shop.path)
        for command in ("rules", "stats", "check"):
            cli(command)
        assert swapping.version_of(shop.path) == before
        assert "when they reconnect" in cli("mine").err
        assert reader.ask("select max(run_id) from latest_rules") == "[(2,)]"
    assert value(shop, "select max(run_id) from runs") == 3


def test_a_foreign_writer_is_named_and_its_log_is_kept(shop, cli, short_waits):
    with held(shop.path, read_only=False) as writer:
        writer.ask("create table notes as select 'mine' as note")
        for command in ("mine", "rules", "compact"):
            message = cli.refusal(command)
            assert f"(PID {writer.pid})" in message or os.name == "nt"
            assert "make it read-only" in message
    assert litter() == ["basketsql.duckdb.wal"]
    shop.mine()
    assert rows(shop, "from notes") == [("mine",)]
    assert litter() == []


def test_a_stale_log_is_taken_in_by_a_program_that_has_read_the_file(shop):
    with held(shop.path, read_only=False) as writer:
        writer.ask("create table notes as select 'mine' as note")
    assert rows(shop, "from notes") == [("mine",)]
    shop.mine()
    assert rows(shop, "from notes") == [("mine",)]


def test_the_log_of_a_deleted_file_is_not_replayed_into_a_new_one(db, cli):
    write("basketsql.duckdb.wal", "left over")
    assert "Delete it first" in cli.refusal("load", write("a.csv", "receipt,item\n1,Tea\n"))
    assert not db.path.exists()


def test_a_refused_swap_says_what_to_do(shop, cli, short_waits, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    before = shop.path.read_bytes()
    monkeypatch.setattr(Path, "replace", refuse)
    assert "Access is denied. Check its permissions" in cli.refusal("drop", "shop")
    assert shop.path.read_bytes() == before
    assert litter() == []


@posix_only
def test_a_write_keeps_symlinks_permissions_and_the_owner(shop, cli):
    link = Path("link.duckdb")
    link.symlink_to(shop.path)
    shop.path.chmod(0o640)
    if os.geteuid() == 0:
        os.chown(shop.path, 1234, 2345)
    before = shop.path.stat()
    cli("drop", "shop", "--db", link)
    cli("compact", "--db", link)
    after = shop.path.stat()
    assert link.is_symlink()
    assert stat.S_IMODE(after.st_mode) == 0o640
    assert (after.st_uid, after.st_gid) == (before.st_uid, before.st_gid)
    assert read_directly(shop.path, "from runs") == []


def test_a_relation_keeps_the_version_that_it_was_made_on(shop):
    earlier = shop.sql("select count(*) from runs")
    shop.drop("shop")
    assert value(shop, "select count(*) from runs") == 0
    assert earlier.fetchall() == [(1,)]


@pytest.mark.parametrize("tries_to_write", [False, True])
def test_close_lets_go_of_the_file_though_relations_remain(shop, tries_to_write):
    relation = shop.runs()
    if tries_to_write:
        with pytest.raises(basketsql.BasketError, match="no run"):
            shop.drop("absent")
    shop.close()
    with pytest.raises(duckdb.Error):
        relation.fetchall()
    with held(shop.path, read_only=False) as writer:
        assert writer.ask("select count(*) from runs") == "[(1,)]"


def test_compact_gives_space_back_once(shop, cli):
    shop.sql("select md5(cast(range as varchar)) from range(200000)", save="big")
    shop.sql("select 1 as n", save="big", overwrite=True)
    before, after = shop.compact()
    assert shop.path.stat().st_size == after < before - 2_000_000
    assert "all agree" in shop.check()[-1]
    version = swapping.version_of(shop.path)
    assert cli("compact").out.count(f"{after / 1e6:.1f} MB") == 2
    assert swapping.version_of(shop.path) == version
    assert litter() == []
    assert shop.mine().run_id == 2
