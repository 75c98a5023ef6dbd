"""No name that a user gives a kept column or a level changes a result."""

import re
import shutil

import pytest
from support import ROOT, write

import basketsql
from basketsql.receipts.scope import TIME_SEGMENTS

COMMANDS = [
    ["rules", "--all", "--sort", "revenue"],
    ["rules", "--across", "aisle"],
    ["itemsets"],
    ["pairs"],
    ["pairs", "--substitutes"],
    ["compare", "1", "2", "--all"],
    ["stats"],
    ["stats", "--item", "item 1", "--part", "partners"],
    ["stats", "--item", "item 1", "--part", "overview"],
    ["items"],
    ["switching"],
    ["attach", "item 1", "--by", "store"],
    ["recommend", "item 1", "--customer", "c1"],
    ["recommend", "--customers"],
    ["recommend", "--each"],
    ["evaluate"],
    ["receipts", "item 1"],
]


def words_of_our_sql():
    """Also of the statements in Python, but not the columns that `transactions` has already."""
    files = [*(ROOT / "sql").rglob("*.sql"), *(ROOT / "basketsql").rglob("*.py")]
    texts = [path.read_text(encoding="utf-8") for path in files]
    code = re.sub(r"--.*|(?s:\{#.*?#\})", "", "\n".join(texts))
    named = re.findall(r"(?:\bas|select|by|,|\.|\() ?([a-z_][a-z_0-9]*)", code)
    return sorted(set(named) - {"transaction_id", "receipt", "occurred_at", "store", "customer"})


def results(cli, path):
    for by in ("store", "channel", "weekday"):
        cli("mine", "--by", by, "--min-support", 3, "--db", path)
    cli("mine", "--where", "channel = 'web'", "--since", "2025-01-03", "--db", path)
    cli("mine", "--min-support", 3, "--db", path)
    cli("report", "--overwrite", "--db", path)
    cli("check", "--db", path)
    counts = (
        "select segment, transaction_count, itemset_count, rule_count from runs order by run_id"
    )
    return [cli.json(*command, "--db", path) for command in [["sql", counts], *COMMANDS]]


@pytest.mark.slow
def test_every_name_that_our_sql_uses(db, cli, unguessable_names):
    lines = [
        f"{n},2025-01-{n % 28 + 1:02},S{n % 2},c{n % 17},"
        f"{'web' if n % 3 else 'till'},item {i},1,{i + 1}\n"
        for n in range(200)
        for i in {n % 3, n % 5, n * n % 7}
    ]
    header = "receipt,date,store,customer,channel,item,quantity,amount\n"
    db.load(write("shop.csv", header + "".join(lines)), keep="channel")
    db.catalog(
        write("aisles.csv", "item,aisle\n" + "".join(f"item {i},a{i % 2}\n" for i in range(7)))
    )
    db.close()
    shutil.copyfile(db.path, "named.duckdb")
    words = [word for word in words_of_our_sql() if word not in ("channel", "weekday", "aisle")]
    assert {"segment", "items", "size", "item_id", *TIME_SEGMENTS[:2]} <= set(words)
    with basketsql.connect("named.duckdb")._file.write() as session:
        # As --keep and --level would store them, which for so many takes the loader too long.
        columns = ", ".join(f"'x' || transaction_id % 4 as \"{word.title()}\"" for word in words)
        session.execute(
            f"create or replace table transactions as select *, {columns} from transactions"
        )
        session.execute(
            "insert into catalog_categories by name select match_key, unnest(?) as level,"
            " 'same' as category from items",
            [words],
        )
    plain, named = results(cli, db.path), results(cli, "named.duckdb")
    named[-1] = [{name: row[name] for name in plain[-1][0]} for row in named[-1]]
    for command, ours, theirs in zip([["runs"], *COMMANDS], plain, named, strict=True):
        assert ours == theirs, command


@pytest.mark.slow
def test_kept_columns_stand_beside_ours(db, cli):
    text = "receipt,store,Segment,items,size,item\n1,North,Home,9,XL,tea\n2,South,Home,9,XL,tea\n"
    db.load(write("s.csv", text), keep=["Segment", "items", "size"], item="item")
    assert [run.record.segment for run in db.mine_by("store")] == ["North", "South"]
    [row, _] = cli.json("receipts", "tea", "--all")
    assert (row["items"], row["size"], row["kept_items"], row["kept_size"]) == ("tea", 1, "9", "XL")
