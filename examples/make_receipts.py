"""Writes receipts.csv and catalog.csv for a made-up shop. Run it to get the same files again."""

import csv
import random
import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

# Department, category, then each product's name, price and relative popularity.
SHELVES = """
Fresh / Bakery:
    Sourdough loaf 3.80 9; Baguette 1.60 7; Butter croissant 1.40 6; Burger buns 1.90 1; Scones
    2.40 2; Tortilla wraps 2.10 2 |
Fresh / Dairy:
    Whole milk 1.35 14; Oat milk 1.95 5; Free-range eggs 2.90 9; Salted butter 2.60 5; Greek
    yogurt 1.85 5; Cheddar 3.70 5; Parmesan 4.50 1; Mozzarella 1.75 2; Clotted cream 2.30 0.3 |
Fresh / Produce:
    Bananas 1.10 13; Apples 2.20 8; Vine tomatoes 2.00 6; Avocados 2.40 3; Limes 0.90 1; Basil
    1.20 1; Onions 1.00 6; Potatoes 1.70 6; Strawberries 3.20 3; Lemons 0.95 2; Fennel 1.60 0.1 |
Fresh / Meat and fish:
    Chicken breast 5.40 5; Beef burgers 4.60 2; Smoked bacon 3.30 3; Salmon fillets 6.50 2 |
Cupboard / Pantry:
    Spaghetti 1.25 4; Tomato passata 1.15 2; Basmati rice 2.30 3; Olive oil 6.90 2; Strawberry
    jam 2.50 1; Granola 3.40 2; Honey 3.90 1; Ketchup 2.20 1; Capers 1.80 0.1; Saffron 5.50 0.03 |
Cupboard / Snacks:
    Tortilla chips 1.90 3; Salsa 2.10 1; Dark chocolate 2.25 5; Salted peanuts 1.60 2 |
Drinks / Hot drinks:
    Ground coffee 4.90 4; Coffee filters 1.70 0.4; Breakfast tea 2.70 4 |
Drinks / Cold drinks:
    Orange juice 2.60 5; Tonic water 1.30 1; Sparkling water 0.85 4; Dry gin 18.00 1; Lager 6.20
    3; Red wine 8.50 3 |
Home / Household:
    Washing-up liquid 1.80 2; Kitchen roll 2.40 3; Charcoal 6.00 0.4; Birthday candles 1.50 0.05
"""

# The planted affinities: with the first item, the second follows this often.
AFFINITIES = [
    ("Spaghetti", "Tomato passata", 0.6),
    ("Spaghetti", "Parmesan", 0.3),
    ("Beef burgers", "Burger buns", 0.75),
    ("Tortilla chips", "Salsa", 0.55),
    ("Dry gin", "Tonic water", 0.7),
    ("Scones", "Clotted cream", 0.5),
    ("Scones", "Strawberry jam", 0.35),
    ("Mozzarella", "Basil", 0.45),
    ("Ground coffee", "Coffee filters", 0.25),
    ("Granola", "Greek yogurt", 0.5),
    ("Smoked bacon", "Free-range eggs", 0.45),
]
# From May, the two stand side by side in the shop.
FROM_MAY = ("Avocados", "Limes", 0.6)
STORES = ["High Street", "Riverside"]
FIRST_DAY = datetime(2025, 3, 1)
DAYS = 122
RECEIPTS_A_DAY = 25

CUSTOMERS = 160
CARDS_A_DAY = 20
# Products that do the same job. A customer keeps to one of a pair, or takes the milks in turn.
RIVALS = [
    ("Whole milk", "Oat milk"),
    ("Sourdough loaf", "Baguette"),
    ("Bananas", "Apples"),
    ("Ground coffee", "Breakfast tea"),
    ("Lager", "Red wine"),
    ("Orange juice", "Sparkling water"),
]


@dataclass
class Customer:
    card: str
    store: str
    days_between_trips: int
    next_day: int
    favourite: str
    # For each pair of rivals that they care about: the one that they want, then the other.
    choices: list[tuple[str, ...]]
    switches: bool

    def fit(self, day: int, store: str, basket: set[str]) -> float:
        """How much a receipt looks like one of theirs."""
        taste = sum((wanted in basket) - 2 * (other in basket) for wanted, other in self.choices)
        taste += self.favourite in basket
        return 3 * taste + (store == self.store) + 1.5 * (day - self.next_day)

    def shop(self, day: int, basket: set[str]) -> None:
        self.next_day = day + self.days_between_trips
        if self.switches:
            self.choices = [pair[::-1] if pair[0] in basket else pair for pair in self.choices]


def cards(receipts: list[tuple[str, set[str]]], popularity: dict[str, float]) -> list[str]:
    """The loyalty card shown with each (store, basket), or "": each day's best fits get one."""
    chance = random.Random(11)
    others = [name for name in popularity if all(name not in pair for pair in RIVALS)]
    customers = []
    for number in range(CUSTOMERS):
        switches = number % 4 == 0
        rhythm = chance.choice([4, 5, 7, 7, 7, 9, 10, 14, 14, 21])
        customers.append(
            Customer(
                card=f"C{101 + number}",
                store=chance.choice(STORES),
                days_between_trips=rhythm,
                next_day=chance.randrange(rhythm),
                favourite=chance.choices(others, [popularity[name] for name in others])[0],
                choices=[
                    pair if chance.random() < 0.6 else pair[::-1]
                    for pair in ([RIVALS[0]] if switches else chance.sample(RIVALS, 2))
                ],
                switches=switches,
            )
        )

    shown = [""] * len(receipts)
    for day in range(DAYS):
        waiting = list(range(day * RECEIPTS_A_DAY, (day + 1) * RECEIPTS_A_DAY))
        due = [customer for customer in customers if customer.next_day <= day + 2]
        for _ in range(CARDS_A_DAY):
            customer, number = max(
                ((customer, number) for customer in due for number in waiting),
                key=lambda match: match[0].fit(day, *receipts[match[1]]),
            )
            shown[number] = customer.card
            customer.shop(day, receipts[number][1])
            due.remove(customer)
            waiting.remove(number)
    return shown


def main(folder: Path) -> None:
    chance = random.Random(7)
    catalog = [
        (*entry.strip().rsplit(" ", 2), category, department)
        for shelf in " ".join(SHELVES.split()).split(" | ")
        for department, category, entries in [re.split(" / |: ", shelf)]
        for entry in entries.split(";")
    ]
    prices = {name: price for name, price, *_ in catalog}
    codes = {name: f"P{100 + number}" for number, name in enumerate(prices)}
    weights = [float(weight) for _, _, weight, *_ in catalog]

    receipts = []
    for number in range(DAYS * RECEIPTS_A_DAY):
        day, turn = divmod(number, RECEIPTS_A_DAY)
        time = FIRST_DAY + timedelta(days=day, hours=8, minutes=turn * 28 + chance.randrange(28))
        size = 1 + int(chance.gammavariate(2, 1.5))
        basket = dict.fromkeys(chance.choices(list(prices), weights, k=size))
        for first, second, share in AFFINITIES + [FROM_MAY] * (time.month >= 5):
            if first in basket and chance.random() < share:
                basket[second] = None
        # Nobody here buys both kinds of milk.
        if "Oat milk" in basket:
            basket.pop("Whole milk", None)
        head = (str(10_001 + number), f"{time:%Y-%m-%d %H:%M}", chance.choice(STORES))
        receipts.append((head, {name: chance.choices("123", [8, 2, 1])[0] for name in basket}))

    shown = cards(
        [(store, set(basket)) for (_, _, store), basket in receipts],
        dict(zip(prices, weights, strict=True)),
    )
    lines = [("receipt", "date", "store", "customer", "sku", "item", "quantity", "price")] + [
        (*head, card, codes[name], name, quantity, prices[name])
        for (head, basket), card in zip(receipts, shown, strict=True)
        for name, quantity in basket.items()
    ]

    products = [("sku", "name", "category", "department", "cost")] + [
        (codes[name], name, category, department, f"{float(price) * chance.uniform(0.5, 0.8):.2f}")
        for name, price, _, category, department in catalog
    ]
    for file_name, rows in (("receipts.csv", lines), ("catalog.csv", products)):
        with (folder / file_name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows(rows)


if __name__ == "__main__":
    main(Path(__file__).parent)
