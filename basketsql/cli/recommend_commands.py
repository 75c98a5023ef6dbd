"""Commands that recommend, and that test recommendations."""

import logging
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from typer import Argument, Option

from basketsql.cli.listing import show
from basketsql.cli.load_options import BasketColumns, Reading
from basketsql.cli.options import Counted, File, RunOption, SavableOutput, flag, given

log = logging.getLogger(__name__)


@dataclass
class Asked:
    baskets: Annotated[
        str | None, Option(metavar="FILE", help="Recommend for each basket in this file.")
    ] = None
    each: Annotated[bool, flag("--each", "Give the partners of every product.")] = False
    customer: Annotated[
        str | None,
        Option(metavar="ID", help="Add this customer's history; with no items, their next trip."),
    ] = None
    customers: Annotated[
        bool, flag("--customers", "The same for every customer, or for each basket's own.")
    ] = False
    new_only: Annotated[
        bool, flag("--new-only", "Only products that the customer has never bought.")
    ] = False
    within: Annotated[
        str | None,
        Option(
            "--in",
            metavar="LEVEL=VALUE",
            help="Offer only this category; with --each, list only its products.",
        ),
    ] = None
    across: Annotated[
        str | None, Option(metavar="LEVEL", help="Offer only from other categories of this level.")
    ] = None
    no_variants: Annotated[
        bool, flag("--no-variants", "Leave out other colours and sizes of the same thing.")
    ] = False


def recommend(
    asked: Asked,
    output: SavableOutput,
    file: File,
    columns: BasketColumns,
    reading: Reading,
    items: Annotated[
        list[str] | None,
        Argument(metavar="[ITEM]...", help="What is in the basket: items or categories."),
    ] = None,
    run: RunOption = None,
    k: Annotated[
        int | None,
        Option(
            "-k",
            "--k",
            min=1,
            metavar="K",
            help="Items for each basket, product or customer; by default 10.",
        ),
    ] = None,
) -> None:
    """Suggest what to offer: for a basket, every product, or a customer's next trip."""
    if k is None and not (asked.baskets or asked.each or asked.customers):
        k, output.limit = output.limit, 0
    shown = ["basket", "for_item", *["customer"] * asked.customers, "rank", "item", "basis"]
    if asked.customers or asked.customer is not None:
        shown += ["reason"]
    else:
        shown += ["antecedent", "support_count", "confidence", "lift"]
    with file.open() as database:
        fetch = partial(
            database.run(run).recommend,
            *items or [],
            index=False,
            **given(asked, columns, reading, k=k),
        )
        rows = show(database, output, fetch, shown, takes_limit=False)
    if any(row["basis"] == "best seller" for row in rows):
        log.info("The best sellers fill the list: they sell well, but have no link to the rest.")


def evaluate(
    counted: Counted,
    output: SavableOutput,
    file: File,
    k: Annotated[int, Option("-k", "--k", metavar="K", help="How many items to recommend.")] = 10,
    seed: Annotated[
        int,
        Option(metavar="N", help="Chooses the hidden items, and the split if there are no dates."),
    ] = 0,
    within: Annotated[
        str | None,
        Option("--in", metavar="LEVEL=VALUE", help="One category's products, as for mine."),
    ] = None,
    min_support: Annotated[
        str | None,
        Option(
            metavar="SUPPORT",
            help="Also test a run at this support that has only its stored pairs, as on Spark.",
        ),
    ] = None,
) -> None:
    """Test recommendations against the best sellers.

    Learns from the earlier 80% of receipts, hides one item of each later one, and counts how often
    it is among the K recommended. With customer ids, it also tests their next trips.
    """
    options = given(counted, k=k, seed=seed, within=within, min_support=min_support)
    columns = (
        "hit_rate",
        "personal_hit_rate",
        "stored_hit_rate",
        "baseline_hit_rate",
        "next_trip_recall",
        "baseline_next_trip_recall",
        "k",
        "test_receipts",
        "split",
    )
    with file.open() as database:
        show(database, output, partial(database.evaluate, **options), columns, takes_limit=False)
