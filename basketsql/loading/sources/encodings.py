"""Tells a text file's encoding."""

import codecs
import re
from itertools import islice
from pathlib import Path

from basketsql.errors import BasketError
from basketsql.loading.doubts import Doubt
from basketsql.loading.sources.spooling import CHUNK_BYTES, not_text

# On fewer different words than this, the detector confuses the code pages.
SURE_WORDS = 15
# The detector uses the web's names, which stand for these wider sets.
_CODECS = {"Shift_JIS": "cp932", "EUC-KR": "cp949", "GBK": "gb18030", "windows-874": "cp874"}


def encoding_of(path: Path) -> str:
    sample = _telling_bytes(path)
    if sample.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf_16"
    if b"\0" in sample:
        raise not_text("UTF-8, UTF-16 or cp1252")
    if sample.decode(errors="ignore").encode() == sample:
        return "utf_8"

    words = _words(sample)
    guess = _guess(words)
    read, western = (b" ".join(words).decode(name, "replace") for name in (guess, "cp1252"))
    # Western letters with accents stand among plain ones, and the detector takes £ for Polish.
    foreign = sum(
        re.search(rb"[\x80-\xff]{3}|[\x81-\x9f].[\x81-\x9f]", w) is not None for w in words
    )
    is_latin = all(character < "\u0250" or not character.isalpha() for character in read)
    if is_latin and foreign > len(words) / 2:
        raise BasketError("The text is in no Western encoding; name its own with --encoding.")
    if len(set(read) - set(western)) < (3 if is_latin else 2):
        return "cp1252"
    if len(words) < SURE_WORDS:
        raise Doubt(
            f"The text is not UTF-8, and has too few words to be sure of. With --encoding {guess} "
            f"they read {read[:40]!r}; if that is wrong, name another.",
            encoding=guess,
        )
    return guess


def example(path: Path, encoding: str) -> str | None:
    """One cell that is not plain ASCII, as it is read."""
    text = _telling_bytes(path).decode(encoding, "replace")
    found = (cell for cell in re.split(r'[,;|\t"\r\n]', text) if not cell.isascii())
    some = list(islice(found, 200))
    return next((cell for cell in some if re.search(r"[^\W\d\x00-\x7f]", cell)), None)


def _guess(words: list[bytes]) -> str:
    try:
        from chardetng_py import detect  # type: ignore[import-untyped]
    except ImportError:
        return "cp1252"  # It is not built for every Python.
    text = b" ".join(words)
    name = str(detect(text))
    guess = _CODECS.get(name, name.lower())
    # A few Chinese words pass for Japanese with no kana, or for Korean with Chinese characters.
    own_script = {"euc-jp": ".*[ぁ-ヶ].*", "cp949": "[^一-龥]*"}.get(guess, ".*")
    is_likely = len(words) >= SURE_WORDS or re.fullmatch(own_script, text.decode(guess, "replace"))
    return guess if is_likely else "gb18030"


def _telling_bytes(path: Path) -> bytes:
    """The first chunk that is not plain ASCII, since the others tell nothing."""
    with path.open("rb") as file:
        chunks = iter(lambda: file.read(CHUNK_BYTES), b"")
        sample = next((chunk for chunk in chunks if not chunk.isascii() or b"\0" in chunk), b"")
        # The chunk's end may cut a character in two.
        return sample + file.readline(CHUNK_BYTES)


def _words(sample: bytes) -> list[bytes]:
    pieces = dict.fromkeys(re.split(rb"[\x00-\x2f;]+", sample))
    return [piece for piece in pieces if not piece.isascii()][:2_000]
