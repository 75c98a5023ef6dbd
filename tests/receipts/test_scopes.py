"""A run counts just the receipts and items of its scope, as a plain recount does."""

import calendar
from datetime import date
from fractions import Fraction

import made_up_shop
import oracle
import pytest
from support import stored_rules, value, write

SHOP = made_up_shop.receipts(0)


@pytest.fixture
def db(db):
    made_up_shop.load(db, SHOP)
    return db


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scope", "holds"),
    [
        (
            {"since": "2025-01-20", "until": date(2025, 2, 10)},
            lambda r: date(2025, 1, 20) <= r.time.date() <= date(2025, 2, 10),
        ),
        ({"store": ["o'hare", "North"]}, lambda r: r.store != "South"),
        (
            {"where": "channel = 'web' or hour(occurred_at) < 6 -- nights", "store": "South"},
            lambda r: (r.channel == "web" or r.time.hour < 6) and r.store == "South",
        ),
    ],
)
def test_scopes(db, scope, holds):
    chosen = [receipt for receipt in SHOP if holds(receipt)]
    run = db.mine(min_support=2, **scope)
    assert stored_rules(db, run) == oracle.rules(made_up_shop.baskets(chosen), 2, "0.1")
    assert {row["receipt"] for row in run.receipts("item 1", "item 2").to_dicts()} == {
        receipt.number for receipt in chosen if {"item 1", "item 2"} <= set(receipt.lines)
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    ("by", "segment_of"),
    [
        ("store", lambda r: r.store),
        ("Channel", lambda r: r.channel),
        ("month", lambda r: f"{r.time:%Y-%m}"),
        ("weekday", lambda r: f"{r.time:%A}"),
    ],
)
def test_one_run_a_segment_with_a_floor(db, by, segment_of):
    runs = db.mine_by(by, min_support="1%", name="split")
    assert {run.record.name for run in runs} == {f"split/{segment_of(receipt)}" for receipt in SHOP}
    for run in runs:
        chosen = [receipt for receipt in SHOP if segment_of(receipt) == run.record.segment]
        assert stored_rules(db, run) == oracle.rules(made_up_shop.baskets(chosen), 5, "0.1")


@pytest.mark.slow
def test_by_hour(db, cli):
    cli("mine", "--by", "hour", "--until", "2025-01-01")
    hours = sorted({f"{r.time:%H}" for r in SHOP if r.time.date() == date(2025, 1, 1)})
    assert [run["segment"] for run in cli.json("runs")] == hours


@pytest.mark.slow
def test_items_with_no_category_are_reported_and_not_lumped(db, cli):
    assert (
        "2 items with no category at aisle: item 7, item 8"
        in cli("mine", "--level", "aisle", "--min-support", 2).err
    )
    assert stored_rules(db, db.run()) == oracle.rules(
        made_up_shop.baskets(made_up_shop.by_aisle(SHOP)), 2, "0.1"
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--store", "Nort"], "Did you mean 'North'"),
        (["--since", "2030-01-01"], "no receipts"),
        (["--where", "colour = 'red'"], "channel"),
        (["--where", "true); drop table items; --"], "--where"),
        (["--by", "colour"], "--keep"),
        (["--by", "customer"], "no values"),
        (["--exclude", "item 77"], "no item"),
        (["--with", "item 1", "--exclude", "item 1"], "both"),
    ],
)
def test_a_scope_that_cannot_be_meant_is_refused(db, cli, options, cause):
    result = cli.attempt("mine", *options)
    assert result.status in (1, 2)
    assert cause in result.err
    assert value(db, "select count(*) from runs") == 0


@pytest.mark.slow
def test_spellings_of_one_store_are_one_segment(db):
    spellings = ["North", "NORTH", "north", "North"]
    lines = "".join(f"x{at},{store},tea\n" for at, store in enumerate(spellings))
    db.load(write("more.csv", "receipt,store,item\n" + lines))
    runs = {run.record.segment: run.record.transaction_count for run in db.mine_by("store")}
    assert list(runs) == ["North", "O'Hare", "South"]
    assert runs["North"] == 4 + sum(receipt.store == "North" for receipt in SHOP)


@pytest.mark.slow
def test_weekdays_come_in_their_own_order(db):
    assert [run.record.segment for run in db.mine_by("weekday")] == list(calendar.day_name)


@pytest.mark.slow
def test_a_run_gives_its_options_back(db):
    asked = {"min_support": "2%", "min_confidence": "1/3", "store": "North", "exclude": ["item 1"]}
    options = db.mine(**asked, since=date(2025, 1, 5), level="AISLE", name="n").record.options
    assert options == db.run("n").record.options
    assert (options.limits.min_support, options.limits.confidence) == ("2%", Fraction(1, 3))
    assert (options.scope.since, options.scope.stores) == (date(2025, 1, 5), ("North",))
    assert (options.vocabulary.level, options.vocabulary.excluded) == ("aisle", ("item 1",))
