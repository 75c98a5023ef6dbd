"""Whole itemset and rule tables equal a naive miner's."""

import oracle
import pandas as pd
import pytest
from support import rows, stored_itemsets, stored_rules, value

from basketsql.mining import searching


def cases(names, on_both, on_duckdb=()):
    """A Spark run takes seconds however small it is, so it gets only some of the cases."""
    on_spark = pytest.mark.xdist_group("spark")
    parameters = [("duckdb", *case) for case in [*on_both, *on_duckdb]]
    parameters += [pytest.param("spark", *case, marks=on_spark) for case in on_both]
    return pytest.mark.parametrize(["engine", *names], parameters, indirect=["engine"])


on_both_engines = cases([], [()])


@pytest.fixture
def engine(request):
    """The options that choose an engine."""
    return {"spark": request.getfixturevalue("spark")} if request.param == "spark" else {}


def assert_equals_oracle(db, engine, baskets, min_count, confidence="0.3", **limits):
    run = db.mine(baskets, min_support=min_count, min_confidence=confidence, **limits, **engine)
    assert run.record.transaction_count == len(baskets)
    assert stored_itemsets(db, run) == oracle.itemsets(baskets, min_count, limits.get("max_size"))
    assert stored_rules(db, run) == oracle.rules(baskets, min_count, confidence, **limits)


@cases(["seed"], [(0,), (5,)], [(1,), (2,), (3,), (4,)])
def test_random_baskets(db, engine, seed):
    baskets = oracle.random_baskets(seed, 30 + 40 * seed, items=5 + 3 * seed, most=8)
    assert_equals_oracle(db, engine, baskets, 1 + seed % 3, f"0.{seed}5", max_consequent=1 + seed)


@cases(
    ["count"],
    [(257,), (1025,)],
    [(n,) for n in (63, 64, 65, 127, 128, 129, 255, 256, 511, 512, 513, 1023, 2049)],
)
def test_receipt_counts_around_word_and_block_edges(db, engine, count):
    """Three items are in every basket, so their bits fill the words exactly to that count."""
    baskets = [
        [*basket, "bag", "receipt", "stamp"] for basket in oracle.random_baskets(count, count, 4, 3)
    ]
    assert_equals_oracle(db, engine, baskets, count // 10, "0.5")


def test_batches_of_receipts_with_several_blocks_each(db, monkeypatch):
    monkeypatch.setattr("basketsql.mining.engines.local.DuckDBEngine.list_rows", 4_000)
    baskets = [[*basket, "bag", "stamp"] for basket in oracle.random_baskets(7, 3_500, 8, 4)]
    assert_equals_oracle(db, {}, baskets, 20)


@on_both_engines
def test_many_items_share_pair_buckets(db, engine):
    baskets = oracle.random_baskets(1, 3_000, items=1_500, most=6)
    assert_equals_oracle(db, engine, baskets, 3)


@on_both_engines
def test_one_basket(db, engine):
    assert_equals_oracle(db, engine, [["a", "b", "c", "d"]], 1, "1", max_consequent=3)


@on_both_engines
def test_no_two_items_meet(db, engine):
    assert_equals_oracle(db, engine, [["a"], ["b"], ["a"], ["b"]], 1)


@on_both_engines
def test_max_size(db, engine):
    assert_equals_oracle(db, engine, oracle.random_baskets(3, 80), 2, max_size=2)


@cases(["support"], [(0.07,)], [(7,), ("7",), ("0.07",), ("7%",)])
def test_thresholds_are_inclusive_and_exact_at_every_size(db, engine, support):
    """In floats 0.07 * 100 is above 7, and 7 / 25 is not 0.28."""
    baskets = [["a", "b", "c"]] * 7 + [["a"]] * 18 + [["x", "y"]] * 6 + [["z"]] * 69
    run = db.mine(baskets, min_support=support, min_confidence=0.28, **engine)
    assert stored_itemsets(db, run) == oracle.itemsets(baskets, 7)
    assert stored_rules(db, run) == oracle.rules(baskets, 7, "0.28")
    assert (frozenset("a"), frozenset("b")) in stored_rules(db, run)


@on_both_engines
def test_the_example_of_the_1994_paper(db, engine):
    run = db.mine([[1, 3, 4], [2, 3, 5], [1, 2, 3, 5], [2, 5]], min_support=2, **engine)
    expected = {"1": 2, "2": 3, "3": 3, "5": 3, "13": 2, "23": 2, "25": 3, "35": 2, "235": 2}
    assert stored_itemsets(db, run) == {
        frozenset(items): count for items, count in expected.items()
    }


@cases(["required"], [(["item 6"],)], [(["item 0", "item 5"],)])
def test_with_mines_only_itemsets_that_hold_the_items(db, engine, required):
    baskets = oracle.random_baskets(4, 400)
    run = db.mine(
        baskets, min_support=2, min_confidence=0, max_consequent=2, with_items=required, **engine
    )
    assert stored_itemsets(db, run) == {
        items: count
        for items, count in oracle.itemsets(baskets, 2).items()
        if items >= set(required)
    }
    assert stored_rules(db, run) == {
        sides: figures
        for sides, figures in oracle.rules(baskets, 2, 0, 2).items()
        if sides[0] | sides[1] >= set(required)
    }


@on_both_engines
def test_exclude_drops_items_and_keeps_their_receipts(db, engine):
    baskets = oracle.random_baskets(5, 200, items=13)
    run = db.mine(baskets, min_support=3, exclude=["ITEM 0", "item 1?"], **engine)
    kept = [set(basket) - {"item 0", "item 10", "item 11", "item 12"} for basket in baskets]
    assert set() in kept
    assert stored_rules(db, run) == oracle.rules(kept, 3, "0.1")


@cases(
    ["top", "items", "required"],
    [(25, 300, []), (10, 9, ["item 4"])],
    [(1, 9, []), (40, 9, []), (9_999, 5, [])],
)
def test_top_finds_the_most_frequent_and_their_ties(db, engine, top, items, required):
    baskets = oracle.random_baskets(top, 600, items=items)
    counts = {s: n for s, n in oracle.all_counts(baskets).items() if s >= set(required)}
    least = sorted((n for s, n in counts.items() if len(s) > 1), reverse=True)[:top][-1]
    run = db.mine(baskets, top=top, with_items=required, **engine)
    assert stored_itemsets(db, run) == {s: n for s, n in counts.items() if n >= least}


def test_a_picked_threshold_comes_down_when_pairs_are_rare(db):
    """6,400 receipts start at 8."""
    baskets = [[f"a{n % 20}", f"b{n % 20}"] for n in range(60)] + [[n % 300] for n in range(6_340)]
    run = db.mine(baskets)
    assert run.record.min_count == 2
    assert stored_itemsets(db, run) == oracle.itemsets([list(map(str, b)) for b in baskets], 2)


@cases(["is_misleading"], [(False,)], [(True,)])
def test_a_guess_from_a_sample_changes_no_result(db, engine, monkeypatch, is_misleading):
    baskets = oracle.random_baskets(5, 3_000)
    monkeypatch.setattr(searching, "FEWEST_LINES_TO_SAMPLE", sum(map(len, baskets)) // 2)
    monkeypatch.setattr(searching, "SAMPLE_ONE_IN", 4)
    guesses, guess = [], searching.Searcher._guess

    def noted(searcher, start):
        guesses.append(guess(searcher, start) * (2 if is_misleading else 1))
        return guesses[-1]

    monkeypatch.setattr(searching.Searcher, "_guess", noted)
    run = db.mine(baskets, top=30, **engine)
    counts = [n for items, n in oracle.itemsets(baskets, 20).items() if len(items) > 1]
    assert run.record.min_count == sorted(counts)[-30]
    assert stored_itemsets(db, run) == oracle.itemsets(baskets, run.record.min_count)
    assert guesses[-1] > 0
    assert (guesses[-1] > run.record.min_count) == is_misleading


def test_receipts_whose_ids_lie_far_apart(db):
    """They are joined in stretches of a million ids."""
    baskets = oracle.random_baskets(3, 300)
    for number, first_id in enumerate([0, 999_950, 5_000_000]):
        with db._file.write(create=True) as session:
            session.execute(
                f"update id_counters set last_id = {first_id} where name = 'transaction'"
            )
        part = list(enumerate(baskets))[number::3]
        lines = [(n, item, f"c{n % 7}") for n, basket in part for item in basket]
        db.load(pd.DataFrame(lines, columns=["receipt", "item", "customer"]))
    run = db.mine(min_support=5)
    assert value(db, "select max(transaction_id) from transactions") > 5_000_000
    for name, companions in rows(db, "select name, companion_count from run_items"):
        assert companions == sum(len(set(b)) - 1 for b in baskets if name in b)
    pairs = run.pairs().select("item_a, item_b, customers").fetchall()
    assert pairs
    for a, b, customers in pairs:
        assert customers == len({n % 7 for n, basket in enumerate(baskets) if {a, b} <= {*basket}})
