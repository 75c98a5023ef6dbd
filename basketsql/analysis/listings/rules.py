"""Lists a run's rules."""

from basketsql import thresholds
from basketsql.analysis.listings.filters import RuleFilters
from basketsql.analysis.listings.first_rows import first_rows
from basketsql.analysis.listings.selection import Selection, ordering, sort_column, wished_items
from basketsql.analysis.money import RULE_MONEY
from basketsql.receipts.categories import find_level
from basketsql.runs.record import RunRecord
from basketsql.storage.listing import Listing
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import render
from basketsql.text import counted

_BASICS = (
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
_GRADES = (
    "score",
    "improvement",
    "adjusted_lift",
    "expected_count",
    "customers",
    "missed_receipts",
)


def rules(session: Session, run: RunRecord, filters: RuleFilters) -> Listing:
    measures = [name for name in session.column_names("rule_measures") if not name.endswith("_id")]
    sort = sort_column(filters, "score", (*_GRADES, *measures, *RULE_MONEY))
    order = ordering(sort, filters, "confidence", "support_count", "rule_id")
    if not filters.sort and not filters.ascending:
        # One household's habit can have the best score of all.
        order = f"is_habit, {order}"
    columns = list(dict.fromkeys([*_BASICS, *[sort] * (sort in measures)]))
    matching = session.make_as("matching", _matching(session, run, filters).sql(columns))
    total = matching.rows
    needs_grades = filters.significant or filters.min_improvement is not None
    if filters.all and sort in measures and not needs_grades:
        first = Selection(session, run, matching).sql(order=order, limit=filters.limit)
        matching = session.make_as("first_matching", first)
    graded = _graded(session, run, matching)
    if needs_grades:
        kept = Selection(session, run, graded)
        kept.between("improvement", filters.min_improvement)
        if filters.significant:
            require_verdicts(session, run)
            kept.is_true("is_significant")
        graded = session.make_as("passing", kept.sql())
        total = graded.rows

    hidden, reasons = 0, ""
    if not filters.all:
        redundant = session.value(f"select count(*) from {graded} where is_redundant")
        graded = session.make_as("best_rules", f"from {graded} where is_best")
        total, hidden = graded.rows, total - graded.rows
        reasons = f"({redundant:,} redundant, {hidden - redundant:,} weaker for the same items)"
    session.notify(
        f"{counted(total, 'matching rule')} in run {run.run_id}"
        + (f"; hid {hidden:,} more {reasons}, which --all shows." if hidden else ".")
    )
    shown, money = first_rows(session, run, graded, sort, order, filters, of_rules=True)
    return Listing(_listed(run, shown, money), total, hidden)


def require_verdicts(session: Session, run: RunRecord) -> None:
    if not run.knows_buyers and not run.remote_source:
        session.notify(
            f"The receipts of run {run.run_id} changed before its buyers were counted, so none of"
            " its rules can be called significant; mine again.",
            is_warning=True,
        )


def _graded(session: Session, run: RunRecord, matching: WorkTable) -> WorkTable:
    return session.make(
        "graded", "analysis/listings/graded_rules", run_id=run.run_id, subject=matching
    )


def _listed(run: RunRecord, shown: WorkTable, money: str) -> str:
    return render("analysis/listings/listed_rules", run_id=run.run_id, shown=shown, money=money)


def _matching(session: Session, run: RunRecord, filters: RuleFilters) -> Selection:
    within = filters.within
    if not within and not filters.all and (within := run.options.vocabulary.within):
        session.notify(f"Only rules with an item of {within}; --all adds the others.")
    selection = Selection(session, run, "rule_measures").of_run()
    selection.holding("antecedent_id", wished_items(session, run, filters.if_items))
    selection.holding("consequent_id", wished_items(session, run, filters.then_items))
    selection.holding("itemset_id", wished_items(session, run, filters.with_items, within))
    selection.min_support(filters.min_support)
    selection.between("size", filters.min_size, filters.max_size)
    if filters.min_confidence is not None:
        confidence = thresholds.share(filters.min_confidence, "--min-confidence")
        if float(confidence) < run.min_confidence:
            session.notify(
                f"This run holds no rules under confidence {run.min_confidence:g}; mine again to"
                " see them.",
                is_warning=True,
            )
        selection.ratio_at_least(["support_count"], ["antecedent_count"], confidence)
    if filters.min_lift is not None:
        lift = thresholds.ratio(filters.min_lift, "--min-lift")
        selection.ratio_at_least(
            ["support_count", run.transaction_count], ["antecedent_count", "consequent_count"], lift
        )
    if filters.across:
        level = find_level(session, filters.across)
        across = session.make("across", "analysis/listings/sides_across", run=run, level=level)
        selection.is_in("rule_id", across)
    return selection
