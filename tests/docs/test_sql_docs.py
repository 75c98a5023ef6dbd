"""The schema page and the cookbook say what the database does."""

import re
import runpy

import pytest
from support import ROOT, rows

DOCS = ROOT / "docs"
COOKBOOK = (DOCS / "cookbook.md").read_text(encoding="utf-8")
RECIPES = dict(section.split("\n", 1) for section in COOKBOOK.split("\n## ")[1:])


@pytest.mark.slow
def test_the_schema_page_matches_the_comments():
    page = runpy.run_path(str(DOCS / "generate_schema.py"))["page"]()
    assert (DOCS / "schema.md").read_text(encoding="utf-8") == page, "Run docs/generate_schema.py."


def test_the_diagram_joins_columns_that_exist(shop):
    page = (DOCS / "schema.md").read_text(encoding="utf-8")
    columns = set(rows(shop, "select table_name, column_name from duckdb_columns()"))
    links = re.findall(r'^    (\w+) \S+--\S+ (\w+) : "?(\w+)', page, re.MULTILINE)
    assert len(links) > 10
    for parent, child, column in links:
        assert {(parent, column), (child, column)} <= columns


@pytest.mark.parametrize("title", RECIPES)
def test_a_recipe_gives_the_rows_shown(shop, title):
    query, table = RECIPES[title].split("```sql\n")[1].split("```\n")
    header, _, *shown = (line.strip("| ").split(" | ") for line in table.strip().splitlines())
    result = shop.sql(query)
    assert result.columns == header
    assert [list(map(str, row)) for row in result.fetchall()[:3]] == shown != []
