"""Tells which statuses and types of line are no sale."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache

from basketsql.loading import cells, headers
from basketsql.loading.columns.mapping import STATUS_ROLES, Mapping
from basketsql.loading.staging.rows import Rows
from basketsql.storage.session import Session
from basketsql.text import some_of


@dataclass(frozen=True)
class Statuses:
    """The source's own words, as written."""

    cancelled: list[str]
    returned: list[str]
    # Fees, payouts, and what the user named.
    others: list[str]
    sold: list[str]

    @property
    def unsold(self) -> list[str]:
        return self.cancelled + self.returned + self.others

    @property
    def note(self) -> str | None:
        if not self.sold:
            return None
        names = some_of(dict.fromkeys(text.strip()[:30] for text in self.sold), 8)
        return f"Counted as sales: {names} (--skip-status leaves one out)"


def read_statuses(session: Session, rows: Rows, mapping: Mapping) -> Statuses:
    found = Statuses([], [], [], [])
    skipped = set(map(_plain, mapping.skipped_statuses))
    patterns = headers.known()["statuses"]
    cancelled = [*patterns["cancelled"], headers.export_fact(mapping.export, "unpaid", "")]
    for role in rows.among(*STATUS_ROLES):
        only_sales = role == "line_type" and headers.export_fact(mapping.export, "sales")
        query = f"select {role} from {rows.placed} group by 1 order by count(*) desc, 1"
        texts = [text for text in session.column(query) if text and not cells.is_missing(text)]
        for text in texts:
            plain = _plain(text)
            if plain in skipped:
                found.others.append(text)
            elif _says(plain, cancelled):
                found.cancelled.append(text)
            elif _says(plain, patterns["returned"]):
                found.returned.append(text)
            elif only_sales and not _says(plain, [only_sales]):
                found.others.append(text)
            # A column called Type with many values holds kinds of product.
            elif role != "line_type" or len(texts) < 6:
                found.sold.append(text)
    return found


def _says(plain: str, patterns: list[str]) -> bool:
    return re.fullmatch(_joined(*patterns), plain) is not None


@cache
def _joined(*patterns: str) -> str:
    return _unaccented("|".join(patterns))


def _plain(text: str) -> str:
    return _unaccented(" ".join(text.replace("_", " ").split()).lower())


def _unaccented(text: str) -> str:
    marked = unicodedata.normalize("NFD", text.replace("\u0131", "i"))
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", marked))
