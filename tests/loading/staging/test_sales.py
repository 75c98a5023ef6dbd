"""A receipt is one sale, with the money that was paid for it."""

import random
from decimal import Decimal

import pytest
from support import rows, value, write
from till_exports import baskets, csv_text, follow, load, purchases, refusal, totals

DATED = "receipt,date,item\n"
SHOPIFY = (
    "Name,Subtotal,Shipping,Discount Amount,Currency,Lineitem quantity,Lineitem name,"
    "Lineitem price,Lineitem discount\n"
)


@pytest.mark.slow
def test_tills_stay_apart_across_files_and_an_unload(db):
    header = "receipt,register,item\n"
    load(db, header + "1,A,tea\n2,A,jam\n")
    assert load(db, header + "1,B,tea\n2,B,ham\n").receipts_added == 2
    assert load(db, header + "1,B,tea\n1,A,tea\n").receipts_known == 2
    load(db, header + "2,A,egg\n", on_conflict="replace")
    assert baskets(db) == [["egg"], ["ham"], ["tea"], ["tea"]]
    db.unload(4)
    assert baskets(db) == [["ham"], ["jam"], ["tea"], ["tea"]]


def test_a_tab_may_visit_another_till(db):
    lines = [f"{number},{'AB'[number % 2]},tea\n" for number in range(20)]
    assert load(db, "".join(["receipt,till,item\n", *lines, "0,B,jam\n"])).receipts_added == 20


@pytest.mark.slow
def test_a_till_under_an_unknown_header_is_asked_about(db, cli):
    lines = [
        f"{number},{till},{item}{number}\n"
        for till in "AB"
        for number in (1, 2, 3)
        for item in "xy"
    ]
    follow(cli, refusal(db, "receipt,Gerät,item\n" + "".join(lines)))
    assert totals(db)[0] == 6


def test_times_tell_sales_apart_where_no_till_does(db):
    times = {"1": ("09:00", "17:00"), "2": ("09:20", "17:10"), "3": ("16:50", "17:20")}
    lines = [f"{n},2025-03-14 {time},{time}\n" for n, pair in times.items() for time in pair]
    assert load(db, DATED + "".join(lines)).receipts_added == 6


def test_a_long_dinner_is_one_sale(db):
    lines = ["1,2025-03-14 19:00,wine", "2,2025-03-14 19:30,tea", "1,2025-03-14 21:30,cake"]
    load(db, DATED + "\n".join([*lines, "1,2025-03-15 00:10,port", "1,2025-03-15 19:00,beer"]))
    assert baskets(db) == [["beer"], ["cake", "port", "wine"], ["tea"]]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("later", "cause"),
    [("1,2025-03-14 17:00,tea", "another time"), ("1,2025-03-15 00:02,jam", "other contents")],
)
def test_a_number_at_another_time_in_another_file_stops(db, later, cause):
    load(db, DATED + "1,2025-03-14 23:58,tea\n")
    assert cause in refusal(db, DATED + later)
    assert load(db, DATED + later, on_conflict="keep-both").receipts_added == 1


@pytest.mark.slow
def test_a_receipt_that_gains_its_store_is_claimed_once(db):
    load(db, "receipt,item\n7,tea\n")
    summary = load(db, "receipt,store,item\n7,N,tea\n7,S,tea\n")
    assert (summary.receipts_known, summary.receipts_added) == (1, 1)
    assert purchases(db, "store") == [("N",), ("S",)]


@pytest.mark.slow
@pytest.mark.parametrize("days", [["04/03/2025"], ["01/04/2025", "02/04/2025", "03/04/2025"]])
def test_a_file_in_the_other_date_order_does_not_inherit(db, cli, days):
    load(db, DATED + "1,03/14/2025,tea\n")
    message = refusal(db, DATED + "".join(f"{at + 2},{day},jam\n" for at, day in enumerate(days)))
    follow(cli, message)
    query = (
        "select strftime(occurred_at, '%d/%m/%Y') from transactions where receipt > '1' order by 1"
    )
    assert rows(db, query) == [(day,) for day in days]


@pytest.mark.slow
def test_a_nightly_file_inherits(db):
    load(db, DATED + "1,13/01/2025,tea\n2,30/09/2025,tea\n")
    load(db, DATED + "3,03/10/2025,tea\n")
    assert value(db, "select month(max(occurred_at)) from transactions") == 10


def test_an_orders_discount_is_spread_to_the_cent(db):
    rng, lines, discounts = random.Random(1), [], {}
    for number in map(str, range(40)):
        prices = [Decimal(rng.randint(1, 5000)) / 100 for _ in range(rng.randint(1, 6))]
        discounts[number] = round(sum(prices) * rng.randint(0, 100) / 100, 2)
        lines += [[number, f"i{at}", price, discounts[number]] for at, price in enumerate(prices)]
    load(db, csv_text([["receipt", "item", "price", "order discount"], *lines]))
    found = purchases(db, "receipt, amount, discount")
    for number, off in discounts.items():
        own = [(amount, share) for receipt, amount, share in found if receipt == number]
        full = sum(amount + share for amount, share in own)
        assert sum(share for _, share in own) == off
        assert full == sum(line[2] for line in lines if line[0] == number)
        for amount, share in own:
            assert share == round(share, 2)
            assert abs(share - off * (amount + share) / full) <= Decimal("0.01")


def test_free_shipping_is_no_discount_on_the_lines(db):
    load(db, SHOPIFY + "#1,30,5,5,USD,1,Mug,10,0\n#1,,,,,1,Tea,20,0\n#2,5,5,5,USD,1,Mug,10,0\n")
    assert purchases(db, "receipt, amount, discount") == [
        ("#1", 10, 0),
        ("#1", 20, 0),
        ("#2", 5, 5),
    ]


@pytest.mark.slow
def test_a_foreign_orders_continuation_rows_lose_their_money_too(db):
    text = SHOPIFY + "#1,,,,USD,1,Mug,10,0\n#2,,,,MXN,1,Mug,200,0\n#2,,,,,1,Tea,300,0\n"
    load(db, text, currency="usd")
    assert totals(db) == (2, 2, 3, 10)
    assert load(db, text, currency="usd").is_repeat
    load(db, text.replace("#", "#1"))
    assert totals(db)[3] == 20


@pytest.mark.slow
def test_two_currencies_do_not_meet_across_loads(db):
    load(db, "receipt,item,price\n1,tea,$2\n")
    load(db, "receipt,item,price,currency\n2,tea,2,USD\n")
    assert "--currency USD" in refusal(db, "receipt,item,price\n3,tea,2 €\n")
    assert "holds money in" in refusal(db, "receipt,item,price\n3,tea,2 €\n", currency="EUR")


@pytest.mark.parametrize(
    ("header", "cells", "discount"),
    [
        ("price", "5", None),
        ("price,discount", "5,", 0),
        ("price,discount %", "5,10", 1),
        ("price,amount,discount", "5,8,0.2", 2),
        ("price,amount,discount", "5,9.8,0.2", Decimal("0.2")),
        ("price,total,discount", "5,8,20", 2),
        ("net sales,discount rate", "8,0.2", 2),
        ("gross sales,net sales", "10,7", 3),
        ("sales,discount", "8,0.2", None),
    ],
)
def test_the_money_taken_off(db, header, cells, discount):
    load(db, f"receipt,item,qty,{header}\n1,tea,2,{cells}\n")
    assert purchases(db, "discount") == [(discount,)]


@pytest.mark.slow
def test_ids_that_stand_for_nobody(db):
    ids = ["0", "00", "Guest", "NULL", "-1", "0.0", "007", *["999"] * 20, *map(str, range(1, 15))]
    text = "receipt,item,customer id\n" + "".join(f"{at},tea,{id}\n" for at, id in enumerate(ids))
    assert "'999', on 20 receipts" in str(load(db, text))
    assert value(db, "select count(customer) from transactions") == 15
    load(db, "receipt,item,customer id\n100,tea,999\n")
    assert value(db, "select count(customer) from transactions") == 15
    load(db, "receipt,item,customer id\n101,tea,999\n", unknown_customer="")
    assert value(db, "select count(customer) from transactions") == 16


NOT_PRODUCTS = [
    "POSTAGE",
    "Tip",
    "NONE",
    "Custom Amount",
    "Carrier bag 10p",
    "Service fee",
    "Envío",
]
PRODUCTS = ["JUMBO BAG RED", "Tea bag", "Coffee", "PG Tips", "Postage stamp tin", "Porto", "17"]


@pytest.mark.slow
def test_what_is_no_product_is_counted_named_and_overridden(db):
    text = csv_text([["receipt", "item"], *([1, name] for name in NOT_PRODUCTS + PRODUCTS)])
    assert "no product: Carrier bag 10p, Custom Amount" in str(load(db, text))
    query = "select name from items where not is_product order by 1"
    assert rows(db, query) == [(name,) for name in sorted(NOT_PRODUCTS)]
    assert totals(db)[2] == len(NOT_PRODUCTS + PRODUCTS)
    db.catalog(write("kinds.csv", "item,is_product\nTip,true\nCoffee,no\nPOSTAGE,\n"))
    load(db, "receipt,item\n2,TIP\n")
    assert {name for (name,) in rows(db, query)} == {*NOT_PRODUCTS, "Coffee"} - {"Tip"}


@pytest.mark.slow
def test_statuses_are_named_and_can_be_left_out(db):
    text = "receipt,item,status\n1,tea,Paid\n2,jam,Peruutettu\n3,ham,Anulowane\n"
    assert "Counted as sales: Paid, Peruutettu" in str(db.load(write("a.csv", text), dry_run=True))
    load(db, text, skip_status="peruutettu")
    assert baskets(db) == [["tea"]]
