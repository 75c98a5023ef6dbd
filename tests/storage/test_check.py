"""`check` passes what commands leave, and fails each planted corruption."""

import pytest
from other_programs import write_directly
from support import EXAMPLES, value, write

from basketsql import BasketError
from basketsql.storage import check, recounting

A_PAIR = "(select min(itemset_id) from itemsets where size = 2)"
A_RULE = "rule_id = (select min(rule_id) from rules)"
A_PURCHASE = """rowid = (
    select min(rowid) from transaction_items where transaction_id in (
        select transaction_id from transaction_items group by 1 having count(*) > 1
    )
)"""
CORRUPTIONS = {
    "insert into items from items limit 1": "items has 1 repeated key",
    "insert into transactions from transactions limit 1": "transactions has 1 repeated key",
    "insert into transaction_items from transaction_items limit 1": "transaction_items has 1 rep",
    "insert into rules from rules limit 1": "rules has 1 repeated key",
    f"update transaction_items set item_id = null where {A_PURCHASE}": "NULL in 1 key",
    "delete from items where item_id = 1": "(item_id) is not in items",
    "delete from transactions where transaction_id = 1": "is not in transactions",
    "delete from runs": "(run_id) is not in runs",
    "delete from loads": "(load_id) is not in loads",
    f"delete from itemsets where itemset_id = {A_PAIR}": "is not in itemsets",
    f"update itemsets set size = 3 where itemset_id = {A_PAIR}": "size differs",
    f"update itemset_items set rest_id = null where itemset_id = {A_PAIR}": "its subsets",
    "update runs set itemset_count = itemset_count + 1": "itemset_count differs",
    "update runs set min_count = 11": "outside its run's bounds",
    "update run_items set support_count = support_count + 1": "An item disagrees",
    f"delete from rules where {A_RULE}": "rule_count differs",
    f"update rules set lift = lift * 1.001 where {A_RULE}": "A rule disagrees",
    f"update rules set confidence = 'nan' where {A_RULE}": "A rule disagrees",
    f"update rules set consequent_id = antecedent_id where {A_RULE}": "A rule disagrees",
    "update run_receipts set last_id = last_id - 1": "differs from run_receipts",
    "update loads set rows_read = rows_read + 1": "do not add up",
    "update id_counters set last_id = 0 where name = 'run'": "an id again: run",
    f"delete from transaction_items where {A_PURCHASE}": "do not bear out",
    "delete from transaction_items where transaction_id = 1;"
    "delete from transactions where transaction_id = 1;"
    "delete from load_transactions where transaction_id = 1": "another number of receipts",
    "drop table run_basket_sizes": "cannot be read",
}
HEADER = "receipt,sku,item\n"
RECEIPTS = HEADER + "1,A,Tea\n1,B,Milk\n2,A,Tea\n2,B,Milk\n3,A,Tea\n3,C,Jam\n"


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(check, "KEYS_AT_ONCE", 1000)
    monkeypatch.setattr(recounting, "BLOCK_RECEIPTS", 100)
    monkeypatch.setattr(recounting, "BITS_AT_ONCE", 100_000)


@pytest.mark.slow
@pytest.mark.parametrize("place", ["min", "max", "median"])
def test_a_repeated_key_is_found_in_any_batch(shop, cli, small_batches, place):
    receipt = f"(select floor({place}(transaction_id)) from transactions)"
    copy = f"from transaction_items where transaction_id = {receipt} limit 1"
    write_directly(shop.path, f"insert into transaction_items {copy}")
    assert "transaction_items has 1 repeated key" in cli.refusal("check")


@pytest.mark.slow
def test_every_kind_of_run_is_recounted(shop, cli, small_batches, unguessable_names):
    shop.mine(min_support=30, level="category")
    shop.mine(min_support=10, with_items=["Lager"], max_consequent=2)
    shop.mine(min_support=20, store="Riverside", exclude=["Lager"], max_basket_size=6)
    shop.mine(min_support="100%")
    assert value(shop, "select count(*) from itemsets where is_helper")
    out = cli("check").out
    assert out.count("and all agree") == 5
    assert "Every id is unique" in out


@pytest.mark.parametrize(("statements", "message"), CORRUPTIONS.items())
def test_a_planted_corruption_fails(shop, cli, statements, message):
    write_directly(shop.path, statements)
    assert message in cli.refusal("check")


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"level": "category"}, {"with_items": ["Lager"]}])
def test_only_the_recount_can_catch_a_count_that_agrees_with_the_rest(shop, options):
    shop.drop("shop")
    shop.mine(min_support=15, max_size=2, min_confidence=1, **options)
    write_directly(
        shop.path,
        "update itemsets set support_count = support_count - 1 where size = 2 and support_count >"
        " 15 and itemset_id not in (select itemset_id from rules)",
    )
    with pytest.raises(BasketError, match=r"check:\n- Run 2 has \d+ counts? that [^\n]+\nRestore"):
        shop.check()


@pytest.mark.slow
def test_a_deleted_purchase_fails_with_no_run_to_notice(db):
    db.load(EXAMPLES / "receipts.csv")
    write_directly(db.path, f"delete from transaction_items where {A_PURCHASE}")
    with pytest.raises(BasketError, match="rows_loaded differs from its purchases: load 1"):
        db.check()


def test_a_damaged_block_fails(shop, cli):
    content = bytearray(shop.path.read_bytes())
    for at in range(300_000, len(content), 100_000):
        content[at] ^= 0xFF
    shop.path.write_bytes(content)
    assert "checksum" in cli.refusal("check")


@pytest.mark.slow
def test_an_unload_is_not_corruption(db):
    db.load(write("a.csv", RECEIPTS), write("b.csv", HEADER + "4,A,Tea\n4,D,Bun\n"))
    db.mine(min_support=1)
    db.unload(2)
    db.mine(min_support=1)
    *_, first, second = db.check()
    assert "Run 1 cannot be recounted" in first
    assert "all agree" in second

    last = "select max(rowid) from transaction_items where transaction_id = 3"
    write_directly(db.path, f"delete from transaction_items where rowid = ({last})")
    with pytest.raises(BasketError, match="Run 2 has"):
        db.check()


@pytest.mark.slow
def test_a_replaced_receipt_is_not_corruption_and_counts_again_when_it_is_back(db):
    db.mine(write("a.csv", RECEIPTS), min_support=1)
    db.load(write("b.csv", HEADER + "1,C,Jam\n2,A,Tea\n2,B,Milk\n"), on_conflict="replace")
    assert "cannot be recounted" in db.check()[-1]
    db.unload(2)
    assert "all agree" in db.check()[-1]


@pytest.mark.slow
def test_a_name_that_gains_or_loses_its_code_is_not_corruption(db):
    db.mine(write("a.csv", HEADER + "1,,Tea\n1,B,Milk\n2,,Tea\n2,B,Milk\n"), min_support=1)
    db.load(write("b.csv", HEADER + "3,A,Tea\n"))
    assert "cannot be recounted" in db.check()[-1]
    db.mine(min_support=1)
    db.unload(2)
    *_, first, second = db.check()
    assert "all agree" in first
    assert "cannot be recounted" in second


def test_a_remote_run_is_not_recounted(shop):
    write_directly(shop.path, "update runs set remote_source = 'sales'; delete from run_receipts")
    assert shop.check()[-1] == "Run 1 cannot be recounted: its receipts are remote."


@pytest.mark.slow
def test_baskets_returns_and_overlapping_loads_reconcile(db):
    header = "receipt,item,quantity\n"
    db.load([["Tea", "Tea", "Milk"], ["Jam"]])
    db.load(write("a.csv", header + "1,Tea,1\n1,Tea,2\n2,Jam,1\n2,Jam,-1\n3,Bun,-1\n4,,1\n"))
    db.load(write("b.csv", header + "1,Tea,3\n5,Tea,1\n"))
    db.load(write("c.csv", header + "1,Jam,1\n6,Tea,1\n"), on_conflict="skip")
    db.load(write("d.csv", header + "1,Bun,1\n"), on_conflict="keep-both")
    db.mine(min_support=1)
    assert "all agree" in db.check()[-1]
