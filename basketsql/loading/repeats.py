"""What earlier loads mean for a source: its columns, and whether it is there already."""

from collections.abc import Collection
from typing import Any

from basketsql.errors import BasketError
from basketsql.loading.columns.mapping import READING, Mapping, header_hash
from basketsql.loading.options import LoadOptions
from basketsql.loading.sources import Source
from basketsql.storage.session import Session
from basketsql.storage.templates import literal
from basketsql.text import counted

Load = dict[str, Any]


def earlier_loads(session: Session, source: Source) -> tuple[Load | None, Load | None]:
    """The latest load of the same content; and that, or else the latest with the same header."""
    is_same = f"content_hash = {literal(source.content_hash)}"
    is_alike = f"header_hash = {literal(header_hash(source.table))}"
    query = (
        f"from loads where {is_same} or {is_alike} order by {is_same} desc, load_id desc limit 1"
    )
    for alike in session.records(query):
        return alike if alike["content_hash"] == source.content_hash else None, alike
    return None, None


def require_same_reading(
    mapping: Mapping, earlier: Mapping, options: LoadOptions, load_id: int
) -> None:
    """The same content read another way would count its sales twice. It may gain columns."""
    formats = [(options.date_format, earlier.date_format), (options.decimal, earlier.decimal)]
    opposites = [{"dmy", "mdy"}, {"point", "comma"}]
    same = ("receipt", "item_columns", "copies", "currency", "unknown_customers")
    if (
        any(set(pair) in opposites for pair in formats)
        or options.layout not in (None, earlier.layout)
        or any(getattr(mapping, name) != getattr(earlier, name) for name in same)
        or not earlier.roles.items() <= mapping.roles.items()
        or mapping.item_role != earlier.item_role
    ):
        raise BasketError(
            f"The same content is already there as load {load_id}, read with other options. "
            f"Run `basketsql unload {load_id}` first."
        )


def standing(
    session: Session, load: Load, mapping: Mapping, options: LoadOptions, later: Collection[str]
) -> tuple[list[str], bool]:
    """A note on what other loads have overruled, and whether loading it again may change that.

    It may not if the sources that overruled it come `later` in the same command.
    """
    [(overruled, winners, is_partly_out)] = session.run(
        "loading/storing/standing", load_id=load["load_id"]
    )
    if options.on_conflict in ("replace", "keep-both"):
        is_overruled = bool(winners) and not set(winners) <= set(later)
        return [], bool(is_overruled or is_partly_out or mapping.reading < READING)
    if not overruled or options.on_conflict == "skip":
        return [], False
    return [
        f"Later loads have changed {counted(overruled, 'receipt')} of it; --on-conflict replace "
        "brings this file's back"
    ], False
