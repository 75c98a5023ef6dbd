"""The last stage: moves staged receipts into the stored tables, and accounts for every row."""

from dataclasses import dataclass
from typing import Any

from basketsql.errors import BasketError
from basketsql.loading.options import LoadOptions
from basketsql.loading.sources.table import malformed
from basketsql.loading.staging import Staged
from basketsql.loading.storing import history, labels
from basketsql.loading.storing.purchases import sum_lines
from basketsql.storage.session import Session, WorkTable
from basketsql.text import counted


@dataclass(frozen=True)
class Tally:
    rows_loaded: int
    rows_merged: int
    rows_known: int
    rows_skipped: int
    receipts_added: int
    receipts_known: int


def store(
    session: Session, staged: Staged, load_id: int, options: LoadOptions
) -> tuple[Tally, int]:
    """Returns the tally, and how many receipts had the key of a stored one but other contents."""
    last_id = session.last_id("transaction")
    purchases = sum_lines(session, staged, labels.register(session, staged, load_id), last_id)
    values = {"staged": staged, "purchases": purchases, "load_id": load_id}
    matches = session.make("matches", "loading/storing/matches", **values) if last_id else None
    matches = matches if matches and matches.rows else None
    conflicts = 0
    if matches:
        conflicts = session.value(
            f"select count(distinct receipt_id) from {matches} where known_id is null"
        )
    skipped = matches if conflicts and options.on_conflict == "skip" else None
    rows_skipped = 0
    if skipped or not purchases.is_every_line_bought:
        rows_skipped = _record_skipped_rows(session, values | {"conflicting": skipped}, options)

    # A malformed row may be what makes a receipt differ, so it is reported first.
    if matches and conflicts and not skipped:
        if options.on_conflict == "stop":
            raise _conflict_error(session, staged, matches, conflicts)
        if options.on_conflict == "replace":
            losers = f"select transaction_id from {matches} where known_id is null"
            history.set_aside(session, session.make_as("losers", losers), load_id)
        session.execute(f"delete from {matches} where known_id is null")

    history.add_kept_columns(session, list(staged.rows.kept.values()))
    is_new = f"receipt_id not in (select receipt_id from {matches})" if matches else "true"
    values |= {"matches": matches, "is_new": is_new, "last_id": last_id}
    # Without figures, nearly every quantity is 1 and every amount is NULL.
    with session.settings(force_compression="auto" if staged.rows.figure_columns else "rle"):
        session.execute(
            "insert into transaction_items (transaction_id, item_id, quantity, amount, label_id)"
            " select receipt_id, item_id, quantity, amount, label_id"
            f" from {purchases.net_lines} where quantity > 0 and {is_new}"
        )
    [(held,)] = session.run("loading/storing/insert_receipts", **values)
    [(added, newest_id)] = session.execute(
        f"select count(*), max(transaction_id) from transactions where transaction_id > {last_id}"
    )
    if purchases.may_change and session.run("loading/storing/uncertain_lines", **values)[0][0]:
        newest_id = last_id + staged.receipts.rows
    if newest_id:
        session.take_ids("transaction", newest_id - last_id)
    if staged.mapping.levels:
        given = session.make("given_categories", "loading/storing/line_categories", **values)
        session.run("loading/storing/store_categories", given=given)
    [(loaded, merged, known)] = session.run("loading/storing/row_counts", **values)
    return Tally(loaded, merged, known, rows_skipped, added, held - added), conflicts


def _record_skipped_rows(session: Session, values: dict[str, Any], options: LoadOptions) -> int:
    staged: Staged = values["staged"]
    lines = staged.source.table.line_numbers(session, staged.rows.table.rows)
    skipped = session.make("skipped", "loading/storing/skipped_rows", line_numbers=lines, **values)
    if not options.skip_bad_rows:
        first = f"select line_number, problem[:200] from {skipped} where problem not null"
        for line, problem in session.execute(f"{first} order by 1 limit 1"):
            raise malformed(line, problem)
    columns = "concat_ws(': ', reason, problem) as reason, * exclude (reason, problem)"
    session.execute(f"insert into skipped_rows by name select {columns} from {skipped}")
    return skipped.rows


def _conflict_error(
    session: Session, staged: Staged, matches: WorkTable, count: int
) -> BasketError:
    [(receipt, store, day)] = session.execute(
        f"select number, store, cast(occurred_at as date) from {staged.receipts}"
        f" join {matches} using (receipt_id) where known_id is null order by receipt_id limit 1"
    )
    where = "".join(f" {word} {value}" for word, value in (("at", store), ("on", day)) if value)
    others = (
        f", as {'is' if count == 2 else 'are'} {counted(count - 1, 'other')}" if count > 1 else ""
    )
    return BasketError(
        f"Receipt {receipt!r}{where} is already stored with other contents{others}. Add"
        " --on-conflict replace (this file wins), skip (the stored one wins) or keep-both (they"
        " are different receipts)."
    )
