"""Who counts as one buyer. A receipt is a buyer of its own, unless it shares one with others."""

from basketsql.receipts.choosing import Receipts
from basketsql.receipts.vocabulary import Items, Vocabulary
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import render

# Two shoppers seldom fill a basket with the same this many products.
LARGE_BASKET = 8


def large_baskets(receipts: Receipts, sizes: WorkTable | None = None) -> str:
    """A query of (transaction_id, fingerprint), which is equal for equal sets of products.

    `sizes` is receipts/basket_sizes.sql for their products, if that is at hand.
    """
    lines = f"({Items(Vocabulary(), 'items').lines(receipts)})"
    table = sizes or f"({render('receipts/basket_sizes', lines=lines, has_fingerprints=True)})"
    columns = "receipt_id as transaction_id, fingerprint"
    return f"select {columns} from {table} where size >= {LARGE_BASKET}"


def repeated_baskets(session: Session, large: str) -> WorkTable:
    """The rows of `large` whose basket comes more than once, with the number of `copies`."""
    return session.make("repeated_baskets", "receipts/repeated_baskets", large=large)


def most_copies(session: Session, repeated: WorkTable) -> int:
    return int(session.value(f"select max(copies) from {repeated}")) if repeated.rows else 0
