"""Who counts as one buyer. A receipt is a buyer of its own, unless it shares one with others."""

from basketsql.receipts.choosing import Receipts
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import render

# Two shoppers seldom fill a basket with the same this many products.
LARGE_BASKET = 8


def large_baskets(receipts: Receipts) -> str:
    """A query of (transaction_id, fingerprint), which is equal for equal sets of products."""
    return render("receipts/large_baskets", receipts=receipts, least=LARGE_BASKET)


def repeated_baskets(session: Session, large: str) -> WorkTable:
    """The rows of `large` whose basket comes more than once, with the number of `copies`."""
    return session.make("repeated_baskets", "receipts/repeated_baskets", large=large)


def repeat_buyers(session: Session, receipts: Receipts, repeated: WorkTable) -> WorkTable:
    """(transaction_id, buyer, copies) for the buyers of several receipts."""
    return session.make("buyers", "receipts/buyers", receipts=receipts, repeated=repeated)
