"""Stores what kind of customer each id is, and nothing that says who."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

from basketsql.errors import BasketError
from basketsql.loading import cells, headers, sources
from basketsql.loading.options import LoadOptions
from basketsql.loading.sources.table import Table
from basketsql.loading.storing import history
from basketsql.storage.session import Session
from basketsql.text import counted, some_of

# A phone or card number, or a street with its number.
_IDENTIFYING_VALUE = (
    r"[+(]*(\d[ ().-]*){9,}"
    r"|\d+\w? \w+( \w+)*? (st|street|rd|road|ave|avenue|lane|drive)\b.*"
)


@dataclass(frozen=True)
class CustomersSummary:
    customer_column: str
    attributes: list[str]
    left_out: list[str]
    # Customers in the file; those of them with a receipt; and those with a receipt that it lacks.
    listed: int
    matched: int
    not_listed: int

    def __str__(self) -> str:
        lines = [
            f"{self.matched:,} of the file's {counted(self.listed, 'customer')} matched receipts.",
            f"Read as customer = {self.customer_column}",
            f"Attributes: {some_of(self.attributes, 30)}",
        ]
        if self.left_out:
            lines.append(
                f"Left out, since they may say who a customer is: {some_of(self.left_out, 30)} "
                "(--keep stores one)"
            )
        if self.not_listed:
            lines.append(f"Not in the file: {counted(self.not_listed, 'customer')} with receipts")
        if not self.matched:
            lines.append("Check that the receipts were loaded with --customer, and the same ids")
        return "\n  ".join(lines)


def load_customers(
    session: Session, source: Any, customer: str | None, keep: list[str], options: LoadOptions
) -> CustomersSummary:
    with sources.errors_naming(sources.name_of(source)):
        table = sources.open_list(session, source, options, [*keep, *filter(None, [customer])])
        id_at = _id_column(table, customer)
        asked = {headers.require_position(name, table.header) for name in keep}
        others = [
            at
            for at, text in enumerate(table.header)
            if at != id_at and not re.fullmatch(headers.NAMELESS, text)
        ]
        chosen = {at: table.header[at] for at in others if at in asked or _is_attribute(table, at)}
        left_out = [table.header[at] for at in others if at not in chosen]
        if not chosen:
            raise BasketError(
                "No column is an attribute that many customers share; name one with --keep. "
                f"{headers.list_columns(table.header)}"
            )
        if len(set(map(str.lower, chosen.values()))) < len(chosen):
            raise BasketError("Two columns have the same header; rename one.")
        given = table.stage(
            lambda rows: session.make(
                "given_attributes",
                "loading/catalog/attributes",
                source=rows,
                id_at=id_at,
                attributes=list(chosen.items()),
                nobody=cells.NO_CUSTOMER,
            ),
            ragged=False,
            skip_bad_rows=False,
        )
        for name, attribute in session.execute(
            f"select customer, attribute from {given} group by all having count(value) > 1"
            " order by all limit 1"
        ):
            raise BasketError(
                f"Its rows disagree about the {attribute} of customer {name!r}; leave one row."
            )

    [(changed,)] = session.execute(
        f"""merge into customer_attributes as stored
        using (from {given} where value is not null) as given using (customer, attribute)
        when matched and stored.value <> given.value then update set value = given.value
        when not matched then insert by name"""
    )
    if changed:
        history.revise(session)  # Runs may have chosen their receipts by these.
    [counts] = session.execute(
        f"""select count(listed.customer), count(listed.customer) filter (where buyer is not null),
            count(*) filter (where listed.customer is null)
        from (select distinct customer from {given}) as listed
        full join (select distinct customer as buyer from transactions where customer is not null)
            on buyer = listed.customer"""
    )
    return CustomersSummary(table.header[id_at], list(chosen.values()), left_out, *counts)


def _id_column(table: Table, customer: str | None) -> int:
    if customer:
        return headers.require_position(customer, table.header)
    ranked = headers.ranked_columns(table.header, "customer")
    found = [at for rank, at in ranked if rank < 2 or cells.mostly(cells.is_id, table.values(at))]
    found += [at for at, text in enumerate(table.header) if headers.header_key(text) == "id"]
    if not found:
        raise BasketError(
            "Cannot tell which column holds the customer's id. Add --customer COLUMN. "
            f"{headers.list_columns(table.header)}"
        )
    return found[0]


def _is_attribute(table: Table, position: int) -> bool:
    """Many customers share an attribute's value, while a name or an address is one's own."""
    header, values = table.header[position], table.values(position)
    # A segment's name is no person's.
    is_group = re.search(r"(?i)segment|group|tier|region|city|store|country|state|type", header)
    is_called_personal = (
        headers.is_kind(header, "identifying") or headers.fit(header, "customer") is not None
    )
    is_flag = bool(values) and all(map(cells.is_flag, values))
    if is_called_personal and not (is_group or is_flag):
        return False
    # An income band has many digits too, but many customers share it.
    own = [value[:200] for value, count in Counter(values).items() if count == 1]
    if any(re.fullmatch(_IDENTIFYING_VALUE, value, re.IGNORECASE) for value in own):
        return False
    if any(re.search(r"\S@\S", value) for value in values):
        return False
    if cells.mostly(cells.is_date, values):
        return False
    if len(values) < 20:
        is_name = cells.mostly(
            lambda value: re.fullmatch(r"(\b[^\W\d]+\W*){2,3}", value[:60]) and value.istitle(),
            values,
        )
        return bool(is_group) or not (is_name and len(set(values)) == len(values))
    is_small = cells.mostly(lambda value: re.fullmatch(r"\d{1,3}", value), values)
    return is_small or len(set(values)) <= len(values) / 2
