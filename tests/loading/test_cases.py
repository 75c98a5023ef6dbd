"""Small made-up files, each after a fault seen on a real export or in a vendor's format."""

from decimal import Decimal
from pathlib import Path

import pytest
from support import rows, write
from till_exports import baskets, follow, purchases, totals

CASES = Path(__file__).with_name("cases")
# Receipts, items, purchases and money; and what a stop has to name, if the load stops first.
EXPECTED = {
    "thing_id.csv": (2, 3, 4, None),
    "id_and_goods.csv": (3, 3, 6, None),
    "spanish_headers.csv": (2, 3, 4, 110),
    "portuguese_headers.csv": (3, 3, 5, 110),
    "russian_headers.csv": (2, 3, 4, 110),
    "odoo_paths.csv": (2, 3, 4, 48),
    "power_bi_headers.csv": (2, 3, 4, None, "--receipt"),
    "date_order_time_only.csv": (4, 3, 5, None, "--receipt"),
    "barcode_all_na.csv": (3, 3, 7, None),
    "null_item_id.csv": (3, 3, 5, None),
    "ids_with_point.csv": (3, 2, 4, None),
    "matrix_text_columns.csv": (5, 3, 10, None),
    "two_tills.csv": (4, 5, 6, None),
    "past_midnight.csv": (3, 3, 4, None),
    "discount_is_a_rate.csv": (3, 3, 6, 1740),
    "price_is_line_total.tsv": (4, 2, 8, Decimal("38.50")),
    "shopify_order_discount.csv": (2, 2, 4, 41),
    "etsy_order_discount.csv": (1, 2, 2, 15),
    "amazon_total_discounts.csv": (2, 2, 3, 22),
    "amazon_order_report.txt": (1, 1, 1, 30),
    "amazon_unquoted.txt": (3, 3, 3, 110),
    "ebay_transactions.csv": (2, 2, 2, 30),
    "woocommerce_statuses.csv": (1, 1, 1, 2),
    "hidden_sheet.xlsx": (1, 1, 1, None),
    "spmf_item_lines.txt": (4, 3, 9, None),
    "weka.arff": (4, 3, 9, None),
    "orange_types_row.tab": (5, 4, 11, None),
    "gbk_names.csv": (3, 3, 6, None, "--encoding"),
    "cp1251_names.csv": (2, 3, 3, None, "--encoding"),
    "two_currencies.csv": (2, 2, 3, 9, "--currency"),
    "basket_counts.csv": (16, 3, 31, None, "--quantity"),
}
NAMES = {
    "spmf_item_lines.txt": {"green pear", "plum", "red onion bag"},
    "weka.arff": {"tea", "jam", "oat cakes"},
    "gbk_names.csv": {"绿茶", "饼干", "苹果"},
    "cp1251_names.csv": {"Молоко", "Хлеб", "Чай"},
    "amazon_unquoted.txt": {'"Best Dad Mug', "Tea", 'Monitor 24"'},
    "hidden_sheet.xlsx": {"tea"},
}


def case(name):
    [path] = CASES.glob(f"*/{name}")
    return path


@pytest.mark.parametrize("name", EXPECTED)
def test_a_plain_load_or_its_one_offered_command(db, cli, unguessable_names, name):
    if named := EXPECTED[name][4:]:
        message = cli.refusal("load", case(name))
        assert named[0] in message
        assert not db.path.exists()
        follow(cli, message)
    else:
        cli("load", case(name))
    assert totals(db) == EXPECTED[name][:4]
    if name in NAMES:
        assert {name for (name,) in rows(db, "select name from items")} == NAMES[name]


@pytest.mark.slow
def test_error_cells_are_malformed_and_skipping_every_row_is_not_offered(db, cli):
    message = cli.refusal("load", case("error_cells.xlsx"))
    assert "Line 2 is malformed: qty is #N/A" in message
    assert "4 of 4 rows" in message
    assert "--skip-bad-rows" not in message


def test_ids_with_a_point_are_whole(db):
    db.load(case("ids_with_point.csv"))
    assert purchases(db, "distinct receipt, customer") == [
        ("1001", "17850"),
        ("1002", None),
        ("1003", "13047"),
    ]


@pytest.mark.slow
def test_a_matrix_whose_text_starts_late(db, cli):
    header, first, *rest = case("matrix_text_columns.csv").read_text().splitlines(keepends=True)
    path = write("late.csv", "".join([header.replace("place", "area"), *[first] * 200, *rest]))
    message = cli.refusal("load", path)
    assert "Not used: weekday, area" in message
    follow(cli, message)
    assert totals(db)[:2] == (204, 3)


def test_more_item_lines_than_the_sample_has_rows(db):
    lines = case("spmf_item_lines.txt").read_text().splitlines(keepends=True)
    more = [f"@ITEM={number}=fruit big\n" for number in range(4, 1101)]
    db.load(write("many.txt", "".join(lines[:4] + more + lines[4:])))
    assert totals(db) == (4, 3, 9, None)
    assert baskets(db)[0] == ["green pear", "plum"]
