"""What the page and the charts say. test_in_browsers.py covers how the page behaves."""

import math
import re
import subprocess
import sys
import webbrowser
from itertools import combinations
from pathlib import Path

import pytest
from pages import embedded, load_baskets, page_of, unpacked, words
from plotly.offline import get_plotlyjs
from support import rows, value, write

from basketsql.errors import BasketError
from basketsql.report import held_rules
from basketsql.report.charts import arranging
from basketsql.report.records import Pair

pytestmark = pytest.mark.slow

CHARTS = [
    "basket_sizes",
    "best_sellers",
    "worst_sellers",
    "long_tail",
    "scatter",
    "heat_map",
    "network",
]


def bars(chart):
    names = [note.text for note in chart.layout.annotations]
    return list(zip(names, chart.data[0].x, strict=False))


def test_page_has_the_headline_figures_and_the_findings_with_their_money(shop, unguessable_names):
    run = shop.run()
    page = page_of(run)
    text = words(page)
    assert f"{value(shop, 'select count(*) from transactions'):,} receipts" in text
    assert f"{value(shop, 'select sum(amount) from transaction_items'):,.0f} sales, before" in text
    assert re.findall(r'class="chart.*?" id="(\w+)"', page) == [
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
        assert (
            f"{finding} Customers {finding.customers} Sales {revenue:.2f} Margin {margin:.2f}"
            in text
        )
    assert len(unpacked(embedded(page, "rules")["rules"])) == run.record.rule_count
    assert "this page holds" not in text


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
    assert re.findall(r'<section id="(\w+)"', page) == ["findings", "sales", "key"]
    assert "This run found no rules" in words(page)


def test_run_with_no_items_left_still_has_a_page(db):
    load_baskets(db, [["Tea"], ["Tea"]])
    assert "0 different items sold" in words(page_of(db.mine(exclude="Tea")))


def test_heat_map_shows_clusters_and_gives_an_infrequent_pair_no_value(db):
    load_baskets(db, [["A", "C", "E"], ["B", "D", "F"]] * 10 + [["A", "B"]])
    chart = db.mine(min_support=2).charts()["heat_map"]
    names = list(chart.layout.xaxis.ticktext)
    assert {frozenset(names[:3]), frozenset(names[3:])} == {frozenset("ACE"), frozenset("BDF")}
    cells, crosses, _ = chart.data
    a, b, c = map(names.index, "ABC")
    [(adjusted_lift,)] = db.run().pairs(with_items=["A", "C"]).select("adjusted_lift").fetchall()
    assert cells.z[a][c] == pytest.approx(math.log2(adjusted_lift), abs=0.01)
    assert cells.z[a][b] is None
    assert "under 2 receipts" in cells.hovertext[a][b]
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
    load_baskets(
        db, [["Tea", "Milk"], ["Tea", "Jam"], ["Bread"]] * 12, "private-till.csv", customers=2
    )
    db.mine_by("customer", name="regulars")
    by_customer = db.run()
    filtered = db.mine(where="customer = 'CUST1' and receipt <> 'RCPT3'")
    page = page_of(filtered, compare=by_customer)
    assert "Receipts chosen by a custom filter" in words(page)
    assert "(regulars), with 18 receipts. One customer only." in words(page)
    everything = page + page_of(by_customer) + by_customer._repr_html_()
    for secret in ("CUST0", "CUST1", "RCPT", "private-till", tmp_path.name, db.path.name):
        assert secret not in everything


def test_every_item_and_drawn_pair_keeps_rules_and_its_true_count(shop, monkeypatch):
    monkeypatch.setattr(held_rules, "BEST_RULES", 12)
    monkeypatch.setattr(held_rules, "RESERVED_RULES", 1)
    run = shop.run()
    page = page_of(run)
    data = embedded(page, "rules")
    codes = {item["item_id"]: item["code"] for item in unpacked(data["items"])}
    held = [
        {codes[item] for item in rule["if_ids"] + rule["then_ids"]}
        for rule in unpacked(data["rules"])
    ]
    assert len(held) < run.record.rule_count * 0.6
    assert f"holds {len(held):,} of {run.record.rule_count:,}" in words(page)
    assert all(str(finding) in words(page) for finding in run.findings())

    def listed(**options):
        sides = run.rules(**options).select("antecedent_codes, consequent_codes").fetchall()
        return [set(" + ".join(both).split(" + ")) for both in sides]

    best, every = listed(), listed(all=True)
    assert len(data["pairs"]) > 100
    for key in [*map(str, codes), *data["pairs"]]:
        wanted = {codes[int(item)] for item in key.split(",")}
        counts = [sum(wanted <= rule for rule in some) for some in (best, every)]
        assert data["tallies"].get(key, [0, 0]) == counts
        room = 10 if len(wanted) == 1 and int(key) in data["topItems"] else 1
        assert sum(wanted <= rule for rule in held) >= min(counts[0] or counts[1], room)


def test_beyond_chance_is_the_runs_own_verdict(shop):
    run = shop.run()
    held = unpacked(embedded(page_of(run), "rules")["rules"])
    assert sum(rule["is_significant"] for rule in held) == len(
        run.rules(significant=True, all=True)
    )
    charts = run.charts()
    proven = {
        frozenset(pair)
        for pair in run.pairs().filter("is_significant").select("item_a_id, item_b_id").fetchall()
    }
    assert set(map(frozenset, charts["network"].data[-1].customdata)) <= proven
    cells, _, dots = charts["heat_map"].data
    drawn = {frozenset(ids) for row in cells.customdata for ids in row}
    dotted = {frozenset(cells.customdata[y][x]) for x, y in zip(dots.x, dots.y, strict=True)}
    assert dotted == drawn & proven != set()


def test_findings_come_in_two_lists_without_what_is_no_product(db):
    pairs = [["Red mug", "Blue mug"], ["Tea", "Milk"], ["Jam", "Carriage"]]
    load_baskets(db, pairs * 40, customers=7)
    with db._file.write() as session:
        session.execute("update items set is_product = name <> 'Carriage'")
    run = db.mine()
    for text in (words(page_of(run)), words(f"<body>{run._repr_html_()}")):
        across, variants = text.split("Links across ranges")[1].split("Variants of one range")
        assert "Tea" in across and "mug" not in across and "Jam" not in across
        assert "Red mug" in variants
        assert "Left out of the findings, because it is not a product: Carriage." in text
        assert re.search("Customers 7|by 7 customers", across)
    assert "Carriage" not in run.charts()["network"].data[-2].text


def test_link_with_a_lift_under_one_is_set_against_chance(db):
    singles = [["phone"]] * 440 + [["cable"]] * 1500 + [["tea"], ["jam"]] * 1000
    load_baskets(db, singles + [["phone", "cable"], ["tea", "jam"]] * 60, customers=5000)
    run = db.mine()
    [finding] = [found for found in run.findings() if found.antecedent == ["phone"]]
    assert finding.lift < 1 < finding.adjusted_lift
    text = words(page_of(run))
    by_chance = f"{finding.confidence / finding.adjusted_lift:.1%}"
    assert f"3.0\N{MULTIPLICATION SIGN} chance These receipts 12% By chance {by_chance} Of" in text
    cells = run.charts()["heat_map"].data[0].z
    assert all(power > 0 for row in cells for power in row if power is not None)


def test_shared_name_has_its_code_everywhere(db):
    lines = [
        f"{n},{code},{'Tea' if code < 'C' else code}\n"
        for n in range(90)
        for code in ("AX", "BY", "CZ")[n % 3]
    ]
    db.load(write("till.csv", "receipt,sku,item\n" + "".join(lines)))
    page = page_of(db.mine())
    assert "Tea (A)" in words(page) and "Tea (B)" in words(page)
    assert not re.search(r"Tea(?! \([AB]\)| → Milk)", page.replace(get_plotlyjs(), ""))


@pytest.mark.parametrize("name", ["report.html", "report.xlsx"])
def test_name_of_two_million_characters_is_cut(db, name):
    load_baskets(db, [["Tea", "Milk"], ["Jam", "Bread"], ["Soap", "Rice"]] * 40)
    with db._file.write() as session:
        session.execute("update items set name = repeat('ab ', 700000) || 'end' where name = 'Tea'")
    run = db.mine()
    assert run.report(name).stat().st_size < len(get_plotlyjs()) + 500_000
    assert "…" in run._repr_html_() and "ab end" in run._repr_html_()


def test_two_receipts_get_no_axis_past_what_can_be(db):
    load_baskets(db, [["Tea", "Milk"]] * 2)
    run = db.mine()
    assert list(embedded(page_of(run), "chart")) == ["basket_sizes", "best_sellers"]
    axes = run.charts()["scatter"].layout
    assert axes.xaxis.tickvals == (2,)
    assert axes.yaxis.range == (0, 1)


def test_compare_tells_links_from_items_and_names_what_it_counts(db, cli):
    load_baskets(db, [["Tea", "Milk"], ["Jam", "Soap"], ["Bread", "Rice"]] * 80, customers=41)
    db.mine(min_support=5, name="spring")
    later = [["Tea", "Jam"], ["Milk", "Soap"], ["Bread", "Rice", "Figs"]] * 80
    load_baskets(db, later, "later.csv", first=1000, customers=41)
    db.mine(min_support=5, where="transaction_id > 240")
    cli("report", "--compare", "spring")
    text = words(Path("report.html").read_text(encoding="utf-8"))
    assert "2 gone links 1 item rose 0 items fell" in text
    assert (
        "Figs rose Before 0% Now 33% It was on 0 of all 240 receipts before, and is on 80" in text
    )
    told = "Of the 80 receipts with (Tea|Milk) before, 80 also had (Tea|Milk). Now 0 of 80 do."
    assert len(re.findall(told, text)) == 1
    assert "Nothing changed" in words(page_of(db.run(), compare=db.run()))


def test_compare_previous_takes_the_version_before(db, cli):
    load_baskets(db, [["Tea", "Milk"], ["Jam", "Soap"]] * 40)
    db.mine(name="nightly")
    assert "no earlier version" in cli.refusal("report", "--compare", "previous")
    db.mine(min_support=3)
    load_baskets(db, [["Tea", "Milk"]] * 10, "later.csv", first=1000)
    text = words(page_of(db.mine(name="nightly"), compare="previous"))
    assert "Against Run 1 (nightly), with 80 receipts. The runs share 80 receipts" in text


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
