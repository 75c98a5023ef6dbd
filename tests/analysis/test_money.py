"""Money and item profiles equal a plain recount, on a run's own receipts."""

import random
from decimal import Decimal

import made_up_shop
import pytest
from made_up_shop import AISLES, COSTS
from support import rows, write

from basketsql.analysis import money

SHOP = made_up_shop.receipts(1)


def assert_money_is_recounted(listing, shop, has_margin=True):
    assert listing
    for row in listing:
        label = row.get("items") or f"{row['antecedent']} + {row['consequent']}"
        items = set(label.split(" + "))
        holders = [receipt.lines for receipt in shop if items <= set(receipt.lines)]
        revenue = sum(lines[item][1] for lines in holders for item in items)
        assert row["revenue"] == revenue
        if has_margin:
            cost = sum(lines[item][0] * COSTS.get(item, 0) for lines in holders for item in items)
            assert row["margin"] == (revenue - cost if items <= set(COSTS) else None)
        basket_values = [sum(amount for _, amount in lines.values()) for lines in holders]
        if has_margin:
            assert row["mean_basket_value"] == pytest.approx(
                float(sum(basket_values) / len(holders))
            )
        if "consequent" in row:
            consequent = set(row["consequent"].split(" + "))
            chances = [r.lines for r in shop if items - consequent <= set(r.lines)]
            aisles = {AISLES.get(item, item) for item in consequent}
            unserved = sum(aisles.isdisjoint(AISLES.get(i, i) for i in lines) for lines in chances)
            usual = sum(lines[item][1] for lines in holders for item in consequent) / len(holders)
            usual_rate = sum(consequent <= set(r.lines) for r in shop) / len(shop)
            by_chance = max(row["expected_count"], usual_rate * len(chances))
            added = max(len(holders) - by_chance, 0) / len(chances) * row["is_significant"]
            assert (row["missed_receipts"], row["open_receipts"], row["missed_revenue"]) == (
                len(chances) - len(holders),
                unserved,
                pytest.approx(unserved * added * float(usual)),
            )


@pytest.mark.slow
def test_money_of_rules_and_itemsets(db):
    made_up_shop.load(db, SHOP)
    run = db.mine(min_support=2, max_consequent=2, store="North")
    made_up_shop.load(db, made_up_shop.receipts(2), "later.csv")
    own = [receipt for receipt in SHOP if receipt.store == "North"]
    for listing in (run.rules(all=True), run.rules(limit=3, sort="revenue"), run.itemsets()):
        assert_money_is_recounted(listing.to_dicts(), own)


def linked_shop():
    """Item 7 mostly brings item 4, which shares its aisle with item 1."""
    chance = random.Random(5)
    shop = made_up_shop.receipts(5, 1_500)
    for receipt in shop:
        receipt.lines.pop("item 4", None)
        if chance.random() < (0.7 if "item 7" in receipt.lines else 0.02):
            receipt.lines["item 4"] = (1, Decimal(chance.randint(1, 9)))
    return shop


@pytest.mark.slow
def test_missed_revenue_is_what_a_link_adds_where_nothing_stands_in(db, unguessable_names):
    made_up_shop.load(db, shop := linked_shop())
    listing = db.mine(min_support=30).rules(all=True, sort="missed_revenue").to_dicts()
    assert_money_is_recounted(listing, shop)
    [link] = [r for r in listing if (r["antecedent"], r["consequent"]) == ("item 7", "item 4")]
    assert link["missed_revenue"] > 0
    assert 0 < link["open_receipts"] < link["missed_receipts"]


@pytest.mark.slow
@pytest.mark.parametrize("sort", ["revenue", "margin", "missed_revenue"])
def test_the_richest_few_are_the_first_of_all(db, monkeypatch, sort):
    monkeypatch.setattr(money, "FEW_ROWS", 0)
    made_up_shop.load(db, linked_shop())
    run = db.mine(min_support=10, max_consequent=2)
    listings = [lambda **more: run.rules(all=True, **more)]
    for listing in listings + [run.itemsets] * (sort != "missed_revenue"):
        every = listing(sort=sort).select(f"itemset_id, round({sort}, 4)").fetchall()
        for limit in (1, 12):
            first = listing(sort=sort, limit=limit).select(f"itemset_id, round({sort}, 4)")
            assert first.fetchall() == every[:limit]


@pytest.mark.slow
def test_no_revenue_is_missed_on_postage(db, real_data):
    db.load(real_data / "receipts/online_retail.csv.gz")
    top = db.mine(min_support=200).rules(sort="missed_revenue", limit=20).to_dicts()
    assert all(0 < rule["missed_revenue"] < rule["revenue"] for rule in top)
    assert not [rule for rule in top if "POSTAGE" in rule["antecedent"] + rule["consequent"]]


@pytest.mark.slow
def test_a_category_run_keeps_its_own_categories(db):
    made_up_shop.load(db, SHOP)
    run = db.mine(min_support=2, level="aisle")
    db.catalog(write("moved.csv", "item,aisle\nitem 0,aisle 1\n"))
    aisles = made_up_shop.by_aisle(SHOP)
    assert_money_is_recounted(run.rules(all=True).to_dicts(), aisles, has_margin=False)
    assert len(run.receipts("aisle 0", "item 1")) == sum(
        "aisle 0" in grouped.lines and "item 1" in plain.lines
        for grouped, plain in zip(aisles, SHOP, strict=True)
    )


@pytest.mark.slow
def test_a_run_whose_receipts_changed_says_so(db, cli):
    made_up_shop.load(db, SHOP)
    db.mine(min_support=2)
    changed = SHOP[0]._replace(lines={"item 0": (9, Decimal(1))})
    file = write(
        "fix.csv",
        f"receipt,date,store,item\n{changed.number},{changed.time},{changed.store},item 0\n",
    )
    db.load(file, on_conflict="replace")
    assert "unloaded or changed" in cli("rules").err
    assert {rule["revenue"] for rule in cli.json("rules")} == {None}
    for command in (
        ["rules", "--sort", "revenue"],
        ["receipts", "item 0"],
        ["compare", 1, 1],
        ["pairs", "--substitutes"],
    ):
        assert "unloaded or changed" in cli.refusal(*command)
    assert cli.json("receipts", "item 0", "--all")


@pytest.mark.slow
def test_without_money_there_is_none(db, cli):
    run = db.mine([["a", "b"]], min_support=1)
    assert {
        (rule["revenue"], rule["margin"], rule["missed_revenue"]) for rule in run.rules().to_dicts()
    } == {(None,) * 3}
    assert "--price" in cli.refusal("rules", "--sort", "revenue")


@pytest.mark.slow
def test_item_profile(db, cli):
    made_up_shop.load(db, SHOP)
    db.load(write("returns.csv", "receipt,item,quantity,price\nR1,item 2,-2,1.25\n"))
    holders = [receipt.lines for receipt in SHOP if "item 2" in receipt.lines]
    stats = db.stats("ITEM 2")
    [profile] = stats.overview.to_dicts()
    assert (profile["receipts"], profile["alone"]) == (
        len(holders),
        sum(len(lines) == 1 for lines in holders),
    )
    assert profile["revenue"] == sum(lines["item 2"][1] for lines in holders)
    assert (profile["returned_quantity"], profile["returned_amount"]) == (2, Decimal("2.50"))
    for partner in stats.partners.to_dicts():
        assert partner["together"] == sum(partner["name"] in lines for lines in holders)
    assert "Returned amount    2.50" in cli("stats", "--item", "item 2").out


@pytest.mark.parametrize("step", [1, -1])
def test_a_return_counts_once_when_a_re_export_gains_or_loses_columns(db, step):
    exports = [
        "receipt,item,quantity\n1,Tea,5\nR1,Tea,-2\n",
        "receipt,item,quantity,store,date\n1,Tea,5,Quay,2025-01-30\nR1,Tea,-2,Quay,2025-01-31\n",
    ]
    for number, text in enumerate(exports[::step]):
        db.load(write(f"{number}.csv", text), on_conflict="replace")
    assert rows(db, "select returned_quantity from item_returns") == [(2,)]
    other = "receipt,item,quantity,store,date\n7,Tea,1,Hill,2025-02-27\nR2,Tea,-1,{},2025-02-28\n"
    for store in ("Quay", "Hill"):
        db.load(write(f"{store}.csv", other.format(store)))
    assert rows(db, "select returned_quantity from item_returns") == [(4,)]
