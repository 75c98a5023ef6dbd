"""Numbers, money, dates and times."""

from decimal import Decimal

import pytest
from support import write
from till_exports import csv_text, load, purchases, refusal


def column_of(header, cells):
    lines = [[f"{at:02}", "tea", cell] for at, cell in enumerate(cells)]
    return csv_text([["receipt", "item", header], *lines])


@pytest.mark.parametrize(
    "amounts",
    [
        {"2,55": "2.55", "1.002,00": "1002", "1.234": "1234", "3 456,5 €": "3456.5", "7,-": "7"},
        {"$1,250.00 ": "1250", "1,234": "1234", "USD 0.1": "0.1", ".5": "0.5", "1'200.5": "1200.5"},
        {"($3.50)": "-3.5", "4.25-": "-4.25", "-£1.10": "-1.1", "\u22122.00": "-2"},
        {"99999999999.99": "99999999999.99", "1e2": "100", "1,23,456.70": "123456.7"},
    ],
)
def test_money_is_exact(db, amounts):
    load(db, column_of("amount", ["1", *amounts]))
    stored = "select receipt, amount from skipped_rows union all select receipt, amount from"
    found = db.sql(f"{stored} transactions join transaction_items using (transaction_id)")
    assert [amount for _, amount in sorted(found.fetchall())[1:]] == [
        Decimal(amount) for amount in amounts.values()
    ]


@pytest.mark.slow
def test_a_mark_that_could_be_either_is_the_users_choice(db):
    assert "--decimal" in refusal(db, column_of("price", ["1,234"]))
    load(db, column_of("price", ["1,234"]), decimal="comma")
    assert purchases(db, "amount") == [(Decimal("1.234"),)]


@pytest.mark.parametrize(
    ("header", "cells", "amount"),
    [
        ("price,discount", "5,1.5", "8.5"),
        ("price,discount", "5,-1.5", "8.5"),
        ("price,discount", "5,10%", "9"),
        ("price,discount %", "5,10", "9"),
        ("price,discount rate", "5,0.1", "9"),
        ("gross sales,discount", "10,1", "9"),
        ("price,amount,discount", "5,10,1", "9"),
        ("price,net sales,discount", "5,9,1", "9"),
    ],
)
def test_money_is_net_of_line_discounts(db, header, cells, amount):
    load(db, f"receipt,item,qty,{header}\n1,tea,2,{cells}\n")
    assert purchases(db, "amount") == [(Decimal(amount),)]


def test_discounts_that_could_be_rates_are_refused(db):
    text = "receipt,item,price,discount\n1,tea,5,0.1\n1,jam,5,0.2\n1,ham,5,0.25\n"
    assert "--discount-rate" in refusal(db, text)


@pytest.mark.parametrize(
    "dates",
    [
        {"01/02/2024": "2024-02-01 00:00", "13/02/2024 7:05": "2024-02-13 07:05"},
        {"1/2/24 12:05 AM": "2024-01-02 00:05", "1/13/24 1:05 pm": "2024-01-13 13:05"},
        {"01.02.2024": "2024-02-01 00:00", "03.04.24 08:26": "2024-04-03 08:26"},
        {
            "2024-03-01T23:40:00-05:00": "2024-03-01 23:40",
            "2024-03-01T23:40:00.123Z": "2024-03-01 23:40",
            "2024/3/1": "2024-03-01 00:00",
            "20240301": "2024-03-01 00:00",
            "45352.5": "2024-03-01 12:00",
            "1-Mar-24": "2024-03-01 00:00",
            "01MAR2024": "2024-03-01 00:00",
            "Friday, March 1st, 2024 at 9:00 AM": "2024-03-01 09:00",
        },
    ],
)
def test_dates_keep_the_shops_clock(db, dates):
    load(db, column_of("date", dates))
    found = purchases(db, "receipt, strftime(occurred_at, '%Y-%m-%d %H:%M')")
    assert [moment for _, moment in found] == list(dates.values())


@pytest.mark.parametrize(
    ("date_format", "day"),
    [("dmy", "2003-02-01"), ("MM/DD/YY", "2003-01-02"), ("%y/%m/%d", "2001-02-03")],
)
def test_date_format_settles_the_order(db, date_format, day):
    load(db, column_of("date", ["01/02/03"]), date_format=date_format)
    assert purchases(db, "occurred_at::date::varchar") == [(day,)]


@pytest.mark.slow
def test_a_given_order_holds_for_later_dotted_dates(db):
    load(db, column_of("date", ["01.02.2024"]), date_format="mdy")
    load(db, column_of("date", ["01.03.2024"]))
    assert purchases(db, "month(occurred_at)") == [(1,), (1,)]


def test_the_order_comes_from_the_whole_column(db):
    load(db, column_of("date", ["01/02/2024"] * 3_000 + ["01/13/2024"]))
    assert set(purchases(db, "month(occurred_at)")) == {(1,)}


@pytest.mark.slow
def test_another_file_of_the_load_settles_the_order(db):
    first = write("1.csv", column_of("date", ["01/02/2024"]))
    db.load(first, write("2.csv", column_of("date", ["13/02/2024"])))
    assert purchases(db, "month(occurred_at)") == [(2,), (2,)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("header", "cells", "message"),
    [
        ("date", ["13/01/2024", "01/13/2024"], "--date-format"),
        ("date", ["2024-02-28", "2024-02-30"], "Line 3 is malformed: 2024-02-30"),
        ("qty", ["1", "two"], "Line 3 is malformed: qty is two"),
        ("price", ["1", "1e30"], "Line 3 is malformed"),
    ],
)
def test_a_value_that_cannot_be_read_is_named(db, header, cells, message):
    assert message in refusal(db, column_of(header, cells))


MONTH_NAMES = [
    "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
    "Jän. Feb. Mrz. Apr. Mai Jun. Jul. Aug. Sep. Okt. Nov. Dez.",
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    "gen feb mar apr mag giu lug ago set ott nov dic",
    "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
    "januari februari maart april mei juni juli augustus september oktober november december",
]


@pytest.mark.parametrize("form", ["3. {} 2024", "03-{}-24", "martes, 3 de {} de 2024 09:30"])
def test_month_names_in_other_languages(db, form):
    months = [month for names in MONTH_NAMES for month in names.split()]
    lines = [f"{at:03};{form.format(month)};tea\n" for at, month in enumerate(months)]
    load(db, "receipt;date;item\n" + "".join(lines))
    assert purchases(db, "receipt, strftime(occurred_at, '%Y-%m-%d')") == [
        (f"{at:03}", f"2024-{at % 12 + 1:02}-03") for at in range(len(months))
    ]
