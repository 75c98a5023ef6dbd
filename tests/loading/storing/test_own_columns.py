"""Columns that users keep or add by hand, and what they type into `items`."""

import re

import pytest
from other_programs import write_directly
from support import ROOT, rows, write
from till_exports import contents, csv_text, load, purchases

import basketsql
from basketsql.loading.storing import purchases as summing

OWN = {"transaction_id", "receipt", "occurred_at", "store", "customer"}
CHANGING = {"load_id", "replaced_by_load_id", "value", "field", "stored", "latest"}


@pytest.mark.slow
def test_columns_added_by_hand_survive(db):
    load(db, "receipt,item\n1,tea\n2,jam\n")
    db.close()
    write_directly(
        db.path,
        """alter table items add column shelf varchar; update items set shelf = upper(name);
        alter table transactions add column load_id integer; update transactions set load_id = 7;
        alter table transaction_items add column note varchar""",
    )
    load(db, "receipt,item\n1,tea\n1,ham\n3,jam\n", on_conflict="replace")
    db.catalog(write("costs.csv", "item,cost\ntea,1\n"))
    db.unload(2)
    assert purchases(db, "name, shelf, load_id") == [("jam", "JAM", 7), ("tea", "TEA", 7)]
    db.check()


@pytest.mark.slow
def test_a_cost_typed_into_items_is_kept(db):
    load(db, "receipt,item\n1,tea\n1,jam\n")
    db.close()
    write_directly(db.path, "update items set unit_cost = 9")
    load(db, "receipt,item\n2,TEA\n")
    assert "typed into `items` for: jam" in str(db.catalog(write("c.csv", "item,cost\njam,1\n")))
    db.unload(1)
    db.unload(2)
    load(db, "receipt,item\n1,tea\n1,jam\n")
    assert rows(db, "select name, unit_cost from items order by 1") == [("jam", 1), ("tea", 9)]


@pytest.mark.slow
def test_no_kept_column_or_level_name_changes_a_load(db):
    """Each word of the SQL heads a column, through every way in which receipts change."""
    files = [
        *ROOT.glob("sql/loading/storing/*.sql"),
        ROOT / "sql/loading/items/line_categories.sql",
    ]
    code = "".join(path.read_text("utf-8") for path in [*files, ROOT / "sql/macros/loading.sql"])
    code = re.sub(r'(?s)--[^\n]*|\{#.*?#\}|\n    """.*?"""', "", code)
    words = sorted({*re.findall(r"\b[a-z][a-z_]+\b", code), "rowid"} - OWN)
    names = [word.upper() if at % 2 else word for at, word in enumerate(words)]
    extra = [str(at + 7) for at in range(len(names))]
    columns = {"receipt": "1", "item": "2", "name": "3", "quantity": "4", "customer": "5"}
    absent = ("date", "time", "store", "till", "amount", "discount", "order_discount")
    columns |= {"price": "6", "layout": "lines"} | dict.fromkeys(absent, "")
    steps = [
        ("1,,tea,1,,", "1,T,tea,-1,,", "2,J,jam,1,,"),
        ("2,J,jam,1,c1,2", "3,U,tea,1,,"),
        ("2,H,ham,1,c1,2", "3,U,tea,1,,"),
    ]

    def history(database, names, **options):
        for at, lines in enumerate(steps):
            kept = [f"not {at * (name.lower() in CHANGING)}" for name in names]
            table = [[*line.split(","), *kept] for line in lines]
            text = csv_text([["r", "sku", "n", "q", "c", "p", *names], *table])
            database.load(write("a.csv", text), dry_run=True, on_conflict="skip", **options)
            database.load("a.csv", on_conflict="replace", **options)
            yield seen(database)
        for load_id in (3, 2):
            database.unload(load_id)
            yield seen(database)
        database.check()

    def seen(database):
        own = "(select transaction_id, receipt, customer from transactions)"
        joined = f"{own} join transaction_items using (transaction_id) join items using (item_id)"
        return rows(
            database, f"select receipt, customer, code, quantity, amount from {joined} order by all"
        )

    with basketsql.connect("plain.duckdb") as plain:
        expected = list(history(plain, [], **columns))
    assert list(history(db, names, keep=extra, level=extra[::20], **columns)) == expected
    assert rows(db, 'select distinct "load_id", "replaced_by_load_id" from transactions') == [
        ("not 0", "not 0")
    ]


@pytest.mark.slow
@pytest.mark.parametrize("is_shuffled", [False, True])
@pytest.mark.parametrize("layout", ["lines", "baskets"])
def test_batches_give_what_one_pass_does(db, monkeypatch, layout, is_shuffled):
    lines = [
        [
            n // 7 % 40,
            f"2024-03-{n // 280 + 13}",
            "Tt"[n % 2] + str(n * n % 11),
            "tea",
            n % 5 - 1,
            1.5,
            1.25,
        ]
        for n in range(600)
    ]
    lines.sort(key=lambda line: line[2] if is_shuffled else "")
    text = csv_text([["receipt", "date", "sku", "item", "qty", "price", "discount"], *lines])
    if layout == "baskets":
        text = csv_text([["receipt", "items"], *([line[0], f"{line[2]}|jam"] for line in lines)])
    options = {"layout": layout} | ({"item": "sku", "name": "item"} if layout == "lines" else {})
    whole = load(db, text, **options)
    monkeypatch.setattr(summing, "LINES_PER_BATCH", 70)
    with basketsql.connect("batched.duckdb") as batched:
        assert load(batched, text, **options) == whole
        assert contents(batched) == contents(db)
        for table in ("transaction_items", "skipped_rows"):
            assert rows(batched, f"from {table} order by all") == rows(
                db, f"from {table} order by all"
            )
