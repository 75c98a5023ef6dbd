"""How often other items come with one, in all and by segment."""

from basketsql.analysis.categories.anchor import Company
from basketsql.analysis.categories.partners import judge_partners
from basketsql.errors import BasketError
from basketsql.receipts.choosing import MOST_SEGMENTS
from basketsql.receipts.columns import segments_of
from basketsql.storage.listing import Listing
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import render
from basketsql.text import counted


def attach_rates(
    session: Session, company: Company, by: str | None = None, limit: int | None = None
) -> Listing:
    """The index sets a segment against all segments; with no `by`, the anchor against chance."""
    segments = None if by is None else _segments(session, company, by)
    if segments:
        rates = session.make(
            "attach_rates",
            "analysis/categories/attach_rates",
            holding=company.holding,
            beside=company.beside,
            segments=segments,
        )
        if rates.rows and not session.value(f"select bool_or(is_significant) from {rates}"):
            session.notify(f"No difference by {by} stands out from chance.")
    else:
        rates = judge_partners(session, company)
    query = render(
        "analysis/categories/attach",
        rates=rates,
        segments=segments,
        candidates=company.candidates,
        holding=company.holding,
        limit=limit,
    )
    return Listing(query, rates.rows)


def _segments(session: Session, company: Company, by: str) -> WorkTable:
    """(transaction_id, segment, place) for the anchor's receipts."""
    query = f"from ({segments_of(session, by)}) semi join {company.holding} using (transaction_id)"
    segments = session.make(
        "segments", "receipts/numbered_segments", segments=query, receipts={"is_all": True}
    )
    count = session.value(f"select max(place) from {segments}") or 0
    if not 0 < count <= MOST_SEGMENTS:
        amount = f"more than {MOST_SEGMENTS:,} values" if count else "no values"
        raise BasketError(f"--by {by} has {amount} on these receipts; choose another column.")
    if missing := company.holding.rows - segments.rows:
        session.notify(f"Left out {counted(missing, 'receipt')} with no {by}.", is_warning=True)
    return segments
