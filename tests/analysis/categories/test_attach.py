"""Attach rates against a recount, and on planted and real receipts."""

import made_up_review as shop
import pandas as pd
import pytest
from scipy.stats import binomtest

pytestmark = pytest.mark.slow


def standing_out(listing):
    return set(listing.filter("is_significant and index > 1").select("code, segment").fetchall())


@pytest.mark.parametrize(
    ("anchor", "holds", "options", "key"),
    [
        ("Soda 0", "item == 'soda0'", {}, "item"),
        ("soap", "aisle == 'soap'", {}, "item"),
        ("soda0", "item == 'soda0'", {"level": "aisle"}, "aisle"),
    ],
)
def test_every_figure_equals_a_recount(db, unguessable_names, anchor, holds, options, key):
    frame = shop.purchases(5, receipts=600)
    shop.load(db, frame)
    lines = shop.with_catalog(frame).assign(segment=frame.time.dt.day_name())
    own = lines.query(holds)
    beside = lines[lines.receipt.isin(own.receipt) & ~lines[key].isin(own[key])]
    anchors = own.groupby("segment").receipt.nunique()
    together = beside.groupby([key, "segment"]).receipt.nunique()
    rows = db.attach(anchor, by="weekday", **options).to_dicts()
    assert {(row["code"], row["segment"]) for row in rows if row["together"]} == set(together.index)
    assert [row["segment"][:2] for row in rows[:7]] == ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"]
    for row in rows:
        seen, trials = together.get((row["code"], row["segment"]), 0), anchors[row["segment"]]
        whole = together[row["code"]].sum() / anchors.sum()
        low, high = binomtest(seen, trials).proportion_ci(method="wilson")
        names = ["together", "anchor_receipts", "attach_rate", "low", "high", "index"]
        expected = [seen, trials, seen / trials, low, high, seen / trials / whole]
        assert [row[name] for name in names] == pytest.approx(expected, abs=1e-9)
    plain = db.attach(anchor, **options).select("code, together").fetchall()
    assert dict(plain) == together.groupby(key).sum().to_dict()


def test_a_planted_daypart_effect_comes_first_and_alone(db):
    shop.load(db, shop.purchases(6, receipts=2500, evening=0.35))
    listing = db.attach("soda0", by="daypart")
    assert standing_out(listing) == {("chips3", "evening")}
    assert listing.select("code, segment").fetchall()[0] == ("chips3", "morning")
    narrowed = db.attach("soda0", by="daypart", with_items=["chips3", "soap"], within="chips")
    assert set(narrowed.select("code").fetchall()) == {("chips3",)}


def test_nothing_stands_out_where_nothing_was_planted(db):
    shop.load(db, shop.purchases(7, receipts=2500))
    for by in (None, "daypart", "hour", "weekday", "store"):
        assert not len(db.attach("soda0", by=by).filter("is_significant")), by


def test_households_own_habits_make_no_effect_of_their_attribute(db):
    frame = shop.purchases(8, receipts=3000, customers=40)
    regulars = frame[frame.customer.isin(["c0", "c2", "c4"]) & (frame["item"] == "soda0")]
    shop.load(db, pd.concat([frame, regulars.assign(item="gum")]))
    db.customers(
        pd.DataFrame({"customer": [f"c{n}" for n in range(40)], "age": ["old", "new"] * 20})
    )
    [gum] = db.attach("soda0", by="age").filter("code = 'gum' and segment = 'old'").to_dicts()
    assert (gum["index"] > 1.7, gum["customers"], gum["is_significant"]) == (True, 3, False)


def test_a_column_with_no_values_is_refused(db, cli):
    db.load([["a", "b"]])
    assert "no values" in cli.refusal("attach", "a", "--by", "daypart")
    assert "Cannot split" in cli.refusal("attach", "a", "--by", "colour")


def test_cake_comes_with_coffee_in_the_afternoon(db, real_data):
    db.load(real_data / "receipts/BreadBasket_DMS.csv")
    cake = db.attach("coffee", by="daypart", with_items="cake").df().set_index("segment")
    assert list(cake.attach_rate[["morning", "afternoon"]]) == pytest.approx([0.04, 0.2], abs=0.01)
    assert cake.is_significant[["morning", "afternoon"]].all()
