"""Customers' attributes."""

import pytest
from support import rows, value, write
from till_exports import load

from basketsql.errors import BasketError

SALES = "receipt,item,customer id\n1,tea,17850\n2,jam,secret-c2\n3,ham,c3\n"
LIST = (
    "Customer ID,Name,E-mail,Kontakt,Who,Birthday,Age band,Segment name\n"
    "17850.0,Ann,a@example.com,+44 20 7946 0001,Buyer One,1980-01-02,25-34,Young Families\n"
    " secret-c2 ,Bob,b@example.com,+44 20 7946 0002,Buyer Two,1970-03-04,65+,\n"
    "c9,Cy,,,Buyer Three,,65+,Retired Couples\nguest,,,,,,?,\n"
)


def attributes(db):
    return rows(db, "from customer_attributes order by all")


@pytest.mark.slow
def test_only_attributes_are_stored_under_ids_as_the_receipts_have_them(db):
    load(db, SALES)
    summary = db.customers(write("people.csv", LIST))
    assert (summary.listed, summary.matched, summary.not_listed) == (3, 2, 1)
    assert summary.left_out == ["Name", "E-mail", "Kontakt", "Who", "Birthday"]
    assert attributes(db) == [
        ("17850", "Age band", "25-34"),
        ("17850", "Segment name", "Young Families"),
        ("c9", "Age band", "65+"),
        ("c9", "Segment name", "Retired Couples"),
        ("secret-c2", "Age band", "65+"),
    ]
    assert b"example.com" not in db.path.read_bytes()
    db.customers("people.csv", keep="birthday")
    assert ("17850", "Birthday", "1980-01-02") in attributes(db)


def test_a_later_file_updates(db):
    db.customers(write("a.csv", "id,Tier\nc1,gold\nc2,gold\n"))
    db.customers(write("b.csv", "id,TIER,kids\nc1,silver,2\nc2,,0\n"))
    assert attributes(db) == [
        ("c1", "Tier", "silver"),
        ("c1", "kids", "2"),
        ("c2", "Tier", "gold"),
        ("c2", "kids", "0"),
    ]


@pytest.mark.slow
def test_attributes_go_with_the_last_receipt(db):
    load(db, SALES)
    load(db, "receipt,item,customer id\n4,tea,17850\n")
    db.customers(write("people.csv", LIST))
    db.unload(1)
    assert {row[0] for row in attributes(db)} == {"17850", "c9"}
    assert b"secret-c2" not in db.path.read_bytes()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,tier\nc1,gold\nc1,silver\n", "disagree about the tier of customer 'c1'"),
        ("who,tier\nc1,gold\n", "--customer COLUMN"),
        ("id,email\nc1,a@example.com\n", "--keep"),
    ],
)
def test_a_bad_list_is_refused(db, text, message):
    with pytest.raises(BasketError, match=message):
        db.customers(write("people.csv", text))


@pytest.mark.slow
def test_the_complete_journey(db, real_data):
    db.load(real_data / "journey/transactions.parquet")
    summary = db.customers(real_data / "journey/demographics.parquet")
    assert (len(summary.attributes), summary.left_out) == (7, [])
    assert summary.matched + summary.not_listed == 1_238
    assert value(db, "select count(*) from transactions") == 78_383
