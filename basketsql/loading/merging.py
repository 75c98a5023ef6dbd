"""Moves staged receipts into the stored tables, and accounts for every row."""

from dataclasses import dataclass

from basketsql.errors import BasketError
from basketsql.loading.staging import Staging
from basketsql.loading.table import malformed
from basketsql.storage.session import Session
from basketsql.storage.templates import identifier
from basketsql.text import counted

_RESERVED_COLUMNS = (
    "transaction_id",
    "receipt",
    "occurred_at",
    "store",
    "customer",
    "load_id",
    "replaced_by_load_id",
)


@dataclass(frozen=True)
class Tally:
    rows_loaded: int
    rows_merged: int
    rows_known: int
    rows_skipped: int
    receipts_added: int
    receipts_known: int


def merge(staging: Staging, load_id: int) -> tuple[Tally, int]:
    """Returns the tally, and how many receipts had the key of a stored one but other contents."""
    session, shape, options = staging.session, staging.shape, staging.options
    last_id = session.last_id("transaction")
    staging.sum_lines(load_id, last_id)

    has_verdicts = bool(last_id and session.create("matches", "loading/matches"))
    conflicts = _count_conflicts(session) if has_verdicts else 0
    skips_conflicts = bool(conflicts) and options.on_conflict == "skip"
    has_unbought = shape["has_figures"] and session.value(
        "select bool_or(quantity <= 0) from net_lines"
    )
    is_every_line_bought = staging.good_count == staging.mention_count and not has_unbought
    rows_skipped = 0
    if skips_conflicts or not is_every_line_bought:
        rows_skipped = _record_skipped_rows(staging, load_id, skips_conflicts)

    # A malformed row may be what makes a receipt differ, so it is reported first.
    if conflicts and options.on_conflict == "stop":
        raise _conflict_error(session, conflicts)
    if conflicts and options.on_conflict == "replace":
        session.run("loading/replace_conflicts", load_id=load_id)
    if conflicts and not skips_conflicts:
        session.execute("delete from verdicts where known_id is null")

    _add_keep_columns(session, list(staging.keep.values()))
    # Without figures, nearly every quantity is 1 and every amount is NULL.
    with session.settings(force_compression="auto" if shape["has_figures"] else "rle"):
        session.run("loading/insert_purchases", has_verdicts=has_verdicts)
    [(held,)] = session.run(
        "loading/insert_receipts",
        load_id=load_id,
        last_id=last_id,
        keep=staging.keep,
        has_verdicts=has_verdicts,
        is_every_line_bought=is_every_line_bought,
    )
    [(added, newest_id)] = session.execute(
        f"select count(*), max(transaction_id) from transactions where transaction_id > {last_id}"
    )
    if session.value(
        f"select bool_or(borrows_code or (is_uncoded and {bool(has_unbought)})) from staged_labels"
    ):
        session.append("unmerged_lines", "loading/uncertain_lines", has_verdicts=has_verdicts)
        empty = session.append(
            "replaced_transactions", "loading/empty_receipts", load_id=load_id, keep=staging.keep
        )
        newest_id = (
            session.value("select max(receipt_id) from staged_receipts") if empty else newest_id
        )
    if newest_id:
        session.take_ids("transaction", newest_id - last_id)
    if staging.levels:
        session.create(
            "given_categories", "loading/line_categories", levels=staging.levels, **shape
        )
        session.run("loading/store_categories")

    [(loaded, merged, known)] = session.run(
        "loading/row_counts", has_verdicts=has_verdicts, **shape
    )
    return Tally(loaded, merged, known, rows_skipped, added, held - added), conflicts


def _count_conflicts(session: Session) -> int:
    session.create("verdicts", "loading/verdicts")
    return int(session.value("select count(*) from verdicts where known_id is null"))


def _record_skipped_rows(staging: Staging, load_id: int, skips_conflicts: bool) -> int:
    session = staging.session
    session.create("passed_over", "loading/passed_over", skips_conflicts=skips_conflicts)
    line_numbers = staging.table.line_numbers(session, staging.row_count)
    count = session.append(
        "skipped_rows",
        "loading/skipped_rows",
        load_id=load_id,
        line_numbers=line_numbers,
        **staging.shape,
    )
    if not staging.options.skip_bad_rows:
        for line, problem in session.run("loading/first_malformed", load_id=load_id):
            raise malformed(line, problem)
    return count


def _add_keep_columns(session: Session, names: list[str]) -> None:
    taken = set(_RESERVED_COLUMNS)
    for name in names:
        if name.lower() in taken or not name:
            raise BasketError(
                f"A kept column cannot be called {name!r}. Rename it in the file, or give it to "
                "--store or --customer if it is one of those."
            )
        taken.add(name.lower())
        for table in ("transactions", "replaced_transactions"):
            column, comment = identifier(name), "'Kept from the source with --keep.'"
            session.execute(f"alter table {table} add column if not exists {column} varchar")
            session.execute(f"comment on column {table}.{column} is {comment}")


def _conflict_error(session: Session, count: int) -> BasketError:
    [(receipt, store, day)] = session.run("loading/first_conflict")
    where = "".join(f" {word} {value}" for word, value in (("at", store), ("on", day)) if value)
    others = (
        f", as {'is' if count == 2 else 'are'} {counted(count - 1, 'other')}" if count > 1 else ""
    )
    return BasketError(
        f"Receipt {receipt!r}{where} is already stored with other contents{others}. Add"
        " --on-conflict replace (this file wins), skip (the stored one wins) or keep-both (they"
        " are different receipts)."
    )
