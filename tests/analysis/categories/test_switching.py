"""Switching against a recount, and on planted, shuffled and real receipts."""

from collections import Counter, defaultdict
from itertools import pairwise, product

import made_up_review as shop
import numpy as np
import pandas as pd
import pytest

from basketsql import BasketError

pytestmark = pytest.mark.slow
TWINS = {("soda1", "soda2"), ("soda2", "soda1")}


def pairs(listing):
    return set(listing.select("from_code, to_code").fetchall())


def test_planted_switches_are_found_alone_and_equal_a_recount(db, unguessable_names):
    frame = shop.purchases(3, receipts=2500, customers=200, twins=0.25)
    shop.load(db, frame, ["aisle"])
    weights, customers = Counter(), defaultdict(set)
    for customer, own in shop.with_catalog(frame).query("aisle == 'soda'").groupby("customer"):
        for before, after in pairwise(own.groupby("day")["item"].agg(set)):
            for pair in product(before - after, after - before):
                weights[pair] += 1 / len(after)
                customers[pair].add(customer)
    assert pairs(db.switching()) == TWINS
    for row in db.switching(within="aisle=soda").to_dicts():
        pair = row["from_code"], row["to_code"]
        lost, won = (sum(n for p, n in weights.items() if p[end] == pair[end]) for end in (0, 1))
        expected = [
            weights[pair],
            weights[pair] / lost,
            weights[pair] * weights.total() / lost / won,
        ]
        assert [row["switches"], row["share"], row["index"]] == pytest.approx(expected)
        assert row["customers"] == len(customers[pair])
    assert pairs(db.switching("Soda 1")) == {("soda1", "soda2")}
    assert pairs(db.switching("soda")) == TWINS
    with pytest.raises(BasketError, match="is not in aisle=soap"):
        db.switching("soda1", within="soap")


@pytest.mark.parametrize("limit", [1, 2])
def test_the_shortcuts_for_a_large_shop_change_no_row(db, monkeypatch, limit):
    frame = shop.purchases(3, receipts=2500, customers=200, twins=0.25)
    sodas = frame[frame["item"].str.startswith("soda")]
    # More categories with the same switch, each among fewer customers.
    copies = [
        sodas[sodas.receipt % 40 >= n].assign(item=sodas["item"] + f"-{n}") for n in range(1, 17)
    ]
    frame = pd.concat([frame, *copies]).rename(columns={"time": "date"})
    db.load(frame)
    codes = frame["item"].drop_duplicates()
    db.catalog(
        pd.DataFrame({"item": codes, "aisle": codes.str.replace(r"\d", "", n=1, regex=True)})
    )
    whole, items = db.switching().df(), db.items().df()
    assert len(whole) >= 10 * limit

    monkeypatch.setattr("basketsql.analysis.categories.moves.MANY_SWITCHES", 0)
    monkeypatch.setattr("basketsql.analysis.categories.shelf.VISITS_IN_BATCH", 500)
    first = db.switching(limit=limit)
    pd.testing.assert_frame_equal(first.df(), whole.head(limit))
    assert db.about(first).total == len(whole)
    assert db.about(db.switching(limit=limit, save="first")).total == len(whole)
    pd.testing.assert_frame_equal(db.items().df(), items)


@pytest.mark.parametrize("seed", range(3))
def test_nothing_is_shown_where_nothing_was_planted(db, seed):
    shop.load(db, shop.purchases(seed, receipts=4000, customers=300), ["aisle"])
    listing = db.switching()
    assert not len(listing)
    assert "No switch stands out" in db.about(listing).notices[-1]


def test_a_small_category_on_many_receipts_shows_no_switch_by_chance(db):
    random = np.random.default_rng(0)
    receipt, item = np.nonzero(random.random((40_000, 3)) < [0.5, 0.3, 0.2])
    day = pd.Timestamp("2025-01-01") + pd.to_timedelta(receipt // 120, "D")
    customer = random.integers(1, 5000, 40_000)[receipt]
    db.load(pd.DataFrame({"receipt": receipt, "item": item, "date": day, "customer": customer}))
    assert not len(db.switching())


def test_a_few_households_that_go_back_and_forth_make_no_switch(db):
    shop.load(db, shop.purchases(4, receipts=3000, customers=30, twins=0.1), ["aisle"])
    assert not len(db.switching())


def test_switching_between_brands_needs_a_category(db, cli):
    shop.load(db, shop.purchases(3, twins=0.3))
    assert "--in" in cli.refusal("switching", "--level", "brand")
    assert {row["category"] for row in db.items(within="soda", level="brand").to_dicts()} == {
        "soda"
    }


def test_a_small_shop_with_no_catalog_is_one_category(db, cli):
    frame = shop.purchases(3, twins=0.3).rename(columns={"time": "date"})
    db.load(frame[frame["item"].str.startswith("soda")])
    assert pairs(db.switching()) == TWINS
    assert "counts as one" in cli("switching").err


def test_a_department_is_reviewed_range_by_range(db):
    catalog = pd.DataFrame({"item": [f"i{n}" for n in range(13)], "floor": "food"})
    db.load([["i0", "i1"], list(catalog["item"])])
    db.catalog(catalog.assign(shelf=catalog["item"].str.upper()), level=["floor", "shelf"])
    assert all(row["category"] == row["code"].upper() for row in db.items(within="food").to_dicts())


def test_receipts_with_no_customers_are_refused(db, cli):
    db.load([["a", "b"]])
    assert "--customer" in cli.refusal("switching")


def test_soft_drinks_switch_within_their_maker_and_not_when_shuffled(db, real_data):
    products = pd.read_parquet(real_data / "journey/products.parquet")
    drinks = products[products.product_category == "SOFT DRINKS"]
    lines = pd.read_parquet(real_data / "journey/transactions.parquet")
    lines = lines[lines.product_id.isin(drinks.product_id)]
    shuffled = lines.assign(store_id=-1, basket_id=-lines.basket_id)
    owners = lines.groupby("basket_id").household_id.first()
    owners[:] = np.random.default_rng(0).permutation(owners)
    db.load(pd.concat([lines, shuffled.assign(household_id=lines.basket_id.map(owners))]))
    db.catalog(drinks, name="product_type", level=["product_category", "product_type"])

    maker = dict(zip(drinks.product_id.astype(str), drinks.manufacturer_id, strict=True))
    options = {"within": "product_category=SOFT DRINKS"}
    rows = db.items(where="store <> '-1'", **options).df()
    for chosen in (rows[rows.alternatives_basis == "switching"], rows.head(100), rows):
        tops = chosen.alternative_codes.str.split("; ").str[0]
        assert len(chosen) >= 5
        assert (chosen.code.map(maker) == tops.map(maker)).mean() >= 0.5
    assert not len(db.switching(store="-1", **options))
