"""The page in Chromium and in Firefox. Every test also fails on a script's error or a request."""

import random
import re
import unicodedata
from contextlib import chdir
from itertools import combinations
from operator import itemgetter
from types import SimpleNamespace

import browsers
import pytest
from browsers import Keys
from pages import load_baskets, load_drinks_shop

import basketsql
from basketsql.report import held_rules

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browsers")]

LAPTOP, PHONE, SMALL_PHONE = 1280, 390, 320
MARKS = {
    "basket_sizes": ".bars .point",
    "long_tail": ".js-line",
    "best_sellers": ".bars .point",
    "worst_sellers": ".bars .point",
    "scatter": ".point",
    "heat_map": ".hm image",
    "network": ".point",
}
KINDS = ["JUMBO BAG", "LUNCH BAG", "SET OF 3 CAKE TINS", "HANGING HEART HOLDER", "TEACUP"]
PATTERNS = ["RED RETROSPOT", "PINK POLKADOT", "PANTRY DESIGN", "WOODLAND", "BLACK SKULL"]
GIFTS = [f"{kind} {pattern}" for kind in KINDS for pattern in PATTERNS]
FOODS = ["hamburger meat", "smoked ham", "shampoo"]
BEST_SELLER, LONER = "POPCORN HOLDER", "GIFT CARD"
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


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request):
    started = browsers.start(request.param)
    yield started
    started.driver.quit()


@pytest.fixture
def visit(browser):
    yield lambda path, width=LAPTOP: browser.open(path, width)
    assert browser.problems == []


@pytest.fixture(scope="module")
def gifts(tmp_path_factory):
    """A made-up shop with long names, whose page has room for few of its rules."""
    chance = random.Random(1)
    baskets = [[LONER]] * 200
    for _ in range(1200):
        kind = chance.choice(KINDS)
        basket = {f"{kind} {pattern}" for pattern in chance.sample(PATTERNS, 2)}
        basket.update(chance.sample(GIFTS, 1), chance.choices(FOODS, [3, 1, 2]))
        baskets.append(sorted(basket) + [BEST_SELLER] * (chance.random() < 0.6))
    folder = tmp_path_factory.mktemp("gifts")
    with (
        chdir(folder),
        basketsql.connect("gifts.duckdb") as db,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setattr(held_rules, "BEST_RULES", 30)
        load_baskets(db, baskets, customers=300)
        run = db.mine(min_support=6, max_size=3)
        return SimpleNamespace(
            page=run.report(folder / "gifts.html"),
            best_sellers_rules=len(run.rules(with_items=BEST_SELLER)),
        )


def table(page, section="rules"):
    cell = "cell.textContent.replace(/ (could be chance|a few buyers' habit)$/, '')"
    return page.each(f"#{section} tbody tr", f"[...node.cells].map((cell) => {cell})")


def items_by_row(page):
    return [set(f"{row[0]} + {row[1]}".split(" + ")) for row in table(page)]


def lifts(page):
    return [float(row[5].rstrip("\N{MULTIPLICATION SIGN}")) for row in table(page)]


def count(page):
    return page.texts("#rules .count")[0]


def names_in(page, selector):
    return page.each(selector, "node.dataset.unformatted.replaceAll('<br>', ' ')")


def assert_apart(boxes):
    for a, b in combinations(boxes, 2):
        is_beside = a["right"] <= b["left"] or b["right"] <= a["left"]
        assert is_beside or a["bottom"] <= b["top"] + 1 or b["bottom"] <= a["top"] + 1


def go_back(page):
    page.driver.execute_async_script(
        "window.addEventListener('popstate', () => arguments[0](), {once: true}); history.back()"
    )


def test_at_every_width_charts_fit_and_names_are_whole(visit, gifts):
    page = visit(gifts.page, SMALL_PHONE)
    for width, item_count in ((SMALL_PHONE, 8), (PHONE, 10), (LAPTOP, 29)):
        page.resize(width)
        page.wait(lambda: all(page.each(".chart", "node.layout.width === node.clientWidth")))
        assert page.run("return document.documentElement.scrollWidth") == width
        assert len(page.all(".chart")) == len(MARKS)
        for chart, marks in MARKS.items():
            assert page.all(f"#{chart} {marks}"), chart
            [frame] = page.boxes(f"#{chart}")
            for box in filter(itemgetter("width"), page.boxes(f"#{chart} text")):
                assert frame["left"] - 1 <= box["left"] <= box["right"] <= frame["right"] + 1, chart
                assert box["bottom"] <= frame["bottom"] + 1, chart
        rows = [re.sub(r"^\d+\. ", "", name) for name in names_in(page, "#heat_map .ytick text")]
        assert len(rows) == item_count
        assert {*rows, *names_in(page, "#network .textpoint text")} <= {*GIFTS, *FOODS, BEST_SELLER}
        for texts in ("#best_sellers text", "#heat_map .ytick", "#network .textpoint"):
            assert_apart(page.boxes(texts))
        assert_apart(page.boxes("#basket_sizes .xtick"))


def test_click_leads_to_rules_or_to_the_reason_and_back_undoes_it(visit, gifts):
    page = visit(gifts.page)
    everything = table(page)
    page.click_mark("#best_sellers .point")
    page.wait(lambda: page.texts(".chip") == [BEST_SELLER])
    shown = items_by_row(page)
    assert len(shown) >= 10 and all(BEST_SELLER in items for items in shown)
    assert count(page).startswith(
        f"Showing {len(shown)} of {gifts.best_sellers_rules} rules with {BEST_SELLER}. This page"
    )
    assert 0 <= page.boxes("#rules .card")[0]["top"] < 400
    go_back(page)
    assert table(page) == everything and not page.all(".chip")
    page.wait(lambda: 0 < page.boxes("#best_sellers .point")[0]["top"] < 800)

    page.click_mark("#heat_map .trace:last-child .point")
    page.wait(lambda: len(page.all(".chip")) == 2)
    assert table(page) and all(set(page.texts(".chip")) <= items for items in items_by_row(page))

    page.one("#rules [name=search]").send_keys(LONER, Keys.ENTER)
    for _ in range(2):
        page.click(".chip")
    assert page.texts(".empty span")[0].startswith(
        f"{LONER} is on 200 receipts. There is no rule with {LONER}. A rule has to be on at least 6"
    )


def test_search_offers_names_and_matches_a_chosen_one_exactly(visit, gifts):
    page = visit(gifts.page)
    search = page.bring_into_view("#rules [name=search]")
    search.send_keys("ham")
    assert page.texts("#offers span") == ["smoked ham", "hamburger meat", "shampoo"]
    assert table(page) and all("smoked ham" in items for items in items_by_row(page))
    page.press(Keys.DOWN, Keys.DOWN, Keys.ENTER)
    assert page.texts(".chip") == ["hamburger meat"]
    assert page.driver.switch_to.active_element == search

    page.click(".chip")
    search.send_keys(GIFTS[0].lower())
    assert table(page) and all(GIFTS[0] in items for items in items_by_row(page))
    page.click("#offers li")
    assert page.texts(".chip") == [GIFTS[0]]
    search.send_keys("zebra")
    assert page.texts(".empty span")[0].startswith("No item here has “zebra” in its name.")


def test_table_marks_chance_restores_its_order_and_keeps_the_focus(visit, gifts):
    page = visit(gifts.page)
    best_first = table(page)
    assert not page.all("tr:first-child .doubt")
    page.click("[data-sort=lift] button")
    assert lifts(page) == sorted(lifts(page), reverse=True)
    page.click("[data-sort=lift] button")
    assert lifts(page) == sorted(lifts(page))
    assert page.texts(".doubt") == ["could be chance"] * 15
    page.click("[name=significant]")
    assert table(page) and not page.all(".doubt")
    go_back(page)
    assert page.all(".doubt") and not page.one("[name=significant]").is_selected()
    page.click(".restore")
    assert table(page) == best_first

    page.one("[name=lift]").send_keys("999")
    assert "the filters (lift from 999) leave none" in page.texts(".empty")[0]
    for control in (".clear", ".more", "tbody .item", ".chip", "#findings .item"):
        page.one(control).send_keys(Keys.ENTER)
        assert page.run("return document.activeElement.closest('section')?.id") == "rules", control
        assert len(table(page)) > (15 if control == ".more" else 0)
    go_back(page)
    assert page.driver.switch_to.active_element == page.one("#findings .item")


def test_on_a4_nothing_spills_or_shrinks_and_the_filter_is_named(visit, gifts, tmp_path):
    page = visit(gifts.page)
    page.one("[name=confidence]").send_keys("20")
    page.one("#rules [name=search]").send_keys(BEST_SELLER, Keys.ENTER)
    found = re.findall(
        r'yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<',
        browsers.pdf_words(page.print_to(tmp_path / "page.pdf")),
    )
    text = unicodedata.normalize("NFKC", " ".join(word for *_, word in found))
    assert f"with {BEST_SELLER} (confidence from 20%)" in text
    # The heat map's last columns, at the right margin.
    assert "222324" in text.replace(" ", "")
    assert max(float(right) for _, right, _, _ in found) < 595 - 30
    heights = [float(bottom) - float(top) for top, _, bottom, word in found if word == "RETROSPOT"]
    assert min(heights) >= 8.9
    page.wait(lambda: all(page.each(".chart", "node.layout.width === node.clientWidth")))


def test_review_has_a_range_to_search_and_sort_on_a_phone(visit, db):
    load_drinks_shop(db)
    page = visit(db.mine(within="aisle=Drinks").report(), SMALL_PHONE)
    assert page.run("return document.documentElement.scrollWidth") == SMALL_PHONE
    for chart in ("switching", "partners"):
        assert page.all(f"#{chart} .bars .point")
        assert_apart(page.boxes(f"#{chart} text"))
    for _ in range(2):
        page.click("#range [data-sort=revenue] button")
    assert page.texts("#range td b")[0] == "Ginger"
    page.one("#range [name=search]").send_keys("can cola")
    assert page.texts("#range td b") == ["Cola can"]
    assert "Buyers switch to Cola bottle" in table(page, "range")[0][0]


def test_hostile_names_stay_text(visit, db):
    load_baskets(db, [HOSTILE[number % 4 * 2 :][:2] for number in range(200)], customers=41)
    earlier = db.mine(name=HOSTILE[1], min_support=1000)
    page = visit(db.mine(name=f"</title>{HOSTILE[0]}").report(compare=earlier))

    assert {name for row in table(page) for name in row[:2]} == set(HOSTILE)
    assert set(page.texts("#findings .item")) == set(HOSTILE)
    assert set(page.texts("#heat_map .ytick")) == set(HOSTILE)
    assert set(page.texts("#best_sellers .annotation-text")) >= set(HOSTILE)
    assert HOSTILE[1] in page.texts("#changes")[0]
    assert page.driver.title.endswith(f"(</title>{HOSTILE[0]})")
    for bar, name in zip(page.all("#best_sellers .point"), sorted(HOSTILE), strict=True):
        page.point_at(bar)
        page.wait(
            lambda name=name: (
                name.replace(" ", "") in "".join(page.texts(".hovertext")).replace(" ", "")
            )
        )
    page.one("#rules [name=search]").send_keys("<img")
    assert page.texts("#offers span") == [HOSTILE[1]]
    assert page.all("main img, main script, svg a, [onclick], [onerror]") == []
    assert page.run("return typeof hit") == "undefined"


def test_tiny_shop_with_no_rules_draws_what_it_has(visit, db):
    load_baskets(db, [["Tea"], ["Tea", "Jam", "Ham"]])
    page = visit(db.mine().report(), PHONE)
    assert page.texts("#basket_sizes .xtick") == ["1", "2", "3"]
    assert page.texts("#basket_sizes .ytick") == ["0", "1"]
    tick, bar = (page.boxes(f"#basket_sizes {part}")[-1] for part in (".xtick", ".point"))
    assert bar["left"] < tick["left"] < bar["right"]
    page.click_mark("#best_sellers .point")
    assert page.all("table") == []
