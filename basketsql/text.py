"""Small pieces of wording that messages share."""

import os
import re
import sys
from collections.abc import Iterable


def counted(number: int, noun: str) -> str:
    """'1 receipt', '1,139 receipts'."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some_of(names: Iterable[object], shown: int = 5) -> str:
    """'a, b, c and 7 more'."""
    texts = [str(name) for name in names]
    rest = f" and {len(texts) - shown:,} more" if len(texts) > shown else ""
    return ", ".join(texts[:shown]) + rest


def did_you_mean(wanted: str, names: Iterable[str]) -> str:
    """A sentence that offers the nearest names, with a leading space, or nothing."""
    from difflib import get_close_matches

    spellings = {name.casefold(): name for name in names}
    folded = wanted.casefold()
    containing = sorted((key for key in spellings if folded in key), key=len)
    nearest = dict.fromkeys(get_close_matches(folded, spellings) + containing)
    offers = [repr(spellings[key]) for key in list(nearest)[:3]]
    return f" Did you mean {' or '.join(offers)}?" if offers else ""


def first_line(error: BaseException) -> str:
    """The part of a library's error that names the cause."""
    return next(iter(str(error).strip().splitlines()), type(error).__name__).rstrip(".")


def printable(text: str) -> str:
    """Spell out control characters, which a terminal would obey and XML cannot hold."""
    controls = r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]"
    return re.sub(controls, lambda match: ascii(match[0])[1:-1], text)


def shell_word(text: object) -> str:
    """One word of a suggested command, quoted so that the user's shell passes it on unchanged."""
    import shlex

    word = str(text)
    if sys.platform != "win32":
        return shlex.quote(word)
    if re.fullmatch(r"[\w.:=+/\\-]+%?", word):
        return word
    # Double quotes suit cmd.exe and PowerShell alike, unless the word holds something that one of
    # them expands. Only cmd.exe sets PROMPT.
    if re.search(r'[$`"\u201c-\u201e]|%.+%', word) and "PROMPT" not in os.environ:
        return "'" + re.sub(r"['\u2018-\u201b]", r"\g<0>\g<0>", word) + "'"
    pieces = word.split("%") if word.count("%") > 1 else [word]
    # Backslashes count double before a quote, and ^ works only outside quotes.
    escaped = (re.sub(r'(\\+)(?="|\Z)', r"\1\1", piece).replace('"', '""') for piece in pieces)
    return "^%".join(f'"{piece}"' for piece in escaped)


def as_list(texts: object) -> list[str]:
    """A repeatable option's values, whether it was given none, one or many."""
    if texts is None:
        return []
    if isinstance(texts, Iterable) and not isinstance(texts, str):
        return [str(text) for text in texts]
    return [str(texts)]
