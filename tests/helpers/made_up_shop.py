"""Seeded, made-up receipts with dates, stores and money, as Python objects and as files."""

import random
from datetime import datetime, timedelta
from decimal import Decimal
from typing import NamedTuple

import oracle
from support import write

COSTS = {f"item {n}": Decimal(n + 1) / 4 for n in range(8)}
AISLES = {f"item {n}": f"aisle {n % 3}" for n in range(7)}


class Receipt(NamedTuple):
    number: str
    time: datetime
    store: str
    channel: str
    lines: dict  # item: (quantity, amount)


def receipts(seed, count=300):
    chance = random.Random(seed)
    return [
        Receipt(
            f"{seed}-{number}",
            datetime(2025, 1, 1) + timedelta(hours=chance.randrange(24 * 80)),
            chance.choice(["North", "South", "O'Hare"]),
            chance.choice(["web", "till"]),
            {
                item: (chance.randint(1, 4), Decimal(chance.randint(50, 999)) / 100)
                for item in basket
            },
        )
        for number, basket in enumerate(oracle.random_baskets(seed, count))
    ]


def load(db, shop, name="shop.csv"):
    """The catalog lacks the cost of item 8, and the aisles of items 7 and 8."""
    lines = [
        f"{r.number},{r.time},{r.store},{r.channel},{item},{quantity},{amount}\n"
        for r in shop
        for item, (quantity, amount) in r.lines.items()
    ]
    db.load(
        write(name, "receipt,date,store,channel,item,quantity,amount\n" + "".join(lines)),
        keep="channel",
    )
    catalog = [f"{item},{cost},{AISLES.get(item, '')}\n" for item, cost in COSTS.items()]
    db.catalog(write("catalog.csv", "item,cost,aisle\n" + "".join(catalog)))


def baskets(shop):
    return [set(receipt.lines) for receipt in shop]


def by_aisle(shop):
    """The same receipts, with aisles for items."""

    def merged(lines):
        aisles = {AISLES[item] for item in lines if item in AISLES}
        return {
            aisle: (
                0,
                sum(amount for item, (_, amount) in lines.items() if AISLES.get(item) == aisle),
            )
            for aisle in aisles
        }

    return [receipt._replace(lines=merged(receipt.lines)) for receipt in shop]
