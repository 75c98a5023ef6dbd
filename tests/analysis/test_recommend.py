"""Recommendations equal a naive scorer's, whichever way they are asked for."""

import random
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest
from naive_scorer import Scorer, as_csv, random_receipts
from support import EXAMPLES, rows, value, write

from basketsql import BasketError, OptionError
from basketsql.analysis.recommend import index

RECEIPTS = random_receipts(0)
NAIVE = Scorer(RECEIPTS)
BASKETS = [sorted(receipt.items) for receipt in RECEIPTS[:6]]


@pytest.fixture
def run(db):
    return db.mine(write("sales.csv", as_csv(RECEIPTS)), min_support=25)


def lines_csv(*groups):
    """Each group is (how many, customer, items...)."""
    receipts = [rest for count, *rest in groups for _ in range(count)]
    return write(
        "sales.csv",
        "receipt,customer_id,item\n"
        + "".join(
            f"{n},{who},{item}\n" for n, (who, *items) in enumerate(receipts) for item in items
        ),
    )


def names(relation, basis=None):
    return [row["item"] for row in relation.to_dicts() if basis in (None, row["basis"])]


def assert_as_naive(found, basket, customer=None, new_only=False, naive=NAIVE, k=10):
    scores = naive.scores(basket, customer, new_only)
    best = sorted(scores.values(), reverse=True)[:k]
    assert [row["rank"] for row in found] == list(range(1, len(best) + 1))
    assert [row["score"] for row in found] == pytest.approx(best, abs=1e-6)
    assert [scores[row["item"]] for row in found] == pytest.approx(best, abs=1e-6)
    partners = {item: naive.strongest(item) for item in basket}
    for row in found if basket else ():
        pairs = [(*of[row["item"]], item) for item, of in partners.items() if row["item"] in of]
        if reasons := [pair for pair in pairs if pair[3]]:
            _, together, lift, _, source = max(reasons)
            assert (row["antecedent"], row["support_count"]) == (source, together)
            assert row["confidence"] == pytest.approx(together / naive.counts[source])
            assert row["lift"] == pytest.approx(lift)
            assert row["basis"] != "best seller"
        else:
            assert (row["antecedent"], row["lift"]) == (None, None)
            assert row["basis"] != "rule"


@pytest.mark.slow
def test_baskets_and_the_feed(run, db, cli, unguessable_names, monkeypatch):
    monkeypatch.setattr("basketsql.analysis.recommend.evidence.BATCH_ROWS", 4_000)
    for basket in BASKETS:
        assert_as_naive(run.recommend(item.upper() for item in basket).to_dicts(), basket)
    text = "".join(",".join([*basket, "unheard of"]) + "\n" for basket in BASKETS)
    batch = run.recommend(baskets=write("baskets.csv", text))
    assert "1 item that this database lacks: unheard of" in db.about(batch).notices[0]
    for number, basket in enumerate(BASKETS, start=1):
        assert_as_naive([row for row in batch.to_dicts() if row["basket"] == str(number)], basket)
    assert value(db, "select count(*) from loads") == 1
    feed = cli.json("recommend", "--each", "-k", 4)
    for item in NAIVE.counts:
        assert_as_naive([row for row in feed if row["for_code"] == item], [item], k=4)


@pytest.mark.slow
@pytest.mark.parametrize("new_only", [False, True])
def test_customers(run, new_only, unguessable_names):
    everyone = run.recommend(customers=True, new_only=new_only).to_dicts()
    assert {row["customer"] for row in everyone} <= {f"c{number}" for number in range(12)}
    for customer, basket in zip(["c0", "c5", "c11"], BASKETS, strict=False):
        theirs = [row for row in everyone if row["customer"] == customer]
        assert_as_naive(theirs, [], customer, new_only)
        found = run.recommend(basket, customer=customer, new_only=new_only, index=False)
        assert_as_naive(found.to_dicts(), basket, customer, new_only)
        for row in theirs:
            days = sorted(d for d, items in NAIVE.trips(customer).items() if row["item"] in items)
            assert row["last_bought"] == (days[-1] if days else None)
            if len(days) > 2:
                gap, last = (days[-1] - days[0]).days / (len(days) - 1), days[-1]
                year = f" {last.year}" * (last.year != NAIVE.last_day.year)
                assert row["rebuy_days"] == pytest.approx(gap)
                assert (
                    row["reason"]
                    == f"buys it every {gap:.0f} days; last on {last.day} {last:%b}{year}"
                )


@pytest.mark.slow
def test_the_index_answers_as_the_sql_does(run):
    chance = random.Random(1)
    for _ in range(16):
        basket = chance.sample(sorted(NAIVE.counts), chance.choice([0, 0, 1, 2, 6]))
        customer = chance.choice([None, "c1", "c2", "c3", "stranger"])
        asked = {"customer": customer, "new_only": bool(customer) and chance.random() < 0.5}
        served, counted = (run.recommend(basket, k=50, index=way, **asked) for way in (True, False))
        assert (served.columns, served.types) == (counted.columns, counted.types)
        assert served.fetchall() == counted.fetchall() != []


@pytest.mark.slow
def test_it_follows_the_scope_and_exclusions_but_not_the_threshold(run, db):
    narrow = db.mine(until="2025-01-31", exclude="item 0", min_support=150)
    early = [r._replace(items=r.items - {"item 0"}) for r in RECEIPTS if str(r.day) < "2025-02"]
    assert narrow.record.rule_count == 0
    found = narrow.recommend("item 5", "item 0", customer="c1").to_dicts()
    assert_as_naive(found, ["item 5"], "c1", naive=Scorer(early, min_count=150))


@pytest.mark.slow
def test_a_run_whose_receipts_are_gone_answers_from_its_pairs(run, db):
    run = db.mine(min_support=3, max_size=2)
    run.recommend("item 1")
    db.unload(1)
    stored = Scorer(RECEIPTS, least=3, is_weighted=False, min_count=3)
    for way in (True, False):
        found = run.recommend("item 1", "item 7", customer="c1", index=way)
        assert_as_naive(found.to_dicts(), ["item 1", "item 7"], naive=stored)
        assert "stored pairs: those on 3 or more" in db.about(found).notices[0]
    assert len(run.recommend(each=True, k=2)) == 2 * len(stored.counts)
    with pytest.raises(BasketError, match="--customers needs them"):
        run.recommend(customers=True)


@pytest.mark.slow
def test_no_postage_no_single_household_and_no_lift_below_one(db, cli):
    sales = lines_csv(
        (30, "", "bread", "jam", "POSTAGE"),
        (40, "", "bread", "coffee"),
        (200, "", "coffee"),
        (200, "", "tea", "cake"),
        (30, "c1", "bread", "herring"),
        (1, "c2", "bread", "herring"),
    )
    run = db.mine(sales)
    assert names(run.recommend("bread"), "rule") == ["jam"]
    assert set(names(run.recommend("bread"), "best seller")) == {"coffee", "herring", "tea", "cake"}
    feed = run.recommend(each=True).to_dicts()
    assert "POSTAGE" not in {row[side] for row in feed for side in ("item", "for_item")}
    assert "best sellers" in cli("recommend", "bread").err
    [habit] = run.recommend("bread", customer="c1", k=1).to_dicts()
    assert (habit["item"], habit["reason"]) == ("herring", "bought it 30 times")


@pytest.mark.slow
def test_variants_are_dropped_before_the_list_is_cut(db):
    bags = [f"JUMBO BAG {number}" for number in range(60)]
    run = db.mine(
        lines_csv((9, "", *bags), (2, "", *bags, "UMBRELLA"), (50, "", "TEA")), max_size=2
    )
    assert set(names(run.recommend(bags[0]))) < set(bags)
    assert names(run.recommend(bags[0], no_variants=True)) == ["UMBRELLA", "TEA"]
    feed = run.recommend(each=True, no_variants=True, k=1).to_dicts()
    assert {row["item"] for row in feed if row["for_item"] in bags} == {"UMBRELLA"}


@pytest.mark.slow
def test_categories(shop):
    run = shop.run()
    query = "select name, category from item_categories where level = "
    department = dict(rows(shop, query + "'department'"))
    feed = run.recommend(each=True, across="department", k=3).to_dicts()
    assert len(feed) == 3 * len(department)
    assert all(department[row["item"]] != department[row["for_item"]] for row in feed)
    found = names(run.recommend("spaghetti", "bananas", across="department"))
    assert {department[name] for name in found} <= {"Drinks", "Home"} and len(found) == 10
    fresh = names(run.recommend("spaghetti", within="department=Fresh"))
    assert fresh[0] == "Parmesan" and {department[name] for name in fresh} == {"Fresh"}
    home = run.recommend(each=True, within="department=Home").to_dicts()
    assert {department[row["for_item"]] for row in home} == {"Home"}
    # Names alike, but on different shelves.
    assert "Tortilla wraps" in names(run.recommend("tortilla chips", no_variants=True, k=60))


def test_a_category_in_the_basket_counts_as_one_item(shop):
    found = shop.run().recommend("meat and fish", k=60).to_dicts()
    holding = (
        "select transaction_id from transaction_items join items using (item_id) where name in"
    )
    together = value(
        shop,
        f"select count(*) from ({holding} ('Burger buns') intersect {holding}"
        " ('Chicken breast', 'Beef burgers', 'Smoked bacon', 'Salmon fillets'))",
    )
    [buns] = [row for row in found if row["item"] == "Burger buns"]
    assert (buns["antecedent"], buns["support_count"]) == ("Meat and fish", together)
    assert "Beef burgers" not in [row["item"] for row in found]


@pytest.mark.slow
def test_a_category_run_takes_products_and_categories(shop):
    run = shop.mine(level="category", min_support=10)
    assert run.recommend("spaghetti").fetchall() == run.recommend("pantry").fetchall() != []


def test_a_reason_that_is_a_stored_rule_has_its_id(shop):
    [row] = shop.run().recommend("dry gin", k=1).to_dicts()
    query = (
        f"select antecedent, consequent, lift from rule_details where rule_id = {row['rule_id']}"
    )
    assert rows(shop, query) == [("Dry gin", "Tonic water", pytest.approx(row["lift"]))]


def test_unknown_customers_and_items(shop, cli):
    run = shop.run()
    for way in (True, False):
        found = run.recommend("salsa", customer="O'Hara", new_only=True, index=way)
        assert names(found) == names(run.recommend("salsa"))
        assert "no history of customer" in shop.about(found).notices[0]
    assert "Did you mean 'Saffron'" in cli.refusal("recommend", "safron")


@pytest.mark.slow
def test_without_customer_ids_the_option_is_named(db, cli):
    run = db.mine([["tea", "jam"]] * 9)
    assert "--customer COLUMN" in cli.refusal("recommend", "--customers")
    with pytest.raises(BasketError, match="--customer COLUMN"):
        run.recommend("tea", customer=7)


@pytest.mark.slow
def test_each_basket_of_a_file_can_have_its_own_customer(shop):
    file = write("carts.csv", "receipt,customer,item\n1,C156,Salsa\n2,,Salsa\n")
    run = shop.run()
    found = run.recommend(baskets=file, customers=True).to_dicts()
    for basket, customer in (("1", "C156"), ("2", None)):
        theirs = [row["item"] for row in found if row["basket"] == basket]
        assert theirs == names(run.recommend("salsa", customer=customer))


@pytest.mark.parametrize(
    "asked",
    [
        {"each": True, "customer": "C156"},
        {"each": True, "baskets": EXAMPLES / "receipts.csv"},
        {"customer": "C156", "customers": True},
        {"new_only": True},
        {"no_variants": True},
        {"layout": "lines"},
        {"k": 1001},
    ],
)
def test_options_that_would_do_nothing_are_refused(shop, asked):
    with pytest.raises(OptionError):
        shop.run().recommend(**asked)


@pytest.mark.slow
def test_the_feed_is_published_once_saved_and_customers_are_not(shop, cli, tmp_path):
    before = shop.path.read_bytes()
    cli("recommend", "--customers")
    assert shop.path.read_bytes() == before
    cli("recommend", "--each", "-k", 3, "--save", "feed")
    cli("publish", "out.duckdb")
    assert b"buys it" not in (tmp_path / "out.duckdb").read_bytes()
    with duckdb.connect("out.duckdb", read_only=True) as published:
        [(table,)] = published.sql(
            "select schema_name || '.' || table_name from duckdb_tables()"
            " where table_name like '%feed'"
        ).fetchall()
        assert len(published.sql(f"select for_code, code from {table}")) == 3 * 57


@pytest.mark.slow
def test_threads_share_one_index_until_the_file_changes(shop, monkeypatch):
    made, make = [], index.Index
    monkeypatch.setattr(index, "Index", lambda *given: made.append(1) or make(*given))
    run = shop.run()
    with ThreadPoolExecutor(8) as pool:
        found = set(pool.map(lambda _: names(run.recommend("salsa"))[0], range(40)))
    shop.close()
    assert found == {names(shop.run().recommend("salsa"))[0]} == {"Tortilla chips"}
    assert len(made) == 1
    shop.catalog(write("names.csv", "sku,name\nP140,Nachos\n"))
    assert names(run.recommend("salsa"))[0] == "Nachos"
    shop.drop(run)
    with pytest.raises(BasketError, match="no run"):
        run.recommend("salsa")


@pytest.mark.slow
def test_the_feed_covers_online_retail(db, real_data):
    feed = db.mine(real_data / "receipts/online_retail.csv.gz").recommend(each=True).to_dicts()
    assert len({row["for_code"] for row in feed if row["basis"] == "rule"}) >= 3_000
    assert not {"POST", "DOT"} & {row["code"] for row in feed}


@pytest.mark.slow
def test_shuffled_receipts_give_hardly_any_reasons(db, real_data):
    lines = (real_data / "receipts/groceries.csv").read_text().splitlines()
    baskets, chance = [set(filter(None, line.split(","))) for line in lines], random.Random(0)
    for _ in range(100_000):
        a, b = chance.sample(baskets, 2)
        both, pool = a & b, sorted(a ^ b)
        chance.shuffle(pool)
        cut = len(a) - len(both)
        for basket, dealt in ((a, pool[:cut]), (b, pool[cut:])):
            basket &= both
            basket.update(dealt)
    feed = db.mine([sorted(basket) for basket in baskets]).recommend(each=True)
    assert len(names(feed, "rule")) < 0.04 * len(feed)
