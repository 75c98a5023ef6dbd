"""How a source's columns become receipts: the part of a load that a later file can reuse."""

import hashlib
import json
from dataclasses import asdict, dataclass, field

from basketsql.loading.headers import header_key
from basketsql.loading.table import Table

# Roles that describe the whole receipt, and so may come from an orders file.
RECEIPT_ROLES = ("date", "time", "store", "customer", "cancelled", "order_status")
NUMBER_ROLES = ("quantity", "price", "amount", "gross", "discount", "discount_rate")
FIGURE_ROLES = (*NUMBER_ROLES, "void", "line_status")


@dataclass
class Mapping:
    """Columns are positions from 0."""

    layout: str = "lines"
    receipt: list[int] = field(default_factory=list)
    roles: dict[str, int] = field(default_factory=dict)
    keep: list[int] = field(default_factory=list)
    levels: list[int] = field(default_factory=list)
    # A basket's items are in these columns, or in every cell from `ragged_from` on, or else
    # listed in the one item column.
    item_columns: list[int] = field(default_factory=list)
    ragged_from: int | None = None
    # The roles that the user named, rather than the header.
    chosen: list[str] = field(default_factory=list)
    export: str | None = None
    date_format: str | None = None
    decimal: str | None = None

    @property
    def item_role(self) -> str | None:
        return next((role for role in ("code", "name") if role in self.roles), None)

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> "Mapping":
        return cls(**json.loads(text))

    def columns(self, header: list[str]) -> dict[str, str]:
        """The mapping in the words of the options."""
        named = {"receipt": self.receipt} | {role: [at] for role, at in self.roles.items()}
        named |= {"keep": self.keep, "level": self.levels}
        return {
            "item" if role == self.item_role else role.replace("_", " "): " + ".join(
                header[at] for at in positions
            )
            for role, positions in named.items()
            if positions
        }


def header_hash(table: Table) -> str | None:
    if not table.has_header:
        return None
    return hashlib.sha256("\n".join(map(header_key, table.header)).encode()).hexdigest()
