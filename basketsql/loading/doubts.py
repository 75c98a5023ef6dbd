"""The stops that a load makes where it would otherwise have to guess."""

from typing import Any

from basketsql.errors import BasketError


class Doubt(BasketError):
    """`guess` holds the options that would settle it in the likeliest way."""

    def __init__(self, question: str, **guess: Any) -> None:
        super().__init__(question)
        self.question = question
        self.guess = guess


class AmbiguousDates(Doubt):
    """Another file of the same load may yet settle the order."""


class Malformed(Doubt):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"Line {line:,} is malformed: {problem}. Fix it.", skip_bad_rows=True)
        self.problem = problem
