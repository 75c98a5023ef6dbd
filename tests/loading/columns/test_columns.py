"""Finding the layout and the columns, and overriding them."""

from datetime import datetime

import pytest
from support import rows, value, write
from till_exports import assert_reconciled, baskets, load, purchases, refusal

TWO_BASKETS = {
    "any case or spacing": " ORDER_id ,Product  Name\n1,jam\n1,tea\n2,tea\n",
    "lone text column": "receipt,thing,qty\n1,jam,1\n1,tea,1\n2,tea,1\n",
    "personal columns": "receipt,email,what\n1,a@example.com,jam\n1,,tea\n2,,tea\n",
    "frame index": ",receipt,item\n0,1,jam\n1,1,tea\n2,2,tea\n",
    "made-up names over lines": "V1,V2\n1,jam\n1,tea\n2,tea\n",
    "made-up names over baskets": "Column1,Column2\njam,tea\ntea,\n",
    "title without a header": "Sales report\n\n1,jam\n1,tea\n2,tea\n",
    "comments over baskets": "# made up, for a test\njam tea\ntea\n",
    "python lists without a header": "['jam', 'tea']\n['tea']\n",
    "no header": "1,jam\n1,tea\n2,tea\n",
    "no header, with dates": "2024-03-01,1,jam\n2024-03-01,1,tea\n2024-03-01,2,tea\n",
    "titles and total": "Sales, March\n\nreceipt,item\n1,jam\n\n1,tea\n2,tea\nTotal,3\n",
    "total in the item column": "receipt,item,qty\n1,jam,1\n1,tea,1\n2,tea,1\n,Total,3\n",
    "count of rows": "receipt|item\n-------+----\n1|jam\n1|tea\n2|tea\n(3 rows)\n",
    "rule under the header": "receipt,item\n-------,----\n1,jam\n1,tea\n2,tea\n",
    "joined files": "receipt,item\n1,jam\n1,tea\n\ufeffreceipt,item\n2,tea\n",
    "declared separator": "sep=;\nreceipt;item\n1;jam\n1;tea\n2;tea\n",
    "spaces after commas": 'receipt, item\n1, "jam"\n1,  tea\n2, tea\n',
    "trailing delimiter": "receipt,item\n1,jam,\n1,tea,\n2,tea,\n",
    "mixed line ends": "receipt,item\r\n1,jam\n1,tea\r2,tea",
    "cells kept as text": 'receipt,item\n="1",="jam"\n="1",="tea"\n="2",="tea"\n',
    "number on the first row only": "receipt,item\n1,jam\n,tea\n2,tea\n",
    "ragged": "jam,tea\ntea\n",
    "padded": "jam,tea,\ntea,,\n",
    "spaces": "jam tea \ntea\n",
    "numbered baskets": "T1,jam,tea\nT2,tea\n",
    "item columns": "Item 1,Item 2\njam,tea\ntea,\n",
    "item columns, left short": "Order,Item 1,Item 2\n1,jam,tea\n2,tea\n",
    "list in a cell": 'receipt,items\n1,"jam, tea"\n2,tea\n',
    "unquoted list": "receipt,items\n1,jam,tea\n2,tea\n",
    "python list": "id,basket\n1,\"['jam', 'tea']\"\n2,['tea']\n",
    "postgresql array": 'receipt,items\n1,"{jam,tea}"\n2,{tea}\n',
    "matrix": "jam,tea\n1,1\n0,1\n",
    "matrix with an unsold item": "jam,tea,ham,egg\nx,x,,\n,x,,\n",
    "mostly empty item columns": "Item 1,Item 2,Item 3,Item 4\njam,tea,,\ntea,,,\n",
    "matrix with ids": "Transaction ID,jam,tea\n1,True,True\n2,False,True\n",
    "matrix with a total": "receipt,jam,tea\n1,1,1\n2,0,1\nTotal,1,2\n",
    "matrix with a total column": "receipt,jam,tea,Total\n1,1,1,2\n2,0,1,1\n",
    "matrix of floats": "receipt,jam,tea,ham\n1,2.0,1.0,NaN\n2,0.0,3.0,0.0\n",
    "labelled matrix with a total": ",jam,tea\na,1,1\nb,0,1\nTotal,1,2\n",
    "baskets with a total": "Item 1,Item 2\njam,tea\ntea,\nTotal,3\n",
}


@pytest.mark.parametrize("form", TWO_BASKETS)
def test_forms_that_need_no_options(db, form):
    assert_reconciled(load(db, TWO_BASKETS[form]))
    assert baskets(db) == [["jam", "tea"], ["tea"]]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("order id,invoice no,item\n1,5,tea\n", "--receipt 'order id' or --receipt 'invoice no'"),
        ("item,qty\ntea,1\njam,2\n", "Add --receipt COLUMN. The columns are: item, qty."),
        ("receipt,colour,shape\n1,red,round\n1,blue,flat\n", "--item COLUMN"),
        ("receipt,item,item\n1,tea,jam\n1,ham,egg\n", "--item"),
        ("1,tea,2,150\n1,jam,-1,200\n", "--quantity 3"),
        ("1\tjam,tea\n2\ttea,jam\n3\tjam,ham\n", "--layout baskets"),
        ("".join(f"{n * 7 % 10},{n % 13}\n" for n in range(30)), "--layout baskets"),
        ("receipt,item\n1,tea\nitem,receipt\njam,2\n", "Line 3 is malformed: it is a second"),
        ("1,0,1\n0,1,1\n", "no header names its items"),
        ('receipt,item\n1,"jam,tea"\n2,"tea,jam"\n3,"jam,ham"\n', "--layout baskets"),
    ],
)
def test_a_guess_is_refused_with_the_option_to_add(db, text, advice):
    assert advice in refusal(db, text)


@pytest.mark.slow
def test_options_override_and_a_later_file_reuses_them(db):
    header = "ref,till,what,order id,when\n"
    assert "Did you mean 'what'" in refusal(db, header + "1,A,tea,9,\n", item="wat")
    options = {"receipt": ["ref", "TILL"], "item": "3", "date": "when", "date_format": "mdy"}
    load(db, header + "1,A,tea,9,01/02/2024\n1,B,jam,9,01/02/2024\n", **options)
    load(db, header + "2,A,ham,9,01/03/2024\n")
    assert purchases(db, "receipt, name, day(occurred_at)") == [
        ("1 / A", "tea", 2),
        ("1 / B", "jam", 2),
        ("2 / A", "ham", 3),
    ]


def test_an_empty_option_leaves_a_column_out(db):
    load(db, "receipt,item,date\n1,tea,soon\n", date="")
    assert purchases(db, "name, occurred_at") == [("tea", None)]


def test_only_mapped_and_kept_columns_are_stored(db):
    text = "receipt,item,Customer ID,Customer Name,Pay Type\n1,tea,C7,Buyer One,card\n1,jam,,,\n"
    load(db, text, keep="pay type")
    assert rows(db, 'select customer, "Pay Type" from transactions') == [("C7", "card")]
    assert b"Buyer One" not in db.path.read_bytes()


def test_a_customer_column_of_names_is_not_mapped(db):
    load(db, "receipt,item,customer\n1,tea,Buyer One\n")
    assert value(db, "select customer from transactions") is None


def test_a_receipts_total_on_every_line_is_not_the_lines_amount(db):
    load(db, "receipt,item,total\n1,tea,5\n1,jam,5\n2,tea,9\n2,ham,9\n")
    assert value(db, "select sum(amount) from transaction_items") is None


def test_a_list_may_count_its_items(db):
    load(db, 'Order #,Product(s)\n1,"2x tea, 1x jam"\n2,3\u00d7 tea\n')
    assert purchases(db, "name, quantity") == [("jam", 1), ("tea", 2), ("tea", 3)]


@pytest.mark.parametrize(
    ("text", "first_basket"),
    [
        ("item1,item2\nitem2,item3,item4\nitem1,item5\n", ["item1", "item2"]),
        ("labels,tea\ntea,yam\ntea\n", ["labels", "tea"]),
        ("T100,I1,I2,I5\nT200,I2,I4\nT300,I2,I3\n", ["I1", "I2", "I5"]),
        ("I1,I2,I5\nI2,I4\nI2,I3\n", ["I1", "I2", "I5"]),
    ],
)
def test_items_that_look_like_headers_or_receipt_numbers(db, text, first_basket):
    assert load(db, text).receipts_added == 3
    assert baskets(db)[0] == first_basket


def test_a_woocommerce_export(db):
    summary = load(
        db,
        "Order Number,Order Status,Order Date,SKU,Item #,Item Name,Quantity,Item Cost\n"
        "1,Completed,2024-03-01 10:00,T,1,tea,2,3\n2,Cancelled,2024-03-01 11:00,J,1,jam,1,4\n",
    )
    assert summary.export == "WooCommerce"
    assert purchases(db, "code, amount") == [("T", 6)]


def test_an_orders_file_adds_what_belongs_to_receipts(db, caplog):
    orders = write(
        "orders.csv",
        "order_id,date,store,customer_id,channel,status\n1,2024-03-01,North,C1,web,paid\n"
        "2,2024-03-02,South,C2,till,cancelled\n9,2024-03-03,South,C3,till,paid\n",
    )
    load(db, "order_id,item\n1,tea\n2,jam\n3,ham\n", orders=orders, keep="channel")
    assert purchases(db, "name, occurred_at, store, customer, channel") == [
        ("ham", None, None, None, None),
        ("tea", datetime(2024, 3, 1), "North", "C1", "web"),
    ]
    assert "lacks 1 receipt" in caplog.text


@pytest.mark.slow
def test_a_later_orders_file_reuses_the_options(db):
    header = "order_id,placed,outlet ref,channel\n"
    options = {"date": "placed", "store": "outlet ref", "keep": "channel", "date_format": "dmy"}
    orders = write("orders.csv", header + "1,01/03/2024,North,web\n")
    load(db, "order_id,item\n1,tea\n", orders=orders, **options)
    load(db, "order_id,item\n2,jam\n", orders=write(orders, header + "2,02/03/2024,South,till\n"))
    assert purchases(db, "day(occurred_at), store, channel") == [
        (1, "North", "web"),
        (2, "South", "till"),
    ]


@pytest.mark.parametrize(
    ("orders", "message"),
    [
        ("order_id,store\n1,North\n1,South\n", "disagree about receipt '1'"),
        ("store,date\nNorth,2024-03-01\n", "orders.csv: No column matches"),
        ("order_id,store\n1,North,extra\n2,South\n", "orders.csv: Line 2 is malformed"),
    ],
)
def test_a_bad_orders_file_is_refused(db, orders, message):
    assert message in refusal(db, "order_id,item\n1,tea\n", orders=write("orders.csv", orders))


def test_a_dry_run_shows_the_mapping_and_stores_nothing(db, cli):
    out = cli("load", write("sales.csv", "Bill No,Product\n17,tea\n17,jam\n"), "--dry-run").out
    assert "receipt = Bill No, item = Product" in out
    assert "jam, tea" in out
    assert not db.path.exists()
