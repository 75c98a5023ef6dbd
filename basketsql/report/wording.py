"""Numbers, names and findings as a reader wants them."""

from datetime import date

from basketsql.analysis.findings import Finding
from basketsql.text import printable, some_of

LONGEST_TEXT = 400
# By whether a finding is within one range.
FINDING_KINDS = {False: "Links across ranges", True: "Variants of one range, bought together"}


def shortened(text: str) -> str:
    """The middle gives way, because a code or a variant's difference stands at the end."""
    half = LONGEST_TEXT // 2
    return printable(text if len(text) <= LONGEST_TEXT else f"{text[: half - 1]}…{text[-half:]}")


def sentence(finding: Finding) -> str:
    return str(
        finding._replace(
            antecedent=list(map(shortened, finding.antecedent)),
            consequent=list(map(shortened, finding.consequent)),
        )
    )


def not_products(names: list[str]) -> str:
    verb = "it is not a product" if len(names) == 1 else "they are not products"
    return f"Left out of the findings, because {verb}: {some_of(map(shortened, names))}." * bool(
        names
    )


def number(value: float) -> str:
    return f"{value:,.0f}"


def percent(share: float) -> str:
    return f"{share:.{0 if share >= 0.1 or not share else 1 if share >= 0.001 else 3}%}"


def exact_percent(share: float) -> str:
    return f"{100 * share:g}%"


def times(lift: float) -> str:
    digits = 0 if lift >= 9.95 else 1 if lift >= 1.2 else 2
    return f"{lift:,.{digits}f}\N{MULTIPLICATION SIGN}"


def money(amount: float) -> str:
    """Exports seldom name their currency, so there is no sign."""
    return f"{amount:,.{0 if abs(amount) >= 1000 else 2}f}"


def day(when: date) -> str:
    return f"{when.day} {when:%b %Y}"


def as_kind(value: float, kind: str) -> str:
    """For a kind of `exports.formats`."""
    if kind == "share":
        return percent(value)
    if kind == "money":
        return money(value)
    return f"{value:,.1f}" if kind == "amount" else number(value)
