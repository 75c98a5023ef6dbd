"""Commands that recommend, and that test recommendations."""

import logging
from functools import partial
from typing import Annotated

from typer import Argument, Option

from basketsql.cli.listing import show
from basketsql.cli.load_options import BasketColumns
from basketsql.cli.options import (
    File,
    RunOption,
    SavableOutput,
    Search,
    given,
)

log = logging.getLogger(__name__)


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


def evaluate(
    search: Search,
    output: SavableOutput,
    file: File,
    k: Annotated[int, Option("-k", "--k", metavar="K", help="How many items to recommend.")] = 10,
    seed: Annotated[
        int,
        Option(metavar="N", help="Chooses the hidden items, and the split if there are no dates."),
    ] = 0,
) -> None:
    """Test recommendations against the best sellers.

    Mines the earlier 80% of receipts, hides one item of each later one, and counts how often it is
    among the K recommended. No run is stored.
    """
    with file.open() as database:
        columns = (
            "hit_rate",
            "baseline_hit_rate",
            "mrr",
            "baseline_mrr",
            "k",
            "test_receipts",
            "split",
            "min_count",
        )
        show(
            database,
            output,
            lambda **saving: database.evaluate(k=k, seed=seed, **given(search), **saving),
            columns,
            takes_limit=False,
        )
