"""What the page and the charts say. test_report_in_browser.py covers how the page behaves."""

import html
import json
import math
import re
import subprocess
import sys
import webbrowser
from itertools import combinations
from pathlib import Path

import pytest
from support import rows, value, write

from basketsql.errors import BasketError
from basketsql.report import arranging, content
from basketsql.report.content import Pair

CHARTS = [
    "basket_sizes",
    "best_sellers",
    "worst_sellers",
    "long_tail",
    "scatter",
    "heat_map",
    "network",
]


def page_of(run, **options):
    return run.report("page.html", overwrite=True, **options).read_text(encoding="utf-8")


def words(page):
    body = page.partition("<body>")[2].partition("<script")[0]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", body)).split())


def embedded(page, name):
    return json.loads(re.search(f'id="{name}">(.*?)</script>', page)[1])


def load_baskets(db, baskets, name="till.csv", first=0):
    lines = [
        f"RCPT{number},CUST{number % 20},{json.dumps(item)}\n"
        for number, basket in enumerate(baskets, start=first)
        for item in basket
    ]
    db.load(write(name, "receipt,customer,item\n" + "".join(lines)))


def bars(chart):
    names = [note.text for note in chart.layout.annotations]
    return list(zip(names, chart.data[0].x, strict=False))


def test_page_has_the_headline_figures_and_the_findings_with_their_money(shop):
    run = shop.run()
    page = page_of(run)
    text = words(page)
    assert f"{value(shop, 'select count(*) from transactions'):,} receipts" in text
    assert f"{value(shop, 'select sum(amount) from transaction_items'):,.0f} sales, before" in text
    assert re.findall(r'class="chart" id="(\w+)"', page) == [
        "basket_sizes",
        "long_tail",
        *(name for name in CHARTS[1:] if name != "long_tail"),
    ]
    money = {
        rule: rest for rule, *rest in run.rules().select("rule_id, revenue, margin").fetchall()
    }
    findings = run.findings()
    assert len(findings) == 10
    for finding in findings:
        revenue, margin = money[finding.rule_id]
        assert f"{finding} Sales {revenue:.2f} Margin {margin:.2f}" in text
    assert len(embedded(page, "table-data")["rules"]) == run.record.rule_count
    assert "leave out" not in text


def test_charts_describe_the_runs_own_receipts(shop):
    run = shop.mine(store="High Street", exclude=["Whole milk", "Saff*"], min_support=10)
    sold = rows(
        shop,
        """
        select name, count(*) from transaction_items
        join items using (item_id) join transactions using (transaction_id)
        where store = 'High Street' and name not in ('Whole milk', 'Saffron')
        group by name order by 2, 1
        """,
    )
    charts = run.charts()
    assert list(charts) == CHARTS
    assert all(chart.layout.title.text for chart in charts.values())
    assert bars(charts["worst_sellers"]) == sold[:10]
    assert bars(charts["best_sellers"]) == sorted(sold, key=lambda item: -item[1])[:10]
    assert sum(charts["basket_sizes"].data[0].y) == run.record.transaction_count
    counts = sorted((count for _, count in sold), reverse=True)
    assert charts["long_tail"].data[0].y == pytest.approx(
        [sum(counts[:rank]) / sum(counts) for rank in range(len(counts) + 1)]
    )


def test_category_run_counts_its_infrequent_categories_too(shop):
    run = shop.mine(level="category", min_support=600)
    categories = "select count(distinct category) from catalog_categories where level = 'category'"
    count = value(shop, categories)
    assert value(shop, f"select count(*) from run_items where run_id = {run.run_id}") < count
    text = words(page_of(run))
    assert f"{count} different items sold" in text
    assert "Items grouped by category" in text


def test_run_with_one_item_has_no_heat_map_of_pairs_it_never_counted(shop):
    charts = shop.mine(with_items="Spaghetti", min_support=5).charts()
    assert set(CHARTS) - set(charts) == {"heat_map"}


def test_excluded_name_may_hold_a_comma(db):
    load_baskets(db, [["Bag, large", "Tea", "Milk"], ["Bag, large"]] * 3)
    run = db.mine(exclude="Bag, large", min_support=2)
    assert "2 different items sold" in words(page_of(run))
    sizes = run.charts()["basket_sizes"].data[0]
    assert dict(zip(sizes.x, sizes.y, strict=True)) == {"0": 3, "1": 0, "2": 3}


def test_frozen_figures_outlive_the_receipts_and_the_page_says_what_is_missing(shop):
    run = shop.run()
    before = bars(run.charts()["best_sellers"])
    shop.unload(1)
    charts = run.charts()
    assert set(CHARTS) - set(charts) == {"worst_sellers", "long_tail"}
    assert bars(charts["best_sellers"]) == before
    assert "can no longer be recounted" in words(page_of(run))


def test_remote_source_is_explained_but_not_named(shop):
    with shop._file.write() as session:
        session.execute("update runs set remote_source = 'sc://inner-host', scope = 'inner-host'")
    page = page_of(shop.run())
    assert "kept in a remote system" in words(page)
    assert "inner-host" not in page


def test_run_with_no_rules_leaves_their_sections_out(shop):
    page = page_of(shop.mine(min_support=2000))
    assert re.findall(r'<section id="(\w+)"', page) == ["sales", "key"]
    assert "This run found no rules" in words(page)


def test_run_with_no_items_left_still_has_a_page(db):
    load_baskets(db, [["Tea"], ["Tea"]])
    assert "0 different items sold" in words(page_of(db.mine(exclude="Tea")))


def test_page_that_cannot_hold_every_rule_keeps_the_findings_and_says_so(shop, monkeypatch):
    monkeypatch.setattr(content, "MOST_RULES", 12)
    run = shop.run()
    page = page_of(run)
    assert len(embedded(page, "table-data")["rules"]) == 12
    assert f"leave out the other {run.record.rule_count - 12:,}" in words(page)
    assert all(str(finding) in words(page) for finding in run.findings())


def test_heat_map_shows_clusters_and_gives_an_infrequent_pair_no_value(db):
    load_baskets(db, [["A", "C", "E"], ["B", "D", "F"]] * 10 + [["A", "B"]])
    chart = db.mine(min_support=2).charts()["heat_map"]
    names = list(chart.layout.xaxis.ticktext)
    assert {frozenset(names[:3]), frozenset(names[3:])} == {frozenset("ACE"), frozenset("BDF")}
    cells, crosses = chart.data
    a, b, c = map(names.index, "ABC")
    assert cells.z[a][c] == pytest.approx(math.log2(21 / 11), abs=0.01)
    assert cells.z[a][b] is None
    assert "fewer than 2 receipts" in cells.hovertext[a][b]
    assert (a, b) in zip(crosses.x, crosses.y, strict=True)


@pytest.mark.parametrize("columns", [3, 7])
@pytest.mark.parametrize("spacing", [1, 3, 7, 11])
def test_network_gives_each_item_a_cell_of_its_own(columns, spacing):
    pairs = [Pair(a, b, 9, 2, 2) for a, b in list(combinations(range(45), 2))[::spacing]]
    groups = arranging.linked_groups(pairs)
    places = arranging.honeycomb(groups, columns)
    assert set(places) == {end for links in groups for link in links for end in (link.a, link.b)}
    assert 10 < len(set(places.values())) == len(places) <= arranging.NETWORK_ITEMS
    assert all(0 <= x <= 2 * columns - 2 and (x + y) % 2 == 0 for x, y in places.values())


def test_page_holds_no_receipt_customer_or_path(db, tmp_path):
    load_baskets(db, [["Tea", "Milk"], ["Tea", "Jam"], ["Bread"]] * 12, name="private-till.csv")
    db.mine_by("customer", name="regulars")
    by_customer = db.run()
    filtered = db.mine(where="customer = 'CUST1' and receipt <> 'RCPT3'")
    page = page_of(filtered, compare=by_customer)
    assert "Receipts chosen by a custom filter" in words(page)
    assert "(regulars), with 18 receipts. One customer only." in words(page)
    everything = page + page_of(by_customer) + by_customer._repr_html_()
    for secret in ("CUST0", "CUST1", "RCPT", "private-till", tmp_path.name, db.path.name):
        assert secret not in everything


def test_compare_adds_what_changed_since_the_other_run(db, cli):
    load_baskets(db, [["Tea", "Milk"], ["Jam"], ["Bread"]] * 40)
    db.mine(min_support=5, name="spring")
    load_baskets(db, [["Tea"], ["Milk"], ["Jam", "Bread"]] * 40, "later.csv", first=1000)
    db.mine(min_support=5, where="transaction_id > 120")
    cli("report", "--compare", "spring")
    text = words(Path("report.html").read_text(encoding="utf-8"))
    assert "2 new 0 stronger 0 weaker 2 gone" in text
    assert text.count("gone Before 100% Now 0% It held on 40 of 40 receipts before") == 1
    assert "No rule changed" in words(page_of(db.run(), compare=db.run()))


def test_notebook_summary_escapes_names(db):
    load_baskets(db, [["<i>Tea", "Milk"], ["Jam", "Bread"], ["Soap", "Rice"]] * 40)
    summary = db.mine(name="<b>")._repr_html_()
    assert "6 rules from 120 receipts" in summary
    assert "&lt;i&gt;Tea" in summary
    assert "<i>" not in summary and "<b>" not in summary


def test_nothing_is_overwritten_unasked(shop, cli):
    kept = write("report.html", "mine")
    assert "--overwrite" in cli.refusal("report")
    assert "is the database" in cli.refusal("report", "--output", shop.path, "--overwrite")
    assert ".html" in cli.refusal("report", "--output", "page.pdf", status=2)
    assert "no run 'x'" in cli.refusal("report", "--compare", "x", "--overwrite")
    with pytest.raises(BasketError, match="already exists"):
        shop.run().report(kept)
    assert kept.read_text() == "mine"
    assert cli("report", "--overwrite", "--run", "shop") == (0, "", "Wrote report.html.\n")
    assert kept.read_text(encoding="utf-8").startswith("<!doctype html>")


def test_open_hands_the_page_to_the_browser_and_says_if_there_is_none(db, cli, monkeypatch):
    load_baskets(db, [["Tea", "Milk"]] * 2)
    db.mine()
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    assert "no browser" in cli("report", "--open", "--output", "a b.html").err
    assert opened == [Path("a b.html").resolve().as_uri()]


def test_only_the_report_imports_plotly(shop):
    script = """
import sys
import basketsql
from basketsql import cli

for command in ("--help", "report --help", "mine", "rules", "pairs", "stats", "compare 1 2"):
    assert cli.run(command.split()) == 0, command
basketsql.connect("basketsql.duckdb").run()._repr_html_()
assert "plotly" not in sys.modules
assert cli.run(["report"]) == 0 and "plotly" in sys.modules
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
