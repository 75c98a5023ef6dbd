"""Numbers as a reader wants them."""

from datetime import date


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
