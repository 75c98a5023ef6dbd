"""Overlapping exports, conflicts and unloading."""

import random

import pytest
from support import rows, value, write
from till_exports import assert_reconciled, baskets, contents, csv_text, load, purchases, refusal

import basketsql

FIRST = "receipt,item\n1,tea\n2,jam\n"
CHANGED = "receipt,item\n2,ham\n3,egg\n"


@pytest.mark.slow
def test_the_same_content_adds_nothing(db):
    load(db, FIRST)
    assert load(db, FIRST, name="copy.csv").is_repeat
    assert value(db, "select count(*) from loads") == 1
    assert "basketsql unload 1" in refusal(db, FIRST, receipt="item", item="receipt")


@pytest.mark.slow
def test_only_an_identical_file_repeats_baskets_without_numbers(db):
    for text in ("tea,jam\ntea\n", "tea,jam\ntea\n", "tea,jam\nham\n"):
        load(db, text)
    assert baskets(db) == [["ham"], ["jam", "tea"], ["jam", "tea"], ["tea"]]


@pytest.mark.slow
def test_a_shared_receipt_is_stored_once_and_outlives_one_of_its_loads(db):
    load(db, FIRST)
    summary = load(db, "receipt,item\n2,JAM\n3,egg\n")
    assert (summary.receipts_added, summary.receipts_known) == (1, 1)
    assert_reconciled(summary)
    assert db.unload(1) == 1
    assert purchases(db, "receipt, lower(name)") == [("2", "jam"), ("3", "egg")]
    assert db.unload(2) == 2
    for table in ("transactions", "transaction_items", "items", "item_labels", "loads"):
        assert rows(db, f"from {table}") == []


@pytest.mark.slow
def test_a_conflict_names_the_receipt_and_the_choices(db):
    load(db, FIRST)
    message = refusal(db, CHANGED)
    assert all(word in message for word in ("'2'", "--on-conflict", "replace", "skip", "keep-both"))
    assert baskets(db) == [["jam"], ["tea"]]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("choice", "kept"), [("replace", ["ham"]), ("skip", ["jam"]), ("keep-both", ["ham", "jam"])]
)
def test_a_conflict_is_settled_and_unloading_undoes_it(db, choice, kept):
    load(db, FIRST)
    before = contents(db)
    assert_reconciled(load(db, CHANGED, on_conflict=choice))
    assert purchases(db) == [("1", "tea"), *(("2", name) for name in kept), ("3", "egg")]
    db.unload(2)
    assert contents(db) == before


@pytest.mark.slow
@pytest.mark.parametrize(
    ("unloads", "left"), [((3,), "b"), ((2,), "c"), ((2, 3), "a"), ((3, 2), "a"), ((1, 3), "b")]
)
def test_unloading_from_a_chain_of_replacements(db, unloads, left):
    for item in "abc":
        load(db, f"receipt,item\n1,{item}\n", on_conflict="replace")
    for load_id in unloads:
        db.unload(load_id)
    assert purchases(db) == [("1", left)]


@pytest.mark.slow
def test_an_order_cancelled_since_the_last_export_is_a_conflict(db):
    header = "receipt,item,order status\n"
    load(db, header + "1,tea,paid\n2,jam,paid\n")
    later = header + "1,tea,cancelled\n2,jam,paid\n"
    assert "--on-conflict" in refusal(db, later)
    load(db, later, on_conflict="replace")
    assert baskets(db) == [["jam"]]
    db.unload(2)
    assert baskets(db) == [["jam"], ["tea"]]


def test_an_unknown_load_cannot_be_taken_back(db, cli):
    load(db, FIRST)
    assert "There is no load 2" in cli.refusal("unload", 2)


@pytest.mark.slow
def test_a_name_follows_the_code_that_other_files_give_it(db):
    header = "receipt,sku,item\n"
    load(db, header + "1,,tea\n")
    load(db, header + "2,T1,tea\n")
    assert purchases(db, "receipt, code") == [("1", "T1"), ("2", "T1")]
    load(db, header + "3,T2,tea\n")
    assert purchases(db, "receipt, code") == [("1", "tea"), ("2", "T1"), ("3", "T2")]
    db.unload(2)
    assert purchases(db, "receipt, code") == [("1", "T2"), ("3", "T2")]
    db.unload(3)
    assert purchases(db, "receipt, code") == [("1", "tea")]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_row_order_and_the_spread_over_files_do_not_matter(db, seed):
    rng = random.Random(seed)
    header = ["receipt", "sku", "item", "qty", "price"]
    labels = [("T", "tea"), ("t", "Tea"), ("T", "chai"), ("J1", "jam"), ("J2", "jam"), ("H", "")]
    labels += [("", name) for name in ("tea", "TEA", "chai", "jam", "ham")]
    lines = [
        [rng.randrange(9), *rng.choice(labels), rng.choice([1, 1, 2, -1]), rng.choice([2, 3])]
        for _ in range(30)
    ]
    load(db, csv_text([header, *lines]))
    rng.shuffle(lines)
    parts = [[line for line in lines if line[0] % 3 == part] for part in range(3)]
    with basketsql.connect("spread.duckdb") as spread:
        spread.load([write(f"{n}.csv", csv_text([header, *part])) for n, part in enumerate(parts)])
        assert contents(spread) == contents(db)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_overlapping_loads_and_unloads_leave_what_one_file_would(db, seed):
    """Names gain and lose their one code, which decides whether returns cancel purchases."""
    rng = random.Random(seed)
    header = ["receipt", "sku", "item", "qty", "note"]
    cancelling = [[("", "tea", 1), (code, name, -1)] for code in "AB" for name in ("tea", "jam")]
    contents_of = {
        receipt: rng.choice([*cancelling, [("", "jam", 1), ("", "tea", -1)], [("B", "tea", 1)]])
        for receipt in range(7)
    }

    def export(name, receipts):
        lines = [[at, *line, f"n{at}"] for at in receipts for line in contents_of[at]]
        return write(f"{name}.csv", csv_text([header, [99, "X", "bag", 1, name], *lines]))

    held = {}
    for step in range(6):
        if step in (3, 5):
            db.unload(load_id := rng.choice(list(held)))
            del held[load_id]
        else:
            receipts = rng.sample(range(7), 2)
            held[db.load(export(f"part{step}", receipts), keep="note")[0].load_id] = receipts
        with basketsql.connect(f"whole{step}.duckdb") as whole:
            whole.load(export("whole", sorted(set().union(*held.values()))))
            assert contents(db) == contents(whole)
    db.check()
