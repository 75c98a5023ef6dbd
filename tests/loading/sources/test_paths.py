"""Odd paths, patterns and folders; text in other code pages; and MySQL's bits."""
# ruff: noqa: E501, RUF001

import sys
from pathlib import Path

import pandas as pd
import pytest
from support import rows, value, write
from till_exports import baskets, purchases, totals

TEXT = "receipt,item\n1,tea\n"
POSIX_NAMES = [
    "what?.csv",
    "back\\slash.csv",
    "star*.csv",
    "a\\[1].csv",
    "caf\udcc3.csv",
]


@pytest.mark.parametrize("name", ["~old.csv", "a[1].csv", *POSIX_NAMES * (sys.platform == "linux")])
def test_a_path_is_taken_as_it_stands(db, cli, name):
    for decoy in ("whats.csv", "stars.csv", "a1.csv"):
        write(decoy, "receipt,item\n2,jam\n")
    write(name, TEXT)
    cli("load", f"./{name}")
    assert baskets(db) == [["tea"]]


def test_a_loop_of_links_is_named(cli):
    Path("loop.csv").symlink_to("loop.csv")
    assert "links form a loop" in cli.refusal("load", "loop.csv")


def test_a_pattern_that_no_shell_has_expanded(db, cli):
    write("a.csv", TEXT)
    write("b.csv", "receipt,item\n2,jam\n")
    assert len(db.load("*.csv")) == 2
    assert "no such file" in cli.refusal("load", "*.tsv")


@pytest.mark.slow
def test_a_folder_loads_every_export_and_none_of_our_own_output(shop, cli):
    Path("in").mkdir()
    for listing in ("rules", "pairs", "itemsets", "loads", "runs", "receipts"):
        cli(listing, *["Lager"] * (listing == "receipts"), "--output", f"in/{listing}.csv")
    cli("publish", "in/bi/")
    write("in/b.json", '[{"receipt": "b", "item": "tea"}]')
    write("in/_c.csv", "receipt,item\nc,jam\n")
    write("in/notes.md", "Made up")
    before = totals(shop)[0]
    said = cli("load", "in").err
    assert totals(shop)[0] == before + 2
    assert "notes.md" in said
    assert "rules.csv: This is basketsql's own output" in said


def test_partition_folders_give_columns(db):
    lines = pd.DataFrame({"receipt": [1, 1], "item": ["tea"] * 2, "store": ["North St", "South"]})
    lines.to_parquet("sales", partition_cols=["store"])
    write("sales/_SUCCESS", "")
    db.load("sales")
    assert purchases(db, "store") == [("North St",), ("South",)]


NAMES = {
    "gbk": "绿茶 红茶 面包 牛奶 苹果 鸡蛋 大米 酱油 啤酒 香蕉 酸奶 饼干 洗发水 方便面 花生 豆腐",
    "cp932": "緑茶 パン 牛乳 りんご 卵 おにぎり ビール 醤油 バナナ 弁当 コーヒー 納豆 豆腐 みかん 米 味噌",
    "cp949": "녹차 우유 사과 계란 라면 맥주 김치 바나나 커피 과자 두부 소주 빵 쌀 생수 치즈",
    "cp1251": "Молоко Хлеб Чай Сыр Масло Яйца Сахар Кофе Пиво Колбаса Рис Мука Рыба Лук Мёд Кефир",
    "cp1253": "Γάλα Ψωμί Τυρί Καφές Ζάχαρη Μπύρα Αυγά Λάδι Μέλι Ρύζι Τσάι Νερό Κρασί Φέτα Ελιές Μήλα",
    "cp1252": "£2 £3 Café",
}


@pytest.mark.parametrize("encoding", NAMES)
def test_text_in_a_code_page(db, encoding):
    names = NAMES[encoding].split()
    Path("a.csv").write_text("receipt,item\n" + "".join(f"1,{n}\n" for n in names), encoding)
    said = str(db.load("a.csv"))
    assert baskets(db) == [sorted(names)]
    assert f"as in {names[-1 if encoding == 'cp1252' else 0]!r}" in said


def test_a_frames_baskets_are_known_by_the_same_hash_as_ever(db):
    db.load(pd.DataFrame({"Item 1": ["a", 'b"c'], "Item 2": [None, "é,"], 'x,"y': [1.5, None]}))
    assert value(db, "select min(receipt) from transactions") == "6dceff2fb314:1"


@pytest.mark.slow
def test_a_void_flag_that_mysql_keeps_as_a_bit(db, mariadb_url):
    import sqlalchemy

    with sqlalchemy.create_engine(mariadb_url, poolclass=sqlalchemy.NullPool).begin() as server:
        server.exec_driver_sql("create table sales (receipt int, item text, void bit(1))")
        server.exec_driver_sql("insert into sales values (1, 'tea', 0), (1, 'jam', 1)")
    db.load(mariadb_url, query="select * from sales")
    assert baskets(db) == [["tea"]]
    assert rows(db, "select reason from skipped_rows") == [("voided line",)]


def test_without_the_detector_western_text_loads_and_other_text_stops(db, cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "chardetng_py", None)
    for name, encoding in (("Crème", "cp1252"), ("Молоко", "cp1251")):
        Path(f"{encoding}.csv").write_text(f"receipt,item\n1,{name}\n", encoding)
    assert "--encoding" in cli.refusal("load", "cp1251.csv")
    cli("load", "cp1252.csv")
    assert baskets(db) == [["Crème"]]
