"""Commands that ask about a run."""

import logging
from functools import partial
from typing import Annotated

from typer import Argument, Option

from basketsql.cli.listing import show
from basketsql.cli.options import (
    BasketColumns,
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
        Option("--if", metavar="ITEM", help="An item before the arrow. Repeatable."),
    ] = None,
    then_items: Annotated[
        list[str] | None,
        Option("--then", metavar="ITEM", help="An item after the arrow. Repeatable."),
    ] = None,
    min_confidence: Annotated[str | None, Option(metavar="SHARE", help="Least confidence.")] = None,
    min_lift: MinLift = None,
    min_improvement: Annotated[
        float | None, Option(metavar="X", help="Least gain in confidence over any simpler rule.")
    ] = None,
    significant: Annotated[
        bool, flag("--significant", "Only rules whose corrected p-value is at most 0.05.")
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
            "revenue",
            *narrowing.sorted_by,
        )
        rows = show(database, output, partial(chosen.rules, **filters), columns)
    if rows:
        print_text(f"\n{in_words(*(rows[0][name] for name in columns[:5]))}")
        if any(row["revenue"] is not None for row in rows):
            log.info(_BEFORE_RETURNS)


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
        bool, flag("--substitutes", "Popular items that meet significantly seldom, or never.")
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
            "support",
            "lift",
            "adjusted_lift",
        )
        show(database, output, fetch, (*columns, *narrowing.sorted_by))


def receipts(
    items: Annotated[list[str], Argument(metavar="ITEM...", help="Codes or names.")],
    output: SavableOutput,
    file: File,
    run: RunOption = None,
    everything: Annotated[
        bool, flag("--all", "Look among all loaded receipts, not only the run's.")
    ] = False,
) -> None:
    """List the receipts that hold all of these items."""
    with file.open() as database:
        source = (
            database
            if everything or (run is None and not len(database.runs()))
            else database.run(run)
        )
        show(
            database,
            output,
            partial(source.receipts, *items),
            ("receipt", "occurred_at", "store", "size", "basket_value", "items"),
        )


def recommend(
    output: SavableOutput,
    file: File,
    columns: BasketColumns,
    items: Annotated[
        list[str] | None, Argument(metavar="[ITEM]...", help="What is in the basket.")
    ] = None,
    run: RunOption = None,
    baskets: Annotated[
        str | None, Option(metavar="FILE", help="Recommend for each basket in this file.")
    ] = None,
    k: Annotated[
        int | None,
        Option("-k", "--k", min=1, metavar="K", help="Items for each basket; by default 10."),
    ] = None,
) -> None:
    """Suggest next items for a basket, each with the rule behind it."""
    if k is None and not baskets:
        k, output.limit = output.limit, 0
    with file.open() as database:
        fetch = partial(
            database.run(run).recommend,
            *items or [],
            **given(columns, baskets=baskets, k=k),
        )
        rows = show(
            database,
            output,
            fetch,
            ("basket", "rank", "item", "basis", "antecedent", "confidence", "lift"),
            takes_limit=False,
        )
    if any(row["basis"] != "rule" for row in rows):
        log.info("Where no more rules fit the basket, best sellers fill the list.")


def compare(
    first: Annotated[str, Argument(metavar="RUN_A", help="The earlier run's id or name.")],
    second: Annotated[str, Argument(metavar="RUN_B", help="The later run's id or name.")],
    output: SavableOutput,
    file: File,
    show_all: Annotated[
        bool, flag("--all", "Also the rules whose difference could be chance.")
    ] = False,
) -> None:
    """List the rules that are new, gone, stronger or weaker in RUN_B."""
    with file.open() as database:
        columns = (
            "antecedent",
            "consequent",
            "change",
            "support_count_a",
            "support_count_b",
            "confidence_a",
            "confidence_b",
        )
        show(database, output, partial(database.compare, first, second, all=show_all), columns)


def sql(
    query: Annotated[
        str, Argument(metavar="QUERY", help="One SELECT; docs/schema.md lists the tables.")
    ],
    output: SavableOutput,
    file: File,
) -> None:
    """Run a read-only SQL query."""
    with file.open() as database:
        show(database, output, partial(database.sql, query), takes_limit=False)
