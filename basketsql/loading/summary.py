"""What a load understood, and what became of each row."""

from dataclasses import dataclass, field
from typing import Any

from basketsql.loading.sources import short_name
from basketsql.text import counted

_LAYOUTS = {
    "lines": "one receipt line a row",
    "baskets": "one basket a row",
    "matrix": "one basket a row, one item a column",
}
_DATE_ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}


@dataclass(frozen=True, kw_only=True)
class LoadSummary:
    load_id: int
    source: str
    layout: str
    columns: dict[str, str]
    export: str | None
    date_format: str | None
    rows_read: int
    rows_loaded: int
    rows_merged: int
    rows_known: int
    rows_skipped: int
    receipts_added: int
    receipts_known: int
    skipped: dict[str, int]
    conflicts: int = 0
    # Stored receipts that gained values from it, or had them corrected.
    corrections: int = 0
    is_repeat: bool = False
    notes: list[str] = field(default_factory=list)
    first_receipts: list[dict[str, Any]] = field(default_factory=list)

    def __str__(self) -> str:
        name = short_name(self.source)
        if self.is_repeat:
            same = f"the same content is already there as load {self.load_id}; nothing was added."
            return "\n  ".join([f"{name}: {same}", *self.notes])
        headline = f"{name}: {counted(self.receipts_added, 'new receipt')}"
        if self.receipts_known:
            headline += f", {self.receipts_known:,} already stored"
        if self.corrections:
            headline += f" ({self.corrections:,} of them updated)"
        if self.conflicts:
            headline += f", {counted(self.conflicts, 'conflict')} settled"
        understood = [f"an export from {self.export}" if self.export else _LAYOUTS[self.layout]]
        understood += [", ".join(f"{role} = {column}" for role, column in self.columns.items())]
        if self.date_format and "date" in self.columns:
            understood += [f"dates {_DATE_ORDERS.get(self.date_format, self.date_format)}"]
        parts = {
            "merged": self.rows_merged,
            "already stored": self.rows_known,
            "skipped": self.rows_skipped,
        }
        rows = f"{counted(self.rows_read, 'row')} read = {self.rows_loaded:,} loaded"
        rows += "".join(f" + {count:,} {fate}" for fate, count in parts.items() if count)
        lines = [
            f"{headline} (load {self.load_id})",
            f"Read as {'; '.join(filter(None, understood))}",
            rows,
        ]
        if self.skipped:
            reasons = ", ".join(f"{count:,} {reason}" for reason, count in self.skipped.items())
            lines.append(f"Skipped: {reasons} (see the table skipped_rows)")
        return "\n  ".join(lines + self.notes)


class LoadReport(list[LoadSummary]):
    """One summary for each source of a load."""

    def __str__(self) -> str:
        return "\n".join(map(str, self))
