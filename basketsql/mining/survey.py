"""What is counted before a search: the sizes of baskets, and each item's totals."""

from dataclasses import dataclass

from basketsql.mining.engines import Engine
from basketsql.mining.levels import Lines
from basketsql.receipts.choosing import Receipts
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import render

BEST_SELLERS = 100


@dataclass(frozen=True)
class Survey:
    """Tables in the session."""

    # (size, receipts)
    size_counts: WorkTable
    # (item_id, support_count, companion_count), for every item that could be frequent.
    totals: WorkTable
    # (item_id, weight) and (item_id, support_count), where those are not to follow from `totals`.
    weights: str | None = None
    best_sellers: str | None = None
    fingerprints: WorkTable | None = None


def take_survey(
    engine: Engine, lines: str, receipts: Receipts, are_products: bool = False
) -> tuple[Survey, Lines]:
    """Where the lines are the stored purchases themselves, baskets get their fingerprints too."""
    with engine.counting_in_arrays():
        query = render("receipts/basket_sizes", lines=lines, has_fingerprints=are_products)
        sizes = engine.make_as("basket_sizes", query)
        size_counts = engine.make_as(
            "size_counts", f"select size, count(*) as receipts from {sizes} group by size"
        )
        totals = engine.make(
            "item_totals", "survey/item_totals", lines=lines, sizes=sizes, receipts=receipts
        )
    survey = Survey(
        engine.download(size_counts),
        engine.download(totals),
        fingerprints=sizes if are_products else None,
    )
    counts = count_lines_and_pairs(engine.session, survey)
    return survey, Lines(lines, counts[0], receipts.first_id, receipts.last_id, counts[1])


def count_lines_and_pairs(session: Session, survey: Survey) -> tuple[int, int]:
    [(lines, pairs)] = session.execute(
        "select sum(size * receipts), sum(size * receipts * (size - 1) // 2)"
        f" from {survey.size_counts}"
    )
    return lines or 0, pairs or 0
