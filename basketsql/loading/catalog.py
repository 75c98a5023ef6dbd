"""Adds names, hierarchy levels and unit costs to items, from a product list."""

from dataclasses import dataclass, field
from typing import Any

from basketsql.errors import BasketError, OptionError
from basketsql.loading import cells, headers, sources
from basketsql.loading.options import LoadOptions
from basketsql.loading.sources.table import Table
from basketsql.loading.staging.numbers import stage_numbers
from basketsql.loading.staging.rows import id_cell
from basketsql.loading.storing import items
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import literal
from basketsql.text import counted, some_of

Columns = dict[str, list[int]]


@dataclass(frozen=True)
class CatalogSummary:
    columns: dict[str, str]
    levels: list[str]
    matched: int
    # Codes that the catalog has but no receipt, and the other way round.
    never_bought: list[str]
    not_in_catalog: list[str]
    notes: list[str] = field(default_factory=list)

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
        return "\n  ".join(lines + self.notes)


def load_catalog(
    session: Session, source: Any, given: dict[str, list[str] | None], options: LoadOptions
) -> CatalogSummary:
    """`given` has the item, name, cost and level columns, or None to find them from the header."""
    with sources.errors_naming(sources.name_of(source)):
        named = [text for texts in given.values() for text in texts or []]
        table = sources.open_list(session, source, options, named)
        roles = _map_columns(table, given)
        levels = {table.header[at]: at for at in roles.pop("level", [])}
        entries = _stage_entries(session, table, roles, list(levels.values()), options)
    typed_over = session.column(
        f"""select distinct items.name from items join {entries} as given using (match_key)
        left join catalog_items as earlier using (match_key)
        where items.unit_cost <> given.unit_cost
            and items.unit_cost is distinct from earlier.unit_cost
        order by 1"""
    )
    was_product = session.make_as("earlier_products", "select item_id from items where is_product")
    session.run("loading/catalog/store", entries=entries)
    for name, at in levels.items():
        columns = f"match_key, {literal(name)} as level, level_{at} as category, 1 as uses"
        session.run("loading/items/store_categories", given=f"(select {columns} from {entries})")
    items.refresh(session)
    notes = _notes(session, table, "name" in roles, was_product)
    if typed_over:
        notes.append(f"It replaces the cost that was typed into `items` for: {some_of(typed_over)}")
    return CatalogSummary(
        columns={role: " + ".join(table.header[at] for at in ats) for role, ats in roles.items()},
        levels=list(levels),
        matched=session.value(f"select count(*) from items semi join {entries} using (match_key)"),
        never_bought=_unmatched_codes(session, entries.name, "items"),
        not_in_catalog=_unmatched_codes(session, "items", entries.name),
        notes=notes,
    )


def _notes(session: Session, table: Table, has_names: bool, was_product: WorkTable) -> list[str]:
    notes = []
    if not has_names and items.have_only_codes(session):
        notes.append(
            "It has no names, so items still show their codes. Give --name COLUMN, and repeat that "
            f"to join columns. {headers.list_columns(table.header)}"
        )
    query = f"select name from items where not is_product and item_id in (from {was_product})"
    if others := session.column(f"{query} order by 1"):
        notes.append(f"Marked as no product: {some_of(others, 12)}")
    if stale := session.column(
        """select distinct coalesce(runs.name, cast(run_id as varchar))
        from run_items join items using (match_key) join runs using (run_id)
        where run_items.name <> items.name and runs.level is null order by 1"""
    ):
        notes.append(f"Mine again to see the new names in these runs: {some_of(stale)}")
    return notes


def _stage_entries(
    session: Session, table: Table, roles: Columns, levels: list[int], options: LoadOptions
) -> WorkTable:
    texts = {role: [f"c{at}" for at in ats] for role, ats in roles.items()}
    texts["item"] = [id_cell(table, roles["item"][0], texts["item"][0])]
    texts |= {f"level_{at}": [f"c{at}"] for at in levels}
    rows = table.stage(
        lambda source: session.make(
            "catalog_rows", "loading/catalog/rows", source=source, texts=texts
        ),
        ragged=False,
        skip_bad_rows=False,
    )
    costs = None
    if "cost" in roles:
        header = table.header[roles["cost"][0]]
        costs, _ = stage_numbers(
            session, rows, {"cost": header}, table.delimiter, options.decimal, None
        )
        if bad := session.value(f"select min(text) from {costs} where is_unreadable"):
            raise BasketError(f"{header} holds {bad!r}, which is not a number; fix that cell.")
    elif options.decimal:
        raise OptionError("--decimal has no column to apply to. Leave it out, or give --cost.")
    flags = {"yes": cells.TRUE_CELLS, "no": ["0", "0.0", "false", "f", "no", "n", "falsch", "faux"]}
    if "is_product" in roles:
        unknown = f"lower(is_product) not in {literal([*flags['yes'], *flags['no']])}"
        if bad := session.value(f"select min(is_product) from {rows} where {unknown}"):
            raise BasketError(f"is_product holds {bad!r}; write true or false, or leave it empty.")
    entries = session.make(
        "catalog_entries", "loading/catalog/entries", rows=rows, numbers=costs, roles=roles, **flags
    )
    facts = ["unit_cost", "is_listed_product", *(f"lower(level_{at})" for at in levels)]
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


def _map_columns(table: Table, given: dict[str, list[str] | None]) -> Columns:
    header = table.header
    found = {
        role: [at for _, at in headers.ranked_columns(header, role)]
        for role in ("code", "name", "cost")
    }
    found["name"] += headers.columns_of_kind(header, "plain_name")
    ids = [at for at, text in enumerate(header) if headers.header_key(text) == "id"]
    found["item"] = found["code"] + ids + found["name"]
    found |= {kind: headers.columns_of_kind(header, kind) for kind in ("level", "is_product")}
    roles = {
        role: [headers.require_position(name, header) for name in names if name]
        for role, names in given.items()
        if names is not None
    }
    # A column may be both a level and a part of the name.
    roles.setdefault("level", [at for at in found["level"] if at not in roles.get("item", [])])
    for role in ("item", "name", "cost", "is_product"):
        free = [at for at in found[role] if not any(at in taken for taken in roles.values())]
        roles.setdefault(role, free[:1])
    roles = {
        role: roles[role] for role in ("item", "name", "cost", "is_product", "level") if roles[role]
    }
    if "item" not in roles:
        raise BasketError(
            "Cannot tell which column holds the item. Add --item COLUMN."
            f" {headers.list_columns(header)}"
        )
    if len(roles) == 1:
        raise BasketError(
            f"Found nothing to add; give --name, --cost or --level. {headers.list_columns(header)}"
        )
    return roles
