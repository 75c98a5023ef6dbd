"""A naive miner that shares no code or method with the product: it counts every subset."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations


def random_baskets(seed, count, items=9, most=6):
    """Made-up baskets in which low-numbered items are the popular ones."""
    chance = random.Random(seed)
    names = [f"item {number}" for number in range(items)]
    weights = [1 / (rank + 2) for rank in range(items)]
    return [
        sorted(set(chance.choices(names, weights, k=chance.randint(1, most)))) for _ in range(count)
    ]


def subsets(items, smallest=1, largest=None):
    sizes = range(smallest, (len(items) if largest is None else largest) + 1)
    return (frozenset(chosen) for size in sizes for chosen in combinations(sorted(items), size))


def all_counts(baskets):
    return Counter(subset for basket in baskets for subset in subsets(set(basket)))


def itemsets(baskets, min_count, max_size=None):
    return {
        items: count
        for items, count in all_counts(baskets).items()
        if count >= min_count and len(items) <= (max_size or len(items))
    }


def rules(baskets, min_count, min_confidence, max_consequent=1, max_size=None):
    """{(antecedent, consequent): (count, support, confidence, lift)}"""
    frequent, total = itemsets(baskets, min_count, max_size), len(baskets)
    found = {}
    for items, count in frequent.items():
        for consequent in subsets(items, 1, min(max_consequent, len(items) - 1)):
            confidence = Fraction(count, frequent[items - consequent])
            if confidence >= Fraction(min_confidence):
                lift = confidence * total / frequent[consequent]
                found[items - consequent, consequent] = (
                    count,
                    count / total,
                    float(confidence),
                    float(lift),
                )
    return found
