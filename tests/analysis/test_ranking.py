"""The first rules shown are real, different from each other, and not fooled by basket size."""

import random
import statistics

import pytest
from support import rows, value, write

from basketsql.analysis.findings import in_words


def supermarket(seed, planted):
    """Made-up receipts whose only links are basket size and the planted groups."""
    chance = random.Random(seed)
    names = [f"noise {number}" for number in range(300)]
    weights = [1 / (rank + 5) for rank in range(300)]
    baskets = []
    for _ in range(12_000):
        basket = chance.choices(names, weights, k=1 + int(chance.lognormvariate(1.5, 0.9)))
        for group in planted:
            basket += (
                group
                if chance.random() < 0.008
                else [item for item in group if chance.random() < 0.004]
            )
        baskets.append(basket)
    return baskets


def items_in(finding):
    return {*finding.antecedent, *finding.consequent}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_the_ten_findings_are_planted_ones(db, seed):
    planted = [[f"group {n} item {m}" for m in range(2 + n % 3)] for n in range(12)]
    run = db.mine(supermarket(seed, planted), min_support=30)
    findings = run.findings()
    assert len(findings) == 10
    assert all(any(items_in(finding) <= set(group) for group in planted) for finding in findings)
    assert not any(
        "noise" in rule["antecedent"] + rule["consequent"]
        for rule in run.rules(limit=10).to_dicts()
    )


@pytest.mark.slow
def test_uneven_baskets_alone_give_no_finding(db, cli):
    run = db.mine(supermarket(0, []), min_support=30)
    assert len(run.rules().filter("corrected_p_value <= 0.05")) > 100
    assert len(run.rules(significant=True)) == 0
    assert "No rule is significant" in cli("mine", "--min-support", 30).out


@pytest.mark.parametrize("file", ["groceries.csv", "online_retail.csv.gz"])
def test_findings_are_ten_different_stories_in_order_of_score(db, real_data, file):
    run = db.mine(real_data / "receipts" / file)
    findings = run.findings()
    named = [item for finding in findings for item in items_in(finding)]
    assert len(findings) == 10
    assert len(named) == len(set(named))
    assert (
        sum(any("HERB MARKER" in item for item in items_in(finding)) for finding in findings) <= 1
    )
    assert findings == sorted(findings, key=lambda f: (f.is_within_range, -f.score))
    redundant = run.rules(all=True).filter("is_redundant").select("rule_id").fetchall()
    assert not {(finding.rule_id,) for finding in findings} & set(redundant)
    best = value(db, "select max(score) from latest_rules where is_significant")
    assert max(finding.score for finding in findings) == pytest.approx(best)


def test_findings_do_not_depend_on_how_many_are_scored_at_once(shop, monkeypatch):
    at_once = shop.run().findings(30)
    monkeypatch.setattr("basketsql.analysis.findings.FIRST_POOL", 1)
    assert shop.run().findings(30) == at_once
    monkeypatch.setattr("basketsql.analysis.findings.SMALL_RUN", 0)
    assert shop.run().findings(30) == at_once


def test_adjusted_lift_is_one_on_shuffled_groceries(db, real_data):
    baskets = [
        line.split(",") for line in (real_data / "receipts/groceries.csv").read_text().splitlines()
    ]
    chance = random.Random(0)
    slots = [(basket, place) for basket in baskets for place in range(len(basket))]
    for _ in range(8 * len(slots)):
        (first, here), (second, there) = chance.choice(slots), chance.choice(slots)
        if first[here] not in second and second[there] not in first:
            first[here], second[there] = second[there], first[here]
    run = db.mine(baskets, min_support=1, max_size=2)
    common = "select item_id from run_items where support_count >= 300"
    lifts = rows(
        db,
        f"select lift, adjusted_lift from pairs where item_a_id in ({common}) and item_b_id in"
        f" ({common})",
    )
    plain, adjusted = map(statistics.median, zip(*lifts, strict=True))
    assert plain > 1.3
    assert adjusted == pytest.approx(1, abs=0.05)
    assert run.findings() == []


def test_substitutes_include_pairs_that_never_meet(shop, cli):
    [pair] = cli.json("pairs", "--substitutes")
    assert (pair["item_a"], pair["item_b"], pair["support_count"]) == ("Oat milk", "Whole milk", 0)


def test_one_households_habit_does_not_lead_the_rules(db):
    baskets = (
        [["paper", "mints"]] * 60
        + [["tea", "jam"]] * 15
        + [[f"x{n % 50}", f"y{n % 49}"] for n in range(300)]
    )
    lines = [
        (n, item, "keen" if n < 60 else f"c{n}")
        for n, basket in enumerate(baskets)
        for item in basket
    ]
    text = "receipt,item,customer\n" + "".join(f"{r},{i},{c}\n" for r, i, c in lines)
    run = db.mine(write("shop.csv", text), customer="customer", unknown_customer="")
    assert run.rules().select("support_count").fetchall() == [(15,), (60,)]
    assert run.rules(sort="score").select("support_count").fetchall() == [(60,), (15,)]


def test_a_sentence_explains_an_adjusted_lift_far_above_the_plain_one():
    assert in_words("gum", "fuel", 60, 0.1, 1.25, 500).endswith(
        "against 8.0% of all receipts, and 0.020% by chance in baskets so small."
    )
    assert in_words("gum", "fuel", 60, 0.1, 1.25, 2).endswith("against 8.0% of all receipts.")
