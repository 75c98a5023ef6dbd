"""What shares an anchor's receipts more often than chance has it."""

from basketsql.analysis.categories.anchor import Company, category_anchor, company_of
from basketsql.analysis.categories.shelf import Shelf
from basketsql.errors import OptionError
from basketsql.storage.listing import Listing
from basketsql.storage.session import Session, WorkTable


def judge_partners(session: Session, company: Company) -> WorkTable:
    """One row per item that was bought with the anchor, with a pair's measures and verdict."""
    # Lines are read twice, and merging a category's is the costly part.
    merged = session.make_as("merged_lines", company.lines) if company.is_grouped else None
    partners = session.make(
        "partners",
        "analysis/categories/partners",
        lines=merged or f"({company.lines})",
        receipts=company.receipts,
        beside=company.beside,
        candidates=company.candidates,
    )
    if merged:
        session.free(merged)
    return partners


def partner_categories(session: Session, shelf: Shelf, limit: int | None = None) -> Listing:
    """The other categories of the reviewed one's level that go with it, best first."""
    if not shelf.within:
        raise OptionError("Partner categories are those of one category; name it with --in.")
    company = company_of(
        session,
        shelf.receipts,
        category_anchor(shelf.within),
        shelf.within.level,
        excluded=shelf.excluded,
    )
    proven = f"from {judge_partners(session, company)} where is_significant"
    return Listing(
        "select name as category, together, confidence as attach_rate, expected_count,"
        f" adjusted_lift, customers {proven} order by score desc, name"
        + (f" limit {limit}" if limit else ""),
        session.value(f"select count(*) {proven}"),
    )
