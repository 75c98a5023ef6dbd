"""Nothing is called significant that chance or one household explains, and real links are."""

import random
from collections import Counter

import oracle
import pyarrow as pa
import pytest
from scipy import stats
from shuffles import shuffled
from support import rows, stored_itemsets, value, write

import basketsql

JOURNEY_LEVELS = ["department", "product_category", "product_type"]


def table_of(baskets, customers):
    lines = [(n, customers[n], item) for n, basket in enumerate(baskets) for item in basket]
    receipt, customer, item = zip(*lines, strict=True)
    return pa.table(
        {"receipt": receipt, "customer_id": pa.array(customer, pa.string()), "item": item}
    )


def pairs_in(findings):
    return {frozenset(finding.antecedent + finding.consequent) for finding in findings}


@pytest.mark.slow
@pytest.mark.parametrize(
    "file",
    [
        "receipts/groceries.csv",
        "receipts/BreadBasket_DMS.csv",
        "receipts/online_retail.csv.gz",
        "journey/transactions.parquet",
    ],
)
def test_shuffled_receipts_have_next_to_nothing_significant(db, real_data, file):
    with basketsql.connect("real.duckdb") as real:
        real.load(real_data / file)
        query = """
            select list(code), any_value(customer) from transaction_items join items using (item_id)
            join transactions using (transaction_id) group by transaction_id order by transaction_id
        """
        baskets, customers = zip(*rows(real, query), strict=True)
    run = db.mine(table_of(shuffled(baskets, 0, rounds=25), customers))
    assert run.record.rule_count > 200
    assert len(run.rules(all=True, significant=True)) <= 2
    if "Bread" in file:
        lifts = {
            pair["item_a"] + pair["item_b"]: pair["adjusted_lift"]
            for pair in run.pairs(with_items="coffee").to_dicts()
        }
        for pair in ("BreadCoffee", "CoffeeTea", "CakeCoffee"):
            assert lifts[pair] == pytest.approx(1, abs=0.1)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_customers_and_the_verdict_equal_a_plain_count(db, seed, unguessable_names, monkeypatch):
    monkeypatch.setattr("basketsql.mining.buyers.PAIRS_PER_LOOKUP", [0, 10**9][seed])
    chance = random.Random(seed)
    baskets = [
        b + ["jam", "tea"] * (chance.random() < 0.3) for b in oracle.random_baskets(seed, 700)
    ]
    # One customer has more receipts than fit in a word.
    customers = [
        chance.choice([None, None, "keen", *[f"c{chance.randrange(60)}"] * 2]) for _ in baskets
    ]
    large = [f"item {n}" for n in range(8)]
    baskets += [large] * 9
    customers += [None] * 7 + ["c1", "c2"]
    db.mine(table_of(baskets, customers), min_support=10, min_confidence=0, unknown_customer="")
    buyers = [
        who or ("copies" if b == large else n)
        for n, (b, who) in enumerate(zip(baskets, customers, strict=True))
    ]
    counts, tests = oracle.all_counts(baskets), db.run().record.rules_tested
    verdicts = set()
    for rule in db.sql("from latest_rules").to_dicts():
        items = frozenset(f"{rule['antecedent']} + {rule['consequent']}".split(" + "))
        times = Counter(
            who for who, b in zip(buyers, baskets, strict=True) if items <= set(b)
        ).values()
        effective = sum(times) ** 2 / sum(n * n for n in times)
        assert (rule["customers"], rule["effective_customers"]) == (
            len(times),
            pytest.approx(effective),
        )
        most, spare = min(counts[items - {item}] for item in items), max(times) - 1
        tail = stats.binom.sf(sum(times) - spare - 1, most - spare, rule["expected_count"] / most)
        if rule["is_significant"]:
            assert tail * tests <= 0.05 and effective >= 5
        else:
            assert tail * tests > 0.025 or effective < 5
        verdicts.add(rule["is_significant"])
    assert verdicts == {True, False}


@pytest.mark.slow
@pytest.mark.parametrize(("buyers", "is_significant"), [(1, False), (4, False), (5, True)])
def test_a_rule_needs_five_buyers(db, buyers, is_significant):
    baskets = oracle.random_baskets(0, 600, items=20) + [["paper", "mints"]] * 60
    customers = [f"c{n % 200}" for n in range(600)] + [f"regular {n % buyers}" for n in range(60)]
    run = db.mine(table_of(baskets, customers))
    [rule] = run.rules(with_items=["paper", "mints"]).to_dicts()
    assert (rule["customers"], rule["is_significant"]) == (buyers, is_significant)
    assert bool(run.findings()) == is_significant


@pytest.mark.slow
def test_one_buyer_cannot_tip_a_common_pair(db):
    baskets = shuffled(oracle.random_baskets(0, 6_000, items=12), 0) + [["item 2", "item 3"]] * 250
    run = db.mine(table_of(baskets, [None] * 6_000 + ["regular"] * 250), max_size=2)
    [pair] = run.pairs(with_items=["item 2", "item 3"]).to_dicts()
    assert pair["effective_customers"] > 5 and pair["adjusted_lift"] > 1.3
    assert not pair["is_significant"]


@pytest.mark.slow
def test_a_bag_on_most_receipts_goes_with_nothing(db):
    """Cigarettes are bought alone, so their only companion is the bag, at its usual rate."""
    chance = random.Random(0)
    baskets = oracle.random_baskets(0, 3_000, items=40, most=12) + [["cigarettes"]] * 400
    run = db.mine([basket + ["bag"] * (chance.random() < 0.9) for basket in baskets])
    assert run.findings() == []


@pytest.mark.slow
def test_a_standing_order_does_not_move_the_picked_threshold(db, real_data):
    lines = (real_data / "receipts/groceries.csv").read_text().splitlines()
    baskets = [[item.strip() for item in line.split(",")] for line in lines]
    order = sorted({item for basket in baskets for item in basket})[5::12]
    plain, run = db.mine(baskets), db.mine(baskets + [order] * 260)
    assert (len(order), run.record.min_count) == (14, plain.record.min_count)
    assert stored_itemsets(db, run)[frozenset(order)] == 260
    assert run.record.rule_count > plain.record.rule_count
    assert not [
        pair
        for pair in pairs_in(run.findings()) - pairs_in(plain.findings(30))
        if pair <= set(order)
    ]


@pytest.mark.slow
def test_links_are_found_where_most_receipts_hold_one_item(db, real_data):
    findings = db.mine(real_data / "cases/mostly_single_items.csv").findings()
    assert pairs_in(findings) == {frozenset(["phone", "cable"]), frozenset(["tea", "jam"])}
    assert all("of all receipts" not in str(finding) for finding in findings)


@pytest.mark.slow
def test_no_finding_rests_on_identical_giant_baskets(db, real_data):
    run = db.mine(real_data / "cases/thirty_giant_baskets.csv.gz")
    assert run.record.min_count <= 30
    assert all(finding.support_count - finding.customers < 29 for finding in run.findings(50))


@pytest.mark.slow
def test_findings_on_journey(db, real_data):
    db.load(real_data / "journey/transactions.parquet")
    db.catalog(real_data / "journey/products.parquet", name="product_type", level=JOURNEY_LEVELS)
    findings = db.mine().findings()
    category = dict(
        rows(db, "select item_id, category from item_categories where level = 'product_category'")
    )
    crossing = [len({category[item] for item in f.item_ids}) == len(f.item_ids) for f in findings]
    assert crossing == [not finding.is_within_range for finding in findings]
    assert crossing == sorted(crossing, reverse=True) and 5 <= sum(crossing) < 10
    ids = [finding.rule_id for finding in findings]
    assert (
        value(db, f"select min(effective_customers) from latest_rules where rule_id in {ids}") >= 5
    )
    assert all(set(finding.antecedent).isdisjoint(finding.consequent) for finding in findings)


@pytest.mark.slow
def test_the_two_lists_without_a_catalog_and_without_postage(db, cli):
    groups = [["RED JUMBO BAG", "PINK JUMBO BAG"], ["POSTAGE", "Lamp"], ["Gin", "Tonic water"]]
    baskets = oracle.random_baskets(0, 500) + [
        g for g, n in zip(groups, (90, 70, 50), strict=True) for _ in range(n)
    ]
    out = cli("mine", write("b.csv", "".join(",".join(b) + "\n" for b in baskets))).out
    assert [
        (sorted(f.antecedent + f.consequent), f.is_within_range) for f in db.run().findings()
    ] == [
        (["Gin", "Tonic water"], False),
        (["PINK JUMBO BAG", "RED JUMBO BAG"], True),
    ]
    assert (
        out.index("across ranges") < out.index("Gin") < out.index("Variants") < out.index("JUMBO")
    )
    assert "as not products: POSTAGE" in out


@pytest.mark.slow
def test_items_that_share_a_name_show_their_codes(db, cli):
    lines = [
        f"{n},{code},{name}\n"
        for n in range(9)
        for code, name in (("A1", "Cola"), ("B2", "Crisps"))
    ]
    db.mine(write("s.csv", "receipt,sku,name\n" + "".join(lines) + "9,C3,COLA\n"), min_support=2)
    [rule] = cli.json("rules", "--if", "cola (a1)")
    assert (rule["antecedent"], rule["antecedent_codes"]) == ("Cola (A1)", "A1")
    assert (rule["consequent"], rule["consequent_codes"]) == ("Crisps", "B2")
    assert rows(db, "select item_a, code_a, item_b, code_b from pairs") == [
        ("Cola (A1)", "A1", "Crisps", "B2")
    ]
    assert cli.json("receipts", "B2")[0]["items"] == "Cola (A1) + Crisps"
