"""Measures agree with mlxtend and SciPy, and redundancy and closure with their definitions."""

import math
import random
from fractions import Fraction

import duckdb
import oracle
import pandas as pd
import pytest
from mlxtend.frequent_patterns import association_rules, fpgrowth
from scipy import stats
from support import rows

MLXTEND_NAMES = {
    "coverage": "antecedent support",
    **{name: name for name in ("support", "confidence", "lift", "leverage", "conviction")},
    **{name: name for name in ("zhangs_metric", "jaccard", "certainty", "kulczynski")},
}


def items_of(label):
    return frozenset(label.split(" + "))


def details(db):
    found = db.sql("from latest_rules").to_dicts()
    return {(items_of(rule["antecedent"]), items_of(rule["consequent"])): rule for rule in found}


def assert_agrees_with_mlxtend(db, baskets, min_count):
    db.mine(baskets, min_support=min_count, min_confidence=0, max_consequent=9)
    flags = pd.DataFrame([dict.fromkeys(basket, True) for basket in baskets]).notna()
    frequent = fpgrowth(flags, (min_count - 0.5) / len(baskets), use_colnames=True)
    theirs = association_rules(frequent, min_threshold=0).to_dict("records")
    ours = details(db)
    assert len(ours) == len(theirs) > 0
    for their_rule in theirs:
        rule = ours[their_rule["antecedents"], their_rule["consequents"]]
        for name, their_name in MLXTEND_NAMES.items():
            if rule[name] is None:
                # For an undefined value mlxtend gives infinity or 0.
                assert their_rule[their_name] in (math.inf, 0)
            else:
                assert rule[name] == pytest.approx(their_rule[their_name], abs=1e-9), name


def assert_agrees_with_scipy(rule, total, precision=1e-9):
    n, a, c = rule["support_count"], rule["antecedent_count"], rule["consequent_count"]
    table = [[n, a - n], [c - n, total - a - c + n]]
    assert rule["p_value"] == pytest.approx(
        stats.hypergeom.sf(n - 1, total, a, c), rel=precision, abs=1e-300
    )
    wilson = stats.binomtest(n, a).proportion_ci(method="wilson")
    assert (rule["confidence_low"], rule["confidence_high"]) == pytest.approx(tuple(wilson))
    odds = stats.contingency.odds_ratio(table, kind="sample").statistic
    assert rule["odds_ratio"] == (pytest.approx(odds) if math.isfinite(odds) else None)
    if total in (a, c):
        assert (rule["phi"], rule["chi_squared"]) == (None, None)
    else:
        chi_squared = stats.chi2_contingency(table, correction=False).statistic
        assert rule["chi_squared"] == pytest.approx(chi_squared, abs=1e-6)
        assert rule["phi"] == pytest.approx(
            math.copysign(math.sqrt(chi_squared / total), n * total - a * c), abs=1e-7
        )
    assert rule["reverse_confidence"] == pytest.approx(n / c)
    assert rule["cosine"] == pytest.approx(math.sqrt(n / a * n / c))
    assert rule["imbalance"] == pytest.approx(abs(a - c) / (total - table[1][1]))
    assert rule["lift_low"] <= rule["lift"] <= rule["lift_high"]


def edgy_baskets(seed):
    """With an item in every basket, and a rule that never fails."""
    return [
        [*basket, "bag", *["twin"] * ("item 3" in basket)]
        for basket in oracle.random_baskets(seed, 60, 5)
    ]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_random_tables(db, seed):
    assert_agrees_with_mlxtend(db, edgy_baskets(seed), 4)
    rules = list(details(db).values())
    assert any(rule["conviction"] is None for rule in rules)
    for rule in random.Random(seed).sample(rules, 150):
        assert_agrees_with_scipy(rule, 60)


def test_groceries(db, real_data):
    lines = (real_data / "receipts/groceries.csv").read_text().splitlines()
    assert_agrees_with_mlxtend(
        db, [[item.strip() for item in line.split(",")] for line in lines], 99
    )
    for rule in list(details(db).values())[::3]:
        assert_agrees_with_scipy(rule, len(lines), precision=1e-8)


@pytest.mark.slow
def test_p_values_at_a_hundred_million_receipts(db):
    db.mine([["a", "b"]], min_support=1)
    db.close()
    total = 100_000_000
    with duckdb.connect(db.path) as file:
        file.execute("update runs set transaction_count = ?", [total])
        for a, c in [
            (50_000_000, 40_000_000),
            (1_000_000, 30_000),
            (500, 2_000),
            (99_999_000, 99_990_000),
        ]:
            spread = stats.hypergeom.std(total, a, c)
            for distance in (-6, -1, 0, 0.3, 2, 7, 30):
                n = min(max(round(a * c / total + distance * spread), 1, a + c - total), a, c)
                file.execute("update itemsets set support_count = ?[itemset_id]", [[a, c, n]])
                file.execute("update rules set support_count = ?, lift = ?", [n, n * total / a / c])
                for rule in file.sql("from rule_measures").to_dicts():
                    assert_agrees_with_scipy(rule, total, precision=1e-5)


def test_the_interval_for_lift_covers_the_truth(db):
    chance = random.Random(0)
    baskets = [
        ["bag", *(f"i{n}" for n in range(30) if chance.random() < 0.3)] for _ in range(1_000)
    ]
    db.mine(baskets, min_support=1, max_size=2, min_confidence=0, exclude="bag")
    [(covered,)] = rows(
        db, "select avg((1 between lift_low and lift_high)::int) from rule_measures"
    )
    assert 0.92 < covered < 0.98


def test_the_correction_counts_rules_that_were_not_kept(db):
    baskets = [["a", "b"]] * 20 + [[letter] for letter in "cdefghij"] * 5
    db.mine(baskets, min_support=5)
    [(p_value, corrected), _] = rows(db, "select p_value, corrected_p_value from latest_rules")
    assert corrected == pytest.approx(p_value * 10 * 9)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_improvement_and_redundancy(db, seed):
    baskets = edgy_baskets(seed)
    counts = oracle.all_counts(baskets)
    run = db.mine(baskets, min_support=2, min_confidence=0.4, max_consequent=2)
    listed = run.rules(all=True, if_items="item 1").to_dicts()
    assert listed
    for rule in [*details(db).values(), *listed]:
        antecedent, consequent = items_of(rule["antecedent"]), items_of(rule["consequent"])
        confidence = Fraction(counts[antecedent | consequent], counts[antecedent])
        simpler = [
            Fraction(counts[s | consequent], counts[s])
            for s in oracle.subsets(antecedent, 1, len(antecedent) - 1)
        ]
        assert rule["is_redundant"] == any(other >= confidence for other in simpler)
        assert rule["improvement"] == (
            pytest.approx(confidence - max(simpler)) if simpler else None
        )


@pytest.mark.slow
@pytest.mark.parametrize("max_size", [None, 3])
def test_closed_and_maximal(db, max_size):
    baskets = edgy_baskets(2)
    frequent = oracle.itemsets(baskets, 3)
    run = db.mine(baskets, min_support=3, max_size=max_size)
    expected = {}
    for items, count in oracle.itemsets(baskets, 3, max_size).items():
        larger = [other for superset, other in frequent.items() if superset > items]
        expected[items] = (
            (None, None) if len(items) == max_size else (count not in larger, not larger)
        )
    for found in (db.sql("from latest_itemsets"), run.itemsets()):
        assert {
            items_of(row["items"]): (row["is_closed"], row["is_maximal"])
            for row in found.to_dicts()
        } == expected
    assert len(run.itemsets(closed=True)) == sum(closed is True for closed, _ in expected.values())


def fitted_weights(baskets):
    """By plain iteration, which the product does not use."""
    companions = {
        item: sum(len(b) - 1 for b in baskets if item in b) for b in baskets for item in b
    }
    weights = dict.fromkeys(companions, 1.0)
    for _ in range(2_000):
        total = sum(weights.values())
        weights = {i: math.sqrt(a * companions[i] / (total - a)) for i, a in weights.items()}
    return weights


@pytest.mark.slow
@pytest.mark.parametrize("dominant", [[], ["bag"]])
def test_the_expectation_and_the_score_follow_their_formulas(db, dominant):
    baskets = [
        basket + dominant * (number % 10 > 0)
        for number, basket in enumerate(oracle.random_baskets(8, 300, 7, 3 if dominant else 9))
    ]
    counts, total, weights = oracle.all_counts(baskets), len(baskets), fitted_weights(baskets)
    db.mine(baskets, min_support=3, min_confidence=0)
    for (antecedent, consequent), rule in details(db).items():
        items = antecedent | consequent
        parts = list(oracle.subsets(items, 1, min(2, len(items) - 1)))
        by_parts = max(counts[part] * counts[items - part] for part in parts) / total
        pulls = math.prod(weights[item] / counts[frozenset([item])] for item in items)
        allowance = pulls ** (2 / len(items)) * total
        if len(items) > 2:
            allowance = max(allowance, 1) ** (len(items) - 1)
        expected = min(by_parts * allowance, *(counts[items - {item}] for item in items))
        assert rule["expected_count"] == pytest.approx(expected)
        assert rule["adjusted_lift"] == pytest.approx(counts[items] / expected)
        assert rule["score"] == pytest.approx(
            abs(counts[items] - expected) * math.log(counts[items] / expected), abs=1e-6
        )
    in_both = """
        select p.expected_count, r.expected_count, p.is_significant = r.is_significant
        from latest_pairs as p join latest_rules as r using (itemset_id)
    """
    for of_pair, of_rule, is_same in rows(db, in_both):
        assert (of_pair, is_same) == (pytest.approx(of_rule), True)
