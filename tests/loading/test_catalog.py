"""Names, categories and costs, from a product list or from the receipts."""

from decimal import Decimal

import pytest
from support import rows, write
from till_exports import load, refusal, write_xlsx

SALES = "receipt,sku\n1,007\n1,T\n2,H\n"


def items(db):
    return rows(db, "select code, name, unit_cost from items order by code")


def categories(db):
    query = "select code, level, category from items join catalog_categories using (match_key)"
    return rows(db, f"{query} order by all")


@pytest.mark.slow
def test_a_catalog_adds_to_items_and_reports_unmatched_codes(db, cli):
    load(db, SALES)
    text = "Made-up list\nSKU;Name;Category;Cost\n007;Jam;Pantry;1,25\nt;Tea;;\n7;Egg;Dairy;2\n"
    out = cli("catalog", write("products.csv", text)).out
    assert items(db) == [("007", "Jam", Decimal("1.25")), ("H", "H", None), ("T", "Tea", None)]
    assert categories(db) == [("007", "Category", "Pantry")]
    assert "on no receipt: 7" in out
    assert "not in the catalog: H" in out


@pytest.mark.slow
def test_a_catalog_may_come_first_and_a_later_one_updates_it(db):
    db.catalog(write("first.csv", "sku,name,category,cost\nT,Tea,Drinks,1\nH,Ham,Deli,2\n"))
    load(db, SALES)
    db.catalog(write("second.csv", "sku,CATEGORY,cost\nT,Hot drinks,\nH,,3\n"))
    assert items(db)[1:] == [("H", "Ham", 3), ("T", "Tea", 1)]
    assert categories(db) == [("H", "category", "Deli"), ("T", "category", "Hot drinks")]


@pytest.mark.slow
def test_items_without_codes_are_matched_by_name(db):
    load(db, "receipt,item\n1,green tea\n")
    db.catalog(write("products.csv", "sku,name,cost\nT,Green Tea,2\n"))
    assert items(db) == [("green tea", "Green Tea", 2)]


@pytest.mark.slow
@pytest.mark.parametrize(
    "make",
    [
        lambda table: write_xlsx("products.xlsx", Products=table),
        lambda table: write("products.csv", "\n".join(";".join(row) for row in table)),
    ],
)
def test_options_name_unknown_columns(db, make):
    load(db, SALES)
    table = [["ref", "words", "shelf", "paid"], ["T", "Tea", "Top", "2"]]
    db.catalog(make(table), item="1", name="2", level="3", cost="4")
    assert ("T", "Tea", 2) in items(db)
    assert categories(db) == [("T", "shelf", "Top")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sku,cost\nT,1\nt,2\n", "disagree"),
        ("sku,cost\nT,cheap\n", "'cheap', which is not a number"),
        ("sku,colour\nT,red\n", "--name, --cost or --level"),
        ("colour,cost\nred,1\n", "--item COLUMN"),
        ("sku,name\nT,Tea,extra\nH,Ham\n", "Line 2 is malformed"),
        ("sku,name\n", "no rows"),
    ],
)
def test_a_bad_catalog_is_refused(db, cli, text, message):
    assert message in cli.refusal("catalog", write("products.csv", text))
    assert not db.path.exists()


@pytest.mark.slow
def test_a_column_of_the_receipts_gives_each_item_its_commonest_category(db):
    header = "receipt,item,Shelf\n"
    load(db, header + "1,tea,Top\n2,TEA,Top\n3,tea,Low\n3,jam,\n", level="shelf")
    load(db, header + "4,ham,Cold\n")
    assert categories(db) == [("ham", "Shelf", "Cold"), ("tea", "Shelf", "Top")]


@pytest.mark.parametrize("keep", [["store"], ["4", "5"]])
def test_a_kept_column_needs_a_name_of_its_own(db, keep):
    text = "receipt,item,store,note,NOTE\n1,tea,North,a,b\n"
    assert "A kept column cannot be called" in refusal(db, text, keep=keep)


def test_a_kept_column_lists_its_values_on_a_receipt(db):
    load(db, "receipt,item,promo\n1,tea,B\n1,jam,A\n2,tea,\n", keep="promo")
    assert rows(db, "select promo from transactions order by receipt") == [("A, B",), (None,)]


def test_output_never_replaces_a_catalog(shop, cli):
    file = write("costs.csv", "sku,cost\nP130,0.50\n")
    cli("catalog", file)
    assert "its inputs" in cli.refusal("rules", "--output", file, "--overwrite")
    assert file.read_text().startswith("sku,cost")


@pytest.mark.slow
def test_repeated_names_are_joined_and_a_lack_of_names_is_told(db, cli):
    assert "only codes" in str(load(db, "receipt,sku\n1,11\n1,12\n"))
    db.mine(min_support=1, name="all")
    path = write("products.csv", "sku,brand,type,size\n11.0,Acme,Tea,1 kg\n12.0,Acme,Jam,\n")
    assert "It has no names" in cli("catalog", path).out
    out = cli("catalog", path, "--name", "type", "--name", "size").out
    assert [name for _, name, _ in items(db)] == ["Tea 1 kg", "Jam"]
    assert "Mine again to see the new names in these runs: all" in out


def test_an_option_of_load_is_refused(db):
    with pytest.raises(TypeError, match="receipt"):
        db.catalog(write("products.csv", "sku,name\nT,Tea\n"), receipt="nonsense")
