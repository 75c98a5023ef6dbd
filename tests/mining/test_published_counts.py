"""Counts on public data that other miners give, and arules has published."""

import pytest
from support import rows, value

FIMI = "fimi/{}.dat.gz".format
GROCERIES = "receipts/groceries.csv"

# File, min support, itemsets, closed, maximal, min confidence, rules: one consequent, any.
PUBLISHED = [
    (FIMI("retail"), 100, 6_451, None, None, 0.5, 4_838, 5_216),
    (FIMI("retail"), 10, 189_400, None, None, 0.5, 241_246, 1_052_430),
    (FIMI("retail"), 89, 7_589, 7_572, 3_452, 1, None, None),
    (FIMI("T10I4D100K"), 100, 27_532, 26_806, 4_054, 0.5, 72_054, 333_757),
    (FIMI("chess"), 2_238, 48_731, 23_892, 891, 0.9, 286_810, 2_848_101),
    (FIMI("mushroom"), 813, 574_431, 4_885, 547, 1, None, None),
    (FIMI("BMS-WebView-1"), 60, 3_991, 3_974, 2_067, 1, None, None),
    ("receipts/online_retail.csv.gz", 100, 19_461, None, None, 1, None, None),
    (GROCERIES, 0.001, 13_492, 13_464, 7_794, 0.8, 410, 413),
    (GROCERIES, 0.001, 13_492, None, None, 0.5, 5_668, 5_829),
    (GROCERIES, 0.005, 1_001, 1_001, 708, 0.5, 120, 120),
    (GROCERIES, 0.01, 333, 333, 243, 0.5, 15, 15),
]


@pytest.mark.parametrize("case", PUBLISHED, ids=lambda case: f"{case[0]}-{case[1]}-{case[5]}")
def test_itemset_and_rule_counts(db, real_data, case):
    file, support, itemsets, closed, maximal, confidence, one_consequent, any_consequent = case
    longest = 99 if any_consequent else 1
    db.mine(
        real_data / file, min_support=support, min_confidence=confidence, max_consequent=longest
    )
    assert value(db, "select count(*) from itemsets") == itemsets
    if closed:
        flags = (
            "select count(*) filter (is_closed), count(*) filter (is_maximal) from latest_itemsets"
        )
        assert rows(db, flags) == [(closed, maximal)]
    if any_consequent:
        sizes = (
            "select count(*) filter (size = 1), count(*) from rules join itemsets on"
            " itemsets.itemset_id = consequent_id"
        )
        assert rows(db, sizes) == [(one_consequent, any_consequent)]


def test_retail_sizes_and_long_tail(db, real_data):
    run = db.mine(real_data / FIMI("retail"), min_support=100)
    assert "1: 1,857, 2: 2,785, 3: 1,475, 4: 306, 5: 28" in run.summary()
    rare = db.stats().long_tail.to_dicts()[:4]
    assert (rare[-1]["items_so_far"], rare[-1]["purchases_so_far"]) == (5_482, 11_461)
    assert round(sum(band["share_of_items"] for band in rare), 2) == 0.33
    assert round(sum(band["share_of_purchases"] for band in rare), 3) == 0.013


def test_the_1139_grocery_receipts(db, real_data):
    run = db.mine(real_data / "receipts/dataset_group.csv", min_support=100)
    stats = db.stats()
    [overview] = stats.overview.to_dicts()
    assert overview["distinct_pairs"] == 703
    assert [round(overview[f"{kind}_units"], 1) for kind in ("min", "mean", "max")] == [5, 19.6, 34]
    assert [round(overview[f"{kind}_items"], 1) for kind in ("min", "mean", "max")] == [4, 14.7, 26]
    assert stats.best_sellers.select("name, receipts").fetchall()[0] == ("vegetables", 842)
    worst = [("hand soap", 394), ("sandwich loaves", 398), ("flour", 402)]
    assert stats.worst_sellers.select("name, receipts").fetchall()[:3] == worst
    [eggs] = run.rules(if_items="eggs", then_items="vegetables", max_size=2).to_dicts()
    assert (eggs["antecedent_count"], eggs["support_count"]) == (444, 372)
    assert (round(eggs["support"], 3), round(eggs["confidence"], 3)) == (0.327, 0.838)


def test_groceries_as_arules_has_it(db, real_data):
    run = db.mine(real_data / GROCERIES, min_support=0.001, min_confidence=0.5)
    redundant = "select count(*) filter (is_redundant) from latest_rules where confidence >= {}"
    assert [value(db, redundant.format(least)) for least in (0.5, 0.8)] == [572, 18]
    assert len(run.rules(all=True, min_confidence=0.8)) == 410
    assert value(db, "select count(*) from rules where confidence = 0.8") == 39
    [beer] = run.rules(
        if_items=["Liquor", "RED/BLUSH WINE"], then_items="bottled beer", all=True, max_size=3
    ).to_dicts()
    assert (beer["support_count"], beer["antecedent_count"], beer["consequent_count"]) == (
        19,
        21,
        792,
    )
    assert (round(beer["confidence"], 7), round(beer["lift"], 6)) == (0.9047619, 11.235269)


def test_groceries_by_category(db, real_data):
    db.load(real_data / GROCERIES)
    db.catalog(real_data / "receipts/groceries_hierarchy.csv")
    counts = [
        db.mine(level=level, min_support=0.01).record.itemset_count
        for level in ("level2", "LEVEL1")
    ]
    assert counts == [625, 295]


def test_online_retail_figures(db, real_data):
    db.load(real_data / "receipts/online_retail.csv.gz", keep="Country")
    run = db.mine(min_support=800)
    [rule] = run.rules(if_items="22386", then_items="85099b", all=True).to_dicts()
    assert (rule["antecedent_count"], rule["consequent_count"], rule["support_count"]) == (
        1_218,
        2_092,
        825,
    )
    assert str(round(rule["revenue"], 2)) == "65095.62"
    assert len(run.receipts("22386", "85099B")) == 825
    assert db.mine(where="country = 'France'", min_support="10%").record.transaction_count == 392
    [largest_sale] = db.stats("23843").overview.to_dicts()
    assert largest_sale["returned_amount"] == largest_sale["revenue"] > 168_000


@pytest.mark.parametrize(
    "file",
    [
        FIMI("chess"),
        FIMI("mushroom"),
        FIMI("BMS-WebView-1"),
        "receipts/BreadBasket_DMS.csv",
        "receipts/coffee_shop_receipts.csv",
        "receipts/dataset_group.csv",
        "receipts/Sample-Superstore.xls",
    ],
)
def test_the_picked_threshold_gives_a_useful_amount(cli, real_data, file):
    assert "picked from the data" in cli("mine", real_data / file).out
    [run] = cli.json("runs")
    assert 10 <= run["rule_count"] <= 100_000
