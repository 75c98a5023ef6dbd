"""The last stage: moves staged receipts into the stored tables, and accounts for every row."""

from dataclasses import dataclass
from typing import Any

from basketsql.loading.doubts import Malformed
from basketsql.loading.options import LoadOptions
from basketsql.loading.staging import Staged
from basketsql.loading.storing import history, kept, labels
from basketsql.loading.storing.comparing import Comparison, compare, conflict_error
from basketsql.loading.storing.purchases import Purchases, sum_lines
from basketsql.storage.session import Session, WorkTable
from basketsql.text import counted


@dataclass(frozen=True)
class Tally:
    load_id: int
    rows_loaded: int
    rows_merged: int
    rows_known: int
    rows_skipped: int
    receipts_added: int
    receipts_known: int


@dataclass(frozen=True)
class Stored:
    tally: Tally
    conflicts: int
    corrections: int
    notes: tuple[str, ...]


def store(
    session: Session, staged: Staged, options: LoadOptions, unless_idle: bool = False
) -> Stored | None:
    """With `unless_idle`, a source that would change nothing gives None, and is not recorded."""
    last_id = session.last_id("transaction")
    kept.add(session, list(staged.rows.kept.values()))
    purchases = sum_lines(session, staged, labels.register(session, staged))
    found = compare(session, staged, purchases, options) if last_id else None
    values: dict[str, Any] = {"staged": staged, "purchases": purchases, "last_id": last_id}
    # A malformed row may be what makes a receipt differ, so it is reported first.
    losing = found.skipped if found else None
    skipped = _skipped_rows(session, staged, purchases, losing, options)
    is_unsettled = found and found.conflicts > (losing.rows if losing else 0)
    if found and is_unsettled and options.on_conflict == "stop":
        raise conflict_error(session, staged, found)
    if unless_idle and not is_unsettled and _is_idle(session, purchases, found):
        return None

    load_id = session.take_ids("load")
    session.execute(
        f"insert into load_labels (load_id, label_id) select distinct {load_id}, label_id"
        f" from {purchases.labels}"
    )
    if skipped:
        columns = f"{load_id} as load_id, concat_ws(': ', reason, problem) as reason"
        columns += ", * exclude (reason, problem)"
        session.execute(f"insert into skipped_rows by name select {columns} from {skipped}")
    if found:
        _settle(session, found, purchases, load_id, options)
    matches = found and found.matches
    is_new = f"receipt_id not in (select receipt_id from {matches})" if matches else "true"
    values |= {"load_id": load_id, "matches": matches, "is_new": is_new}
    added, held = _insert(session, staged, purchases, values)
    if staged.mapping.levels:
        given = session.make("given_categories", "loading/items/line_categories", **values)
        session.run("loading/items/store_categories", given=given)
    if staged.source.item_names:
        labels.store_names(session, staged.source.item_names)

    counts = (purchases.net_count, staged.rows.table.rows - purchases.net_count, 0)
    if found or skipped or staged.mapping.layout != "lines":
        [counts] = session.run("loading/storing/row_counts", **values)
    tally = Tally(load_id, *counts, skipped.rows if skipped else 0, added, held - added)
    if not found:
        return Stored(tally, 0, 0, ())
    notes = []
    if found.skipped and options.on_conflict == "stop":
        notes.append(
            f"Kept as an earlier release read them: {counted(found.skipped.rows, 'receipt')}; "
            "--on-conflict replace takes today's reading"
        )
    return Stored(tally, found.conflicts, found.corrections, tuple(notes))


def _skipped_rows(
    session: Session,
    staged: Staged,
    purchases: Purchases,
    conflicting: WorkTable | None,
    options: LoadOptions,
) -> WorkTable | None:
    if purchases.is_every_line_bought and not conflicting:
        return None
    skipped = session.make(
        "skipped",
        "loading/storing/skipped_rows",
        staged=staged,
        purchases=purchases,
        conflicting=conflicting,
        line_numbers=staged.source.table.line_numbers(session, staged.rows.table.rows),
    )
    if not options.skip_bad_rows:
        first = f"select line_number, problem[:200] from {skipped} where problem not null"
        for line, problem in session.execute(f"{first} order by 1 limit 1"):
            raise Malformed(line, problem)
    return skipped


def _is_idle(session: Session, purchases: Purchases, found: Comparison | None) -> bool:
    known = f"and receipt_id not in (select receipt_id from {found.matches})" if found else ""
    query = f"select exists (from {purchases.net_lines} where quantity > 0 {known})"
    return not (found and found.corrections) and not session.value(query)


def _settle(
    session: Session, found: Comparison, purchases: Purchases, load_id: int, options: LoadOptions
) -> None:
    """Leaves in `found.matches` only the receipts that are not to be added."""
    rivals = f"from {found.matches} where known_id is null"
    if found.conflicts and options.on_conflict == "replace":
        losers = session.make_as("losers", f"select distinct transaction_id {rivals}")
        history.set_aside(session, losers, load_id)
    if found.conflicts and not found.skipped:
        session.execute(f"delete {rivals}")
    if found.values.rows or found.amounts.rows:
        statements = {"values": found.values, "amounts": found.amounts, "purchases": purchases}
        session.run("loading/storing/record_statements", load_id=load_id, **statements)
        history.apply_statements(session, found.values, found.amounts)


def _insert(
    session: Session, staged: Staged, purchases: Purchases, values: dict[str, Any]
) -> tuple[int, int]:
    """Returns how many receipts were added, and how many the load holds."""
    last_id, matches = values["last_id"], values["matches"]
    columns = "item_id, quantity, amount, discount, label_id"
    # Without figures, nearly every quantity is 1 and every amount is NULL.
    with session.settings(force_compression="auto" if staged.rows.figure_columns else "rle"):
        session.execute(
            f"insert into transaction_items (transaction_id, {columns})"
            f" select receipt_id, {columns} from {purchases.net_lines}"
            f" where quantity > 0 and {values['is_new']}"
        )
    [(held,)] = session.run("loading/storing/insert_receipts", **values)
    [(added, newest_id)] = session.execute(
        f"select count(*), max(transaction_id) from transactions where transaction_id > {last_id}"
    )
    if purchases.may_change:
        aside = {column: kept.aside_name(name) for column, name in staged.rows.kept.items()}
        if session.run("loading/storing/uncertain_lines", kept_aside=aside, **values)[0][0]:
            newest_id = last_id + staged.receipts.rows
    if newest_id:
        session.take_ids("transaction", newest_id - last_id)
    if "till" in staged.rows.columns:
        known = (
            f"left join {matches} using (receipt_id)" if matches else ", (select null as known_id)"
        )
        session.execute(
            f"""insert into transaction_tills (transaction_id, till)
            select coalesce(known_id, receipt_id) as id, till from {staged.receipts} {known}
            where till is not null and id in (
                select transaction_id from load_transactions where load_id = {values["load_id"]}
                union all
                select transaction_id from replaced_transactions where load_id = {values["load_id"]}
            ) and id not in (select transaction_id from transaction_tills)"""
        )
    return added, held
