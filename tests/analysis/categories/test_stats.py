"""`stats` of a category or a scope, and partners judged as mined pairs are."""

import random
from itertools import combinations

import made_up_review as shop
import pytest

FRAME = shop.purchases(9, receipts=900, evening=1)
LINES = shop.with_catalog(FRAME)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "chosen"),
    [
        ({}, "cost >= 0"),
        ({"within": "aisle=soda"}, "aisle == 'soda'"),
        (
            {"within": "soda", "store": "South", "exclude": "soda0"},
            "aisle == 'soda' and store == 'South' and item != 'soda0'",
        ),
    ],
)
def test_the_overview_equals_a_recount(db, options, chosen):
    shop.load(db, FRAME)
    lines = LINES.query(chosen)
    baskets = lines.groupby("receipt")["item"].agg(sorted)
    [overview] = db.stats(**options).overview.to_dicts()
    assert overview == overview | {
        "receipts": len(baskets),
        "items": lines["item"].nunique(),
        "purchases": len(lines),
        "distinct_pairs": len({pair for basket in baskets for pair in combinations(basket, 2)}),
        "revenue": lines.amount.sum(),
        "stores": lines.store.nunique(),
        "max_items": baskets.map(len).max(),
    }


@pytest.mark.parametrize("array_bits", [7, 9, 22])
def test_pairs_are_counted_alike_however_many_fit_the_array(db, monkeypatch, array_bits):
    monkeypatch.setattr("basketsql.analysis.stats._ARRAY_BITS", array_bits)
    chance = random.Random(0)
    baskets = [sorted(chance.sample(range(200), 9)) for _ in range(300)]
    db.load(baskets)
    pairs = {pair for basket in baskets for pair in combinations(basket, 2)}
    assert db.stats().overview.select("distinct_pairs").fetchall() == [(len(pairs),)]


@pytest.mark.slow
def test_a_category_has_a_profile_and_other_categories_for_partners(db):
    shop.load(db, FRAME)
    aisles = LINES.groupby("receipt").aisle.agg(set)
    holders = aisles[aisles.map(lambda held: "soda" in held)]
    stats = db.stats("SODA")
    [profile] = stats.overview.to_dicts()
    assert profile == profile | {
        "products": 8,
        "receipts": len(holders),
        "alone": (holders.map(len) == 1).sum(),
        "revenue": LINES.query("aisle == 'soda'").amount.sum(),
    }
    assert dict(stats.partners.select("name, together").fetchall()) == {
        aisle: sum(aisle in held for held in holders) for aisle in ("chips", "soap")
    }


@pytest.mark.slow
def test_partners_have_the_figures_of_mined_pairs(db, cli, unguessable_names):
    shop.load(db, FRAME)
    db.mine(min_support=1, min_confidence=0, max_size=2)
    figures = "confidence, lift, expected_count, adjusted_lift, customers"
    mined = db.sql(f"select consequent, {figures} from latest_rules where antecedent = 'Soda 0'")
    partners = db.stats("soda0").partners.select(f"name, {figures}").fetchall()
    assert {name: pytest.approx(rest) for name, *rest in mined.fetchall()} == {
        name: rest for name, *rest in partners
    }
    shown = cli("stats", "--item", "soda0").out.partition("Best partners")[2]
    assert [line.split("  ")[0] for line in shown.splitlines()[3:]] == ["Chips 3"]


@pytest.mark.slow
def test_a_standing_order_makes_no_partner(db, cli):
    order = [f"part {n}" for n in range(9)]
    db.load([order] * 40 + [[f"x{n % 20}", f"y{n % 23}"] for n in range(400)])
    assert db.stats("part 0").partners.select("customers").distinct().fetchall() == [(1,)]
    assert "No partner stands out" in cli("stats", "--item", "part 0").out


def test_help_groups_every_command(cli):
    text = cli("--help").out
    places = [text.index(f"\n{word}") for word in ("Load:", "Mine:", "Ask:", "  items ", "Share:")]
    assert places == sorted(places)
