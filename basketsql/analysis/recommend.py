"""Next items for a basket: by the most confident rule that fits, then by sales."""

import logging

from basketsql.errors import OptionError
from basketsql.receipts import item_names
from basketsql.runs.record import RunRecord
from basketsql.storage.session import Session
from basketsql.storage.templates import literal, render
from basketsql.text import counted, some_of

log = logging.getLogger(__name__)

MOST_SUGGESTIONS = 1_000


class Recommender:
    """Indexes a run's rules once, in the session, so that each later basket is quick."""

    def __init__(self, session: Session, run: RunRecord) -> None:
        self.session = session
        antecedents = f"(select antecedent_id as itemset_id from rules where run_id = {run.run_id})"
        session.create("tree", "runs/itemset_tree", run_id=run.run_id, wanted=antecedents)
        session.create("suggestions", "analysis/suggestions", run_id=run.run_id)
        session.create(
            "basket_words",
            "analysis/basket_words",
            run_id=run.run_id,
            is_local=not run.remote_source,
            is_category_run=bool(run.level),
        )
        self._ids: dict[str, list[int]] = dict(session.run("analysis/exact_words"))

    def for_items(self, items: list[str], count: int) -> str:
        unseen = [item for item in items if item not in self._ids]
        self._ids |= zip(
            unseen, item_names.find_items(self.session, "basket_words", unseen), strict=True
        )
        ids = sorted({item_id for item in items for item_id in self._ids[item]})
        basket = f"(select 1 as basket_id, cast({literal(ids)} as integer[]) as item_ids)"
        return render(
            "analysis/recommendations", baskets=basket, count=checked_count(count), is_batch=False
        )

    def for_baskets(self, lines: str, count: int) -> str:
        """`lines` is a relation of (basket_id, basket, code, match_key)."""
        self.session.create("given_baskets", "analysis/given_baskets", lines=lines)
        unknown = self.session.column(
            "select distinct unnest(unknown) as code from given_baskets order by code"
        )
        if unknown:
            log.warning(
                "Passed over %s that this database lacks: %s.",
                counted(len(unknown), "item"),
                some_of(unknown),
            )
        return render(
            "analysis/recommendations",
            baskets="given_baskets",
            count=checked_count(count),
            is_batch=True,
        )


def checked_count(count: int) -> int:
    if not 0 <= count <= MOST_SUGGESTIONS:
        raise OptionError(f"Ask for 1 to {MOST_SUGGESTIONS:,} items, not {count}.")
    return count or MOST_SUGGESTIONS
