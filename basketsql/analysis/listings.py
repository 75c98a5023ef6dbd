"""A run's itemsets, rules and pairs. Each listing makes work tables, and returns the last query.

What is costly is worked out for the rows that match the filters, or only for those that are shown.
"""

import logging
from dataclasses import replace
from typing import Any

from basketsql import thresholds
from basketsql.analysis.filters import ItemsetFilters, PairFilters, RuleFilters
from basketsql.analysis.money import ITEMSET_MONEY, RULE_MONEY, count_money
from basketsql.analysis.runs import SIGNIFICANCE, RunRecord, gather_own_lines
from basketsql.analysis.selection import Selection, ordering, sort_column
from basketsql.receipts.levels import find_level
from basketsql.storage.session import Session
from basketsql.storage.templates import render
from basketsql.text import counted

log = logging.getLogger(__name__)

SUBSTITUTE_ITEMS = 200
_RULE_BASICS = (
    "rule_id",
    "itemset_id",
    "antecedent_id",
    "consequent_id",
    "size",
    "support_count",
    "antecedent_count",
    "confidence",
    "lift",
)
_GRADES = ("score", "improvement")


def itemsets(session: Session, run: RunRecord, filters: ItemsetFilters) -> str:
    sort = sort_column(
        filters, "support_count", ("support_count", "support", "size", *ITEMSET_MONEY)
    )
    session.define("run_itemsets", "analysis/matching_itemsets", run_id=run.run_id)
    selection = Selection(session, run, "run_itemsets")
    selection.holding("itemset_id", filters.with_items)
    selection.min_support(filters.min_support)
    selection.between("size", filters.min_size, filters.max_size)
    for column in ["is_closed"] * filters.closed + ["is_maximal"] * filters.maximal:
        selection.is_true(column)
    if (filters.closed or filters.maximal) and run.max_size:
        log.warning(
            "Itemsets of %d items, the run's --max-size, are left out: their supersets were not"
            " counted.",
            run.max_size,
        )
    log.info(
        "%s in run %d.",
        counted(session.create_as("matching", selection.sql()), "matching itemset"),
        run.run_id,
    )
    order = ordering(sort, filters, "support_count", "itemset_id")
    _show(
        session,
        run,
        "matching",
        order,
        filters.limit,
        by_money=sort in ITEMSET_MONEY,
        of_rules=False,
    )
    return render("analysis/listed_itemsets", run_id=run.run_id)


def rules(session: Session, run: RunRecord, filters: RuleFilters) -> str:
    measures = [name for name in session.column_names("rule_measures") if not name.endswith("_id")]
    sort = sort_column(filters, "score", (*_GRADES, *measures, "missed_receipts", *RULE_MONEY))
    columns = dict.fromkeys([*_RULE_BASICS, *[sort] * (sort in measures)])
    order = ordering(sort, filters, "confidence", "support_count", "rule_id")
    selection = _matching_rules(session, run, filters)
    total = session.create_as("matching", selection.sql(list(columns)))
    if filters.all and sort in measures and filters.min_improvement is None:
        session.create_as(
            "matching", Selection(session, run, "matching").sql(order=order, limit=filters.limit)
        )
    session.create("graded", "analysis/graded_rules", run_id=run.run_id, subject="matching")

    kept = Selection(session, run, "graded")
    kept.between("improvement", filters.min_improvement)
    if filters.min_improvement is not None:
        total = session.create_as("graded", kept.sql())
    if filters.all:
        log.info("%s in run %d.", counted(total, "matching rule"), run.run_id)
    else:
        kept.is_true("is_best")
        [(best, redundant)] = session.execute(
            "select count(*) filter (is_best), count(*) filter (is_redundant) from graded"
        )
        hidden = (
            f"; hid {total - best:,} more ({redundant:,} redundant, {total - best - redundant:,}"
            " weaker for the same items), which --all shows"
        )
        log.info(
            "%s in run %d%s.",
            counted(best, "matching rule"),
            run.run_id,
            hidden if total > best else "",
        )
    session.execute(
        "create temp view kept as select *, antecedent_count - support_count as missed_receipts"
        f" from ({kept.sql()})"
    )
    _show(session, run, "kept", order, filters.limit, by_money=sort in RULE_MONEY, of_rules=True)
    return render("analysis/listed_rules", run_id=run.run_id)


def these_rules(session: Session, run: RunRecord, rule_ids: list[int]) -> str:
    """Given rules, in the given order, as `rules` lists them."""
    selection = Selection(session, run, "rule_measures").of_run()
    session.create("given", "analysis/given_rules", rule_ids=rule_ids)
    selection.is_in("rule_id", "given")
    session.create_as(
        "matching", f"from ({selection.sql(_RULE_BASICS)}) join given using (rule_id)"
    )
    session.create("shown", "analysis/graded_rules", run_id=run.run_id, subject="matching")
    count_money(session, run, "shown", is_needed=False, of_rules=True)
    return render("analysis/listed_rules", run_id=run.run_id)


def pairs(session: Session, run: RunRecord, filters: PairFilters) -> str:
    if filters.substitutes:
        popular = f"{run.item_ids} order by support_count desc, item_id limit {SUBSTITUTE_ITEMS}"
        gather_own_lines(session, run, popular)
        session.create(
            "substitutes",
            "analysis/substitutes",
            run_id=run.run_id,
            item_ids=popular,
            significance=SIGNIFICANCE,
        )
        log.info(
            "Looked among the run's %d most bought frequent items.",
            session.value(f"select count(*) from ({popular})"),
        )
        selection = Selection(session, replace(run, min_count=0), "substitutes")
    else:
        selection = Selection(session, run, "pairs").of_run()
    measures = [
        name
        for name in session.column_names(selection.relation)
        if not name.startswith(("item", "run"))
    ]
    sort = sort_column(filters, "surprise" if filters.substitutes else "support_count", measures)
    selection.pairing(filters.with_items)
    selection.min_support(filters.min_support)
    if filters.min_lift is not None:
        # The view's lift is rounded, so the threshold gives way by that much.
        selection.between(
            "lift", float(thresholds.ratio(filters.min_lift, "--min-lift")) * (1 - 1e-15)
        )
    selection.between("adjusted_lift", filters.min_adjusted_lift)
    return selection.sql(
        order=ordering(sort, filters, "support_count", "item_b_id", "item_a_id"),
        limit=filters.limit,
    )


def _matching_rules(session: Session, run: RunRecord, filters: RuleFilters) -> Selection:
    selection = Selection(session, run, "rule_measures").of_run()
    selection.holding("antecedent_id", filters.if_items)
    selection.holding("consequent_id", filters.then_items)
    selection.holding("itemset_id", filters.with_items)
    selection.min_support(filters.min_support)
    selection.between("size", filters.min_size, filters.max_size)
    if filters.min_confidence is not None:
        confidence = thresholds.share(filters.min_confidence, "--min-confidence")
        if float(confidence) < run.min_confidence:
            log.warning(
                "This run holds no rules under confidence %g; mine again to see them.",
                run.min_confidence,
            )
        selection.ratio_at_least(["support_count"], ["antecedent_count"], confidence)
    if filters.min_lift is not None:
        lift = thresholds.ratio(filters.min_lift, "--min-lift")
        selection.ratio_at_least(
            ["support_count", run.transaction_count], ["antecedent_count", "consequent_count"], lift
        )
    if filters.significant:
        selection.between("corrected_p_value", None, SIGNIFICANCE)
    if filters.across:
        level = find_level(session, filters.across)
        session.create(
            "across",
            "analysis/sides_across",
            run_id=run.run_id,
            level=level,
            is_category_run=bool(run.level),
        )
        selection.is_in("rule_id", "across")
    return selection


def _show(
    session: Session,
    run: RunRecord,
    table: str,
    order: list[Any],
    limit: int | None,
    by_money: bool,
    of_rules: bool,
) -> None:
    """Make `shown` from the first rows of `table`, each with its `place`, and their money."""
    if by_money:
        count_money(session, run, table, is_needed=True, of_rules=of_rules)
        money, key = ("rule_money", "rule_id") if of_rules else ("itemset_money", "itemset_id")
        session.execute(f"create temp view priced as from {table} left join {money} using ({key})")
    first_rows = Selection(session, run, "priced" if by_money else table).sql(
        order=order, limit=limit
    )
    session.create_as("shown", f"select *, row_number() over () as place from ({first_rows})")
    if not by_money:
        count_money(session, run, "shown", is_needed=False, of_rules=of_rules)
