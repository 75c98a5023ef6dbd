"""`compare` recounts every rule on both sides, and reports only what chance cannot explain."""

import random

import made_up_shop
import oracle
import pytest
from scipy.stats import fisher_exact
from support import write


@pytest.mark.parametrize("level", [None, "aisle"])
@pytest.mark.parametrize("later_scope", [{"store": "South"}, {}, {"where": "channel = 'web'"}])
def test_counts_and_p_values_equal_a_plain_recount(db, level, later_scope):
    shop = made_up_shop.receipts(3)
    made_up_shop.load(db, shop)
    shop = made_up_shop.by_aisle(shop) if level else shop
    first = [r for r in shop if r.store == "North"]
    second = [
        r
        for r in shop
        if later_scope.get("store", r.store) == r.store
        and ("where" not in later_scope or r.channel == "web")
    ]
    options = {"min_support": 4, "min_confidence": 0.4, "max_consequent": 2, "level": level}
    compared = db.compare(
        db.mine(store="North", **options), db.mine(**later_scope, **options), all=True
    ).to_dicts()

    rules = [oracle.rules(made_up_shop.baskets(side), 4, "0.4", 2) for side in (first, second)]
    smaller, larger = sorted([second, first], key=len)
    groups = (first, second, smaller, [r for r in larger if r not in smaller])
    in_first, in_second, *apart = (
        oracle.all_counts(made_up_shop.baskets(group)) for group in groups
    )
    assert len(compared) == len(rules[0].keys() | rules[1].keys())
    for row in compared:
        antecedent, consequent = (
            frozenset(row[side].split(" + ")) for side in ("antecedent", "consequent")
        )
        whole = antecedent | consequent
        for side, counts in (("a", in_first), ("b", in_second)):
            assert (row[f"support_count_{side}"], row[f"antecedent_count_{side}"]) == (
                counts[whole],
                counts[antecedent],
            )
        if all((antecedent, consequent) in found for found in rules):
            table = [[counts[whole], counts[antecedent] - counts[whole]] for counts in apart]
            tails = [fisher_exact(table, alternative=side).pvalue for side in ("less", "greater")]
            assert row["p_value"] == pytest.approx(min(1, 2 * min(tails)))


@pytest.mark.parametrize("seed", range(2))
def test_random_halves_are_unchanged(db, real_data, seed):
    lines = (real_data / "receipts/groceries.csv").read_text().splitlines(keepends=True)
    random.Random(seed).shuffle(lines)
    halves = [
        db.mine(write(f"{half}.csv", "".join(lines[half::2])), min_support=5) for half in (0, 1)
    ]
    assert len(db.compare(*halves, all=True)) > 10_000
    assert db.compare(*halves).fetchall() == []


def test_planted_shifts_are_found(db):
    def period(seed, shares):
        chance = random.Random(seed)
        baskets = oracle.random_baskets(seed, 4_000)
        for number, share in enumerate(shares):
            for basket in baskets[number::4]:
                basket += [f"cause {number}", *[f"effect {number}"] * (chance.random() < share)]
        return db.mine(baskets, min_support=100, min_confidence=0.2, max_size=2)

    changes = db.compare(
        period(1, [0.3, 0.7, 0.0, 0.6]), period(2, [0.6, 0.4, 0.5, 0.05])
    ).to_dicts()
    from_causes = {
        (row["antecedent"], row["change"])
        for row in changes
        if row["antecedent"].startswith("cause")
    }
    assert from_causes == {
        ("cause 0", "stronger"),
        ("cause 1", "weaker"),
        ("cause 2", "new"),
        ("cause 3", "gone"),
    }
    assert all("effect" in row["antecedent"] + row["consequent"] for row in changes)


def test_runs_at_different_levels_are_refused(shop, cli):
    shop.mine(level="category")
    assert "same --level" in cli.refusal("compare", 1, 2)
