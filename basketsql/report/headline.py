"""The few figures that a report opens with."""

from typing import NamedTuple

from basketsql.report.content import Content


class Tile(NamedTuple):
    value: float
    # A key of exports.formats.NUMBER_FORMATS.
    kind: str
    words: str


def headline(content: Content) -> list[Tile]:
    """Those that are known."""
    receipts = content.run.transaction_count
    tiles: list[tuple[float | None, str, str]] = [(receipts, "count", "receipts")]
    if review := content.review:
        tiles = [
            (review.receipts, "count", "receipts"),
            (review.receipts / receipts, "share", "of all receipts"),
            (review.customers, "count", "customers"),
            (len(review.range), "count", f"{review.noun}s sold"),
            (review.total("revenue"), "money", "sales, before returns"),
            (review.total("margin"), "money", "margin"),
        ]
    elif sales := content.sales:
        shop = sales.assortment
        revenue = shop.revenue if shop else None
        tiles += [
            (shop.item_count if shop else None, "count", "different items sold"),
            (sales.basket_sizes[0]["mean"], "amount", "items per basket"),
            (revenue, "money", "sales, before returns"),
            (revenue and revenue / receipts, "money", "sales per basket"),
            (content.run.rule_count, "count", "rules found"),
        ]
    return [Tile(value, kind, words) for value, kind, words in tiles if value is not None]
