"""How a source's columns become receipts: the part of a load that a later file can reuse."""

import hashlib
import json
from dataclasses import asdict, dataclass, field, replace

from basketsql.loading.headers import header_key
from basketsql.loading.sources.table import Table

# Roles that describe the whole receipt, and so may come from an orders file.
RECEIPT_ROLES = ("date", "time", "store", "till", "customer", "cancelled", "order_status")
# An order's discount besides its lines', or with them; and what tells the part that is on shipping.
ORDER_MONEY_ROLES = ("order_discount", "total_discount", "order_subtotal", "order_shipping")
MONEY_ROLES = ("price", "amount", "gross")
NUMBER_ROLES = ("quantity", *MONEY_ROLES, "discount", "discount_rate", *ORDER_MONEY_ROLES)
STATUS_ROLES = ("order_status", "line_status", "line_type")
FIGURE_ROLES = (*NUMBER_ROLES, "currency", "void", "returned", "line_status", "line_type")
# Rises when the same source would be read in another way.
READING = 2


@dataclass(frozen=True)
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
    # For each of `item_columns`, the column of its quantity, if any of them has one.
    quantity_columns: list[int | None] = field(default_factory=list)
    # The column that says how many baskets a row stands for.
    copies: int | None = None
    skipped_statuses: list[str] = field(default_factory=list)
    orders: "Mapping | None" = None
    orders_header_hash: str | None = None
    # What the user named, rather than the source.
    chosen: list[str] = field(default_factory=list, compare=False)
    export: str | None = field(default=None, compare=False)
    date_format: str | None = field(default=None, compare=False)
    decimal: str | None = field(default=None, compare=False)
    currency: str | None = field(default=None, compare=False)
    unknown_customers: list[str] = field(default_factory=list, compare=False)
    # The roles that the values gave, whatever the headers say.
    proven: list[str] = field(default_factory=list, compare=False)
    reading: int = field(default=READING, compare=False)

    @property
    def item_role(self) -> str | None:
        return next((role for role in ("code", "name") if role in self.roles), None)

    @property
    def receipt_roles(self) -> dict[str, int]:
        return {role: at for role, at in self.roles.items() if role in RECEIPT_ROLES}

    @property
    def list_column(self) -> int | None:
        return self.roles[self.item_role] if self.layout == "baskets" and self.item_role else None

    @property
    def has_items(self) -> bool:
        return bool(self.item_role or self.item_columns) or self.ragged_from is not None

    @property
    def taken(self) -> set[int]:
        """The columns that are in use, but for a basket's items."""
        others = [*self.keep, *self.levels, *self.quantity_columns, self.copies]
        return {*self.receipt, *self.roles.values(), *(at for at in others if at is not None)}

    def with_roles(self, **roles: int | None) -> "Mapping":
        """None takes a role away."""
        merged = {**self.roles, **roles}
        return replace(self, roles={role: at for role, at in merged.items() if at is not None})

    def without_orders(self) -> "Mapping":
        return replace(self, orders=None, orders_header_hash=None)

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> "Mapping":
        mapping = {"reading": 1} | json.loads(text)
        orders = mapping.pop("orders", None)
        return cls(**mapping, orders=orders and cls(**orders))

    def columns(self, header: list[str], orders_header: list[str]) -> dict[str, str]:
        """The mapping in the words of the options."""
        named = {"receipt": self.receipt} | {role: [at] for role, at in self.roles.items()}
        named |= {"keep": self.keep, "level": self.levels}
        if self.quantity_columns:
            named["quantity"] = [at for at in self.quantity_columns if at is not None]
        if self.copies is not None:
            named["quantity"] = [self.copies]
        columns = {}
        for role, positions in named.items():
            option = "item" if role == self.item_role else role.replace("_", " ")
            if positions and role not in ("order_subtotal", "order_shipping"):
                columns[option] = " + ".join(header[at] for at in positions)
        if self.orders:
            for option, text in self.orders.columns(orders_header, []).items():
                columns.setdefault(option, f"{text} (orders)")
        return columns


def header_hash(table: Table) -> str | None:
    if not table.has_names:
        return None
    return hashlib.sha256("\n".join(map(header_key, table.header)).encode()).hexdigest()
