"""How large a run may grow, and what to say when it would grow larger."""

import math
from dataclasses import dataclass

from basketsql.errors import BasketError
from basketsql.storage.session import Session, WorkTable
from basketsql.thresholds import LARGEST_BASKET

CANDIDATES_PER_ITEMSET = 5
FEWEST_CANDIDATES = 25_000_000
RULES_PER_ITEMSET = 10
COSTLY_PAIR_COUNT = 100_000_000


class ExplosionError(Exception):
    """The level of this size, its candidates or the rules would pass the budget."""

    def __init__(self, size: int, what: str, remedy: str | None = None) -> None:
        super().__init__(what)
        self.size = size
        self.remedy = remedy


@dataclass(frozen=True)
class Budget:
    max_itemsets: int

    @property
    def max_candidates(self) -> int:
        return max(CANDIDATES_PER_ITEMSET * self.max_itemsets, FEWEST_CANDIDATES)

    @property
    def max_rules(self) -> int:
        return RULES_PER_ITEMSET * self.max_itemsets

    def check_candidates(self, size: int, most: int) -> None:
        if most > self.max_candidates:
            raise ExplosionError(size, f"up to {most:,} candidates", _smaller_size(size))

    def check_itemsets(self, size: int, total: int) -> None:
        if total > self.max_itemsets:
            raise ExplosionError(size, f"{total:,} itemsets", _smaller_size(size))

    def check_rules(self, size: int, total: int, fitting_consequent: int) -> None:
        if total > self.max_rules:
            remedy = f"--max-consequent {fitting_consequent}" if fitting_consequent else None
            raise ExplosionError(size, f"more than {self.max_rules:,} rules", remedy)

    def check_sure_rules(self, groups: list[tuple[int, int, int]], max_consequent: int) -> None:
        """Refuse, before making any, rules that are sure to be too many.

        `groups` counts the itemsets by size, and by how many of their items make any rule
        confident that has them before the arrow.
        """
        largest = max((size for size, _, _ in groups), default=0)
        fewest = most = fitting = 0
        for moved in range(1, min(max_consequent, largest - 1) + 1):
            for size, sure, count in groups:
                splits = math.comb(size, moved) * (moved < size)
                unsure = math.comb(size - sure, moved - sure) if moved >= sure else 0
                fewest, most = fewest + count * max(splits - unsure, 0), most + count * splits
            fitting = moved if most <= self.max_rules else fitting
            self.check_rules(largest, fewest, fitting)

    def refusal(self, explosion: ExplosionError, threshold: str, advice: str) -> BasketError:
        remedies = " or ".join(filter(None, [threshold, explosion.remedy]))
        message = (
            f"Stopped at size {explosion.size}, which would take {explosion}; nothing was stored. "
            f"Add {remedies} to stay within the budget, or raise --max-itemsets from "
            f"{self.max_itemsets:,}. {advice}"
        )
        return BasketError(message.strip())


def check_basket_sizes(session: Session, size_counts: WorkTable, pair_count: int) -> None:
    largest = session.value(f"select max(size) from {size_counts}") or 0
    if largest > LARGEST_BASKET:
        raise BasketError(
            f"One receipt holds {largest:,} different items, and the limit is {LARGEST_BASKET:,}. "
            "Check the receipt column, or leave such receipts out with --max-basket-size."
        )
    if pair_count > COSTLY_PAIR_COUNT and (advice := huge_baskets(session, size_counts)):
        session.notify(advice, is_warning=True)


def huge_baskets(session: Session, size_counts: WorkTable) -> str:
    for size, receipts, share in session.run("mining/survey/huge_baskets", size_counts=size_counts):
        if share and share > 0.5:
            return (
                f"The baskets of more than {size:,} items ({receipts:,} of them) make {share:.0%} "
                f"of the pairs to count; --max-basket-size {size} leaves them out, and the run "
                "records it."
            )
    return ""


def _smaller_size(size: int) -> str | None:
    return f"--max-size {size - 1}" if size > 2 else None
