"""What the page and the workbook call things, and what they say those mean."""

from collections.abc import Iterable
from typing import NamedTuple

from basketsql.report.content import Content


class Term(NamedTuple):
    heading: str
    meaning: str = ""


TERMS = {
    "rule": Term(
        "Rule", "“Tea → Milk” says that baskets with tea often have milk too. It does not say why."
    ),
    "if": Term("If a basket has"),
    "then": Term("it often has"),
    "support_count": Term("Receipts", "How common: the receipts that hold all of a rule's items."),
    "customers": Term(
        "Customers",
        "How many different customers bought. For a rule or a partner category, a receipt with no"
        " known customer counts as one.",
    ),
    "confidence": Term(
        "Confidence", "How reliable: of the receipts with tea, the share that also have milk."
    ),
    "lift": Term(
        "Lift",
        "At 3, milk is three times as likely on a receipt with tea as on receipts at large. Big"
        " baskets raise it and one-item receipts lower it, link or no link.",
    ),
    "adjusted_lift": Term(
        "Against chance",
        "At 3, the items meet three times as often as chance would put them in baskets of their"
        " sizes. At 1 there is no link. Judge by this, not by lift.",
    ),
    "is_significant": Term(
        "Beyond chance",
        "Too strong to be a coincidence, even among all the combinations that were tried, and not"
        " the habit of a few buyers.",
    ),
    "variation": Term(
        "Variation",
        "The same items in a less reliable order, or a rule that is no better than a simpler one.",
    ),
    "purchase": Term("Purchase", "One item on one receipt, whatever the quantity."),
    "revenue": Term(
        "Sales",
        "In the till's currency, before returns. For a rule, what its items brought on the receipts"
        " that hold them all: not what a promotion would add.",
    ),
    "margin": Term("Margin", "Sales less the catalog's cost of the units sold."),
    "mean_basket_value": Term("Average basket", "The whole value of such a receipt, on average."),
    "name": Term("Product"),
    "code": Term("Code"),
    "category": Term("Category"),
    "receipts": Term("Receipts"),
    "units": Term("Units"),
    "discount_share": Term("On discount", "The share of a product's units sold at a discount."),
    "penetration": Term("Reach", "The share of all known customers who bought it."),
    "repeat_rate": Term("Bought again", "The share of its customers who bought it on another day."),
    "rebuy_days": Term("Days to rebuy", "The usual gap between one customer's purchases of it."),
    "loyal_share": Term(
        "Loyal share",
        "The share of its sales to customers who give it at least half of their spend in the"
        " category. Blank where too few bought it.",
    ),
    "sales_at_risk": Term(
        "Sales at risk",
        "Its sales times its loyal share: what is most exposed if it goes. It is not a forecast.",
    ),
    "rest_of_basket": Term("Rest of basket", "What else its receipts brought, on average."),
    "alone_share": Term("Bought alone", "The share of its receipts that hold no other product."),
    "alternatives": Term(
        "Alternatives",
        "What its buyers switch to. Where too few switched to tell, products of the same kind and"
        " a similar price are given, and marked so.",
    ),
    "alternative_codes": Term("Alternatives' codes"),
    "alternatives_basis": Term("Alternatives based on"),
    "share": Term(
        "Share of switches",
        "A switch is a product dropped and another added on a customer's next trip in the category."
        " This is the share of the first one's switches that go to the second.",
    ),
    "attach_rate": Term(
        "Attach rate", "The share of the category's receipts that hold the partner category too."
    ),
}


def glossary(keys: Iterable[str]) -> list[Term]:
    wanted = set(keys)
    return [term for key, term in TERMS.items() if key in wanted and term.meaning]


def rule_columns(content: Content) -> list[str]:
    return [
        "support_count",
        *["customers"] * content.has_customers,
        "confidence",
        "lift",
        "adjusted_lift",
        *["revenue"] * content.has_money,
    ]
