"""The range table against a recount in pandas."""

import made_up_review as shop
import numpy as np
import pandas as pd
import pytest

from basketsql import BasketError

FRAME = shop.purchases(1, receipts=700)


def recount(frame, key, category, chosen):
    lines = shop.with_catalog(frame)
    baskets = lines.groupby("receipt").amount.agg(["sum", "size"])
    everyone = lines.customer.nunique()
    lines = lines.query(chosen)
    rows = {}
    for code, own in lines.groupby(key):
        receipts = own.groupby("receipt").amount.agg(["sum", "size"])
        whole = baskets.loc[receipts.index]
        days = own.groupby("customer").day.agg(["nunique", "min", "max"])
        again = days[days["nunique"] > 1]
        gaps = (again["max"] - again["min"]).dt.days / (again["nunique"] - 1)
        spend = own.groupby("customer").amount.sum()
        rivals = lines[lines[category] == own[category].iloc[0]].groupby("customer").amount.sum()
        loyal = spend[2 * spend >= rivals[spend.index]].sum() / spend.sum()
        if len(days) < 10 or 2 * spend.max() >= spend.sum():
            loyal = np.nan
        rows[code] = {
            "receipts": len(receipts),
            "units": own.quantity.sum(),
            "revenue": own.amount.sum(),
            "margin": (own.amount - own.quantity * own.cost).sum(),
            "discount_share": own.quantity[own.discount > 0].sum() / own.quantity.sum(),
            "customers": len(days),
            "penetration": len(days) / everyone,
            "repeat_rate": len(again) / len(days) if len(days) >= 10 else np.nan,
            "rebuy_days": gaps.median() if len(gaps) >= 5 else np.nan,
            "loyal_share": loyal,
            "sales_at_risk": loyal * own.amount.sum(),
            "rest_of_basket": (whole["sum"] - receipts["sum"]).mean(),
            "alone_share": (whole["size"] == receipts["size"]).mean(),
        }
    return pd.DataFrame.from_dict(rows, orient="index")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "receipts", "key", "category", "chosen"),
    [
        ({}, "receipt >= 0", "item", "kind", "cost >= 0"),
        ({"within": "aisle=soda"}, "receipt >= 0", "item", "aisle", "aisle == 'soda'"),
        ({"within": "soda", "level": "brand"}, "receipt >= 0", "brand", "aisle", "aisle == 'soda'"),
        (
            {"since": "2025-04-05", "store": "north"},
            "time >= '2025-04-05' and store == 'North'",
            "item",
            "kind",
            "cost >= 0",
        ),
    ],
)
def test_every_figure_equals_a_recount(
    db, unguessable_names, options, receipts, key, category, chosen
):
    shop.load(db, FRAME)
    expected = recount(FRAME.query(receipts), key, category, chosen)
    found = db.items(**options).df().set_index("code")
    assert found.revenue.is_monotonic_decreasing
    assert set(found.index) == set(expected.index)
    for column in expected:
        close = pytest.approx(
            list(expected[column]), nan_ok=True, abs=0.006 if "risk" in column else 1e-9
        )
        assert list(found[column][expected.index].astype(float)) == close, column


@pytest.mark.slow
@pytest.mark.parametrize("sort", ["revenue", "loyal_share", "alone_share", "name"])
def test_a_limit_changes_no_row(db, sort):
    shop.load(db, FRAME)
    first = db.items(sort=sort, ascending=True, limit=3)
    assert db.about(first).total == len(shop.CATALOG)
    whole = db.items(sort=sort, ascending=True).df()
    assert whole[sort].dropna().is_monotonic_increasing
    pd.testing.assert_frame_equal(first.df(), whole.head(3))


@pytest.mark.slow
def test_alternatives_say_what_they_rest_on(db):
    shop.load(db, shop.purchases(2, receipts=2500, customers=200, twins=0.25))
    rows = db.items(within="soda").df().set_index("code")
    assert list(rows.loc["soda1", ["alternatives", "alternatives_basis"]]) == [
        "Soda 2",
        "switching",
    ]
    assert rows.alternatives_basis["soda7"] == "same category"
    assert set(rows.alternative_codes["soda7"].split("; ")) == {"soda1", "soda3", "soda5"}


@pytest.mark.slow
def test_a_thin_sellers_alternative_has_a_similar_price_before_discounts(db):
    sold = {"best": (30, 9, 0), "dear": (20, 12, 0), "on offer": (10, 1, 1), "thin": (1, 2.1, 0)}
    lines = [(item, *money) for item, (times, *money) in sold.items() for _ in range(times)]
    frame = pd.DataFrame([*lines, ("cheap", 1, 0)], columns=["item", "amount", "discount"])
    db.load(frame.assign(receipt=frame.index, customer=frame.index + 1, date="2025-01-31"))
    db.catalog(pd.DataFrame({"item": frame["item"].unique(), "aisle": "wine"}))
    rows = db.items(within="wine").df().set_index("code")
    assert rows.alternatives["thin"] == "on offer; cheap; best"


@pytest.mark.slow
def test_missing_data_leaves_its_columns_out_and_says_how_to_load_it(db, cli):
    db.load([["tea", "cake"], ["tea"]])
    table = db.items()
    assert table.fetchall() == [("tea", "tea", 2, 2, 0.5), ("cake", "cake", 1, 1, 0)]
    notices = " ".join(db.about(table).notices)
    assert all(option in notices for option in ("--amount", "--discount", "--customer"))
    assert "--customer" in cli.refusal("items", "--sort", "loyal_share")
    assert "'loyal_share'" in cli.refusal("items", "--sort", "loyal", status=2)


@pytest.mark.slow
def test_what_is_no_product_is_left_out_of_rows_and_baskets(db):
    db.load([["mug", "POSTAGE"], ["mug", "spoon", "POSTAGE"]])
    table = db.items()
    assert table.select("name, alone_share").fetchall() == [("mug", 0.5), ("spoon", 0)]
    assert any("POSTAGE" in notice for notice in db.about(table).notices)
    assert db.attach("mug").select("item").fetchall() == [("spoon",)]
    assert db.stats("mug").partners.select("name").fetchall() == [("spoon",)]
    with pytest.raises(BasketError, match="no item 'mugs'"):
        db.attach("mugs")


@pytest.mark.slow
def test_the_table_marks_weak_alternatives_and_can_be_saved(db, cli):
    shop.load(db, FRAME)
    result = cli("items", "--in", "aisle=soap", "--save", "soap")
    assert "~ Soap 2" in result.out
    assert "not a forecast" in result.err
    assert db.sql("from saved.soap").columns == db.items().columns


def test_without_money_the_table_shows_receipts_and_units(db, cli):
    db.load([["tea", "jam"], ["tea"]])
    header, _, first, _ = cli("items").out.splitlines()
    assert (header.split(), first.split()) == (["name", "receipts", "units"], ["tea", "2", "2"])
