"""`compare` recounts every rule on both sides, and reports only what chance cannot explain."""

import random
from datetime import date, timedelta

import made_up_shop
import oracle
import pytest
from scipy.stats import fisher_exact
from support import write

pytestmark = pytest.mark.slow

LIMITS = {"min_support": 20, "min_confidence": 0.2, "max_size": 3}
PAIRS = LIMITS | {"max_size": 2}


def items_of(row):
    return frozenset(" + ".join(filter(None, [row["antecedent"], row["consequent"]])).split(" + "))


def changes(listing):
    """{an item, or a link's items as "x y": its change}"""
    return {
        " ".join(sorted(items_of(row))): row["change"]
        for row in listing.to_dicts()
        if row["is_main"]
    }


def baskets(seed, count=4_000, others=3, shares=(), links=()):
    """Made-up. A link (x, y, p) puts y on that share of the receipts with x, at the same total."""
    chance = random.Random(seed)
    shares = {"x": 0.15, "y": 0.2, "z": 0.2} | dict(shares)
    made = []
    for _ in range(count):
        basket = {f"other{n}" for n in chance.sample(range(30), others)}
        basket |= {item for item, share in shares.items() if chance.random() < share}
        for cause, effect, share in links:
            rest = (shares[effect] - shares[cause] * share) / (1 - shares[cause])
            basket.discard(effect)
            if chance.random() < (share if cause in basket else rest):
                basket.add(effect)
        made.append(sorted(basket))
    return made


def compared(db, before, after, **options):
    return db.compare(db.mine(before, **LIMITS), db.mine(after, **LIMITS), **options)


def load_days(db, days, first_day=0):
    """`days` holds each day's baskets. An item that starts with C is the basket's customer."""
    lines = [
        f"{day}-{number},{date(2025, 1, 1) + timedelta(day)},"
        f"{''.join(name for name in basket if name[0] == 'C')},{item}\n"
        for day, of_day in enumerate(days, first_day)
        for number, basket in enumerate(of_day)
        for item in basket
        if item[0] != "C"
    ]
    db.load(write(f"from_{first_day}.csv", "receipt,date,customer_id,item\n" + "".join(lines)))


@pytest.mark.parametrize("level", [None, "aisle"])
@pytest.mark.parametrize(
    ("scope", "is_later"),
    [
        ({"store": "South"}, lambda r: r.store == "South"),
        ({}, lambda r: True),
        ({"where": "channel = 'web'"}, lambda r: r.channel == "web"),
        (
            {"store": "North", "where": "channel = 'web'"},
            lambda r: (r.store, r.channel) == ("North", "web"),
        ),
    ],
    ids=["apart", "wider", "overlapping", "narrower"],
)
def test_counts_equal_a_plain_recount(db, level, scope, is_later, unguessable_names):
    shop = made_up_shop.receipts(3)
    made_up_shop.load(db, shop)
    shop = made_up_shop.by_aisle(shop) if level else shop
    first, second = [r for r in shop if r.store == "North"], list(filter(is_later, shop))
    options = {"min_support": 4, "min_confidence": 0.4, "max_consequent": 2, "level": level}
    listed = db.compare(db.mine(store="North", **options), db.mine(**scope, **options), all=True)

    added = [r for r in second if r not in first]
    apart = (first, added) if added else ([r for r in first if r not in second], second)
    rules = [oracle.rules(made_up_shop.baskets(side), 4, "0.4", 2) for side in (first, second)]
    assert len(listed.filter("kind = 'rule'")) == len(rules[0].keys() | rules[1].keys())
    assert len(listed.filter("kind = 'item'")) >= 3

    def holding(items, receipts):
        return sum(items <= set(receipt.lines) for receipt in receipts)

    for row in listed.to_dicts():
        items = items_of(row)
        base = set(row["antecedent"].split(" + ")) if row["kind"] == "rule" else set()
        for side, whole, tested in zip("ab", (first, second), apart, strict=True):
            assert row[f"support_count_{side}"] == holding(items, whole)
            assert row[f"antecedent_count_{side}"] == (holding(base, whole) if base else None)
            assert row[f"count_{side}"] == holding(items, tested)
            assert row[f"base_{side}"] == holding(base, tested)
            if base and holding(base, whole) and (other := holding(items - base, whole)):
                lift = holding(items, whole) * len(whole) / holding(base, whole) / other
                assert row[f"lift_{side}"] == pytest.approx(lift)


def test_an_items_p_value_is_close_above_fishers(db):
    rows = compared(db, baskets(1, 1500), baskets(2, 1000, shares={"x": 0.25, "y": 0.1}), all=True)
    for row in rows.filter("kind = 'item'").to_dicts():
        table = [[row[f"count_{s}"], row[f"base_{s}"] - row[f"count_{s}"]] for s in "ab"]
        exact = 2 * min(fisher_exact(table, alternative=a).pvalue for a in ("less", "greater"))
        assert row["p_value"] >= min(exact, 1) * (1 - 1e-9)
        if row["antecedent"] in "xy":
            assert row["p_value"] == pytest.approx(exact, rel=0.05, abs=0)


@pytest.mark.parametrize(
    ("before", "after", "change"),
    [(0.4, 0.8, "stronger"), (0.8, 0.4, "weaker"), (0.1, 0.6, "new"), (0.6, 0.1, "gone")],
)
def test_a_planted_change_of_lift_is_found_and_nothing_else(db, before, after, change):
    listing = compared(
        db, baskets(1, links=[("x", "y", before)]), baskets(2, links=[("x", "y", after)])
    )
    assert changes(listing) == {"x y": change}


def test_a_meal_deal_in_small_baskets_is_found(db):
    def cafe(seed, deals):
        made = baskets(seed, others=0, shares={"x": 0.1, "y": 0.1, "z": 0.1, "tea": 0.5})
        return [basket or ["tea"] for basket in made] + [["x", "y", "z"]] * deals

    found = changes(compared(db, cafe(1, 0), cafe(2, 250)))
    assert {found[link] for link in ("x y", "x z", "y z")} == {"new"}


@pytest.mark.parametrize("confidence", [None, 0.7, 1])
def test_an_item_that_rose_is_listed_once_as_that(db, confidence):
    """Where y is sold only with x, lift falls as both sell more; the link is the same."""

    def period(seed, share):
        made = baskets(seed, shares={"x": share, "y": 0 if confidence else 0.2})
        chance = random.Random(seed)
        return [b + ["y"] * ("x" in b and chance.random() < (confidence or 0)) for b in made]

    risen = dict.fromkeys("xy" if confidence else "x", "rose")
    assert changes(compared(db, period(1, 0.03), period(2, 0.3))) == risen
    assert changes(db.compare(2, 1)) == dict.fromkeys(risen, "fell")


def test_larger_baskets_change_no_link(db):
    def period(seed, size):
        chance = random.Random(seed)
        return [chance.sample("abcdefghijklmnop", chance.choice([1, size])) for _ in range(8_000)]

    runs = [db.mine(period(size, size), **PAIRS) for size in (2, 8)]
    assert set(changes(db.compare(*runs)).values()) == {"rose"}


@pytest.mark.parametrize(
    ("added", "expected"),
    [
        ([[f"C{n}", "p", "q"] for n in range(200)], {"p": "rose", "q": "rose", "p q": "new"}),
        ([["C1", "p", "q"]] * 200, {}),
        ([[f"C{n % 4}", "p", "q"] for n in range(200)], {}),
        ([["p", "q", *(f"rare{n}" for n in range(6))]] * 200, {}),
    ],
    ids=["many customers", "one", "four", "a standing order"],
)
def test_a_few_buyers_are_no_change(db, added, expected):
    shares = {"p": 0.04, "q": 0.04}
    load_days(db, [baskets(1, shares=shares), baskets(2, shares=shares) + added])
    runs = [db.mine(since=day, until=day, **PAIRS) for day in ("2025-01-01", "2025-01-02")]
    assert changes(db.compare(*runs)) == expected


@pytest.mark.parametrize("window", [{}, {"last": "4d"}])
def test_a_run_is_compared_with_its_version_before(db, cli, window):
    options = {"name": "nightly", **window, **PAIRS}
    load_days(db, [baskets(day, 1_000, links=[("x", "y", 0.3)]) for day in range(4)])
    db.mine(**options)
    assert "no earlier version" in cli.refusal("compare", "nightly")
    db.mine(**options)
    assert "the same receipts" in cli("compare", "nightly").err
    assert changes(db.compare("nightly")) == {}

    load_days(db, [baskets(4, 1_000, links=[("x", "y", 0.3)])], first_day=4)
    db.mine(**options)
    assert changes(db.compare("nightly")) == {}

    load_days(db, [baskets(5, 1_000, shares={"z": 0.05}, links=[("x", "y", 0.9)])], first_day=5)
    listing = db.mine(**options).compare()
    assert changes(listing) == {"x y": "stronger", "z": "fell"}
    [fell] = listing.filter("kind = 'item'").to_dicts()
    assert (fell["base_b"], fell["rate_b"]) == (1_000, pytest.approx(0.05, abs=0.02))
    assert "the 1,000 that only run 4 has" in db.about(listing).notices[0]
    assert [line.split()[0] for line in cli("compare", "nightly").out.splitlines() if line][
        2::3
    ] == [
        "x",
        "z",
    ]


def test_a_window_that_lost_a_higher_day_has_not_risen(db):
    load_days(db, [baskets(day, 1_000, shares={"z": 0.1 if day else 0.7}) for day in range(8)])
    db.mine(name="week", last="8d", **PAIRS)
    load_days(db, [baskets(8, 1_000, shares={"z": 0.5})], first_day=8)
    listing = db.mine(name="week", last="8d", **PAIRS).compare(all=True)
    [z] = listing.filter("kind = 'item' and antecedent = 'z'").to_dicts()
    assert z["rate_b"] > 2 * z["rate_a"]
    assert (z["support_b"] < z["support_a"], z["change"]) == (True, "unchanged")


def test_one_category_codes_and_saving(db, cli):
    runs = [
        db.mine(baskets(seed, shares={"z": z}, links=[("x", "y", share)]), **LIMITS)
        for seed, z, share in [(1, 0.1, 0.4), (2, 0.3, 0.8)]
    ]
    db.catalog(write("catalog.csv", "item,aisle\nx,Tea\ny,Cake\nz,Soup\nabsent,Wine\n"))
    assert changes(db.compare(*runs, within="aisle=Cake")) == {"x y": "stronger"}
    [soup] = cli.json("compare", 1, 2, "--in", "aisle=soup")
    assert (soup["antecedent_codes"], soup["consequent"], soup["change"]) == ("z", None, "rose")
    assert "frequent in either run" in cli("compare", 1, 2, "--in", "aisle=Wine").err
    keys = {row["rule_key"] for row in db.compare(*runs).filter("kind = 'rule'").to_dicts()}
    assert len(keys) == 2
    assert keys < {row["rule_key"] for row in runs[1].rules(all=True).to_dicts()}
    cli("compare", 1, 2, "--save", "moved")
    assert len(db.sql("from saved.moved")) == db.about(db.compare(1, 2, limit=1)).total == 3


def test_runs_at_different_levels_are_refused(shop, cli):
    shop.mine(level="category")
    assert "same --level" in cli.refusal("compare", 1, 2)


def test_a_category_study_is_compared_with_a_plain_run(db):
    shop = made_up_shop.receipts(3)
    made_up_shop.load(db, shop)
    runs = [
        db.mine(min_support=4, store="North"),
        db.mine(min_support=4, store="South", within="aisle=aisle 0"),
    ]
    items = {
        row["antecedent"]: row
        for row in db.compare(*runs, all=True).filter("kind = 'item'").to_dicts()
    }
    for side, store in [("a", "North"), ("b", "South")]:
        for name, receipts in [("aisle 1", made_up_shop.by_aisle(shop)), ("item 1", shop)]:
            count = sum(name in r.lines for r in receipts if r.store == store)
            assert items[name][f"support_count_{side}"] == count


def test_random_halves_of_receipts_are_unchanged(db, real_data):
    lines = (real_data / "receipts/groceries.csv").read_text().splitlines(keepends=True)
    random.Random(0).shuffle(lines)
    halves = [
        db.mine(write(f"{half}.csv", "".join(lines[half::2])), min_support=5) for half in (0, 1)
    ]
    assert len(db.compare(*halves, all=True)) > 10_000
    assert db.compare(*halves).fetchall() == []


def test_random_halves_of_households_show_at_most_five_changes(db, real_data):
    db.load(real_data / "journey/transactions.parquet")
    for seed in range(3):
        halves = [
            db.mine(where=f"(md5(customer || '/{seed}') < '8') = {half}", min_support=15)
            for half in (True, False)
        ]
        assert min(half.record.rule_count for half in halves) > 500
        assert len(db.compare(*halves)) <= 5


def test_soup_sells_later_in_the_day_and_that_is_all(db, real_data):
    db.load(real_data / "receipts/BreadBasket_DMS.csv")
    runs = [db.mine(where=f"hour(occurred_at) {side} 12", min_support=10) for side in ("<", ">=")]
    assert len(runs[1].rules(if_items="Soup", then_items="Coffee"))
    found = changes(db.compare(*runs))
    assert {name: change for name, change in found.items() if "Soup" in name} == {"Soup": "rose"}
