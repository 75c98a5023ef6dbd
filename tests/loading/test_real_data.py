"""A plain load of public data sets, and of made-up files in the form of known exports."""

from datetime import datetime
from decimal import Decimal

import pytest
from support import rows, value
from till_exports import assert_reconciled

TOTALS = """select
    (select count(*) from transactions),
    (select count(*) from items),
    (select count(*) from transaction_items)"""
GROCERIES = (9_835, 169, 43_367)
EXPECTED = {
    "fimi/retail.dat.gz": (88_162, 16_470, 908_576),
    "receipts/dataset_group.csv": (1_139, 38, 16_753),
    "receipts/groceries.csv": GROCERIES,
    "receipts/groceries_onehot_01.csv.gz": GROCERIES,
    "receipts/groceries_quoted_list.csv": GROCERIES,
    "receipts/groceries_wide_with_count.csv": GROCERIES,
    "receipts/BreadBasket_DMS.csv": (9_531, 95, 19_640),
    "receipts/online_retail.csv.gz": (20_728, 3_829, 520_748),
    "receipts/coffee_shop_receipts.csv": (39_271, 80, 49_749),
    "receipts/Sample-Superstore.xls": (5_009, 1_862, 9_986),
    "made/shopify.csv": (2, 2, 4),
    "made/square.csv": (3, 3, 4),
    "made/toast.csv": (2, 2, 3),
    "made/etsy.csv": (2, 2, 3),
    "made/excel_europe.csv": (2, 3, 4),
    "made/voids_and_odd_names.csv": (2, 5, 6),
}
AMOUNT = "select sum(amount) from transaction_items"
FIRST_TIME = "select min(occurred_at) from transactions"
FACTS = {
    "receipts/BreadBasket_DMS.csv": ("select count(*) from items where name = 'NONE'", 1),
    "receipts/coffee_shop_receipts.csv": (
        "select min(occurred_at)::date::varchar from transactions",
        "2019-04-01",
    ),
    "made/square.csv": (AMOUNT, Decimal("1266.50")),
    "made/toast.csv": (FIRST_TIME, datetime(2024, 4, 20, 23, 50)),
    "made/etsy.csv": ("select list(code order by code) from items", ["401", "402"]),
    "made/excel_europe.csv": (AMOUNT, Decimal("1010.45")),
    "made/shopify.csv": (FIRST_TIME, datetime(2024, 3, 1, 23, 40)),
}


@pytest.mark.parametrize("name", EXPECTED)
def test_totals(db, real_data, name):
    [summary] = db.load(real_data / name)
    assert rows(db, TOTALS) == [EXPECTED[name]]
    assert_reconciled(summary)
    if name in FACTS:
        query, fact = FACTS[name]
        assert value(db, query) == fact


def test_a_file_without_receipt_numbers_offers_its_member_column(db, cli, real_data):
    path = real_data / "receipts/Groceries_dataset.csv"
    assert "--receipt Member_number" in cli.refusal("load", path)
    cli("load", path, "--receipt", "Member_number")
    assert rows(db, TOTALS) == [(14_963, 167, 38_006)]


def test_ambiguous_dates_are_refused(cli, real_data):
    assert "--date-format" in cli.refusal("load", real_data / "made/ambiguous_dates.csv")


def test_no_buyer_details_reach_the_file(db, real_data):
    db.load(real_data / "made/shopify.csv")
    stored = db.path.read_bytes()
    assert b"example.com" not in stored
    assert b"Buyer" not in stored


@pytest.mark.parametrize(
    ("receipts", "catalog", "matched", "levels"),
    [
        ("groceries.csv", "groceries_hierarchy.csv", 169, 2),
        ("coffee_shop_receipts.csv", "coffee_shop_products.csv", 80, 3),
    ],
)
def test_catalogs(db, real_data, receipts, catalog, matched, levels):
    db.load(real_data / "receipts" / receipts)
    summary = db.catalog(real_data / "receipts" / catalog)
    assert (summary.matched, len(summary.levels), summary.not_in_catalog) == (matched, levels, [])
