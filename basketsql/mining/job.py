"""What a run's options come to on today's receipts."""

from dataclasses import dataclass, replace

from basketsql.errors import OptionError
from basketsql.mining import threshold
from basketsql.mining.engines import Engine
from basketsql.receipts import item_names
from basketsql.receipts.choosing import Receipts, choose_receipts
from basketsql.receipts.source import LOADED, Source
from basketsql.receipts.vocabulary import Items, choose_items, with_wholes
from basketsql.runs.options import MineOptions
from basketsql.storage.session import Session


@dataclass(frozen=True)
class Job:
    """One run's options, with what they come to today."""

    options: MineOptions
    receipts: Receipts
    items: Items
    required: list[int]
    # The items of the category that --in names.
    inside: list[int]
    source: Source

    @property
    def starts(self) -> list[threshold.Threshold]:
        limits, groups = self.options.limits, [(item,) for item in self.required]
        if self.inside and limits.is_picked:
            # Whole categories meet so often that their triples would crowd everything else out.
            limits = replace(limits, max_size=limits.max_size or 2)
        if self.required and limits.is_picked:
            # The search sees few receipts, and every itemset on them counts.
            return threshold.starting_points(limits, 1, bool(self.options.scope.by), ())
        return threshold.starting_points(
            limits,
            self.receipts.count,
            bool(self.options.scope.by),
            tuple([*groups, tuple(self.inside)] if self.inside else groups),
        )


def plan(
    session: Session, options: MineOptions, source: Source = LOADED, cluster: Engine | None = None
) -> list[Job]:
    """One job, or one a segment."""
    vocabulary = with_wholes(session, options.vocabulary, options.with_items, source)
    items = choose_items(session, vocabulary, source)
    required = item_names.find_one_each(session, items.members, options.with_items)
    if items.products and required:
        query = f"select count(distinct item_id) from {items.products} where item_id in ?"
        if session.value(query, [required]) < len(required):
            raise OptionError("An item is given with both --with and --exclude; drop one of them.")
    inside = []
    if within := items.vocabulary.within:
        query = f"select distinct item_id from {items.members} where level is distinct from ?"
        inside = session.column(query, [within.partition("=")[0]])
    options = replace(options, vocabulary=items.vocabulary)
    return [
        Job(replace(options, scope=receipts.scope), receipts, items, required, inside, source)
        for receipts in choose_receipts(session, options.scope, source, cluster)
    ]
