"""Re-exports that add to a receipt or correct it, and what is left when they are taken back."""

import random

import pytest
from support import rows, value, write
from till_exports import baskets, contents, csv_text, load, purchases, refusal

import basketsql
from basketsql.errors import BasketError

PLAIN = "receipt,item\n1,tea\n1,jam\n"
RICH = (
    "receipt,item,date,store,customer id,price,promo\n"
    "1,tea,2024-03-01 09:00,Quay,secret-c1,2,A\n1,jam,2024-03-01 09:00,Quay,secret-c1,3,A\n"
)


def revision(db):
    return value(db, "select last_id from id_counters where name = 'revision'")


@pytest.mark.slow
@pytest.mark.parametrize("order", [(PLAIN, RICH), (RICH, PLAIN)])
def test_a_re_export_adds_columns_in_place_and_takes_them_with_it(db, order):
    for text in order:
        summary = load(db, text, **({"keep": "promo"} if text == RICH else {}))
    assert (summary.receipts_added, summary.receipts_known) == (0, 1)
    assert summary.corrections == (order[1] == RICH)
    query = "transaction_id, hour(occurred_at), store, customer, promo, amount"
    assert purchases(db, query) == [(1, 9, "Quay", "secret-c1", "A", money) for money in (2, 3)]
    db.unload(order.index(RICH) + 1)
    assert purchases(db, query) == [(1, None, None, None, None, None)] * 2
    assert b"secret-c1" not in db.path.read_bytes()
    db.check()


@pytest.mark.slow
def test_the_same_file_may_gain_a_kept_column(db):
    load(db, RICH)
    load(db, RICH, keep="promo")
    assert rows(db, "select promo from transactions") == [("A",)]


@pytest.mark.slow
def test_a_corrected_customer_is_a_conflict_and_the_old_one_leaves_with_its_load(db):
    load(db, RICH)
    corrected = RICH.replace("c1", "c2")
    assert "another customer" in refusal(db, corrected)
    load(db, corrected, on_conflict="replace")
    db.unload(1)
    assert rows(db, "select customer from transactions") == [("secret-c2",)]
    assert b"secret-c1" not in db.path.read_bytes()


@pytest.mark.slow
def test_a_customer_leaves_a_receipt_that_is_set_aside(db):
    load(db, PLAIN)
    load(db, RICH)
    load(db, "receipt,item\n1,ham\n", on_conflict="replace")
    db.unload(2)
    assert b"secret-c1" not in db.path.read_bytes()
    db.unload(3)
    assert purchases(db, "name, customer, amount") == [("jam", None, None), ("tea", None, None)]


@pytest.mark.slow
def test_the_same_content_obeys_on_conflict(db):
    first, second = write("a.csv", PLAIN), write("b.csv", "receipt,item\n1,ham\n1,egg\n")
    db.load(first)
    db.load(second, on_conflict="replace")
    assert "--on-conflict replace" in str(db.load(first))
    # A nightly load of the whole folder ends as it began, and so does nothing.
    assert all(summary.is_repeat for summary in db.load(first, second, on_conflict="replace"))
    run = db.mine(first, on_conflict="replace", min_support=1)
    assert baskets(db) == [["jam", "tea"]]
    assert rows(db, f"select name from run_items where run_id = {run.run_id} order by 1") == [
        ("jam",),
        ("tea",),
    ]


@pytest.mark.slow
def test_the_revision_rises_only_when_a_stored_receipt_changes(db):
    header = "receipt,sku,item,customer id\n"
    steps = [
        (lambda: load(db, header + "1,,tea,\n"), False),
        (lambda: load(db, header + "1,,tea,\n2,J,jam,c1\n"), False),
        (lambda: load(db, header + "3,T,tea,\n"), True),
        (lambda: load(db, header + "1,T,tea,c2\n"), True),
        (lambda: load(db, header + "2,H,ham,c1\n", on_conflict="skip"), False),
        (lambda: load(db, header + "2,E,egg,c1\n", on_conflict="replace"), True),
        (lambda: db.catalog(write("names.csv", "sku,name\nT,Green tea\n")), False),
        (lambda: db.unload(3), True),
    ]
    before = 0
    for step, rises in steps:
        step()
        assert (revision(db) > before) == rises
        before = revision(db)


class Model:
    """The rules of docs/loading.md. A receipt has versions, and each has its loads' words."""

    def __init__(self):
        self.versions = {}
        self.loads = set()

    def shown(self, version):
        said = [version["said"][load_id] for load_id in sorted(version["said"], reverse=True)]
        return [next(filter(None, values), None) for values in zip(*said, strict=True)]

    def current(self, number):
        versions = self.versions.get(number, [])
        return versions[-1] if versions and not versions[-1]["replaced_by"] else None

    def differs(self, number, said, choice):
        compared = 4 if choice == "skip" else 3
        stored = self.current(number) and self.shown(self.current(number))
        return stored and any(
            a and b and a != b for a, b in list(zip(stored, said, strict=True))[:compared]
        )

    def load(self, load_id, receipts, choice):
        self.loads.add(load_id)
        for number, said in receipts.items():
            if self.differs(number, said, choice):
                if choice == "skip":
                    continue
                self.current(number)["replaced_by"] = load_id
            if not self.current(number):
                self.versions.setdefault(number, []).append({"said": {}, "replaced_by": None})
            self.current(number)["said"][load_id] = said

    def unload(self, load_id):
        self.loads.remove(load_id)
        for versions in self.versions.values():
            for version in versions:
                version["said"].pop(load_id, None)
            versions[:] = [version for version in versions if version["said"]]
            if versions:
                versions[-1]["replaced_by"] = None

    def rows(self):
        return [(n, *self.shown(self.current(n))) for n in sorted(self.versions) if self.current(n)]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_random_loads_conflicts_and_unloads_follow_the_rules(db, seed):
    rng, model = random.Random(seed), Model()
    choices = (["tea", "tea", "jam"], [None, 2, 2, 3], [None, "c1", "c1", "c2"], [None, "A", "B"])
    files = [
        {number: tuple(map(rng.choice, choices)) for number in rng.sample("12345", 3)}
        for _ in range(5)
    ]
    for _ in range(14):
        if model.loads and rng.random() < 0.3:
            db.unload(load_id := rng.choice(sorted(model.loads)))
            model.unload(load_id)
        else:
            receipts, choice = rng.choice(files), rng.choice(["stop", "skip", "replace", "replace"])
            lines = [[number, *said] for number, said in receipts.items()]
            text = csv_text([["receipt", "item", "price", "customer id", "promo"], *lines])
            has_conflict = any(model.differs(*receipt, choice) for receipt in receipts.items())
            try:
                summary = load(db, text, keep="promo", on_conflict=choice)
            except BasketError:
                assert choice == "stop"
                assert has_conflict
                continue
            if summary.is_repeat:
                assert not (has_conflict and choice == "replace")
            else:
                assert not (has_conflict and choice == "stop")
                model.load(summary.load_id, receipts, choice)
        assert purchases(db, "receipt, name, amount, customer, promo") == model.rows()
    db.check()


@pytest.mark.slow
def test_a_cancellation_outlasts_the_version_that_it_replaced(db):
    header = "receipt,item,order status\n"
    for line in ("1,tea,paid", "1,jam,paid", "1,jam,cancelled"):
        load(db, f"{header}{line}\n2,ham,paid\n", on_conflict="replace")
    db.unload(2)
    assert baskets(db) == [["ham"]]
    db.unload(3)
    assert baskets(db) == [["ham"], ["tea"]]


@pytest.mark.slow
def test_row_order_does_not_change_what_is_stored(db):
    header, *lines = RICH.splitlines(keepends=True)
    load(db, RICH)
    with basketsql.connect("other.duckdb") as other:
        load(other, "".join([header, *reversed(lines)]))
        assert contents(other) == contents(db)
