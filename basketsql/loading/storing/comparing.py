"""Compares staged receipts with the stored ones: which are new, known, or in conflict."""

from dataclasses import dataclass
from datetime import timedelta

from basketsql.errors import BasketError
from basketsql.loading import cells
from basketsql.loading.options import LoadOptions
from basketsql.loading.staging import Staged
from basketsql.loading.storing import kept
from basketsql.loading.storing.purchases import Purchases
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import literal
from basketsql.text import counted


@dataclass(frozen=True)
class Comparison:
    matches: WorkTable
    conflicts: int
    # The staged receipts that lose their conflict.
    skipped: WorkTable | None
    # Where the loads of known receipts do not all say the same, and how many this one changes.
    values: WorkTable
    amounts: WorkTable
    corrections: int


def compare(
    session: Session, staged: Staged, purchases: Purchases, options: LoadOptions
) -> Comparison | None:
    """None if every receipt is new."""
    [(first, last, has_undated)] = session.execute(
        "select min(occurred_at), max(occurred_at), count(occurred_at) < count(*)"
        f" from {staged.receipts}"
    )
    common = {"staged": staged, "purchases": purchases}
    margin = timedelta(days=2)
    is_ordinary = first and not has_undated and first.year > 1 and last.year < 9999
    matches = session.make(
        "matches",
        "loading/storing/matches",
        days=[first - margin, last + margin] if is_ordinary else None,
        # A kept value that has changed is a correction, unless the stored receipt is to win.
        compared=staged.rows.kept if options.on_conflict == "skip" else {},
        **common,
    )
    if not matches.rows:
        return None
    rivals = f"select distinct receipt_id from {matches} where known_id is null"
    conflicts = session.value(f"select count(*) from ({rivals})")
    skipped = None
    if conflicts and options.on_conflict == "skip":
        skipped = session.make_as("losing_receipts", rivals)
    elif conflicts and options.on_conflict == "stop" and _is_read_anew(session, staged):
        skipped = _stored_by_first_release(session, matches)

    given = {name.lower(): column for column, name in staged.rows.kept.items()}
    fields = {name: given.get(name.lower()) for name in kept.names(session)}
    fields = {name: name for name in ("occurred_at", "store", "customer")} | fields
    common |= {"matches": matches}
    values = session.make(
        "differing_values", "loading/storing/differing_values", fields=fields, **common
    )
    amounts = session.make("differing_amounts", "loading/storing/differing_amounts", **common)
    corrections = session.value(
        f"""select count(*) from (select transaction_id from {values} where is_change
        union select transaction_id from {amounts} where is_change)"""
    )
    return Comparison(matches, conflicts, skipped, values, amounts, corrections)


def conflict_error(session: Session, staged: Staged, found: Comparison) -> BasketError:
    settled = f"and receipt_id not in (from {found.skipped})" if found.skipped else ""
    [(receipt, store, day, cause)] = session.execute(
        f"""select number, store, cast(occurred_at as date), cause
        from {staged.receipts} join {found.matches} using (receipt_id)
        where known_id is null {settled} order by receipt_id, cause limit 1"""
    )
    where = "".join(f" {word} {value}" for word, value in (("at", store), ("on", day)) if value)
    rest = found.conflicts - (found.skipped.rows if found.skipped else 0) - 1
    others = f", and {counted(rest, 'other')} differ{'s' * (rest == 1)} too" if rest else ""
    return BasketError(
        f"Receipt {receipt!r}{where} is already stored with {cause}{others}. Add"
        " --on-conflict replace (this file wins), skip (the stored one wins) or keep-both (they"
        " are different receipts)."
    )


def _is_read_anew(session: Session, staged: Staged) -> bool:
    """The first release also took placeholders for items."""
    placeholders = f"""from item_labels where code_key in {literal(cells.MISSING)}
        or (code_key = '0' and name is not null) or name_key in ('null', 'nan', 'na', '--')"""
    return staged.is_read_anew or bool(session.value(f"select exists ({placeholders})"))


def _stored_by_first_release(session: Session, matches: WorkTable) -> WorkTable | None:
    """Those conflicts come from how the receipts were read, so they do not stop a nightly load."""
    old = session.make_as(
        "losing_receipts",
        f"""select receipt_id from {matches} where known_id is null group by receipt_id
        having bool_and(transaction_id in (
            select transaction_id from load_transactions
            where load_id in (select load_id from loads where (mapping ->> 'reading') is null)
        ))""",
    )
    return old if old.rows else None
