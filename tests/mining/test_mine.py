"""The `mine` command: what it takes, says, stores and refuses."""

import math
import os
import re
import subprocess

import oracle
import pytest
from support import COMMAND, EXAMPLES, posix_only, rows, stored_itemsets, stored_rules, value, write

from basketsql import BasketError


def basket_file(name, baskets):
    return write(name, "".join(",".join(basket) + "\n" for basket in baskets))


@pytest.mark.slow
def test_files_are_mined_alone_and_plain_mine_takes_everything(db, cli):
    first, second = oracle.random_baskets(1, 30), oracle.random_baskets(2, 50)
    cli("load", basket_file("first.csv", first))
    assert (
        "50 receipts in second.csv only"
        in cli("mine", basket_file("second.csv", second), "--min-support", 3).out
    )
    assert "80 receipts in everything loaded" in cli("mine", "--min-support", 3).out
    assert "30 receipts in first.csv only" in cli("mine", "first.csv", "--min-support", 3).out
    for run, baskets in enumerate([second, first + second, first], start=1):
        assert stored_itemsets(db, db.run(run)) == oracle.itemsets(baskets, 3)
    assert value(db, "select count(*) from loads") == 2


@pytest.mark.slow
def test_later_changes_leave_a_run_as_it_was(shop, cli):
    before = rows(shop, "from rule_details order by rule_id")
    shop.load([["Spaghetti", "Salsa"]] * 50)
    shop.catalog(write("names.csv", "sku,name\nP130,Pasta\n"))
    shop.unload(1)
    assert rows(shop, "from rule_details order by rule_id") == before


@pytest.mark.slow
def test_drop_removes_one_run_whole_and_its_id_is_not_reused(shop, cli):
    cli("mine", "--name", "second", "--level", "category")
    cli("drop", "SECOND")
    for (table,) in rows(
        shop,
        "select table_name from duckdb_columns() semi join duckdb_tables() using (table_name) where"
        " column_name = 'run_id'",
    ):
        assert value(shop, f"select count(*) from {table} where run_id <> 1") == 0
    assert shop.mine().run_id == 3
    assert "already called 'Shop'" in cli.refusal("mine", "--name", "Shop")


@pytest.mark.slow
def test_show_sql_prints_a_self_join_and_an_inclusive_having_for_every_level(cli):
    out = cli(
        "mine", basket_file("b.csv", [list("abcde")] * 4), "--min-support", 4, "--show-sql"
    ).out
    for size in range(1, 6):
        count = re.search(rf"-- Level {size}(, count)?:[^;]*having support_count >= 4", out)
        assert count, size
    assert re.search(r"from level_4 as x\njoin level_4 as y", out)


@pytest.mark.slow
@posix_only
def test_progress_shows_only_on_a_terminal(cli):
    import pty

    arguments = ["mine", EXAMPLES / "receipts.csv", "--min-support", "20"]
    reader, terminal = pty.openpty()
    subprocess.run([*COMMAND, *arguments], stdout=subprocess.DEVNULL, stderr=terminal, check=True)
    assert re.search(
        r"level  3 +[\d,]+ candidates +\d+ kept +[\d.]+ s", os.read(reader, 65_536).decode()
    )
    assert "candidates" not in cli(*arguments).err


@pytest.mark.slow
def test_no_itemsets_is_a_result_with_a_hint_that_works(shop, cli):
    out = cli("mine", "--min-support", "90%").out
    assert "0 itemsets" in out
    assert cli.json("itemsets") == cli.json("rules") == cli.json("pairs") == []
    hinted = re.search(r"--min-support (\d+)", out)[1]
    assert shop.mine(min_support=hinted).record.itemset_count > 0


@pytest.mark.parametrize(
    "options",
    [
        *(
            ["--min-support", bad]
            for bad in ("0", "-3", "1.5", "101%", "0%", "lots", "nan", "1e999", "")
        ),
        *(["--min-confidence", bad] for bad in ("50", "-0.1", "high")),
        ["--max-size", "0"],
        ["--since", "01/02/2025"],
        ["--since", "2025-05-01", "--until", "2025-04-01"],
        ["--name", "7"],
        ["--memory-limit", "plenty"],
        ["--table", "sales"],
    ],
    ids=" ".join,
)
def test_a_bad_option_gets_one_sentence_and_makes_no_file(cli, tmp_path, options):
    message = cli.refusal("mine", EXAMPLES / "receipts.csv", *options, status=2)
    assert options[0] in message
    assert message.count("\n") == 1
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_one_as_a_count_is_not_one_as_a_fraction(db):
    db.load([["a"], ["a", "b"]])
    assert [db.mine(min_support=given).record.min_count for given in (1, "1", 1.0, "100%")] == [
        1,
        1,
        2,
        2,
    ]


@pytest.mark.slow
def test_five_identical_huge_baskets_are_refused(db, cli):
    file = basket_file("huge.csv", [[f"item {n}" for n in range(200)]] * 5)
    message = cli.refusal("mine", file, "--min-support", 2)
    assert "--min-support 6 or --max-size 3" in message
    assert not db.path.exists()
    assert "200 itemsets" not in cli("mine", file).out


@pytest.mark.slow
@pytest.mark.parametrize("budget", [30, 300, 2_000])
def test_the_offered_remedies_fit_the_budget(db, cli, budget):
    db.load(oracle.random_baskets(0, 300, items=40, most=12))
    message = cli.refusal("mine", "--min-support", 2, "--max-itemsets", budget)
    assert cli.json("runs") == []
    for option, offered in re.findall(r"(--min-support|--max-size) (\d+)", message):
        cli("mine", "--min-support", 2, "--max-itemsets", budget, option, offered)
        assert 0 < db.run().record.itemset_count <= budget
    assert cli.json("runs")


@pytest.mark.slow
def test_rules_are_bounded_too(db, cli):
    db.load([list("abcdefghij")])
    message = cli.refusal(
        "mine", "--min-support", 1, "--max-itemsets", 1_100, "--max-consequent", 9
    )
    assert "more than 11,000 rules" in message
    assert "--max-consequent 1" in message


@pytest.mark.slow
def test_huge_baskets_are_named_and_a_cap_is_recorded(db, cli):
    ordinary = oracle.random_baskets(0, 400)
    db.load(ordinary + [[f"item {n}" for n in range(300)]] * 2)
    message = cli.refusal("mine", "--min-support", 2, "--max-itemsets", 10_000)
    cap = int(re.search(r"--max-basket-size (\d+)", message)[1])
    run = db.mine(min_support=2, max_basket_size=cap)
    assert stored_rules(db, run) == oracle.rules([b for b in ordinary if len(b) <= cap], 2, "0.1")
    assert value(db, "select max_basket_size from runs") == cap


@pytest.mark.slow
def test_batches_give_the_same_result(db, monkeypatch):
    monkeypatch.setattr("basketsql.mining.engines.local.DuckDBEngine.list_rows", 50)
    baskets = oracle.random_baskets(0, 200)
    assert stored_itemsets(db, db.mine(baskets, min_support=2)) == oracle.itemsets(baskets, 2)


@pytest.mark.slow
def test_mine_imports_nothing_heavy():
    command = [COMMAND[0], "-X", "importtime", *COMMAND[1:], "mine", EXAMPLES / "receipts.csv"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "| duckdb" in re.sub(" +", " ", imports)
    assert not re.findall(r"\| +(sqlalchemy|plotly|pandas|pyspark)$", imports, re.MULTILINE)


@pytest.mark.slow
def test_a_receipt_past_the_limit_is_refused_until_it_is_left_out(db, cli):
    db.load([range(20_001), [1, 2], [1, 2]])
    assert "--max-basket-size" in cli.refusal("mine")
    assert "Pairs are not counted" in cli("stats").err
    assert db.mine(max_basket_size=100).record.rule_count == 2


@pytest.mark.slow
@pytest.mark.parametrize("extra", [False, True])
def test_a_picked_threshold_is_never_above_every_receipt(db, cli, extra):
    """So many itemsets tie that the run stops at a size instead, and says so."""
    baskets = [[f"item {n}" for n in range(30)] + [f"own {at}"] * extra for at in range(100)]
    out = cli("mine", basket_file("same.csv", baskets)).out
    run = db.run().record
    assert run.min_count <= 100
    assert run.itemset_count == sum(math.comb(30, size) for size in range(1, run.max_size + 1))
    assert run.max_size > 1 and "since larger ones would be too many" in out


@pytest.mark.slow
def test_too_many_long_consequents_are_refused_before_any_is_made(db):
    statements = []
    with pytest.raises(BasketError, match=r"more than 100,000 rules.*--max-consequent 2"):
        db.mine(
            [list("abcdefghijkl")] * 3,
            min_support=2,
            max_consequent=50,
            max_itemsets=10_000,
            show_sql=statements.append,
        )
    assert statements and not [text for text in statements if "insert into rules" in text]


@pytest.mark.slow
def test_a_rising_threshold_leaves_the_tables_of_a_fixed_one(db):
    db.load(oracle.random_baskets(0, 600, items=30, most=9))
    picked = db.mine(max_itemsets=2_000)
    fixed = db.mine(min_support=picked.record.min_count, show_sql=lambda statement: None)
    assert picked.record.min_count > 3
    assert picked.record.rules_tested == fixed.record.rules_tested
    for table in ("itemsets", "itemset_items", "rules"):
        query = f"select * exclude (run_id) from {table} where run_id = {{}} order by all"
        assert rows(db, query.format(1)) == rows(db, query.format(2))
