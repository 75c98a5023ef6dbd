"""`report --in`, and the report as a workbook."""

import re
import zipfile

import openpyxl
import pandas as pd
import pytest
from pages import DRINKS, embedded, load_baskets, load_drinks_shop, page_of, unpacked, words
from support import write

from basketsql.errors import BasketError

WITHIN = "aisle=Drinks"


@pytest.fixture
def drinks(db):
    """The lines of the category under review."""
    columns = ["receipt", "day", "customer", "code", "name", "amount"]
    lines = pd.DataFrame(load_drinks_shop(db), columns=columns)
    return lines[lines.name.isin(DRINKS)]


def table_of(sheet):
    """The rows under the frozen headings, as cells by heading."""
    top = sheet[sheet.freeze_panes].row - 1
    assert sheet.auto_filter.ref.startswith(f"A{top}:")
    headings, *rows = sheet.iter_rows(min_row=top)
    return [{h.value: cell for h, cell in zip(headings, row, strict=True)} for row in rows]


@pytest.mark.slow
def test_review_equals_a_recount_and_shows_what_was_planted(db, drinks, unguessable_names):
    run = db.mine(within=WITHIN)
    page = page_of(run)
    text = words(page)
    assert (
        f"{drinks.receipt.nunique():,} receipts 50% of all receipts 90 customers 7 products sold"
        f" {drinks.amount.sum():,} sales"
    ) in text
    sales = drinks.groupby("name").amount.sum().sort_values(ascending=False)
    listed = unpacked(embedded(page, "range")["rows"])
    assert {row["name"]: row["revenue"] for row in listed} == sales.to_dict()
    core = (sales.cumsum() < 0.8 * sales.sum()).sum() + 1
    assert f"80% of sales come from {core} of 7 products" in text
    shortlist = re.findall(r"<li>\s*<b>(.*?)</b>", page)
    assert shortlist[0] == "Ginger" and set(shortlist) <= set(sales.index[core:])

    charts = run.charts()
    switches = [note.text for note in charts["switching"].layout.annotations]
    assert "Cola can<br>→ Cola bottle" in switches
    assert not any("Cola" in names and "Lemonade" in names for names in switches)
    assert charts["partners"].layout.annotations[0].text == "Snacks"
    assert "receipts with Cola can" in text
    assert "mine --in" not in text


@pytest.mark.slow
def test_review_of_a_plain_run_keeps_to_the_category_and_the_runs_receipts(db, drinks, cli):
    db.mine(until="2025-03-31", exclude="Tonic")
    cli("report", "--in", "AISLE=drinks", "--output", "page.html")
    page = page_of(db.run(), within=WITHIN)
    kept = drinks[(drinks.day.astype(str) <= "2025-03-31") & (drinks.name != "Tonic")]
    listed = unpacked(embedded(page, "range")["rows"])
    assert {row["name"]: row["receipts"] for row in listed} == kept.name.value_counts().to_dict()
    data = embedded(page, "rules")
    own = {item["item_id"] for item in unpacked(data["items"]) if item["name"] in DRINKS}
    held = unpacked(data["rules"])
    assert len(held) == len(db.run().rules(within=WITHIN, all=True)) < db.run().record.rule_count
    assert all(own.intersection(rule["if_ids"] + rule["then_ids"]) for rule in held)
    assert "A run made with “basketsql mine --in”" in words(page)
    assert "Drinks" in cli.refusal("report", "--in", "aisle=Drink")


@pytest.mark.slow
@pytest.mark.parametrize("options", [{"level": "aisle"}, {"within": WITHIN}])
def test_review_of_a_grouped_run_that_excludes_a_category(db, drinks, options):
    page = page_of(db.mine(exclude="Home", **options), within=WITHIN)
    assert len(unpacked(embedded(page, "range")["rows"])) == len(DRINKS)


@pytest.mark.slow
def test_review_says_what_it_cannot_show(db):
    db.load(write("till.csv", "receipt,item,store\n1,Tea,A\n1,Jam,A\n2,Tea,A\n3,Ham,B\n"))
    db.catalog(write("aisles.csv", "item,aisle\nTea,Drinks\nJam,Food\nHam,Food\n"))
    text = words(page_of(db.mine(), within=WITHIN))
    assert "which takes customer ids and dates" in text
    assert "No other category shares" in text
    assert "no rules with an item of Drinks" in text
    run = db.mine(store="B")
    with pytest.raises(BasketError, match="Nothing of aisle=Drinks is on the receipts of run 2"):
        run.report(within=WITHIN)
    db.unload(1)
    assert "can no longer be recounted" in words(page_of(run, within=WITHIN))


@pytest.mark.slow
def test_workbook_is_ready_to_send(db, drinks, cli):
    db.mine(within=WITHIN, until="2025-03-01")
    run = db.mine(within=WITHIN)
    cli("report", "--output", "review.xlsx", "--compare", "1")
    book = openpyxl.load_workbook("review.xlsx")
    assert book.sheetnames == [
        *("Summary", "Findings", "Range", "Delisting shortlist", "Switching", "Partner categories"),
        *("Changed items", "Changed links", "Pairs", "Rules", "Glossary"),
    ]
    summary = dict(book["Summary"].iter_rows(values_only=True))
    assert summary["Sales, before returns"] == drinks.amount.sum()
    by_code = {row["Code"].value: row for row in table_of(book["Range"])}
    cola = by_code["000"]
    assert cola["Product"].value == "Cola can"
    assert cola["Sales"].value == drinks.amount[drinks.code == "000"].sum()
    assert (cola["Sales"].number_format, cola["Reach"].number_format) == ("#,##0.00", "0.0%")
    assert [row["In words"].value for row in table_of(book["Findings"])] == [
        *map(str, run.findings())
    ]
    assert len(table_of(book["Rules"])) == len(run.rules())
    terms = {row["Term"].value for row in table_of(book["Glossary"])}
    assert {"Loyal share", "Sales at risk", "Against chance", "Attach rate"} <= terms
    for sheet in book.worksheets[1:]:
        headings = sheet[sheet[sheet.freeze_panes].row - 1]
        assert not any("_" in cell.value for cell in headings)
    with zipfile.ZipFile("review.xlsx") as parts:
        everything = b"".join(map(parts.read, parts.namelist())) + page_of(run).encode()
    assert not re.search(rb"CUST\d|RCPT|drinks\.csv", everything)


@pytest.mark.slow
def test_workbook_keeps_names_as_text(db):
    names = ["=1+1", "<r>x</r>", "@SUM(A1)", "http://shop.example"]
    load_baskets(db, [names[:2], names[2:], ["Tea", "Milk"]] * 40)
    book = openpyxl.load_workbook(db.mine(name="=cmd").report("report.xlsx"))
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert not any(cell.data_type == "f" or cell.hyperlink for cell in cells)
    assert {row["Item"].value for row in table_of(book["Best sellers"])} >= set(names)


@pytest.mark.slow
def test_listing_keeps_its_names_and_values_and_gains_formats(shop, cli):
    cli("rules", "--limit", "5", "--output", "rules.xlsx")
    listed = shop.run().rules(limit=5)
    read = pd.read_excel("rules.xlsx", engine="openpyxl")
    assert list(read.columns) == listed.columns
    assert list(read.confidence) == pytest.approx(list(listed.df().confidence), rel=1e-14)
    first = table_of(openpyxl.load_workbook("rules.xlsx").active)[0]
    formats = [first[name].number_format for name in ("support_count", "confidence", "rule_id")]
    assert formats == ["#,##0", "0.0%", "General"]


def test_format_never_distorts_a_querys_own_numbers(shop, cli):
    query = "select 45.0 as share, 2.5 as receipts, date '2025-03-01' as day, now() as zoned"
    cli("sql", query, "--output", "own.xlsx")
    [row] = table_of(openpyxl.load_workbook("own.xlsx").active)
    formats = [row[name].number_format for name in ("share", "receipts", "day")]
    assert formats == ["General", "General", "yyyy-mm-dd"]
