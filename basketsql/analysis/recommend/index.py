"""A run's evidence in Python's memory, to answer one basket at a time in a few milliseconds.

Planning ranked.sql alone takes longer than that, so its last step, the sum, is repeated here. The
evidence and the wording come from the same SQL, and a test holds the two answers equal.
"""

import json
import threading
from array import array
from collections import defaultdict
from contextlib import closing
from heapq import nlargest
from itertools import islice
from math import sqrt
from typing import Any
from weakref import WeakKeyDictionary

from basketsql.analysis.recommend import evidence
from basketsql.analysis.recommend.listing import explained, say_customer_is_unknown
from basketsql.analysis.recommend.request import Filters, Request
from basketsql.analysis.recommend.sales import sales_of
from basketsql.runs.record import RunRecord, find_run
from basketsql.storage.file import DatabaseFile
from basketsql.storage.listing import Listing
from basketsql.storage.session import Session, explained_failures
from basketsql.storage.swapping import Version
from basketsql.storage.templates import literal

Columns = list["array[Any]"]
_NEIGHBOURS = {"partner_id": "i", "strength": "f", "if(is_reason, together, 0)": "i"}
_HABITS = {
    "item_id": "i",
    "bonus": "d",
    "pull": "d",
    "trips": "i",
    "coalesce(last_day, 0)": "i",
    "coalesce(rebuy_days, 0)": "d",
}
_GROUNDS = {
    **dict.fromkeys(["rank", "rule_id", "together", "trips", "last_day"], "integer"),
    **dict.fromkeys(["receipts", "antecedent_receipts"], "bigint"),
    **dict.fromkeys(["customer", "item", "code", "antecedent", "antecedent_code"], "varchar"),
    **dict.fromkeys(["score", "bonus", "rebuy_days"], "double"),
}


class Index:
    """It never changes, and holds no connection: any thread may ask it."""

    def __init__(self, session: Session, run: RunRecord) -> None:
        self._sales = sales = sales_of(session, run)
        self._notices = list(session.notices)
        kinds = evidence.kinds_of(session, sales, Filters())
        pairs = evidence.pairs_of(session, sales)
        neighbours = evidence.neighbours_of(session, sales, kinds, pairs, Filters())
        self._neighbours = _packed(session, "item_id", _NEIGHBOURS, str(neighbours))
        self._places: dict[int, int] = dict(
            session.execute(f"select item_id, place from {kinds} order by place")
        )
        names = session.execute(f"select item_id, label, code, receipts from {sales.items}")
        self._names = {item_id: rest for item_id, *rest in names}
        rules = session.run("analysis/recommend/pair_rules", items=sales.items, run_id=run.run_id)
        self._rule_ids = {(source, partner): rule_id for source, partner, rule_id in rules}
        self._words: dict[str, list[int]] = {
            word: ids
            for key, ids, spellings in session.run(
                "analysis/recommend/spellings", words=sales.words
            )
            for word in (key, *spellings)
        }
        self._habits: dict[str, Columns] = {}
        self._trending: dict[int, float] = {}
        if (history := sales.history) and history.has_customers:
            customers = evidence.customers_of(session, history)
            habits = evidence.habits_of(session, history, kinds, customers, needs_pull=True)
            table = f"{habits} join {customers} using (customer_id)"
            self._habits = _packed(session, "customer", _HABITS, table)
            trending = evidence.trending_of(session, history, kinds)
            self._trending = dict(session.execute(f"from {trending}"))

    def answer(self, session: Session, request: Request) -> Listing | None:
        """None for a word that needs a search, or a customer where there are none."""
        found = [self._words.get(text) or self._words.get(text.lower()) for text in request.items]
        if None in found or (request.is_personal and self._sales.history and not self._habits):
            return None
        session.notices += self._notices
        own = self._habits.get(request.customer or "")
        if request.is_personal and not own:
            say_customer_is_unknown(session, request.customer)
        habits = {row[0]: row[1:] for row in zip(*own or (), strict=True)}
        basket = {item_id for ids in found for item_id in ids or ()}
        rows = []
        for rank, (item_id, score, source_id, together) in enumerate(
            self._ranked(request, basket, habits), start=1
        ):
            bonus, _, trips, last_day, rebuy_days = habits.get(item_id, [None] * 5)
            item, code, receipts = self._names[item_id]
            source, source_code, source_receipts = self._names.get(source_id, [None] * 3)
            rule_id = self._rule_ids.get((source_id, item_id))
            cells = [rank, rule_id, together, trips, last_day or None, receipts, source_receipts]
            cells += [request.customer, item, code, source, source_code]
            cells += [score, bonus, rebuy_days or None]
            rows.append(dict(zip(_GROUNDS, cells, strict=True)))
        data, shape = literal(json.dumps(rows)), literal(json.dumps([_GROUNDS]))
        grounds = f"(select unnest(from_json({data}, {shape}), recursive := true))"
        leading = ["customer"] * request.is_personal
        query = explained(self._sales, grounds, leading, bool(habits), is_ordered=False)
        return Listing(query, len(rows))

    def _ranked(
        self, request: Request, basket: set[int], habits: dict[int, tuple[Any, ...]]
    ) -> list[tuple[int, float, int, int | None]]:
        """(item_id, score, the source that is its reason or 0, their receipts), best first."""
        is_next_trip = request.is_next_trip and bool(habits)
        seeds = dict.fromkeys(basket, 1.0)
        if is_next_trip and request.new_only:
            seeds = {item_id: pull for item_id, (_, pull, *_) in habits.items() if pull}
        links: defaultdict[int, float] = defaultdict(float)
        reasons: dict[int, tuple[float, int, int]] = {}
        for seed, pull in seeds.items():
            for partner, strength, together in zip(*self._neighbours.get(seed, ()), strict=True):
                links[partner] += pull * strength
                reason = (pull * strength, -seed, together)
                if together and reason > reasons.get(partner, ()):
                    reasons[partner] = reason

        ruled_out = basket | habits.keys() if request.new_only else basket
        scores = dict.fromkeys(islice(self._places, request.count + len(ruled_out)), 0.0)
        scores |= {item_id: sqrt(link) for item_id, link in links.items()}
        bonuses = [(item_id, habit[0]) for item_id, habit in habits.items()]
        for item_id, bonus in [*bonuses, *(self._trending.items() if is_next_trip else ())]:
            scores[item_id] = scores.get(item_id, 0) + bonus
        best = nlargest(
            request.count,
            (
                (round(scores[item_id], 9), -self._places[item_id], item_id)
                for item_id in scores.keys() - ruled_out
            ),
        )
        return [
            (item_id, score, -seed, together or None)
            for score, _, item_id in best
            for _, seed, together in [reasons.get(item_id, (0, 0, 0))]
        ]


def _packed(session: Session, key: str, columns: dict[str, str], table: str) -> dict[Any, Columns]:
    """For each key, its rows as one array a column: a tenth of the size of Python's lists."""
    lists = ", ".join(f"list({column})" for column in columns)
    result = session.connection.execute(f"select {key}, {lists} from {table} group by {key}")
    return {
        name: [array(kind, cell) for kind, cell in zip(columns.values(), cells, strict=True)]
        for name, *cells in iter(result.fetchone, None)
    }


class _Indexes:
    """The indexes of one file's runs, for as long as the file does not change."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.made: dict[tuple[Version, str], Index] = {}


_indexes: WeakKeyDictionary[DatabaseFile, _Indexes] = WeakKeyDictionary()


def can_answer(request: Request) -> bool:
    is_batch = request.has_file or request.each or request.customers
    return not is_batch and request.filters == Filters() and request.count <= evidence.KEPT_PARTNERS


def index_of(file: DatabaseFile, run: RunRecord) -> Index:
    """Threads that ask at once wait for one of them to make it."""
    indexes = _indexes.setdefault(file, _Indexes())
    if index := indexes.made.get((file.version, run.run_key)):
        return index
    with indexes.lock, explained_failures():
        key = file.version, run.run_key
        if key not in indexes.made:
            indexes.made = {old: index for old, index in indexes.made.items() if old[0] == key[0]}
            session = file.read()
            with closing(session.connection):
                indexes.made[key] = Index(session, find_run(session, run))
        return indexes.made[key]
