"""Exports that are now read in another way, loaded into a database of the first format."""

import subprocess

import pytest
from support import rows, value, write
from till_exports import purchases, totals

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("releases")]

RELEASES = ["0034663"]

# A header, the rows that the release loaded, and one more receipt.
EXPORTS = {
    "points": (
        "order id,sku,customer id\n",
        "1.0,10.0,17850.0\n2.0,11.0,0.0\n",
        "3.0,10.0,17850.0\n",
    ),
    "shopify": (
        "Name,Discount Amount,Lineitem quantity,Lineitem name,Lineitem price\n",
        "#1,5,1,Mug,10\n#1,,1,Postage,10\n",
        "#2,5,1,Mug,10\n",
    ),
    "tills": (
        "bill,till,date,item\n",
        "A1,1,2025-03-14 09:00,tea\nA1,2,2025-03-14 17:00,jam\n",
        "A2,1,2025-03-15 09:00,tea\n",
    ),
    "nulls": ("invoice,item_id\n", "B1,21\nB1,NULL\n", "B2,21\n"),
}


def test_a_nightly_export_goes_on(db, released_python, tmp_path):
    for name, (header, old, _) in EXPORTS.items():
        write(f"{name}.csv", header + old)
    names = [f"{name}.csv" for name in EXPORTS]
    script = f"import basketsql; basketsql.connect().mine({names}, min_support=1)"
    subprocess.run([released_python, "-I", "-c", script], cwd=tmp_path, check=True)

    assert purchases(db, "receipt, code, customer")[2:4] == [
        ("1", "10", "17850"),
        ("2", "11", None),
    ]
    assert rows(db, "select name from items where not is_product order by 1") == [
        ("NULL",),
        ("Postage",),
    ]
    assert "all agree" in db.check()[-1]
    assert all(summary.is_repeat for summary in db.load(names))
    for name, (header, old, new) in EXPORTS.items():
        before = totals(db)[0]
        db.load(write("tonight.csv", header + old + new))
        assert totals(db)[0] == before + 1, name
    assert totals(db)[3] == 25

    db.load("shopify.csv", "tills.csv", on_conflict="replace")
    assert totals(db)[3] == 20
    assert value(db, "select count(*) from transactions where receipt = 'A1'") == 2
    db.check()
