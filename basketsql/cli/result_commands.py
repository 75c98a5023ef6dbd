"""Commands that list what a run found."""

import logging
from functools import partial
from typing import Annotated, Any

from typer import Option

from basketsql.cli.listing import show
from basketsql.cli.options import (
    File,
    Narrowing,
    RunOption,
    SavableOutput,
    Sizes,
    flag,
    given,
)
from basketsql.cli.tables import print_text

log = logging.getLogger(__name__)

EveryRow = Annotated[bool, flag("--all", "Every row, as --limit 0.")]
MinLift = Annotated[str | None, Option(metavar="X", help="Least lift.")]
_BEFORE_RETURNS = (
    "Revenue is these items' on the receipts that hold them all, before returns: an association,"
    " not an effect."
)
_MISSED = (
    "Missed revenue is what a significant link adds beyond chance, on the receipts with nothing of"
    " the consequent's category."
)


def itemsets(
    narrowing: Narrowing,
    sizes: Sizes,
    output: SavableOutput,
    file: File,
    run: RunOption = None,
    closed: Annotated[
        bool, flag("--closed", "Only those that no larger itemset matches in support.")
    ] = False,
    maximal: Annotated[
        bool, flag("--maximal", "Only those that no larger frequent itemset holds.")
    ] = False,
    show_all: EveryRow = False,
) -> None:
    """List a run's frequent itemsets."""
    if show_all and output.limit is None:
        output.limit = 0
    with file.open() as database:
        fetch = partial(
            database.run(run).itemsets, **given(narrowing, sizes, closed=closed, maximal=maximal)
        )
        rows = show(
            database,
            output,
            fetch,
            ("items", "support_count", "support", "revenue", "margin", *narrowing.sorted_by),
        )
    if any(row["revenue"] is not None for row in rows):
        log.info(_BEFORE_RETURNS)


def rules(
    narrowing: Narrowing,
    sizes: Sizes,
    output: SavableOutput,
    file: File,
    run: RunOption = None,
    if_items: Annotated[
        list[str] | None,
        Option("--if", metavar="ITEM", help="An item or category before the arrow. Repeatable."),
    ] = None,
    then_items: Annotated[
        list[str] | None,
        Option("--then", metavar="ITEM", help="An item or category after the arrow. Repeatable."),
    ] = None,
    min_confidence: Annotated[str | None, Option(metavar="SHARE", help="Least confidence.")] = None,
    min_lift: MinLift = None,
    min_improvement: Annotated[
        float | None, Option(metavar="X", help="Least gain in confidence over any simpler rule.")
    ] = None,
    significant: Annotated[
        bool, flag("--significant", "Only rules that neither chance nor a few buyers explain.")
    ] = False,
    across: Annotated[
        str | None,
        Option(metavar="LEVEL", help="Only rules whose sides lie in different categories."),
    ] = None,
    show_all: Annotated[
        bool, flag("--all", "Also redundant rules, and an itemset's weaker ones.")
    ] = False,
) -> None:
    """List a run's rules, best first.

    --output also takes a .pmml file.
    """
    from basketsql.analysis.findings import in_words

    filters = given(
        narrowing,
        sizes,
        if_items=if_items,
        then_items=then_items,
        min_confidence=min_confidence,
        min_lift=min_lift,
        min_improvement=min_improvement,
        significant=significant,
        across=across,
        all=show_all,
    )
    with file.open() as database:
        chosen = database.run(run)
        if output.output and output.output.suffix.lower() == ".pmml":
            database.check_output(output.output, output.overwrite, [".pmml"])
            listed = chosen.rules(
                **filters, limit=output.limit, save=output.save, overwrite=output.overwrite
            )
            chosen.export_pmml(listed, output.output, overwrite=output.overwrite)
            log.info("Wrote %s.", output.output)
            return
        columns = (
            "antecedent",
            "consequent",
            "support_count",
            "confidence",
            "lift",
            "adjusted_lift",
            "is_significant",
            "revenue",
            *narrowing.sorted_by,
        )
        rows = show(database, output, partial(chosen.rules, **filters), columns)
    if rows:
        words = in_words(*(rows[0][name] for name in columns[:6]))
        print_text(f"\n{words}{_doubt(rows[0])}")
        if any(row["revenue"] is not None for row in rows):
            log.info(_BEFORE_RETURNS)
        if "missed_revenue" in narrowing.sorted_by:
            log.info(_MISSED)


def _doubt(rule: dict[str, Any]) -> str:
    if rule["is_significant"] is not False:
        return ""
    buyers = rule["effective_customers"] or rule["support_count"]
    if buyers < min(5, rule["support_count"] / 2):
        return " That rests on very few buyers."
    return " That could be chance."


def pairs(
    narrowing: Narrowing,
    output: SavableOutput,
    file: File,
    run: RunOption = None,
    min_lift: MinLift = None,
    min_adjusted_lift: Annotated[
        float | None, Option(metavar="X", help="Least lift beyond what basket sizes explain.")
    ] = None,
    substitutes: Annotated[
        bool,
        flag("--substitutes", "Popular products that the same people buy, but seldom together."),
    ] = False,
    show_all: EveryRow = False,
) -> None:
    """List a run's frequent pairs, with size-adjusted lift."""
    if show_all and output.limit is None:
        output.limit = 0
    with file.open() as database:
        fetch = partial(
            database.run(run).pairs,
            **given(
                narrowing,
                min_lift=min_lift,
                min_adjusted_lift=min_adjusted_lift,
                substitutes=substitutes,
            ),
        )
        columns = (
            "item_a",
            "item_b",
            "support_count",
            "expected_count",
            *["support", "lift"] * (not substitutes),
            "adjusted_lift",
            "is_significant",
        )
        show(database, output, fetch, (*columns, *narrowing.sorted_by))
