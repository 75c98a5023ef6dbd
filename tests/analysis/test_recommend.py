"""Recommendations follow the most confident rule that fits, and beat the best sellers."""

import statistics
from collections import Counter

import oracle
import pytest
from support import value, write

from basketsql import BasketError

BASKETS = oracle.random_baskets(0, 500, items=70, most=9)


def assert_recommends_as_a_plain_search(suggestions, basket):
    best = {}
    for (antecedent, (item,)), (_, _, confidence, _) in oracle.rules(BASKETS, 4, "0.3").items():
        if antecedent <= set(basket) and item not in basket:
            best[item] = max(best.get(item, 0), confidence)
    by_rule, by_sales = suggestions[: len(best)], suggestions[len(best) :]
    assert len(suggestions) == 10
    assert [row["confidence"] for row in by_rule] == sorted(best.values(), reverse=True)[:10]
    assert all(
        best[row["item"]] == row["confidence"]
        and set(row["antecedent"].split(" + ")) <= set(basket)
        for row in by_rule
    )
    sales = Counter(
        item for other in BASKETS for item in other if item not in basket and item not in best
    )
    assert [(row["basis"], sales[row["item"]]) for row in by_sales] == [
        ("best seller", count) for _, count in sales.most_common(len(by_sales))
    ]


def test_one_basket_and_a_batch(db, cli):
    run = db.mine(BASKETS, min_support=4, min_confidence=0.3)
    wanted = [*BASKETS[:4], ["item 69"]]
    for basket in wanted:
        assert_recommends_as_a_plain_search(
            run.recommend(item.upper() for item in basket).to_dicts(), basket
        )
    file = write(
        "baskets.csv", "".join(",".join([*basket, "unheard of"]) + "\n" for basket in wanted)
    )
    batch = cli.json("recommend", "--baskets", file)
    for number, basket in enumerate(wanted, start=1):
        assert_recommends_as_a_plain_search(
            [row for row in batch if row["basket"] == str(number)], basket
        )
    assert "1 item that this database lacks: unheard of" in cli("recommend", "--baskets", file).err
    assert value(db, "select count(*) from loads") == 1


def test_falling_back_to_best_sellers_is_said(shop, cli):
    result = cli("recommend", "saffron", "--limit", 2)
    assert "best sellers" in result.err
    assert [line.split()[1] for line in result.out.splitlines()[2:]] == ["Whole", "Bananas"]
    assert "Did you mean 'Saffron'" in cli.refusal("recommend", "safron")


def test_a_category_run_takes_products_and_categories(shop):
    run = shop.mine(level="category", min_support=10)
    assert run.recommend("spaghetti").fetchall() == run.recommend("pantry").fetchall() != []


def test_a_dropped_run_recommends_nothing(shop):
    run = shop.run()
    assert run.recommend("salsa").fetchall()
    shop.drop(run)
    with pytest.raises(BasketError, match="no run"):
        run.recommend("salsa")


def test_evaluate_trains_on_the_earlier_receipts_only(db, cli):
    """Earlier, tea goes with jam and fish with chips; later, tea goes with fish."""
    days = {"2025-02-01": [("tea", "fish")] * 10 + [("tea", "jam")] * 10}
    days["2025-01-01"] = [("tea", "jam")] * 10 + [("fish", "chips")] * 10 + [("bread",)] * 60
    lines = [
        f"{n},{day},{item}\n"
        for day, baskets in days.items()
        for n, basket in enumerate(baskets)
        for item in basket
    ]
    cli("load", write("sales.csv", "receipt,date,item\n" + "".join(lines)))
    [result] = cli.json("evaluate", "-k", 1, "--min-support", 5)
    assert (result["training_receipts"], result["test_receipts"], result["split"]) == (
        80,
        20,
        "by date",
    )
    assert [result[name] for name in ("hit_rate", "mrr", "baseline_hit_rate", "baseline_mrr")] == [
        0.5,
        0.5,
        0,
        0,
    ]
    assert cli.json("runs") == []


def test_rules_beat_the_best_sellers_on_groceries(db, real_data):
    db.load(real_data / "receipts/groceries.csv")
    results = [db.evaluate(seed=seed).to_dicts()[0] for seed in range(5)]
    assert len({result["hit_rate"] for result in results}) > 1
    assert db.evaluate(seed=0).to_dicts()[0] == results[0]
    for measure in ("hit_rate", "mrr"):
        assert (
            statistics.mean(result[measure] - result[f"baseline_{measure}"] for result in results)
            > 0
        )


def test_rules_beat_the_best_sellers_five_times_on_online_retail(db, real_data):
    db.load(real_data / "receipts/online_retail.csv.gz")
    [result] = db.evaluate(min_support="0.5%").to_dicts()
    assert result["hit_rate"] >= 5 * result["baseline_hit_rate"] > 0
