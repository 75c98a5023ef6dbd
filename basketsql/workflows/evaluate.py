"""Tests recommendations on receipts that the rules have not seen."""

import logging

from basketsql.analysis.recommend import Recommender
from basketsql.analysis.runs import find_run
from basketsql.errors import BasketError, OptionError
from basketsql.mining import miner, scope
from basketsql.mining.engine import DuckDBEngine
from basketsql.mining.items import choose_items
from basketsql.mining.options import MineOptions
from basketsql.storage.schema import RUN_TABLES
from basketsql.storage.session import Session
from basketsql.storage.templates import literal

log = logging.getLogger(__name__)

TEST_SHARE = 0.2
MOST_RANKS = 50


def evaluate(session: Session, options: MineOptions, k: int, seed: int) -> str:
    if not 1 <= k <= MOST_RANKS or not 0 <= seed < 1_000_000:
        raise OptionError(
            f"-k takes a number from 1 to {MOST_RANKS}, and --seed one from 0 to 999,999."
        )
    if options.by or options.spark is not None:
        raise OptionError("evaluate tests one local run, so it takes neither by nor spark.")
    engine = DuckDBEngine(session)
    next(scope.scopes(engine, scope.Origin(), choose_items(session, options), options))
    [(is_dated,)] = session.run("workflows/is_dated")
    session.create("split", "workflows/split", is_dated=is_dated, seed=seed, test_share=TEST_SHARE)
    tested = session.create("test_baskets", "workflows/test_baskets", seed=seed)
    if not tested or session.value("select bool_and(is_test) from split"):
        raise BasketError(
            "There are too few receipts of two or more items to set some aside for a test."
        )
    engine.drop("lines", "receipts", "chosen_receipts")

    session.run("workflows/private_run_tables", tables=RUN_TABLES)
    training = scope.Origin(
        "the training receipts", "select transaction_id from split where not is_test"
    )
    [run_id] = miner.mine(session, options, training)
    run = find_run(session, run_id)
    Recommender(session, run)
    [(hit_rate, mrr)] = session.run("workflows/hit_rates", count=k, uses_rules=True)
    [(baseline_hit_rate, baseline_mrr)] = session.run(
        "workflows/hit_rates", count=k, uses_rules=False
    )
    rates = {
        "hit_rate": hit_rate,
        "mrr": mrr,
        "baseline_hit_rate": baseline_hit_rate,
        "baseline_mrr": baseline_mrr,
    }
    facts = {
        "k": k,
        "split": "by date" if is_dated else "seeded",
        "training_receipts": run.transaction_count,
        "test_receipts": tested,
        "min_count": run.min_count,
        "rule_count": run.rule_count,
    }
    cells = [f"cast('{rate}' as double) as {name}" for name, rate in rates.items()]
    return "select " + ", ".join(
        cells + [f"{literal(fact)} as {name}" for name, fact in facts.items()]
    )
