"""A category works wherever an item does, and --in narrows a run or a listing to one."""

import made_up_shop
import oracle
import pytest
from made_up_shop import AISLES
from support import stored_rules

SHOP = made_up_shop.receipts(0)
BASKETS = made_up_shop.baskets(SHOP)
INSIDE = {item for item, aisle in AISLES.items() if aisle == "aisle 1"}


@pytest.fixture
def db(db, unguessable_names):
    made_up_shop.load(db, SHOP)
    return db


def items_of(*labels):
    return set(" + ".join(labels).split(" + "))


@pytest.mark.slow
def test_mine_in_counts_the_other_categories_as_wholes(db, cli):
    cli("mine", "--in", "Aisle = AISLE 1", "--min-support", 2)
    mapped = [{i if i in INSIDE else AISLES[i] for i in b if i in AISLES} for b in BASKETS]
    assert stored_rules(db, db.run()) == oracle.rules(mapped, 2, "0.1")
    listed = [items_of(rule["antecedent"], rule["consequent"]) for rule in cli.json("rules")]
    assert listed and all(items & INSIDE and "aisle 1" not in items for items in listed)
    db.check()


@pytest.mark.slow
def test_a_picked_threshold_goes_by_the_category_s_own_itemsets(db):
    run = db.mine(within="aisle=aisle 1", max_itemsets=12).record
    mapped = [{i if i in INSIDE else AISLES[i] for i in b if i in AISLES} for b in BASKETS]
    counts = [n for s, n in oracle.all_counts(mapped).items() if len(s) == 2 and s & INSIDE]
    assert (run.min_count, run.max_size) == (sorted(counts)[-4] + 1, 2)


@pytest.mark.slow
def test_mine_with_a_category_counts_it_as_one_item(db):
    run = db.mine(with_items="aisle 1", min_support=2)
    mapped = [{"aisle 1" if item in INSIDE else item for item in basket} for basket in BASKETS]
    assert stored_rules(db, run) == {
        sides: figures
        for sides, figures in oracle.rules(mapped, 2, "0.1").items()
        if "aisle 1" in sides[0] | sides[1]
    }


@pytest.mark.slow
def test_a_category_can_be_excluded(db):
    run = db.mine(exclude="Aisle 1", min_support=2)
    assert stored_rules(db, run) == oracle.rules([b - INSIDE for b in BASKETS], 2, "0.1")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("listing", "option", "columns"),
    [
        (["rules", "--all"], ["--in", "aisle=aisle 1"], ["antecedent", "consequent"]),
        (["rules", "--all"], ["--with", "aisle 1"], ["antecedent", "consequent"]),
        (["rules", "--all"], ["--if", "aisle 1"], ["antecedent"]),
        (["rules", "--all"], ["--then", "aisle=aisle 1"], ["consequent"]),
        (["itemsets"], ["--in", "aisle 1"], ["items"]),
        (["pairs"], ["--in", "aisle=aisle 1"], ["item_a", "item_b"]),
        (["receipts", "item 0"], ["--in", "aisle=aisle 1"], ["items"]),
        (["receipts", "item 0"], ["aisle 1"], ["items"]),
    ],
)
def test_listings_narrow_to_a_category(db, cli, listing, option, columns):
    db.mine(min_support=8)
    everything = cli.json(*listing)
    expected = [row for row in everything if items_of(*(row[name] for name in columns)) & INSIDE]
    assert 0 < len(expected) < len(everything)
    assert cli.json(*listing, *option) == expected


@pytest.mark.slow
def test_a_mistyped_category_gets_help(db, cli):
    assert "Did you mean 'aisle 1'" in cli.refusal("mine", "--in", "aisle=aisel 1")
    assert "The levels are: aisle" in cli.refusal("mine", "--in", "shelf=aisle 1")
    assert "LEVEL=VALUE" in cli.refusal("mine", "--in", "nothing", status=2)
