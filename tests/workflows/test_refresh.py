"""A refreshed or reused run equals a fresh one, and costs only what is new."""

import random
import shutil
import subprocess
import sys
from datetime import date, timedelta

import oracle
import pytest
from other_programs import litter, write_directly
from support import rows, stored_itemsets, value, write

import basketsql
from basketsql.mining import miner
from basketsql.mining.again import reserve
from basketsql.storage.schema import run_tables

ITEMS = [f"item {number}" for number in range(40)]


def day_file(day, count=60, seed=0, customers=True, name=None):
    """Made-up receipts. New items come and pairs come into fashion as the days go by."""
    chance = random.Random(f"{day} {seed}")
    known = ITEMS[: 25 + day // 2]
    lines = []
    for number in range(count):
        basket = set(
            chance.choices(known, [1 / (n + 2) for n in range(len(known))], k=chance.randint(1, 6))
        )
        if chance.random() < 0.2:
            basket |= {known[-1 - day % 2], known[-3], known[-4]}
        if number == 0 and day in (9, 23):
            basket = set(ITEMS[10:18])
        customer = f"c{chance.randrange(90)}" if customers and number % 3 else ""
        when, store = date(2025, 1, 1) + timedelta(day), chance.choice(["North", "South"])
        lines += [f"{day}-{number},{when},{store},{customer},{item}\n" for item in sorted(basket)]
    return write(name or f"day{day}.csv", "receipt,date,store,customer,item\n" + "".join(lines))


def history(days, **options):
    texts = [day_file(day, name="part.csv", **options).read_text() for day in range(days)]
    return write("history.csv", texts[0] + "".join(text.split("\n", 1)[1] for text in texts[1:]))


def catalog(seed):
    chance = random.Random(seed)
    entries = [f"{item},aisle {chance.randrange(9)}\n" for item in ITEMS]
    return write("catalog.csv", "item,aisle\n" + "".join(entries))


@pytest.fixture
def small_shops_keep_reserves(monkeypatch):
    monkeypatch.setattr(reserve, "FEWEST_LINES", 0)


@pytest.fixture
def searches(monkeypatch):
    """The names of the runs that were searched afresh."""
    names, search = [], miner._search

    def recorded(engine, job):
        names.append(job.options.run_name)
        return search(engine, job)

    monkeypatch.setattr(miner, "_search", recorded)
    return names


def tables_of(db, run_id):
    own = "run_id, name, mined_at, seconds, options, run_key, series, version"
    return {
        table: rows(
            db,
            f"select * exclude ({own if table == 'runs' else 'run_id'}) from {table}"
            f" where run_id = {run_id} order by all",
        )
        for table in run_tables()
    }


def assert_equals_fresh(db, run, **options):
    """Asking for the SQL makes `mine` search the receipts."""
    fresh = db.mine(**options, show_sql=lambda statement: None)
    ours, theirs = tables_of(db, run.run_id), tables_of(db, fresh.run_id)
    for tables in (ours, theirs):
        # An unchanged run keeps the basis of its own day.
        tables["runs"] = [row[:-1] for row in tables["runs"]]
    assert ours == theirs, options
    db.drop(fresh)


QUESTIONS = [
    {"min_support": 20, "min_confidence": 0.3},
    {"min_support": "1.5%", "max_consequent": 2, "exclude": "item 1?"},
    {"min_support": 18, "last": "18d", "max_size": 3},
    {"top": 60, "store": "North"},
    {"max_itemsets": 360},
    {"min_support": 60, "level": "aisle", "max_size": 4},
]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_refreshed_runs_equal_fresh_ones(
    db, seed, small_shops_keep_reserves, searches, unguessable_names
):
    chance = random.Random(seed)
    questions = {f"q{at}": QUESTIONS[at] for at in (seed, seed + 3)}
    db.load(history(20, customers=seed != 1))
    db.catalog(catalog(0))
    for name, options in questions.items():
        db.mine(name=name, **options)
    day, loads = 20, []
    events = ["day"] * 7 + ["replace", "unload", "catalog", "late"]
    for event in ["day", "day", *chance.sample(events, len(events))]:
        files = []
        if event == "day":
            files, day = [day_file(day, customers=seed != 1)], day + 1
        elif event == "late":
            files = [day_file(-1)]
        elif event == "replace":
            files = [day_file(day - 1, count=5, seed=1)]
        elif event == "unload":
            db.unload(loads.pop(chance.randrange(len(loads))))
        else:
            db.catalog(catalog(1))
        db.refresh(*files, on_conflict="replace" if files else "stop", keep=1)
        loads += [value(db, "select max(load_id) from loads")] * bool(files)
        for name, options in questions.items():
            assert_equals_fresh(db, db.run(name), **options)
    db.check()
    assert all(searches.count(name) < 9 for name in questions)


def scramble_history(db, last_id):
    """No command does this, so nothing notes it: only a run that reads these receipts is hurt."""
    db.close()
    moved = f"transaction_id = (7 * transaction_id + item_id) % {last_id} + 1"
    write_directly(
        db.path, f"update transaction_items set {moved} where transaction_id <= {last_id}"
    )


@pytest.mark.slow
def test_a_night_does_not_read_the_history(db, small_shops_keep_reserves):
    baskets = oracle.random_baskets(0, 2_030, items=30)
    db.mine(baskets[:2_000], min_support=30, name="nightly")
    db.refresh(baskets[2_000:2_010])
    scramble_history(db, 2_010)
    db.refresh(baskets[2_010:])
    assert stored_itemsets(db, db.run("nightly")) == oracle.itemsets(baskets, 30)


@pytest.mark.slow
def test_what_comes_into_fashion_is_counted_on_the_history(db, small_shops_keep_reserves, searches):
    baskets = oracle.random_baskets(0, 2_000, items=30) + [["x", "y", "item 0"]] * 20
    db.mine(baskets[10:], min_support=30, name="nightly")
    db.refresh(baskets[:10])
    db.refresh([["x", "y", "item 0"]] * 10)
    assert searches == ["nightly"]
    found = stored_itemsets(db, db.run("nightly"))
    assert found == oracle.itemsets(baskets + [["x", "y", "item 0"]] * 10, 30)
    assert found[frozenset(["x", "y", "item 0"])] == 30


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"min_support": 5}, {"min_support": 12, "min_confidence": 0.02, "max_consequent": 2}),
        ({"min_support": 5, "level": "aisle"}, {"top": 20, "level": "aisle", "max_size": 3}),
        ({"max_itemsets": 400}, {"max_itemsets": 400, "min_confidence": 0.5}),
    ],
)
def test_another_threshold_on_the_same_receipts_reads_none(db, tmp_path, first, second):
    db.load(history(10))
    db.catalog(catalog(0))
    db.mine(**first)
    with basketsql.connect(shutil.copyfile(db.path, tmp_path / "copy.duckdb")) as copy:
        fresh = tables_of(copy, copy.mine(**second, show_sql=lambda statement: None).run_id)
    scramble_history(db, 600)
    assert tables_of(db, db.mine(**second).run_id) == fresh
    assert fresh["itemset_buyers"] and fresh["rules"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "second", [{"min_support": 3}, {"min_support": 9, "exclude": "item 0"}, {"min_support": 9}, {}]
)
def test_a_run_that_lacks_something_is_not_used(db, second):
    db.mine(history(3), min_support=5, max_size=2 if second == {"min_support": 9} else None)
    assert_equals_fresh(db, db.mine(**second), **second)


@pytest.mark.slow
def test_the_name_passes_on_and_the_current_views_follow_it(db, cli):
    cli("mine", history(3), "--name", "weekly", "--min-support", 5)
    cli("mine", "--name", "other", "--until", "2025-01-02")
    for day in range(3, 6):
        out = cli("refresh", day_file(day), "--keep", 2).out
    assert "weekly  updated" in out and "other   unchanged" in out
    cli("mine", "--min-support", 50)
    assert rows(
        db, "select run_id, name, version from runs where series = 'weekly' order by 1"
    ) == [
        (3, None, 2),
        (4, None, 3),
        (5, "weekly", 4),
    ]
    assert db.run("weekly").record.transaction_count == 360
    for view in ("rules", "pairs", "itemsets"):
        query = f"select distinct run_name, run_id from current_{view} order by 1"
        assert rows(db, query) == [("other", 2), ("weekly", 5)]

    before = db.path.read_bytes()
    assert [done.outcome for done in db.refresh("day5.csv", keep=2)] == ["unchanged"] * 2
    assert db.path.read_bytes() == before
    assert "Did you mean 'weekly'" in cli.refusal("refresh", "--name", "weakly")

    cli("drop", 5)
    assert db.run("weekly").run_id == 4
    assert cli("drop", "weekly", 2).out == "Dropped runs 2, 3, 4.\n"


@pytest.mark.slow
def test_mining_the_same_question_again_makes_a_version(db, cli):
    for day in range(2):
        cli("mine", day_file(day), "--name", "daily", "--min-support", 3)
    assert (db.run("daily").record.version, db.run("daily").record.transaction_count) == (2, 60)
    assert "other options" in cli.refusal("mine", "--name", "daily", "--min-support", 4)


@pytest.mark.slow
def test_a_window_moves_and_new_segments_join(db):
    db.load(history(6))
    db.mine(last="4d", name="window")
    db.mine_by("weekday", name="days", min_support=5)
    outcomes = {done.name: done.outcome for done in db.refresh(day_file(6))}
    assert rows(db, "select since, until, transaction_count from runs where name = 'window'") == [
        (date(2025, 1, 4), date(2025, 1, 7), 240)
    ]
    assert [name for name, outcome in outcomes.items() if outcome == "updated"] == [
        "window",
        "days/Tuesday",
    ]
    assert len(outcomes) == 8


@pytest.mark.slow
def test_new_names_reach_a_run(db):
    db.mine(history(2), name="weekly")
    db.catalog(write("names.csv", "sku,name\nitem 0,Tea\n"))
    db.refresh()
    assert value(db, "select count(*) from current_itemsets where items = 'Tea'") == 1


@pytest.mark.slow
def test_a_refused_run_keeps_its_version_and_the_rest_is_stored(db, cli):
    db.mine(history(2), name="tight", min_support=5, max_itemsets=300)
    db.mine(name="loose", min_support=30)
    result = cli.attempt("refresh", day_file(2, count=900))
    assert result.status == 1
    assert "tight stays as it was" in result.err and "--max-itemsets" in result.err
    assert [db.run(name).record.transaction_count for name in ("tight", "loose")] == [120, 1_020]
    db.check()


@pytest.mark.slow
def test_a_kill_loses_nothing(db, cli):
    db.mine(history(2), name="first", min_support=5)
    db.mine(name="second", min_support=9)
    db.close()
    before = db.path.read_bytes()
    script = (
        "import os, basketsql; from basketsql.runs import versions;"
        "versions.drop_old_versions = lambda *_: os.kill(os.getpid(), 9);"
        f"basketsql.connect().refresh({str(day_file(2))!r})"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode
    assert db.path.read_bytes() == before
    assert cli("refresh", "day2.csv").out.count("updated") == 2
    assert litter() == []


@pytest.mark.slow
def test_a_year_of_nights_leaves_the_file_bounded(db, small_shops_keep_reserves):
    """A night's receipts are so few that only its runs could make the file grow."""
    db.mine(history(20), name="nightly", min_support=20, max_size=2)
    sizes = []
    for night in range(365):
        db.refresh(day_file(20 + night, count=1), keep=2)
        sizes.append(db.path.stat().st_size)
    assert value(db, "select count(*) from runs") == 3
    assert max(sizes[200:]) < 1.5 * max(sizes[:100])


@pytest.mark.slow
def test_a_reserve_that_explodes_is_not_tried_every_night(
    db, small_shops_keep_reserves, monkeypatch
):
    tries, made_anew = [], reserve.Refresher._made_anew
    monkeypatch.setattr(
        reserve.Refresher, "_made_anew", lambda self: tries.append(1) or made_anew(self)
    )
    baskets = oracle.random_baskets(0, 300) + [[f"part {n}" for n in range(40)]] * 18
    db.mine(baskets, min_support=20, name="dense")
    for night in range(2):
        db.refresh([["item 1", f"new {night}"]])
    assert len(tries) == 1
    assert db.run("dense").record.transaction_count == 320


@pytest.mark.slow
def test_only_keep_shortens_a_longer_history(db, monkeypatch):
    monkeypatch.setattr("basketsql.runs.versions.KEPT_VERSIONS", 1)
    db.mine(day_file(0), name="daily")
    for day in range(1, 4):
        db.refresh(day_file(day), keep=3)
    db.mine(name="daily")
    assert rows(db, "select version from runs order by 1") == [(2,), (3,), (4,), (5,)]
    db.refresh()
    db.refresh(day_file(4))
    assert rows(db, "select version from runs order by 1") == [(3,), (4,), (5,), (6,)]
    db.refresh(keep=1)
    assert rows(db, "select version from runs order by 1") == [(5,), (6,)]
