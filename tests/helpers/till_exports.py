"""Helpers for writing made-up exports and reading back the receipts that they gave."""

import csv
import io
import os
import re
import shlex
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

import openpyxl
import pytest
from support import rows, write

from basketsql.errors import BasketError

PURCHASES = "transactions join transaction_items using (transaction_id) join items using (item_id)"


def load(db, text, name="sales.csv", **options):
    [summary] = db.load(write(name, text), **options)
    return summary


def refusal(db, text, **options):
    with pytest.raises(BasketError) as caught:
        load(db, text, **options)
    return str(caught.value)


def baskets(db, column="name"):
    """Each receipt's items, in an order that does not depend on the file's."""
    found = rows(db, f"select list({column}) from {PURCHASES} group by transaction_id")
    return sorted(sorted(items) for (items,) in found)


def purchases(db, columns="receipt, name"):
    return rows(db, f"select {columns} from {PURCHASES} order by all")


def contents(db):
    """Everything that loads store, without the ids."""
    return purchases(db, "receipt, occurred_at, store, customer, code, name, quantity, amount")


def skipped(db):
    return rows(db, "select line_number, reason from skipped_rows order by all")


def assert_reconciled(summary):
    fates = summary.rows_loaded + summary.rows_merged + summary.rows_known + summary.rows_skipped
    assert summary.rows_read == fates
    assert summary.rows_skipped == sum(summary.skipped.values())


def csv_text(table, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n"} | dialect).writerows(table)
    return text.getvalue()


def write_xlsx(name, **sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for title, table in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in table:
            sheet.append(row)
    workbook.save(name)
    return Path(name)


def write_ods(name, table):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    cells = ("".join(cell.format(escape(str(text))) for text in row) for row in table)
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in cells)
    with zipfile.ZipFile(name, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            '<office:document-content><table:table table:name="Sales">'
            f"{body}</table:table></office:document-content>",
        )
    return Path(name)


def follow(cli, message):
    """Runs the one command that a stop offers."""
    [command] = re.findall(r"basketsql (load .*)", message)
    words = shlex.split(command, posix=os.name == "posix")
    return cli(*(word.strip('"') for word in words))


def totals(db):
    """Receipts, items, purchases and money."""
    counts = "(select count(*) from transactions), (select count(*) from items), count(*)"
    return rows(db, f"select {counts}, sum(amount) from transaction_items")[0]
