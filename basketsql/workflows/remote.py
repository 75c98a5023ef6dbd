"""Turns a Spark table of receipt lines into receipts, which stay in the cluster.

The loader's rules are not written again for Spark. The distinct spellings, days, quantities and
statuses come here and are loaded as made-up one-line receipts, called probes. What the loader made
of each goes back as a small table to join.
"""

import re
from dataclasses import replace
from typing import Any

from basketsql.errors import BasketError, OptionError
from basketsql.loading.columns import detect
from basketsql.loading.columns.mapping import Mapping
from basketsql.loading.doubts import Malformed
from basketsql.loading.options import LoadOptions
from basketsql.loading.sources.typed_table import QueryTable
from basketsql.mining.engines.spark import SparkEngine
from basketsql.receipts.source import Source
from basketsql.storage.addresses import without_secrets
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import render
from basketsql.workflows.private_load import private_load

MOST_DISTINCT_VALUES = 5_000_000
# The roles that decide what counts, in the groups that are judged together.
_GROUPS: dict[str, tuple[str, ...]] = {
    "labels": ("code", "name"),
    "days": ("date",),
    "figures": ("quantity", "void", "returned", "line_status", "line_type"),
    "statuses": ("cancelled", "order_status"),
}


def read_remote(
    engine: SparkEngine, table: str, where: str | None, options: LoadOptions
) -> tuple[str, Source]:
    """The table's name without secrets, and where its receipts now lie."""
    if options.keep or options.level or options.orders or options.layout not in (None, "lines"):
        raise OptionError(
            "--table takes one receipt line a row, with no --keep, --level-column or --orders; use"
            " --where, or a view."
        )
    name = without_secrets(table)
    is_path = re.search(r"[/\\]|\.parquet$", table)
    frame = engine.spark.read.parquet(table) if is_path else engine.spark.table(table)
    header, types = list(frame.columns), [kind for _, kind in frame.dtypes]
    options = replace(options, layout="lines", skip_bad_rows=False)
    no_rows = QueryTable(engine.session, header, "select 1 where false")
    mapping, groups = _deciding_columns(detect(no_rows, options, None))
    columns = ", ".join(f"{role} = {text}" for role, text in mapping.columns(header, []).items())
    engine.session.notify(f"Reading {name} as {columns}.")

    frame = frame.where(where) if where else frame
    source = engine.register("remote_table", frame.toDF(*(f"c{at}" for at in range(len(header)))))
    shape = {"receipt": mapping.receipt, "roles": mapping.roles, "groups": groups}
    rows = engine.view(
        "remote_rows", render("workflows/remote_rows", source=source, types=types, **shape)
    )
    values = {
        group: _fetch_distinct(engine, rows, group, roles, name) for group, roles in groups.items()
    }
    try:
        items, meanings = _judge(engine.session, header, shape, values, options, mapping)
    except Malformed as error:
        raise BasketError(
            f"{name} has a row that is malformed: {error.problem}. Fix it, or leave it out with"
            " --where."
        ) from error
    meanings = {group: engine.upload(table) for group, table in meanings.items()}

    has_blanks = [
        role
        for role in mapping.roles.keys() & {"date", "store"}
        if engine.execute(f"select 1 from {rows} where {role} is null limit 1")
    ]
    query = render(
        "workflows/remote_receipts", rows=rows, meanings=meanings, has_blanks=has_blanks, **shape
    )
    receipts = engine.make_as("remote_receipts", query)
    purchases = f"select transaction_id, explode(item_ids) as item_id from {receipts}"
    return name, Source(
        "spark", receipts.name, engine.view("remote_purchases", purchases), items.name
    )


def _deciding_columns(mapping: Mapping) -> tuple[Mapping, dict[str, list[str]]]:
    """The mapping without the roles that decide nothing, and the others in their groups."""
    wanted = dict(_GROUPS)
    if "quantity" not in mapping.roles:
        # Then a negative amount is what marks a return.
        wanted["figures"] += ("amount", "gross", "price")
    groups = {
        group: [role for role in roles if role in mapping.roles] for group, roles in wanted.items()
    }
    used = {"store"}.union(*groups.values())
    roles = {role: at for role, at in mapping.roles.items() if role in used}
    # Without times to go by, a till is simply a part of the number.
    receipt = mapping.receipt + [mapping.roles[role] for role in mapping.roles.keys() & {"till"}]
    deciding = replace(mapping, receipt=receipt, roles=roles, levels=[])
    return deciding, {group: roles for group, roles in groups.items() if roles}


def _fetch_distinct(
    engine: SparkEngine, rows: str, group: str, roles: list[str], name: str
) -> WorkTable:
    columns = ", ".join(roles)
    table = engine.make_as(
        f"remote_{group}", f"select {columns}, count(*) as uses from {rows} group by {columns}"
    )
    if not 0 < table.rows <= MOST_DISTINCT_VALUES:
        amount = (
            f"more than {MOST_DISTINCT_VALUES:,} different {group}" if table.rows else "no rows"
        )
        raise BasketError(f"{name} has {amount} here. Check the columns and any --where.")
    return engine.download(table)


def _judge(
    session: Session,
    header: list[str],
    shape: dict[str, Any],
    values: dict[str, WorkTable],
    options: LoadOptions,
    mapping: Mapping,
) -> tuple[WorkTable, dict[str, WorkTable]]:
    """The items, and for each group what the loader makes of its values."""
    probe_file = session.scratch / "probes.parquet"
    probes = session.make("probes", "workflows/probes", values=values, **shape)
    session.run(
        "workflows/write_probes", probes=probes, header=header, path=str(probe_file), **shape
    )
    reading = LoadOptions(date_format=options.date_format, decimal=options.decimal)
    with private_load(session, probe_file, reading, mapping) as catalog:
        judged = session.make("judged", "workflows/judged_probes", probes=probes, catalog=catalog)
        items = session.make_as(
            "remote_items",
            f"from {catalog}.items"
            f" where item_id in (select item_id from {judged} where kind = 'labels')",
        )
    return items, {
        group: session.make(
            "meanings", "workflows/remote_meanings", judged=judged, group=group, roles=roles
        )
        for group, roles in shape["groups"].items()
    }
