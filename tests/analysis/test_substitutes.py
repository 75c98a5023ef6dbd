"""Substitutes are what the same people buy, at the same places and times, but not together."""

import random
from datetime import datetime

import pytest
from support import rows, write

pytestmark = pytest.mark.slow


def load_shop(db, choose, standing_order=()):
    """Made-up receipts of three items, and what `choose(chance, customer, store, time)` adds."""
    chance, lines = random.Random(1), ["receipt,date,store,customer_id,item\n"]
    for number in range(3_000):
        customer, store = chance.randrange(1, 61), chance.randrange(2)
        time = datetime(2025, chance.randint(1, 2), 5, chance.choice([9, 15]))
        basket = [f"other{n}" for n in chance.sample(range(20), 3)]
        basket += choose(chance, customer, store, time)
        lines += [f"{number},{time},{store},{customer},{item}\n" for item in basket]
    for number in range(3_000, 3_400):
        lines += [f"{number},2025-01-05 09:00:00,0,,{item}\n" for item in standing_order]
    db.load(write("shop.csv", "".join(lines)))
    return db.mine(min_support=20, max_size=2)


def found(run, **options):
    return run.pairs(substitutes=True, **options).select("code_a, code_b").fetchall()


def test_alternatives_are_found(db, unguessable_names):
    run = load_shop(db, lambda chance, *_: chance.choice([["x"], ["y"], [], []]))
    assert found(run) == found(run, with_items="y") == [("x", "y")]
    assert found(run, with_items="other1") == []


@pytest.mark.parametrize(
    "takes_x",
    [
        lambda customer, store, time: customer % 2,
        lambda customer, store, time: store,
        lambda customer, store, time: time.month == 1,
        lambda customer, store, time: time.hour < 12,
    ],
    ids=["people", "stores", "seasons", "hours"],
)
def test_different_occasions_are_not_substitutes(db, takes_x):
    def choose(chance, *occasion):
        return ["x" if takes_x(*occasion) else "y"] * (chance.random() < 0.5)

    assert found(load_shop(db, choose)) == []


def test_a_standing_order_makes_none(db):
    order = [f"bulk{n}" for n in range(12)]
    assert found(load_shop(db, lambda *_: [], order)) == []


def test_a_named_item_is_looked_at_though_it_is_not_a_best_seller(db, monkeypatch):
    monkeypatch.setattr("basketsql.analysis.substitutes.SUBSTITUTE_ITEMS", 5)
    run = load_shop(db, lambda chance, *_: chance.choices([["x"], ["y"], []], [5, 1, 4])[0])
    assert (found(run), found(run, with_items="y")) == ([], [("x", "y")])


def test_nine_in_ten_of_a_grocers_lie_in_one_category(db, real_data):
    db.load(real_data / "journey/transactions.parquet")
    db.catalog(
        real_data / "journey/products.parquet", name="product_type", level="product_category"
    )
    pairs = found(db.mine(min_support=50, max_size=2))
    category = dict(
        rows(db, "select items.code, category from item_categories join items using (item_id)")
    )
    assert len(pairs) >= 20
    assert sum(category[a] == category[b] for a, b in pairs) >= 0.9 * len(pairs)


def test_the_coffee_shop_keeps_its_own(db, real_data):
    db.load(real_data / "receipts/coffee_shop_receipts.csv")
    assert len(found(db.mine())) >= 50


def test_none_involves_postage(db, real_data):
    db.load(real_data / "receipts/online_retail.csv.gz")
    assert not {code for pair in found(db.mine(min_support=300)) for code in pair} & {"POST", "DOT"}
