"""What is a receipt, an item and a purchase, and what becomes of every row."""

import pytest
from support import rows, write
from till_exports import assert_reconciled, baskets, load, purchases, refusal, skipped


def test_a_receipt_is_its_number_store_and_day(db):
    load(
        db,
        "receipt,store,date,item\n7,N,2024-03-01 09:00,a\n7,N,2024-03-01 09:01,b\n"
        "7,S,2024-03-01,c\n7,N,2024-03-02,d\n007,N,2024-03-01,e\nx,N,2024-03-01,f\n"
        "X,N,2024-03-01,g\n",
    )
    assert baskets(db) == [["a", "b"], ["c"], ["d"], ["e"], ["f"], ["g"]]


def test_continuation_rows_take_their_receipts_values(db):
    load(
        db,
        "receipt,store,date,order status,item\n1,N,2024-03-01,paid,a\n1,,,,b\n"
        "1,S,2024-03-02,paid,c\n1,,,,d\n2,,,,e\n2,N,2024-03-01,cancelled,f\n",
    )
    assert purchases(db, "name, store, day(occurred_at)") == [
        ("a", "N", 1),
        ("b", "N", 1),
        ("c", "S", 2),
        ("d", "S", 2),
    ]


def test_a_row_without_a_number_joins_no_other_receipt(db):
    load(db, "receipt,item\n1,a\n1,b\n,c\n2,d\n")
    assert skipped(db) == [(4, "no receipt number")]


def test_an_item_is_its_code_or_its_names_one_code_or_its_name(db):
    load(db, "receipt,sku,item\n1,T,tea\n2,,TEA\n3,J1,jam\n4,J2,jam\n5,,jam\n6,t,chai\n")
    assert [code.upper() for _, code in purchases(db, "receipt, code")] == [
        *("T", "T", "J1", "J2", "JAM", "T")
    ]
    assert rows(db, "select lower(name) from items where lower(code) = 't'") == [("tea",)]


def test_spaces_case_and_unicode_form_do_not_matter(db):
    load(db, "receipt,item\n1,Café au lait\n2, CAFE\u0301\u00a0 AU LAIT \n3,NAN\n3,None\n3,NULL\n")
    assert baskets(db) == [["Café au lait"], ["Café au lait"], ["NAN", "NULL", "None"]]


def test_returns_and_voids_that_only_a_word_or_flag_marks(db):
    summary = load(
        db,
        "receipt,item,Receipt type,Status,Is return,Voided\n1,a,Sale,Closed,0,Not voided\n"
        "2,b,Refund,Closed,,\n3,c,Credit note,,,\n4,d,Sale,Cancelled,,\n5,e,Sale,,yes,\n",
    )
    assert baskets(db) == [["a"]]
    assert summary.skipped == {"return": 3, "voided line": 1}


@pytest.mark.parametrize("code", ["NULL", "NA", "#N/A", "0", "--"])
def test_a_code_that_stands_for_none_is_missing(db, code):
    load(db, f"receipt,sku,item\n1,{code},tea\n1,{code},jam\n2,T,tea\n")
    assert baskets(db, "code") == [["T"], ["T", "jam"]]


def test_every_row_is_accounted_for(db):
    summary = load(
        db,
        "Made-up sales\nreceipt,item,qty,void,note\n"
        '1,tea,2,,"two\nlines"\n1,tea,-1,,\n\n1,jam,1,,\n1,jam,-1,,\n1,ham,1,yes,\n'
        "2,tea,-1,,\n3,,1,,\n,,,,\n4,egg,0,,\nTotal,,2,,\n",
    )
    assert purchases(db, "receipt, name, quantity") == [("1", "tea", 1)]
    assert rows(db, "select receipt from transactions") == [("1",)]
    assert skipped(db) == [
        (7, "cancelled on its receipt"),
        (8, "cancelled on its receipt"),
        (9, "voided line"),
        (10, "return"),
        (11, "no item"),
        (12, "blank row"),
        (13, "zero quantity"),
        (14, "total row"),
    ]
    assert "10 rows read = 1 loaded + 1 merged + 8 skipped" in str(summary)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("receipt,item\n1,tea\n2,\n", 3),
        ("receipt,item\r1,tea\r2,\r", 3),
        ('receipt,item\n\n1,"t\nea"\n\n2,', 6),
        ("tea,jam\n\nham\n", 2),
        ("tea,jam\n1,0\n0,0\n", 3),
    ],
)
def test_a_skipped_row_has_its_line_number(db, text, line):
    assert_reconciled(load(db, text))
    assert [number for number, _ in skipped(db)] == [line]


@pytest.mark.slow
@pytest.mark.parametrize(
    "bad_row", ["2,jam,1,extra", "2", '2,"jam"x,1', "2,jam,lots", "9.00001E+17,jam,1"]
)
def test_a_malformed_row_fails_the_load_unless_skipped(db, bad_row):
    text = f"receipt,item,qty\n1,tea,1\n\n{bad_row}\n3,ham,1\n"
    assert "Line 4 is malformed" in refusal(db, text)
    assert not db.path.exists()
    summary = load(db, text, skip_bad_rows=True)
    assert summary.skipped == {"malformed": 1}
    assert baskets(db) == [["ham"], ["tea"]]
    assert_reconciled(summary)


def test_a_malformed_cell_takes_its_whole_basket_out(db):
    text = "receipt,tea,jam\n1,1,maybe\n" + "".join(f"{n},0,1\n" for n in range(2, 7))
    assert_reconciled(load(db, text, skip_bad_rows=True))
    assert baskets(db) == [["jam"]] * 5


def test_an_open_quote_never_swallows_rows(db):
    text = 'receipt,item\n1,tea\n1,"jam\n2,ham\n3,egg\n'
    assert "Line 3 opens a quote" in refusal(db, text, skip_bad_rows=True)


def test_inch_marks_are_text(db):
    load(db, 'receipt,item\n1,12" pizza\n2,9" pizza\n')
    assert baskets(db) == [['12" pizza'], ['9" pizza']]


@pytest.mark.parametrize(
    "late",
    ["0100", "1e2", "1E2", "+100", "100.0", "1_00", "0x64", "99.9", "0xE8D4A51001", "9" * 20, "A"],
)
@pytest.mark.parametrize("column", ["receipt", "item"])
def test_a_late_id_is_not_the_number_that_it_resembles(db, column, late):
    """Up to there, every id is a plain number. The long hexadecimal one is 10**12 + 1."""
    numbers = [str(number) for number in (*range(1_200), 10**12 + 1, 10**11 + 1, 2**63 - 1)]
    ids = [*numbers, late]
    lines = [f"{text},5" if column == "receipt" else f"5,{text}" for text in ids]
    load(db, "\n".join(["receipt,item", *lines]))
    stored = purchases(db, "receipt" if column == "receipt" else "code")
    assert sorted(text for (text,) in stored) == sorted(ids)


@pytest.mark.slow
def test_ids_that_are_numbers_meet_the_same_ids_among_text(db):
    load(db, "receipt,sku,item\n7,10,tea\n7,20,jam\n8,10,tea\n")
    summary = load(db, "receipt,sku,item\n7,10,tea\n7,20,jam\n07,10,tea\n07,010,chai\n", "b.csv")
    assert (summary.receipts_known, summary.receipts_added) == (1, 1)
    assert baskets(db) == [["chai", "tea"], ["jam", "tea"], ["tea"]]


def test_orders_are_joined_by_text_to_receipts_that_are_numbers(db):
    orders = write("orders.csv", "receipt,store\n007,North\n7,South\nX,East\n")
    load(db, "receipt,item\n7,tea\n", orders=orders)
    assert purchases(db, "store") == [("South",)]


@pytest.mark.parametrize(
    "header", ["Item 1,Qty 1,Item 2,Qty 2", "product1,product1_quantity,product2,Quantity 2"]
)
@pytest.mark.parametrize("number", ["Order,", ""])
def test_items_side_by_side_take_the_quantities_beside_them(db, header, number):
    lines = ["tea,2,jam,", "tea,-1,milk,0", "jam,3,tea,-1", "bun,1,,"]
    numbered = [f"{at}," * bool(number) + line for at, line in enumerate(lines)]
    summary = load(db, "\n".join([number + header, *numbered]))
    assert purchases(db, "name, quantity") == [("bun", 1), ("jam", 1), ("jam", 3), ("tea", 2)]
    assert (summary.receipts_added, summary.rows_skipped) == (3, 1)
