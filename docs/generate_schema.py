"""Rewrites the reference in schema.md from the comments in a new database."""

import tempfile
from itertools import groupby
from pathlib import Path

import basketsql

PAGE = Path(__file__).with_name("schema.md")
MARKER = "<!-- The rest is written by docs/generate_schema.py from the database's comments. -->"
COLUMNS = """
    select kind, table_name, relations.comment, column_name, data_type, columns.comment
    from (
        select 'Tables' as kind, table_oid, comment from duckdb_tables()
        union all
        select 'Views', view_oid, comment from duckdb_views() where not internal
    ) as relations
    join duckdb_columns() as columns using (table_oid)
    order by kind, table_name, column_index
"""


def page() -> str:
    """The page as it should be."""
    with tempfile.TemporaryDirectory() as folder, basketsql.connect(f"{folder}/new.duckdb") as db:
        db.load([["Tea"]])
        columns = db.sql(COLUMNS).fetchall()
    lines = [PAGE.read_text(encoding="utf-8").partition(MARKER)[0] + MARKER]
    for kind, of_kind in groupby(columns, key=lambda column: column[0]):
        lines += ["", f"## {kind}"]
        for (table, about), of_table in groupby(of_kind, key=lambda column: column[1:3]):
            lines += ["", f"### {table}", "", about]
            # These repeat the columns of the view that their comment names.
            if not table.startswith(("latest_", "current_")):
                lines += ["", "| Column | Type | Meaning |", "|---|---|---|"]
                lines += ["| `{}` | {} | {} |".format(*column[3:]) for column in of_table]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
