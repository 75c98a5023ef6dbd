"""`evaluate` measures the scorer on receipts that it has not seen."""

import statistics

import pytest
from naive_scorer import Scorer, as_csv, random_receipts
from support import write

from basketsql.receipts.choosing import counted_receipts


def load_days(db, days):
    lines = [
        f"{n},{day},{customer},{item}\n"
        for day, receipts in days.items()
        for n, (customer, *items) in enumerate(receipts)
        for item in items
    ]
    db.load(write("sales.csv", "receipt,date,customer,item\n" + "".join(lines)))


def result(db, **options):
    [row] = db.evaluate(**options).to_dicts()
    return row


@pytest.mark.slow
def test_it_learns_from_the_earlier_receipts(db, cli, unguessable_names):
    later = [("", "tea", "fish")] * 10 + [("", "tea", "jam")] * 10
    earlier = [("", "tea", "jam")] * 10 + [("", "fish", "chips")] * 10 + [("", "bread")] * 60
    load_days(db, {"2025-02-01": later, "2025-01-01": earlier})
    [found] = cli.json("evaluate", "-k", 1, "--min-support", 10)
    expected = {"training_receipts": 80, "test_receipts": 20, "split": "by date", "min_count": 10}
    expected |= {"hit_rate": 0.5, "mrr": 0.5, "stored_hit_rate": 0.5, "baseline_hit_rate": 0}
    expected |= {"personal_hit_rate": None, "next_trip_recall": None}
    assert {name: found[name] for name in expected} == expected
    assert result(db, k=1, min_support=11)["stored_hit_rate"] == 0
    assert cli.json("runs") == []


@pytest.mark.slow
def test_a_planted_leak_is_caught(db, monkeypatch):
    """Only the test receipts know that everyone now buys gin with lime."""
    earlier = [(f"c{n % 20}", "bread") for n in range(76)] + [("", "gin"), ("", "lime")] * 2
    later = [(f"c{n}", "gin", "lime") for n in range(20)]
    load_days(db, {"2025-01-01": earlier, "2025-09-01": later})
    rates = ("hit_rate", "personal_hit_rate", "next_trip_recall")
    honest = result(db, k=1)
    assert [honest[name] for name in rates] == [0, 0, 0]
    monkeypatch.setattr(
        "basketsql.workflows.evaluate.training_receipts",
        lambda session, _: counted_receipts(session, "select transaction_id from transactions"),
    )
    leaky = result(db, k=1)
    assert [leaky[name] for name in rates] == [1, 1, 0.5]


@pytest.mark.slow
def test_next_trip_recall_equals_a_naive_one(db):
    receipts = sorted(random_receipts(3), key=lambda receipt: receipt.day)
    db.load(write("sales.csv", as_csv(receipts)))
    earlier, later = Scorer(receipts[:320]), Scorer(receipts[320:])
    recalls = []
    for customer in {receipt.customer for receipt in receipts[320:]} - {None}:
        _, bought = min(later.trips(customer).items())
        scores = earlier.scores([], customer)
        recalls.append(len(bought & set(sorted(scores, key=scores.get)[-10:])) / len(bought))
    found = result(db)
    assert found["next_trips"] == len(recalls)
    assert found["next_trip_recall"] == pytest.approx(statistics.mean(recalls))


@pytest.mark.slow
def test_a_sample_of_the_tests_is_said(shop, monkeypatch):
    monkeypatch.setattr("basketsql.workflows.evaluate.MOST_TESTS", 100)
    assert shop.about(shop.evaluate()).notices == ("Tested a seeded 100 of 522 later receipts.",)


@pytest.mark.slow
def test_groceries(db, real_data):
    db.load(real_data / "receipts/groceries.csv")
    results = [result(db, seed=seed) for seed in range(5)]
    assert len({found["hit_rate"] for found in results}) > 1
    assert result(db, seed=0) == results[0]
    # What the most confident rules reach.
    assert statistics.mean(found["hit_rate"] for found in results) >= 0.388


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "plain", "personal"),
    [("receipts/online_retail.csv.gz", 0.28, 0.29), ("journey/transactions.parquet", 0.10, 0.15)],
)
def test_shops_with_customers(db, real_data, file, plain, personal):
    db.load(real_data / file)
    found = result(db)
    assert found["hit_rate"] >= plain
    assert found["personal_hit_rate"] >= personal
    assert found["next_trip_recall"] >= 2 * found["baseline_next_trip_recall"] > 0
