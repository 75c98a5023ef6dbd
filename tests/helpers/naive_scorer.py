"""The scorer of docs/recommendations.md, written as plainly as can be."""

import random
from collections import Counter, defaultdict
from datetime import date, timedelta
from math import sqrt
from typing import NamedTuple


class Receipt(NamedTuple):
    day: date
    customer: str | None
    items: frozenset


def random_receipts(seed, count=400, items=70):
    chance, names = random.Random(seed), [f"item {number}" for number in range(items)]
    receipts = []
    for _ in range(count):
        customer = chance.choice([None, None, *range(12)])
        weights = [1 / (1 + (at + 5 * (customer or 0)) % items) + 0.02 for at in range(items)]
        bought = chance.choices(names, weights, k=chance.choice([1, 2, 3, 5, 9, 20]))
        # Some items bring the next one along.
        bought += [names[at + 1] for at in range(0, items, 4) if names[at] in bought[::2]]
        day = date(2024, 10, 1) + timedelta(chance.randrange(200))
        receipts.append(
            Receipt(day, None if customer is None else f"c{customer}", frozenset(bought))
        )
    return receipts


def as_csv(receipts):
    return "receipt,date,customer,item\n" + "".join(
        f"{number},{receipt.day},{receipt.customer or ''},{item}\n"
        for number, receipt in enumerate(receipts, start=1)
        for item in sorted(receipt.items)
    )


class Scorer:
    def __init__(self, receipts, least=2, is_weighted=True, min_count=25):
        self.receipts, self.least, self.is_weighted = receipts, least, is_weighted
        self.counts = Counter(item for receipt in receipts for item in receipt.items)
        self.last_day = max(receipt.day for receipt in receipts)
        self.weights = self.chance_weights(min_count)

    def chance_weights(self, min_count):
        """Fitted for a run's frequent items, and in step with sales for the others."""
        companions = Counter()
        for receipt in self.receipts:
            companions.update(dict.fromkeys(receipt.items, len(receipt.items) - 1))
        root = sqrt(companions.total())
        fitted = {item: count / root for item, count in companions.items()}
        for _ in range(200):
            total = sum(fitted.values())
            fitted = {item: sqrt(a * companions[item] / (total - a)) for item, a in fitted.items()}
        return {
            item: fitted[item] if count >= min_count else count / self.counts.total() * root
            for item, count in self.counts.items()
        }

    def age(self, day):
        return (self.last_day - day).days

    def weight(self, receipt):
        if not self.is_weighted:
            return 1
        others = len(receipt.items) - 1
        return others and 0.5 ** (self.age(receipt.day) / 180) / others

    def partners(self, source):
        """{partner: (strength, receipts together, lift, whether it can be a reason)}"""
        holding = [receipt for receipt in self.receipts if source in receipt.items]
        total, found = len(self.receipts), {}
        for partner in self.counts.keys() - {source}:
            both = [receipt for receipt in holding if partner in receipt.items]
            buyers = Counter(receipt.customer or at for at, receipt in enumerate(both))
            n, own = len(both), len(holding)
            if n < self.least or n**2 / sum(times**2 for times in buyers.values()) < 1.5:
                continue
            expected = own * self.counts[partner] / total
            share = sum(map(self.weight, both)) / sum(map(self.weight, holding))
            strength = (share * own / (own + 15) * (n - 1) / n) ** 2
            strength *= min(n / expected, 1) ** 3 / sqrt(self.counts[partner] / total)
            fitted = min(self.weights[source] * self.weights[partner], own, self.counts[partner])
            bar = max(expected, fitted)
            found[partner] = strength, n, n / expected, n > bar + 3 * sqrt(bar)
        return found

    def strongest(self, source):
        return dict(sorted(self.partners(source).items(), key=lambda pair: -pair[1][0])[:50])

    def trips(self, customer):
        trips = defaultdict(set)
        for receipt in self.receipts:
            if receipt.customer == customer:
                trips[receipt.day] |= receipt.items
        return trips

    def habits(self, customer):
        trips, habits = self.trips(customer), Counter()
        weights = {day: 0.5 ** (self.age(day) / 120) / sqrt(len(trips[day])) for day in trips}
        for day, items in trips.items():
            for item in items:
                habits[item] += weights[day] / (0.5 + sum(weights.values()))
        return habits

    def scores(self, basket, customer=None, new_only=False):
        habits = self.habits(customer) if customer else Counter()
        seeds = dict.fromkeys(basket, 1)
        if not basket and new_only:
            seeds = {item: habit / 16 for item, habit in habits.most_common(20)}
        links = Counter()
        for seed, pull in seeds.items():
            for partner, (strength, *_) in self.strongest(seed).items():
                links[partner] += pull * strength
        latest = [receipt for receipt in self.receipts if self.age(receipt.day) < 28]
        recent = Counter(item for receipt in latest for item in receipt.items if not basket)
        return {
            item: sqrt(links[item]) + 2 * habits[item] + recent[item] / len(latest)
            for item in self.counts
            if item not in basket and not (new_only and item in habits)
        }
