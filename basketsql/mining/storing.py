"""Stores what was found as a run."""

from datetime import UTC, datetime
from os import urandom

from basketsql.mining import results
from basketsql.mining.again.basis import basis_of
from basketsql.mining.apriori import Search
from basketsql.mining.job import Job
from basketsql.mining.survey import BEST_SELLERS, Survey, count_lines_and_pairs
from basketsql.mining.threshold import with_confidence
from basketsql.receipts.source import LOADED
from basketsql.runs import versions
from basketsql.storage.session import Session
from basketsql.storage.templates import render


def store(
    session: Session,
    job: Job,
    survey: Survey,
    search: Search,
    found: results.Found,
    engine: str,
) -> int:
    limits = with_confidence(job.options.limits, session, survey.size_counts)
    results.check_rule_budget(session, found, limits)
    run_id, receipts = session.take_ids("run"), job.receipts
    is_local = job.source == LOADED
    best_sellers = (
        f"select item_id, support_count from {survey.best_sellers or survey.totals}"
        f" order by support_count desc, item_id limit {BEST_SELLERS}"
    )
    stored = f"select item_id from {found.items} union all select item_id from ({best_sellers})"
    session.run(
        "mining/results/store_itemsets",
        run_id=run_id,
        found=found,
        survey=survey,
        weights=survey.weights or render("receipts/weights", totals=survey.totals, others=0),
        best_sellers=best_sellers,
        named=session.make_as("named", f"from {job.items.named_among(stored)}"),
        products=job.items.products if job.items.vocabulary.is_grouped else None,
        required=job.required,
    )
    rule_count = results.store_rules(
        session, found, run_id, receipts.count, limits, bool(job.required)
    )
    if is_local:
        session.append(
            "run_receipts", "mining/results/receipt_ranges", run_id=run_id, receipts=receipts
        )
    outcome = {
        "run_id": run_id,
        "run_key": urandom(16).hex(),
        "series": job.options.run_name,
        "version": versions.pass_name_on(session, job.options),
        "mined_at": datetime.now(UTC).replace(tzinfo=None, microsecond=0),
        "seconds": 0,
        "transaction_count": receipts.count,
        "min_count": search.threshold.min_count,
        "min_confidence": float(limits.confidence),
        "max_size": search.threshold.max_size,
        "itemset_count": session.value(
            f"select count(*) from {found.itemsets} where not is_helper"
        ),
        "rule_count": rule_count,
        "engine": engine,
        "rules_tested": results.rules_tested(search, limits.max_consequent),
        "companion_count": 2 * count_lines_and_pairs(session, survey)[1],
        "knows_buyers": is_local,
        "basis": basis_of(session, job.items) if is_local else None,
    }
    session.insert("runs", outcome | job.options.as_run_columns())
    return run_id
