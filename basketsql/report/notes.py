"""Sentences about what a report shows and lacks, which the page and the workbook both use."""

from basketsql.report.content import Content
from basketsql.report.review import CORE_SHARE, Review
from basketsql.report.wording import exact_percent, not_products, percent
from basketsql.text import counted

FINDINGS = (
    "Items that share a basket clearly more often than chance would have it. These are"
    " associations: they do not show that one purchase causes the other."
)
SHORTLIST = (
    "Low sellers whose buyers mostly buy others of the category too, least loyal first. It is a"
    " list to look into: it can hold a new or seasonal line, or two that replace each other, and"
    " it lacks those with too few buyers to judge."
)
PRIVACY = "This holds totals only: no receipts and no customers."


def limits(content: Content) -> str:
    run = content.run
    return (
        f"A rule has to be on at least {counted(run.min_count, 'receipt')} and hold at least"
        f" {exact_percent(run.min_confidence)} of the time."
    )


def no_findings(content: Content) -> str:
    run = content.run
    if not content.rules.rows:
        about = f" with an item of {content.title}" if content.within else ""
        return f"This run found no rules{about}. {limits(content)} Lower limits may find some."
    if not run.knows_buyers and not run.remote_source:
        return (
            "This run's receipts changed before its buyers were counted, so its rules cannot be"
            " tested against chance. A new run would test them."
        )
    return (
        "No link between products stands clearly above chance, so none is singled out: the sizes"
        " of baskets or a few buyers could explain them all."
    )


def about_findings(content: Content) -> list[str]:
    """What a reader could otherwise miss in the findings, or wrongly conclude from them."""
    notes = [not_products(content.non_products)] if content.non_products else []
    vocabulary = content.run.options.vocabulary
    if content.within and not vocabulary.within and not vocabulary.level:
        notes.append(
            f"This run counts each product on its own, and {len(content.own_items):,} in this"
            f" category reach the {counted(content.run.min_count, 'receipt')} that a rule needs."
            " A run made with “basketsql mine --in” also links them to whole categories."
        )
    return notes


def not_recounted(content: Content) -> str:
    missing = (
        "The range table, switching and partner categories"
        if content.within
        else "Sales totals, the worst sellers and the long tail"
    )
    reason = (
        "the receipts are kept in a remote system."
        if content.run.remote_source
        else "this run's receipts and items can no longer be recounted as they were. A new run"
        " would show them."
    )
    return f"{missing} are left out, because {reason}"


def concentration(review: Review) -> str:
    return (
        f"{percent(CORE_SHARE)} of {'sales' if review.measure == 'revenue' else 'purchases'} come"
        f" from {review.core_count:,} of {counted(len(review.range), review.noun)}."
    )


def switching(review: Review) -> str:
    if review.switches is None:
        return "Switching follows customers from trip to trip, which takes customer ids and dates."
    if not review.switches:
        return "No switch stands out from chance. That takes five or more customers who make it."
    return (
        "Customers who dropped one product and took another on their next trip, more often than"
        " chance would have it."
    )


def partners(review: Review) -> str:
    if not review.partners:
        return "No other category shares this one's receipts more often than chance would have it."
    return (
        "Other categories that share this one's receipts more often than chance would have it, in"
        " baskets of their sizes."
    )


def changes(content: Content) -> list[str]:
    if not content.changes:
        return []
    earlier, basis = content.changes.earlier, content.changes.basis
    return [
        f"Against {earlier.public_title}, with {counted(earlier.transaction_count, 'receipt')}.",
        *(f"{phrase}." for phrase in earlier.public_phrases),
        *([basis] if basis else []),
        "Only changes too large for chance are counted."
        if content.changes.rows
        else "Nothing changed by more than chance explains.",
    ]
