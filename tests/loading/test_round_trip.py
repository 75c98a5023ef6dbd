"""Seeded random receipts, written in every layout and dialect, whole and damaged."""

import csv
import gzip
import json
import random
from pathlib import Path

import pandas as pd
import pytest
from support import value
from till_exports import assert_reconciled, baskets, csv_text, write_xlsx

from basketsql.errors import BasketError

ITEMS = ["whole milk", "Café crème", "NAN", "O'Brien's", '12" pizza', "tea, loose", "dates", "7up"]


def as_lines(receipts, rng):
    lines = [
        [f"{number:03}", item, rng.randint(1, 3), f"{number % 18 + 13}/03/2024"]
        for number, basket in enumerate(receipts)
        for item in basket
    ]
    rng.shuffle(lines)
    return [["Receipt No", "Product", "Qty", "Date"], *lines]


def as_bare_lines(receipts, rng):
    return [[number, item] for number, basket in enumerate(receipts, 1) for item in basket]


def as_ragged(receipts, rng):
    return receipts


def as_padded(receipts, rng):
    header = [f"Item {number}" for number in range(1, 6)]
    return [header, *(basket + [""] * (5 - len(basket)) for basket in receipts)]


def as_lists(receipts, rng):
    join = rng.choice([json.dumps, repr, "|".join])
    return [["order_id", "items"], *([at, join(basket)] for at, basket in enumerate(receipts))]


def as_matrix(receipts, rng):
    no, yes = rng.choice([("0", "1"), ("False", "True"), ("", "x")])
    return [ITEMS, *([yes if item in basket else no for item in ITEMS] for basket in receipts)]


LAYOUTS = [as_lines, as_bare_lines, as_ragged, as_padded, as_lists, as_matrix]


def random_receipts(rng):
    return [rng.sample(ITEMS, rng.randint(1, 5)) for _ in range(rng.randint(8, 16))]


def in_random_dialect(table, delimiter, rng):
    text = csv_text(
        table,
        delimiter=delimiter,
        lineterminator=rng.choice(["\n", "\r\n", "\r"]),
        quoting=rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    )
    content = text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
    return gzip.compress(content, mtime=0) if rng.random() < 0.2 else content


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("layout", LAYOUTS)
def test_receipts_read_back_the_same(db, layout, delimiter):
    rng = random.Random(f"{layout.__name__} {delimiter}")
    receipts = random_receipts(rng)
    Path("export").write_bytes(in_random_dialect(layout(receipts, rng), delimiter, rng))
    [summary] = db.load("export")
    assert baskets(db) == sorted(map(sorted, receipts))
    assert_reconciled(summary)


def random_export(rng):
    receipts = random_receipts(rng)
    header, *lines = table = as_lines(receipts, rng)
    frame = pd.DataFrame(lines, columns=header)
    writers = [
        lambda: write_xlsx("whole.xlsx", Sales=table).read_bytes(),
        frame.to_parquet,
        lambda: frame.to_json(orient="records", lines=True).encode(),
        *[lambda: in_random_dialect(rng.choice(LAYOUTS)(receipts, rng), ",", rng)] * 5,
    ]
    return rng.choice(writers)()


def damaged(content, rng):
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(content) + 1)
        junk = rng.choice([b"", b'"', b",", b"\n", b"\r", b"\0", b"\xff", rng.randbytes(4)])
        content = content[:at] + junk + content[at + rng.choice([0, 0, 1, 20, 10**6]) :]
    return content


@pytest.mark.parametrize("seed", range(16))
def test_damage_gives_a_whole_load_or_none(db, seed):
    rng = random.Random(seed)
    Path("export").write_bytes(damaged(random_export(rng), rng))
    try:
        [summary] = db.load("export", skip_bad_rows=seed % 2 == 0)
    except BasketError as error:
        assert str(error).startswith("export: ")
        assert not db.path.exists()
    else:
        assert_reconciled(summary)
        assert value(db, "select count(*) from transactions") == summary.receipts_added
