"""The dashboard's views, held to the listings and to plain recounts."""

import random
from itertools import pairwise

import pytest
from other_programs import write_directly
from support import rows, write

HEADER = "receipt,date,customer,sku,item,quantity,price\n"


def records(relation):
    return [dict(zip(relation.columns, row, strict=True)) for row in relation.fetchall()]


def view(db, name, run, order):
    return records(db.sql(f"from {name} where run_name = '{run}' order by {order}"))


def load(db, baskets, first=0):
    """Each basket is (customer, names)."""
    lines = (
        f"R{number},2025-03-01,{customer},{name.replace(' ', '-')},{name},1,2.50\n"
        for number, (customer, names) in enumerate(baskets, first)
        for name in sorted(names)
    )
    db.load(write(f"from_{first}.csv", HEADER + "".join(lines)))


def planted(seed, links, variants):
    """Overlapping groups, of which some are always together, so that scores tie."""
    chance = random.Random(seed)
    loose = [f"thing{number}" for number in range(40)]
    groups = [chance.sample(loose, chance.choice([2, 2, 3])) for _ in range(links)]
    groups += [
        [f"{kind * 3} mug{kind}", f"{kind * 3} cup{kind}", *chance.sample(loose, seed % 2)]
        for kind in "abcdefghijkl"[:variants]
    ]
    groups += [["left1", "left2", "left3"], ["right1", "right2", "right3"]]
    return [
        (f"C{chance.randrange(500)}", {*group, *chance.sample(loose, chance.randrange(2))})
        for group in groups
        for _ in range(chance.choice([20, 20, 30]))
    ]


def assert_same_findings(db, run):
    name = run.record.series
    shown = view(db, "current_findings", name, "place")
    findings = run.findings()
    assert findings, name
    assert [row["place"] for row in shown] == list(range(1, len(findings) + 1))
    rules = {rule["rule_id"]: rule for rule in view(db, "current_rules", name, "rule_id")}
    for row, finding in zip(shown, findings, strict=True):
        assert (row["rule_id"], row["is_within_range"]) == (
            finding.rule_id,
            finding.is_within_range,
        )
        rule = rules[finding.rule_id]
        shared = row.keys() & rule.keys()
        assert {key: row[key] for key in shared} == pytest.approx(
            {key: rule[key] for key in shared}
        )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "links", "variants"), [(1, 25, 6), (2, 25, 1), (3, 2, 12), (4, 25, 0), (5, 12, 3)]
)
def test_findings_are_those_that_mine_prints(db, seed, links, variants):
    load(db, planted(seed, links, variants))
    assert_same_findings(db, db.mine(min_support=5, name="all"))


@pytest.mark.slow
def test_each_named_run_has_its_own_findings(shop):
    codes = [code for (code,) in rows(shop, "select code from items order by code")]
    kinds = "".join(f"{code},kind{n % 29}\n" for n, code in enumerate(codes))
    shop.catalog(write("kinds.csv", "sku,kind\n" + kinds), level="kind")
    questions = {
        "categories": {"level": "kind"},
        "fresh": {"within": "department=Fresh", "max_size": 3},
        "basil": {"with_items": ["Basil"]},
        "spring": {"until": "2025-04-15", "max_consequent": 2},
    }
    for name, options in questions.items():
        shop.mine(min_support=10, name=name, **options)
    shop.mine(min_support=50)
    for name in ["shop", *questions]:
        assert_same_findings(shop, shop.run(name))
    assert {name for (name,) in rows(shop, "select run_name from rule_trends")} == {
        "shop",
        *questions,
    }


@pytest.mark.slow
def test_findings_on_real_receipts_with_a_catalog(db, real_data):
    db.load(real_data / "receipts" / "groceries.csv")
    db.catalog(real_data / "receipts" / "groceries_hierarchy.csv")
    assert_same_findings(db, db.mine(min_support=20, name="all"))


def test_partners_are_the_significant_pairs_from_both_sides(shop):
    pairs = [pair for pair in records(shop.run().pairs()) if pair["is_significant"]]
    expected = {
        (pair[f"code_{a}"], pair[f"code_{b}"]): (
            pair[f"item_{a}"],
            pair[f"item_{b}"],
            pair["support_count"],
            pair[f"confidence_{a}_to_{b}"],
            pair["adjusted_lift"],
        )
        for pair in pairs
        for a, b in ("ab", "ba")
    }
    partners = view(shop, "current_partners", "shop", "score")
    assert len(partners) == len(expected) > 20
    columns = ("product", "partner", "support_count", "confidence", "adjusted_lift")
    assert {
        (row["product_code"], row["partner_code"]): tuple(row[name] for name in columns)
        for row in partners
    } == expected
    keyed = rows(
        shop,
        "select (product, partner) = (antecedent, consequent) and abs(a.score - b.score) < 1e-6"
        " from current_partners as a join current_rules as b using (rule_key)",
    )
    assert len(keyed) > 20
    assert set(keyed) == {(True,)}


@pytest.mark.slow
def test_chance_one_household_and_postage_are_no_links(db):
    chance = random.Random(1)
    loose = [f"thing{number}" for number in range(20)]
    noise = [(f"C{n}", chance.sample(loose, chance.randint(1, 8))) for n in range(600)]
    household = [("keen", ["Newspaper", "Mints"])] * 40
    posted = [(f"P{n}", ["Vase", "POSTAGE"]) for n in range(40)]
    real = [(f"T{n}", ["Gin", "Tonic"]) for n in range(40)]
    load(db, noise + household + posted + real)
    write_directly(db.path, "update items set is_product = name <> 'POSTAGE'")
    db.mine(min_support=5, name="all")
    assert rows(db, "select antecedent from current_findings") in ([("Gin",)], [("Tonic",)])
    assert rows(db, "select product from current_partners order by 1") == [("Gin",), ("Tonic",)]
    assert rows(db, "select antecedent from rule_trends order by 1") == [("Gin",), ("Tonic",)]
    assert rows(db, "from product_range where product = 'POSTAGE'") == []


@pytest.mark.slow
def test_a_trend_equals_a_recount_of_each_version(db):
    # Any two of these three meet often, but all three far more often than that explains.
    trio = ["Rum", "Mint", "Soda"]
    apart = [{name, f"thing{n % 40}", f"thing{n % 37}"} for name in trio for n in range(150)]
    trios = [(f"T{n}", names) for n, names in enumerate([{*trio}] * 90 + apart)]
    baskets = planted(3, 12, 3) + trios
    random.Random(0).shuffle(baskets)
    ends = [60, 400, len(baskets)]
    load(db, baskets[:60])
    db.mine(min_support=5, min_confidence=0.6, name="nightly")
    for start, end in pairwise(ends):
        load(db, baskets[start:end], start)
        db.refresh()

    trend = view(db, "rule_trends", "nightly", "place, version")
    keys = rows(
        db, "select rule_key from current_findings union select rule_key from current_partners"
    )
    assert sorted((row["rule_key"], row["version"]) for row in trend) == sorted(
        (key, version) for (key,) in keys for version in (1, 2, 3)
    )
    for row in trend:
        seen = [names for _, names in baskets[: ends[row["version"] - 1]]]
        first, then = ({*row[side].split(" + ")} for side in ("antecedent", "consequent"))
        n, a, c = (sum(items <= names for names in seen) for items in (first | then, first, then))
        expected = (n, n / a, n * len(seen) / a / c) if n >= 5 else (None, None, None)
        assert (row["support_count"], row["confidence"], row["lift"]) == pytest.approx(expected)
        assert row["consequent_support"] == (c / len(seen) if c >= 5 else None)
        assert (row["confidence_low"] is None) == (row["confidence_high"] is None) == (n < 5)
    assert any(row["support_count"] is None for row in trend)
    assert any(row["confidence"] and row["confidence"] < 0.6 for row in trend)
    assert any(" + " in row["antecedent"] for row in trend)


@pytest.mark.slow
def test_the_range_is_that_of_the_items_command(shop):
    discount = "update transaction_items set discount = if(transaction_id % 7 = 0, 0.1, 0)"
    write_directly(shop.path, discount)
    columns = "code, category, receipts, units, revenue, margin, discount_share"
    expected = shop.items().select(f"{columns}, name").order("code").fetchall()
    assert rows(shop, f"select {columns}, product from product_range order by code") == expected
    assert all(None not in row for row in expected)
