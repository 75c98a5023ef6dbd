"""Adds names, hierarchy levels and unit costs to items, from a product list."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from basketsql.errors import BasketError
from basketsql.loading import headers, sources
from basketsql.loading.options import LoadOptions
from basketsql.loading.sources.table import Table
from basketsql.loading.staging.numbers import stage_numbers
from basketsql.loading.storing import labels
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import literal
from basketsql.text import as_list, counted, some_of


@dataclass(frozen=True)
class CatalogSummary:
    columns: dict[str, str]
    levels: list[str]
    matched: int
    # Codes that the catalog has but no receipt, and the other way round.
    never_bought: list[str]
    not_in_catalog: list[str]

    def __str__(self) -> str:
        columns = self.columns | ({"level": " + ".join(self.levels)} if self.levels else {})
        lines = [
            f"The catalog matched {counted(self.matched, 'item')}.",
            "Read as " + ", ".join(f"{role} = {column}" for role, column in columns.items()),
        ]
        for codes, where in (
            (self.never_bought, "in the catalog but on no receipt"),
            (self.not_in_catalog, "bought but not in the catalog"),
        ):
            if codes:
                lines.append(f"{counted(len(codes), 'code')} unmatched, {where}: {some_of(codes)}")
        return "\n  ".join(lines)


def load_catalog(
    session: Session,
    source: Any,
    columns: dict[str, str | None],
    level: str | Sequence[str],
    options: LoadOptions,
) -> CatalogSummary:
    """`columns` gives the item, name and cost columns, or None to find them from the header."""
    named = {
        headers.header_key(text) for text in [*filter(None, columns.values()), *as_list(level)]
    }
    with sources.errors_naming(sources.name_of(source)):
        table = sources.open_source(session, source, options, named, needs_header=True).table
        if not table.sample:
            raise BasketError("There are no rows under the header, so nothing to add.")
        roles, levels = _map_columns(table, columns, as_list(level))
        entries = _stage_entries(session, table, roles, list(levels.values()), options)
    session.run("loading/catalog/store", entries=entries)
    for name, at in levels.items():
        given = f"match_key, {literal(name)} as level, level_{at} as category, 1 as uses"
        session.run("loading/storing/store_categories", given=f"(select {given} from {entries})")
    labels.refresh_items(session)
    return CatalogSummary(
        columns={role: table.header[at] for role, at in roles.items()},
        levels=list(levels),
        matched=session.value(f"select count(*) from items semi join {entries} using (match_key)"),
        never_bought=_unmatched_codes(session, entries.name, "items"),
        not_in_catalog=_unmatched_codes(session, "items", entries.name),
    )


def _stage_entries(
    session: Session, table: Table, roles: dict[str, int], levels: list[int], options: LoadOptions
) -> WorkTable:
    rows = table.stage(
        lambda source: session.make(
            "catalog_rows", "loading/catalog/rows", source=source, roles=roles, levels=levels
        ),
        ragged=False,
        skip_bad_rows=options.skip_bad_rows,
    )
    costs = None
    if "cost" in roles:
        header = table.header[roles["cost"]]
        costs, _ = stage_numbers(
            session, rows, {"cost": header}, table.delimiter, options.decimal, None
        )
        if bad := session.value(f"select min(text) from {costs} where is_unreadable"):
            raise BasketError(f"{header} holds {bad!r}, which is not a number; fix that cell.")
    entries = session.make(
        "catalog_entries", "loading/catalog/entries", rows=rows, numbers=costs, roles=roles
    )
    facts = ["unit_cost", *(f"lower(level_{at})" for at in levels)]
    differ = " or ".join(f"count(distinct {fact}) > 1" for fact in facts)
    for (code,) in session.execute(
        f"select min(code) from {entries} group by match_key having {differ} order by 1 limit 1"
    ):
        raise BasketError(
            f"Its rows disagree about the cost or category of {code!r}; leave one row for it."
        )
    return entries


def _unmatched_codes(session: Session, table: str, other: str) -> list[str]:
    query = f"select distinct code from {table} anti join {other} using (match_key) order by code"
    return session.column(query)


def _map_columns(
    table: Table, columns: dict[str, str | None], levels: list[str]
) -> tuple[dict[str, int], dict[str, int]]:
    header = table.header
    found = {
        role: [at for _, at in headers.ranked_columns(header, role)]
        for role in ("code", "name", "cost")
    }
    found["name"] += headers.columns_of_kind(header, "plain_name")
    ids = [at for at, text in enumerate(header) if headers.header_key(text) == "id"]
    found["item"] = found["code"] + ids + found["name"]
    level_positions = [headers.require_position(name, header) for name in levels]
    level_positions = level_positions or headers.columns_of_kind(header, "level")
    roles = {role: headers.require_position(name, header) for role, name in columns.items() if name}
    for role in ("item", "name", "cost"):
        free = [at for at in found[role] if at not in roles.values() and at not in level_positions]
        if columns[role] is None and free:
            roles[role] = free[0]
    if "item" not in roles:
        raise BasketError(
            "Cannot tell which column holds the item. Add --item COLUMN."
            f" {headers.list_columns(header)}"
        )
    if len(roles) == 1 and not level_positions:
        raise BasketError(
            f"Found nothing to add; give --name, --cost or --level. {headers.list_columns(header)}"
        )
    return roles, {header[at]: at for at in level_positions}
