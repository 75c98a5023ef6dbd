"""Turns a Spark table of receipt lines into receipts, which stay in the cluster.

The loader's rules are not written again for Spark. The distinct spellings, days, quantities and
statuses come here and are loaded as made-up one-line receipts, called probes. What the loader made
of each goes back as a small table to join.
"""

import logging
import re
from dataclasses import replace

from basketsql.errors import BasketError, OptionError
from basketsql.loading import detection
from basketsql.loading.mapping import FIGURE_ROLES, NUMBER_ROLES
from basketsql.loading.options import LoadOptions
from basketsql.loading.typed_table import QueryTable
from basketsql.mining.scope import Origin
from basketsql.mining.spark_engine import SparkEngine
from basketsql.storage.templates import render
from basketsql.text import without_secrets
from basketsql.workflows.private_load import private_load

log = logging.getLogger(__name__)

MOST_DISTINCT_VALUES = 5_000_000
# The roles that decide what counts, in the groups that are judged together.
_GROUPS = {
    "labels": ("code", "name"),
    "days": ("date",),
    "figures": ("quantity", *(role for role in FIGURE_ROLES if role not in NUMBER_ROLES)),
    "statuses": ("cancelled", "order_status"),
}


def read_remote(engine: SparkEngine, table: str, where: str | None, options: LoadOptions) -> Origin:
    """Make `transactions` and `transaction_items` in the engine, and `items` in the session."""
    if options.keep or options.level or options.orders or options.layout not in (None, "lines"):
        raise OptionError(
            "--table takes one receipt line a row, with no --keep, --level-column or --orders; use"
            " --where, or a view."
        )
    session, name = engine.session, without_secrets(table)
    is_path = re.search(r"[/\\]|\.parquet$", table)
    frame = engine.spark.read.parquet(table) if is_path else engine.spark.table(table)
    header = list(frame.columns)
    options = replace(options, layout="lines")
    mapping = detection.detect(QueryTable(session, header, "select 1 where false"), options, None)
    roles = dict(mapping.roles)
    groups = {
        group: [role for role in members if role in roles] for group, members in _GROUPS.items()
    }
    if "quantity" not in roles:
        # Then a negative amount is what marks a return.
        groups["figures"] += [role for role in ("amount", "gross", "price") if role in roles]
    groups = {group: members for group, members in groups.items() if members}
    used = {
        role: at
        for role, at in roles.items()
        if role == "store" or any(role in members for members in groups.values())
    }
    log.info(
        "Reading %s as %s.",
        name,
        ", ".join(
            f"{role} = {column}"
            for role, column in replace(mapping, roles=used).columns(header, []).items()
        ),
    )

    frame = frame.where(where) if where else frame
    engine.register("remote_table", frame.toDF(*(f"c{at}" for at in range(len(header)))))
    types = [kind for _, kind in frame.dtypes]
    engine.define(
        "remote_rows",
        render("workflows/remote_rows", receipt=mapping.receipt, roles=used, types=types),
    )
    for group, members in groups.items():
        columns = ", ".join(members)
        count = engine.create(
            group, f"select {columns}, count(*) as uses from remote_rows group by {columns}"
        )
        if not 0 < count <= MOST_DISTINCT_VALUES:
            amount = f"more than {MOST_DISTINCT_VALUES:,} different {group}" if count else "no rows"
            raise BasketError(f"{name} has {amount} here. Check the columns and any --where.")
        engine.download(group)

    session.create("probes", "workflows/probes", groups=groups)
    probe_file = session.scratch / "probes.parquet"
    session.run(
        "workflows/write_probes",
        header=header,
        receipt=mapping.receipt,
        roles=used,
        groups=groups,
        path=str(probe_file),
    )
    with private_load(session, probe_file, replace(options, skip_bad_rows=True)) as catalog:
        session.run("workflows/judged_probes", catalog=catalog, groups=groups)
    for problem in session.column(
        "select reason from judged where reason like 'malformed%' limit 1"
    ):
        raise BasketError(
            f"{name} has a row that is {problem}. Fix it, or leave it out with --where."
        )
    for group in groups:
        engine.upload(group)

    has_blanks = [
        role
        for role in ("date", "store")
        if role in used and engine.rows(f"select 1 from remote_rows where {role} is null limit 1")
    ]
    engine.create(
        "remote_receipts",
        render("workflows/remote_receipts", groups=groups, roles=used, has_blanks=has_blanks),
    )
    engine.define("transactions", "select transaction_id, occurred_at, store from remote_receipts")
    engine.define(
        "transaction_items",
        "select transaction_id, explode(item_ids) as item_id from remote_receipts",
    )
    return Origin(name, remote=name)
