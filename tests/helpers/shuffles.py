"""Receipts in which nothing is left to find."""

import random


def shuffled(baskets, seed, rounds=6):
    """Baskets keep their sizes and items their counts: two baskets swap what they do not share."""
    chance, sets = random.Random(seed), [set(basket) for basket in baskets]
    for _ in range(rounds):
        order = chance.sample(range(len(sets)), len(sets))
        for here, there in zip(order[::2], order[1::2], strict=False):
            shared = sets[here] & sets[there]
            pool = sorted(sets[here] ^ sets[there])
            chance.shuffle(pool)
            cut = len(sets[here]) - len(shared)
            sets[here], sets[there] = shared.union(pool[:cut]), shared.union(pool[cut:])
    return [sorted(items) for items in sets]
