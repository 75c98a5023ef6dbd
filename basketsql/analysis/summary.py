"""A run in a few lines of words."""

from basketsql.runs.record import RunRecord
from basketsql.storage.session import Session
from basketsql.text import counted


def headline(run: RunRecord) -> str:
    name = f" ({run.name})" if run.name else ""
    items = str(run.options.vocabulary)
    return (
        f"Run {run.run_id}{name}: {counted(run.itemset_count, 'itemset')} and"
        f" {counted(run.rule_count, 'rule')} from {counted(run.transaction_count, 'receipt')} in"
        f" {run.scope}{items and ', '}{items}"
    )


def describe(session: Session, run: RunRecord) -> str:
    limits = run.options.limits
    how = (
        f", for the top {limits.top}" if limits.top else ", picked from the data" * limits.is_picked
    )
    lines = [
        headline(run),
        (
            f"Min support {counted(run.min_count, 'receipt')}"
            f" ({100 * run.min_count / run.transaction_count:.3g}%){how}; min confidence"
            f" {100 * run.min_confidence:g}%; mined in {run.seconds:.2f} s"
        ),
    ]
    sizes = session.execute(
        f"select size, count(*) from itemsets where run_id = {run.run_id} and not is_helper"
        " group by size order by size"
    )
    if sizes:
        reason = (
            " by --max-size"
            if limits.max_size == run.max_size
            else ", since larger ones would be too many"
        )
        cut = f" (stopped there{reason})" if sizes[-1][0] == run.max_size else ""
        lines.append(
            "Itemsets by size: " + ", ".join(f"{size}: {count:,}" for size, count in sizes) + cut
        )
    if not sizes or sizes[-1][0] == 1 != run.max_size:
        lines.append(_hint(session, run, has_items=bool(sizes)))
    elif not run.rule_count and run.max_size != 1:
        lines.append("No rule is confident enough; try a lower --min-confidence.")
    return "\n  ".join(lines)


def _hint(session: Session, run: RunRecord, has_items: bool) -> str:
    if has_items or run.with_items:
        return (
            "No items are that often bought together; --top 100 finds the threshold for the"
            " commonest."
        )
    counts = session.column(
        "select support_count from run_best_sellers where run_id = ? order by 1 desc limit 20",
        [run.run_id],
    )
    if not counts:
        return "No itemsets, because no item is left on these receipts."
    return (
        f"No itemsets: the best seller is on {counted(counts[0], 'receipt')}. Try --min-support"
        f" {counts[-1]}, or --top 100."
    )
