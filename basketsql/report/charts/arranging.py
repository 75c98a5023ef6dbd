"""Where items go: their order on the heat map, and their places in the network.

The network lies on a honeycomb with one item a cell, so that labels cannot overlap.
"""

import math
from collections import Counter
from itertools import combinations, count, product
from statistics import fmean

from basketsql.report.records import Pair

# (x, y) with an even sum: x counts half cells, and every other row is shifted by one.
Cell = tuple[int, int]

NETWORK_ITEMS = 32
GROUP_ITEMS = 7
LINKS_PER_ITEM = 4
# A group is laid out in three columns, which fit a phone.
GROUP_COLUMNS = 3
_GROUP_CELLS = sorted(
    ((x, y) for y in range(5) for x in range(2 * GROUP_COLUMNS - 1) if (x + y) % 2 == 0),
    key=lambda cell: (cell[0] - 2) ** 2 + 3 * (cell[1] - 2) ** 2,
)


def clustered(items: list[int], pairs: list[Pair]) -> list[int]:
    """Average linkage, with the two closest ends of each merger side by side."""
    affinity = {frozenset((pair.a, pair.b)): math.log(pair.adjusted_lift) for pair in pairs}
    # An infrequent pair has no lift, and is taken as mildly apart.
    unknown = math.log(0.7)

    def closeness(a: int, b: int) -> float:
        return affinity.get(frozenset((a, b)), unknown)

    clusters = [[item] for item in items]
    while len(clusters) > 1:
        first, second = max(
            combinations(clusters, 2),
            key=lambda two: fmean(closeness(a, b) for a, b in product(*two)),
        )
        left, right = max(
            product((first, first[::-1]), (second, second[::-1])),
            key=lambda two: closeness(two[0][-1], two[1][0]),
        )
        clusters[clusters.index(first)] = left + right
        clusters.remove(second)
    return clusters[0]


def linked_groups(pairs: list[Pair]) -> list[list[Pair]]:
    """Small connected groups, from pairs that come strongest first. The largest group is first."""
    group_of: dict[int, frozenset[int]] = {}
    degree: Counter[int] = Counter()
    links = []
    for pair in pairs:
        ends = (pair.a, pair.b)
        merged = frozenset(ends).union(*(group_of.get(end, ()) for end in ends))
        if (
            len(merged) <= GROUP_ITEMS
            and len(merged | group_of.keys()) <= NETWORK_ITEMS
            and max(degree[end] for end in ends) < LINKS_PER_ITEM
        ):
            group_of.update(dict.fromkeys(merged, merged))
            degree.update(ends)
            links.append(pair)
    groups = sorted(dict.fromkeys(group_of[link.a] for link in links), key=len, reverse=True)
    return [[link for link in links if link.a in group] for group in groups]


def honeycomb(groups: list[list[Pair]], columns: int) -> dict[int, Cell]:
    """Each group keeps its shape, and takes the first place where it fits."""
    places: dict[int, Cell] = {}
    taken: set[Cell] = set()
    for links in groups:
        shape = _shape(links)
        for down, across in ((y, x) for y in count(-4) for x in range(-4, 2 * columns)):
            moved = {item: (x + across, y + down) for item, (x, y) in shape.items()}
            if (across + down) % 2 == 0 and all(
                0 <= x < 2 * columns - 1 and y >= 0 and (x, y) not in taken
                for x, y in moved.values()
            ):
                break
        places |= moved
        taken.update(moved.values())
        for link in links:
            taken.update(_cells_under(moved[link.a], moved[link.b]))
    return places


def _shape(links: list[Pair]) -> dict[int, Cell]:
    """Start with the best connected item in the middle, and swap cells for as long as it helps."""
    degree = Counter(end for link in links for end in (link.a, link.b))
    shape = dict(zip((item for item, _ in degree.most_common()), _GROUP_CELLS, strict=False))
    while True:
        swaps = (
            {other: shape[item] if at == cell else at for other, at in shape.items()} | {item: cell}
            for item, cell in product(shape, _GROUP_CELLS)
        )
        best = min(swaps, key=lambda swapped: _tangle(swapped, links))
        if _tangle(best, links) >= _tangle(shape, links):
            return shape
        shape = best


def _tangle(shape: dict[int, Cell], links: list[Pair]) -> int:
    """Level links are best, as they miss the labels; one through a third item is worst."""
    cost = 0
    for link in links:
        start, end = shape[link.a], shape[link.b]
        cost += (start[0] - end[0]) ** 2 + 4 * (start[1] - end[1]) ** 2
        cost += 100 * sum(cell in shape.values() for cell in _cells_under(start, end))
    return cost


def _cells_under(start: Cell, end: Cell) -> list[Cell]:
    across, down = end[0] - start[0], end[1] - start[1]
    steps = math.gcd(across, down)
    return [
        (start[0] + across // steps * step, start[1] + down // steps * step)
        for step in range(1, steps)
    ]
