"""Tests recommendations on receipts that the rules have not seen."""

import logging
from dataclasses import replace

from basketsql.analysis.recommend import Recommender
from basketsql.errors import BasketError, OptionError
from basketsql.mining import miner
from basketsql.mining.job import plan
from basketsql.receipts.choosing import counted_receipts
from basketsql.runs.options import MineOptions
from basketsql.runs.record import find_run
from basketsql.storage.schema import run_tables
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
    [job] = plan(session, options)
    session.create_as("receipts", job.receipts.query)
    session.create_as("lines", job.items.lines(job.receipts))
    [(is_dated,)] = session.run("workflows/is_dated")
    session.create("split", "workflows/split", is_dated=is_dated, seed=seed, test_share=TEST_SHARE)
    tested = session.create("test_baskets", "workflows/test_baskets", seed=seed)
    if not tested or session.value("select bool_and(is_test) from split"):
        raise BasketError(
            "There are too few receipts of two or more items to set some aside for a test."
        )
    session.drop("lines", "receipts")

    session.run("workflows/private_run_tables", tables=run_tables())
    training = counted_receipts(session, "select transaction_id from split where not is_test")
    run_id = miner.mine(session, replace(job, receipts=training))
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
