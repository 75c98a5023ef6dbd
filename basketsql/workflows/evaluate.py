"""Tests recommendations on receipts that the scorer has not seen."""

from dataclasses import dataclass, replace

from basketsql.analysis.recommend.evidence import (
    Evidence,
    customers_of,
    habits_of,
    kinds_of,
    neighbours_of,
    pairs_of,
    rank,
    trending_of,
)
from basketsql.analysis.recommend.request import Filters
from basketsql.analysis.recommend.sales import Sales, counted_sales
from basketsql.errors import BasketError, OptionError
from basketsql.receipts.choosing import Receipts, choose_receipts, counted_receipts
from basketsql.receipts.vocabulary import Items, choose_items
from basketsql.runs.options import MineOptions
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import literal
from basketsql.text import counted

TEST_SHARE = 0.2
MOST_RANKS = 50
# With this many, a rate is known to within half a point.
MOST_TESTS = 50_000
FEWEST_RECEIPTS_OF_A_PAIR = 2
RATES = (
    "hit_rate",
    "mrr",
    "baseline_hit_rate",
    "baseline_mrr",
    "personal_hit_rate",
    "personal_mrr",
    "next_trip_recall",
    "baseline_next_trip_recall",
    "stored_hit_rate",
)


@dataclass(frozen=True)
class Trial:
    items: Items
    training: Receipts
    # The two kinds of test, each with (basket_id, customer, item_ids, wanted_ids).
    hidden: WorkTable
    trips: WorkTable
    is_dated: bool


def evaluate(session: Session, options: MineOptions, k: int, seed: int) -> str:
    if not 1 <= k <= MOST_RANKS or not 0 <= seed < 1_000_000:
        raise OptionError(
            f"-k takes a number from 1 to {MOST_RANKS}, and --seed one from 0 to 999,999."
        )
    trial = set_aside(session, options, seed)
    training, hidden, trips = trial.training, trial.hidden, trial.trips
    support = options.limits.support
    min_count = support.count(training.count) if support else None
    sales = counted_sales(session, training, trial.items)
    rates = _rates(session, sales, hidden, trips, k, min_count)
    facts = {
        "k": k,
        "split": "by date" if trial.is_dated else "seeded",
        "training_receipts": training.count,
        "test_receipts": hidden.rows,
        "next_trips": trips.rows,
        "min_count": min_count or FEWEST_RECEIPTS_OF_A_PAIR,
    }
    cells = [f"cast({literal(rates.get(name))} as double) as {name}" for name in RATES]
    return "select " + ", ".join(cells + [f"{literal(v)} as {name}" for name, v in facts.items()])


def set_aside(session: Session, options: MineOptions, seed: int) -> Trial:
    items = choose_items(session, options.vocabulary)
    [receipts] = choose_receipts(session, options.scope)
    split = session.make(
        "split", "workflows/evaluate/split", receipts=receipts, seed=seed, test_share=TEST_SHARE
    )
    test_lines = session.make_as(
        "test_lines",
        f"from ({items.lines(receipts)}) join {split} using (receipt_id) where is_test"
        f" and item_id in (select item_id from {items.named} where is_product)",
    )
    values = {"test_lines": test_lines, "split": split, "seed": seed, "most": MOST_TESTS}
    hidden = session.make("hidden_items", "workflows/evaluate/hidden_items", **values)
    trips = session.make("next_trips", "workflows/evaluate/next_trips", **values)
    training = training_receipts(session, split)
    if not hidden.rows or not training.count:
        raise BasketError(
            "There are too few receipts of two or more items to set some aside for a test."
        )
    if (eligible := session.value(f"select max(eligible) from {hidden}")) > hidden.rows:
        session.notify(f"Tested a seeded {hidden.rows:,} of {counted(eligible, 'later receipt')}.")
    is_dated = session.value(f"select is_dated from {split} limit 1")
    return Trial(items, training, hidden, trips, is_dated)


def training_receipts(session: Session, split: WorkTable) -> Receipts:
    """The only receipts that the scorer is given."""
    query = f"select receipt_id as transaction_id from {split} where not is_test"
    return counted_receipts(session, query)


def _rates(
    session: Session,
    sales: Sales,
    hidden: WorkTable,
    trips: WorkTable,
    k: int,
    min_count: int | None,
) -> dict[str, float]:
    history, filters = sales.history, Filters()
    assert history
    among = f"select customer from {hidden} union select customer from {trips}"
    customers = customers_of(session, history, among)

    def tested(tests: WorkTable, evidence: Evidence) -> tuple[float, float]:
        baskets = session.make_as(
            "baskets",
            f"select basket_id, item_ids, customer_id from {tests}"
            f" left join {customers} using (customer)",
        )
        ranked = rank(session, baskets, evidence, k, filters)
        [(found, mrr)] = session.run("workflows/evaluate/rates", tests=tests, ranked=ranked)
        return float(found), float(mrr)

    kinds, pairs = kinds_of(session, sales, filters), pairs_of(session, sales)
    baseline = Evidence(kinds)
    plain = Evidence(kinds, neighbours_of(session, sales, kinds, pairs, filters))
    rates: dict[str, float] = {}
    rates["hit_rate"], rates["mrr"] = tested(hidden, plain)
    rates["baseline_hit_rate"], rates["baseline_mrr"] = tested(hidden, baseline)
    if min_count:
        stored = (
            f"select item_id, partner_id, together, squared, together / receipts as share"
            f" from ({pairs}) join {kinds} using (item_id) where together >= {min_count}"
        )
        neighbours = neighbours_of(session, sales, kinds, stored, filters)
        rates["stored_hit_rate"], _ = tested(hidden, Evidence(kinds, neighbours))
    if not history.has_customers:
        session.notify("The personal rates need customer ids: `load FILE --customer COLUMN`.")
        return rates
    habits = habits_of(session, history, kinds, customers, needs_pull=False)
    rates["personal_hit_rate"], rates["personal_mrr"] = tested(
        hidden, replace(plain, habits=habits)
    )
    if trips.rows:
        next_trip = Evidence(kinds, habits=habits, trending=trending_of(session, history, kinds))
        rates["next_trip_recall"], _ = tested(trips, next_trip)
        rates["baseline_next_trip_recall"], _ = tested(trips, baseline)
    return rates
