"""The page in headless Chromium. Every test also fails on a console error or a request."""

import csv
import shutil
from itertools import combinations

import pytest
from support import write

import basketsql

sync_api = pytest.importorskip("playwright.sync_api", reason="needs Playwright")

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
LAPTOP, PHONE = 1280, 390
MARKS = {
    "basket_sizes": ".bars .point",
    "long_tail": ".js-line",
    "best_sellers": ".bars .point",
    "worst_sellers": ".bars .point",
    "scatter": ".point",
    "heat_map": ".hm image",
    "network": ".point",
}
HOSTILE = [
    "</script><script>hit=1</script>",
    "<img src=x onerror=hit=1>",
    "<a href=x>a</a>",
    "<b>b</b> &amp;",
    "<!--<script>",
    "\"' onclick=hit=1",
    "%{x} $x$ {{7*7}}",
    "__proto__",
]


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("needs chromium on PATH")
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture(scope="module")
def shop_report(mined_shop_file, tmp_path_factory):
    with basketsql.connect(mined_shop_file) as database:
        return database.run().report(tmp_path_factory.mktemp("report") / "shop.html")


@pytest.fixture
def visit(browser):
    context = browser.new_context(offline=True)
    problems = []

    def open_page(path, width=LAPTOP):
        url = path.resolve().as_uri()
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 800})
        page.on("console", lambda note: note.type == "error" and problems.append(note.text))
        page.on("pageerror", problems.append)
        page.on(
            "request", lambda sent: sent.url.startswith((url, "data:")) or problems.append(sent)
        )
        page.goto(url)
        page.wait_for_selector("body.drawn")
        return page

    yield open_page
    context.close()
    assert problems == []


def table(page):
    return page.eval_on_selector_all(
        "tbody tr", "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
    )


def numbers(page, column):
    return [float(row[column].rstrip("%\N{MULTIPLICATION SIGN}")) for row in table(page)]


def point_at(page, mark):
    """Plotly listens on a layer above its marks, so the mouse goes to where the mark is."""
    mark.scroll_into_view_if_needed()
    box = mark.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(*spot)
    page.wait_for_selector(".hovertext")
    return spot


@pytest.mark.parametrize("width", [LAPTOP, PHONE])
def test_every_chart_is_drawn_and_fits(visit, shop_report, width):
    page = visit(shop_report, width)
    assert page.locator(".chart").count() == len(MARKS)
    for chart, marks in MARKS.items():
        assert page.locator(f"#{chart} {marks}").count(), chart
    assert page.evaluate("document.documentElement.scrollWidth") == width
    boxes = page.eval_on_selector_all(
        "#network .textpoint", "labels => labels.map(label => label.getBoundingClientRect())"
    )
    assert len(boxes) > 10
    for a, b in combinations(boxes, 2):
        is_beside = a["right"] <= b["left"] or b["right"] <= a["left"]
        assert is_beside or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]


def test_charts_follow_the_window(visit, shop_report):
    page = visit(shop_report)
    height = page.locator("#network").bounding_box()["height"]
    for width, item_count in ((PHONE, 12), (LAPTOP, 30)):
        page.set_viewport_size({"width": width, "height": 800})
        sync_api.expect(page.locator("#heat_map .ytick")).to_have_count(item_count)
        page.wait_for_function(f"() => document.documentElement.scrollWidth === {width}")
    sync_api.expect(page.locator("#network")).to_have_css("height", f"{height:g}px")


def test_histogram_labels_stand_under_their_own_bars(visit, db):
    db.load(write("till.csv", "receipt,item\n1,Tea\n2,Tea\n2,Jam\n2,Ham\n"))
    page = visit(db.mine().report())
    ticks = page.locator("#basket_sizes .xtick")
    assert ticks.all_text_contents() == ["1", "2", "3"]
    last_bar = page.locator("#basket_sizes .point").last.bounding_box()
    assert 0 < ticks.last.bounding_box()["x"] - last_bar["x"] < last_bar["width"]


def test_table_is_searched_sorted_and_filtered(visit, shop_report, shop):
    page = visit(shop_report)
    listed = shop.run().rules()
    assert page.inner_text("#count").startswith(f"{len(listed):,} rules")
    first_page = len(table(page))
    page.click("#more")
    assert len(table(page)) > first_page

    page.click("th[data-sort=lift]")
    assert numbers(page, 4)[0] == pytest.approx(listed.max("lift").fetchall()[0][0], abs=0.01)
    assert numbers(page, 4) == sorted(numbers(page, 4), reverse=True)
    page.click("th[data-sort=lift]")
    assert numbers(page, 4) == sorted(numbers(page, 4))

    page.check("[name=variations]")
    page.fill("[name=search]", "SPAGH")
    page.fill("[name=confidence]", "50")
    page.fill("[name=lift]", "8")
    page.check("[name=significant]")
    expected = shop.run().rules(
        with_items="Spaghetti", min_confidence=0.5, min_lift=8, significant=True, all=True
    )
    assert page.inner_text("#count") == f"{len(expected)} rules"
    assert {tuple(row[:2]) for row in table(page)} <= {row[:2] for row in expected.fetchall()}

    page.fill("[name=search]", "no such thing")
    assert table(page) == []


def test_click_on_an_item_narrows_the_table(visit, shop_report):
    page = visit(shop_report)
    everything = table(page)

    def check_and_clear(*names):
        sync_api.expect(page.locator(".chip")).to_have_text(list(names))
        assert table(page)
        assert all(name in row[0] + row[1] for row in table(page) for name in names)
        for _ in names:
            page.locator(".chip").first.click()
        assert table(page) == everything

    for place in ("#findings", "tbody"):
        item = page.locator(f"{place} .item").first
        name = item.inner_text()
        item.click()
        check_and_clear(name)
    for chart, label in (("best_sellers", ".annotation-text"), ("network", ".textpoint text")):
        name = page.locator(f"#{chart} {label}").first.get_attribute("data-unformatted")
        page.mouse.click(*point_at(page, page.locator(f"#{chart} .point").first))
        check_and_clear(name.replace("<br>", " "))


def test_hostile_names_stay_text(visit, db, tmp_path):
    with (tmp_path / "till.csv").open("w", newline="", encoding="utf-8") as file:
        lines = [
            (number, HOSTILE[number % 4 * 2 + side]) for number in range(200) for side in (0, 1)
        ]
        csv.writer(file).writerows([("receipt", "item"), *lines])
    db.load(tmp_path / "till.csv")
    earlier = db.mine(name=HOSTILE[1], min_support=1000)
    page = visit(db.mine(name=f"</title>{HOSTILE[0]}").report(compare=earlier))

    assert {name for row in table(page) for name in row[:2]} == set(HOSTILE)
    assert set(page.locator("#findings .item").all_text_contents()) == set(HOSTILE)
    assert set(page.locator("#heat_map .ytick").all_text_contents()) == set(HOSTILE)
    assert {*page.locator("#best_sellers .annotation-text").all_text_contents()} >= set(HOSTILE)
    assert HOSTILE[1] in page.inner_text("#changes")
    assert page.title().endswith(f"(</title>{HOSTILE[0]})")
    for bar, name in zip(page.locator("#best_sellers .point").all(), sorted(HOSTILE), strict=True):
        point_at(page, bar)
        sync_api.expect(page.locator(".hovertext")).to_contain_text(name)
    assert page.locator("main img, main script, svg a, [onclick], [onerror]").count() == 0
    assert page.evaluate("typeof hit") == "undefined"


def test_page_with_no_rules_draws_what_it_has(visit, shop):
    page = visit(shop.mine(min_support=2000).report(), PHONE)
    page.mouse.click(*point_at(page, page.locator("#best_sellers .point").first))
    assert page.locator(".chart:has(svg)").count() == 4
    assert page.locator("table").count() == 0
