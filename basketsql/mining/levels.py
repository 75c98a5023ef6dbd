"""The values that a search passes from step to step."""

from dataclasses import dataclass
from typing import Protocol

from basketsql.mining.engines import Engine
from basketsql.storage.session import WorkTable


@dataclass(frozen=True)
class Lines:
    """A relation of (receipt_id, item_id), and what is known of its size."""

    name: str
    count: int
    first_id: int
    last_id: int
    pair_count: int = 0

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Level:
    """The frequent itemsets of one size. In a template it stands for their table."""

    size: int
    table: WorkTable
    # The last id given out. Ids are left unused where a threshold rose meanwhile.
    last_id: int

    def __str__(self) -> str:
        return self.table.name


class Counter(Protocol):
    """Gives the frequent ones among candidates, as (prefix_id, sibling_id, support_count)."""

    engine: Engine

    def pairs(self, items: Level, min_count: int, is_last: bool) -> WorkTable: ...

    def larger(self, parents: Level, candidates: WorkTable, min_count: int) -> WorkTable: ...
