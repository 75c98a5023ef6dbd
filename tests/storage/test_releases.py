"""A database that a release wrote opens whole, and goes on as if nothing had happened."""

import os
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from other_programs import litter, read_directly, write_directly
from support import EXAMPLES, rows, value, write

import basketsql
from basketsql.storage import schema

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("releases")]

HEADER = "receipt,date,store,customer,sku,item,quantity,price,till\n"
JULY = """\
A1,2025-07-01 09:00,Quay,c1,P101,Baguette,2,1.60,T1
A1,2025-07-01 09:00,Quay,c1,,Crème brûlée,1,3.00,T1
A2,2025-07-01 09:30,Quay,c2,P151,Lager,1,6.20,T2
A2,2025-07-01 09:30,Quay,c2,P151,Lager,2,6.20,T2
A2,2025-07-01 09:30,Quay,c2,POST,Postage,1,4.00,T2
A3,2025-07-02 10:00,Quay,c1,P101,Baguette,-1,1.60,T1
A4,2025-07-02 11:00,Quay,,,,1,1.00,T1
A5,2025-07-03 12:00,Quay,c3,P102,Butter croissant,1,1.40,T1
"""
CORRECTED = "A5,2025-07-03 12:00,Quay,c3,P102,Butter croissant,4,1.40,T1\n"
SOURCES = {
    "july.csv": HEADER + JULY,
    "corrected.csv": HEADER + CORRECTED,
    "mistake.csv": HEADER + "M1,2025-08-01 09:00,Quay,c9,P101,Baguette,1,1.60,T1\n",
    "members.csv": "customer,area\n" + "".join(f"C{101 + n},area {n % 3}\n" for n in range(60)),
    "priced.csv": "receipt,item,price,customer\n901,17,2.50,c1\n901,23,1.00,c1\n",
    "numbers.csv": "receipt,item\n901,17\n901,23\n902,17\n",
    "baskets.txt": "tea,jam\ntea,jam,bun\nbun\n",
    "matrix.csv": "tea,jam,bun\n1,1,0\n0,1,1\n1,0,0\n",
    "german.csv": "Beleg;Datum;Artikel;Menge;Preis\nG1;25.07.2025;Brot;1,5;2,40\n",
}
LOADS = {
    "july.csv": {"keep": "till"},
    "corrected.csv": {"keep": "till", "on_conflict": "replace"},
    "numbers.csv": {},
    "baskets.txt": {"layout": "baskets"},
    "matrix.csv": {"layout": "matrix"},
    "german.csv": {"receipt": "Beleg", "item": "Artikel", "date": "Datum"},
}
WRITER = f"""
import basketsql
with basketsql.connect("old.duckdb") as db:
    db.mine({str(EXAMPLES / "receipts.csv")!r}, min_support=30, name="shop")
    db.catalog({str(EXAMPLES / "catalog.csv")!r})
    db.mine(min_support=40, level="category", name="categories")
    db.mine(min_support=20, with_items="Lager", max_consequent=2)
    db.mine(top=20, exclude="*milk", since="2025-04-01", store="Riverside", max_basket_size=6)
    db.drop(db.mine(min_support=50))
    db.mine_by("store", min_support="2%", name="stores")
    for source, options in {LOADS!r}.items():
        db.load(source, **options)
    if hasattr(db, "customers"):
        db.customers("members.csv")
        db.load("priced.csv")
    db.load([["tea", "scone"], ["scone"]])
    [mistake] = db.load("mistake.csv")
    db.unload(mistake.load_id)
    db.mine(min_support=1, where="till = 'T1'")
    db.mine(max_size=2).rules(limit=5, save="best")
    db.sql("select store, count(*) as receipts from transactions group by all", save="by store")
"""
BY_HAND = """
    create table notes (id integer primary key, about integer references notes (id), note varchar);
    insert into notes values (1, null, 'first'); insert into notes values (2, 1, 'second');
    create table reviews (run_id integer references runs (run_id)); insert into reviews values (1);
    create index by_code on items (code);
    alter table runs add column approved boolean default false;
    create view my_rules as select antecedent, consequent, lift from latest_rules;
"""
COLUMNS = """
    select '"' || schema_name || '"."' || table_name || '"', list('"' || column_name || '"')
    from duckdb_columns()
    where not internal and table_name <> 'basketsql_migrations' and table_oid {} (
        select table_oid from duckdb_tables()
    )
    group by all
"""


def run_release(python, script, folder):
    done = subprocess.run([python, "-I", "-c", script], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.fixture(scope="session")
def written(released_python, tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    for name, text in SOURCES.items():
        (folder / name).write_text(text, encoding="utf-8")
    run_release(released_python, WRITER, folder)
    write_directly(folder / "old.duckdb", BY_HAND)
    return folder


@pytest.fixture(scope="session")
def upgraded_file(written):
    with basketsql.connect(shutil.copyfile(written / "old.duckdb", written / "new.duckdb")) as db:
        db.runs()
    return db.path


@pytest.fixture
def upgraded(db, upgraded_file):
    shutil.copyfile(upgraded_file, db.path)
    return db


def test_every_row_is_kept(written, upgraded):
    old = written / "old.duckdb"
    tables = read_directly(old, COLUMNS.format("in"))
    assert len(tables) > 20
    for table, columns in tables:
        query = f"select {', '.join(columns)} from {table}"
        before, after = Counter(read_directly(old, query)), Counter(rows(upgraded, query))
        # Only a large shop has a reserve.
        assert before or table.split('"')[3].startswith("reserve"), table
        assert before <= after if "id_counters" in table else before == after, table
    version = value(upgraded, "select max(version) from basketsql_migrations")
    assert version == len(schema.migrations())


def test_the_views_keep_their_columns_and_rows(written, upgraded):
    old = written / "old.duckdb"
    for view, columns in read_directly(old, COLUMNS.format("not in")):
        query = f"select count(*) from (select {', '.join(columns)} from {view})"
        assert rows(upgraded, query) == read_directly(old, query), view
    query = "select run_id, rule_id, antecedent, consequent, support_count, lift from rule_details"
    assert sorted(rows(upgraded, query)) == sorted(read_directly(old, query))


def test_it_passes_the_check_and_every_run_answers(upgraded, cli):
    assert cli("check").out.count("all agree") == value(upgraded, "select count(*) from runs") == 8
    for run_id, rule_count in rows(upgraded, "select run_id, rule_count from runs"):
        assert len(upgraded.run(run_id).rules(all=True)) == rule_count
    assert "Tonic water" in cli("recommend", "Dry gin", "--run", "shop").out
    cli("report", "--run", "shop", "--output", "report.html")
    cli("publish", "bi.duckdb")


def stored(db):
    tables = ("transactions", "transaction_items", "items")
    return [sorted(rows(db, f"from {table}"), key=str) for table in tables]


def test_the_same_exports_add_nothing(written, upgraded):
    before, loads = stored(upgraded), len(upgraded.loads())
    upgraded.load(EXAMPLES / "receipts.csv")
    for source, options in LOADS.items():
        upgraded.load(written / source, **options)
    upgraded.load([["tea", "scone"], ["scone"]])
    assert (stored(upgraded), len(upgraded.loads())) == (before, loads)


def test_an_overlapping_export_adds_only_what_is_new(upgraded):
    before = stored(upgraded)
    header, *lines = (EXAMPLES / "receipts.csv").read_text().splitlines(keepends=True)
    Path("part.csv").write_text(header + "".join(line for line in lines if line < "10500"))
    known = "".join(line for line in JULY.splitlines(keepends=True) if line < "A5") + CORRECTED
    Path("again.csv").write_text(HEADER + known, encoding="utf-8")
    Path("numbers.csv").write_text("receipt,item\n902,17\n")
    for source, options in (("part.csv", {}), ("again.csv", {"keep": "till"}), ("numbers.csv", {})):
        [summary] = upgraded.load(source, **options)
        assert summary.receipts_added == 0 < summary.receipts_known
    assert stored(upgraded) == before

    new = "A6,2025-07-04 09:00,Quay,c1,P101,Baguette,1,1.60,T1\n"
    Path("more.csv").write_text(HEADER + known + new, encoding="utf-8")
    upgraded.load("more.csv", keep="till")
    assert [len(now) - len(then) for now, then in zip(stored(upgraded), before, strict=True)] == [
        1,
        1,
        0,
    ]
    assert upgraded.check()


def test_an_old_replace_can_be_taken_back(upgraded):
    quantity = "select quantity from transaction_items join transactions using (transaction_id)"
    assert value(upgraded, f"{quantity} where receipt = 'A5'") == 4
    upgraded.unload(value(upgraded, "select load_id from loads where source like '%corrected%'"))
    assert value(upgraded, f"{quantity} where receipt = 'A5'") == 1
    assert upgraded.check()


def test_a_users_view_makes_way_for_a_new_one_of_ours(written, db, cli):
    shutil.copyfile(written / "old.duckdb", db.path)
    write_directly(db.path, "drop view if exists current_rules")
    write_directly(db.path, "create view Current_Rules as select 7 as own")
    assert "is now my_Current_Rules" in cli("runs").err
    assert rows(db, "from my_current_rules") == [(7,)]
    assert value(db, "select count(*) from current_rules where run_name = 'shop'") > 0


def test_old_runs_can_be_refreshed(upgraded):
    new = "Z1,2025-07-04 09:00,Riverside,c1,P101,Baguette,1,1.60,T1\n"
    upgraded.refresh(write("new.csv", HEADER + new))
    newest = "select max(run_id) from runs where name = 'categories'"
    assert value(upgraded, newest) > 9
    assert upgraded.check()


def test_a_dry_run_upgrades_the_file_and_loads_nothing(written, db):
    shutil.copyfile(written / "old.duckdb", db.path)
    db.load(written / "mistake.csv", dry_run=True)
    query = "select count(*) from transactions"
    assert read_directly(db.path, query) == read_directly(written / "old.duckdb", query)
    assert litter() == []


def test_a_read_only_file_is_read_and_left_as_it_is(written, db, cli, monkeypatch):
    shutil.copyfile(written / "old.duckdb", db.path)
    # Permission bits do not stop root, who runs the tests in CI.
    monkeypatch.setattr(os, "access", lambda path, mode: Path(path) != db.path)
    assert "a copy is read" in cli("rules").err
    assert "read-only" in cli.refusal("mine")
    assert db.path.read_bytes() == (written / "old.duckdb").read_bytes()


def test_what_a_release_unloaded_leaves_the_file(released_python, db, tmp_path):
    lines = "".join(f"{n},customer-{n:05}-of-ours,Tea\n" for n in range(20))
    Path("a.csv").write_text("receipt,customer,item\n" + lines)
    script = "import basketsql; db = basketsql.connect(); db.load([['Tea']], 'a.csv'); db.unload(2)"
    run_release(released_python, script, tmp_path)
    db.runs()
    assert b"-of-ours" not in db.path.read_bytes()


def test_a_stored_password_is_removed(released_python, postgresql_url, db, cli, tmp_path):
    import sqlalchemy

    with sqlalchemy.create_engine(postgresql_url, poolclass=sqlalchemy.NullPool).begin() as server:
        server.exec_driver_sql("""drop role if exists "ann@shop.example" """)
        server.exec_driver_sql("""create role "ann@shop.example" login password 'Zq7 Xw9'""")
    url = postgresql_url.replace("shop:s3cret-word", "ann@shop.example:Zq7 Xw9")
    script = f"""if True:
        import basketsql
        db = basketsql.connect()
        db.mine({url!r}, query="select 1 as receipt, 'Tea' as item", min_support=1)
        db.mine({url!r}, query="select 2 as receipt, 'Jam' as item", min_support=1)
        db.sql("select source as whence from loads", save="sources")
        db.sql("from runs", save="old_runs")
        db.unload(2)
    """
    run_release(released_python, script, tmp_path)
    has_leaked = "Zq7" in str(read_directly(db.path, "select source from loads"))
    assert ("Change that password" in cli("runs").err) == has_leaked
    texts = rows(
        db,
        "select source from loads union all select scope from runs"
        " union all from saved.sources union all select scope from saved.old_runs",
    )
    assert {text.removesuffix(" only") for (text,) in texts} == {url.replace(":Zq7 Xw9", "")}
    assert b"Zq7" not in db.path.read_bytes()
    assert b"Xw9" not in db.path.read_bytes()
