"""A Run is of one file, and a listing can say what its rows do not."""

import pytest
from support import value

import basketsql


@pytest.mark.slow
def test_a_run_of_another_file_is_refused(db):
    own = db.mine([["tea", "jam"]] * 3, name="a")
    with basketsql.connect("other.duckdb") as other:
        foreign = other.mine([["x", "y"]] * 3, name="b")
        assert foreign.run_id == own.run_id
        for attempt in (db.drop, db.run, own.compare, lambda run: own.report(compare=run)):
            with pytest.raises(basketsql.BasketError, match=r"belongs to .*other\.duckdb"):
                attempt(foreign)
    assert value(db, "select count(*) from runs") == 1


@pytest.mark.slow
def test_a_held_run_notices_that_its_file_was_made_anew(db):
    held = db.mine([["tea", "jam"]] * 3)
    db.close()
    db.path.unlink()
    assert db.mine([["x", "y"]] * 3).run_id == held.run_id
    for attempt in (
        held.itemsets,
        held.findings,
        lambda: held.recommend("x"),
        lambda: db.drop(held),
    ):
        with pytest.raises(basketsql.BasketError, match="made anew"):
            attempt()


@pytest.mark.slow
def test_a_listing_s_total_hidden_count_and_notices_are_data(shop):
    run = shop.run()
    best, everything = len(run.rules()), len(run.rules(all=True))
    about = shop.about(run.rules(limit=3, min_support=2))
    assert (about.total, about.hidden) == (best, everything - best)
    assert any("mine again" in notice for notice in about.notices)
    assert shop.about(run.pairs(limit=1)).total == len(run.pairs()) > 1
    assert shop.about(shop.sql("from range(4)")).total == 4


@pytest.mark.slow
def test_one_session_takes_any_number_of_listings(shop):
    from basketsql.analysis.listings.filters import RuleFilters
    from basketsql.analysis.listings.rules import rules

    session, record = shop._file.read(), shop.run().record
    first, second = (rules(session, record, RuleFilters(limit=limit)) for limit in (2, 5))
    assert [len(session.execute(listing.query)) for listing in (first, second)] == [2, 5]
