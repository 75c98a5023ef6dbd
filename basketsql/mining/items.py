"""Which items a run counts: products or categories, less any excluded."""

import logging
from dataclasses import dataclass

from basketsql.errors import OptionError
from basketsql.mining.options import MineOptions
from basketsql.receipts import item_names
from basketsql.receipts.levels import find_level
from basketsql.storage.session import Session
from basketsql.storage.templates import render
from basketsql.text import as_list, counted, some_of

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Items:
    """The session's `vocabulary` names them; `products` maps products to them, if `is_mapped`."""

    level: str | None
    is_mapped: bool
    required: list[int]


def choose_items(session: Session, options: MineOptions) -> Items:
    level = find_level(session, options.level) if options.level else None
    session.define("vocabulary", "mining/vocabulary", level=level)
    if level:
        missing = [name for (name,) in session.run("mining/uncategorized")]
        if missing:
            log.warning(
                "Left out %s with no category at %s: %s.",
                counted(len(missing), "item"),
                level,
                some_of(missing),
            )
    named = f"({render('mining/excludable')})"
    found = item_names.find_items(session, named, as_list(options.exclude), patterns=True)
    excluded = sorted({product for products in found for product in products})
    if excluded:
        log.info("Excluding %s.", counted(len(excluded), "item"))
    is_mapped = bool(level or excluded)
    if is_mapped:
        session.create_as(
            "products",
            "select product_id, item_id from vocabulary where product_id not in ?",
            [excluded or [0]],
        )
    required = item_names.find_one_each(session, "vocabulary", as_list(options.with_items))
    if is_mapped and session.value(
        "select count(distinct item_id) from products where item_id in ?", [required or [0]]
    ) < len(required):
        raise OptionError("An item is given with both --with and --exclude; drop one of them.")
    return Items(level, is_mapped, required)
