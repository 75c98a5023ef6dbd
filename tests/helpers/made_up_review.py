"""Seeded, made-up receipts for a category review, as a pandas frame of one row a purchase."""

import numpy as np
import pandas as pd

AISLES = {"soda": 8, "chips": 6, "soap": 4}
CATALOG = pd.DataFrame(
    [
        (f"{aisle}{n}", f"{aisle.title()} {n}", aisle, f"{aisle} kind {n % 2}", f"b{n // 2}", n / 8)
        for aisle, count in AISLES.items()
        for n in range(count)
    ],
    columns=["item", "name", "aisle", "kind", "brand", "cost"],
)


def purchases(seed, receipts=1500, customers=70, twins=0.0, evening=0.0):
    """Nothing goes with anything, unless it is planted.

    A share `twins` of the customers take only soda 1 or soda 2 for a soda. `evening` is the added
    chance of chips 3 beside soda 0 from five o'clock.
    """
    random = np.random.default_rng(seed)
    popularity = np.concatenate([0.45 / (1 + np.arange(count)) for count in AISLES.values()])
    rows = []
    for receipt in range(receipts):
        customer = random.integers(customers)
        time = pd.Timestamp("2025-01-01 08:30") + pd.Timedelta(
            days=random.integers(120), hours=random.integers(13)
        )
        basket = set(CATALOG["item"][random.random(len(CATALOG)) < popularity])
        if customer < twins * customers:
            basket = {item for item in basket if "soda" not in item}
            basket.add(f"soda{random.integers(1, 3)}")
        if "soda0" in basket and time.hour >= 17 and random.random() < evening:
            basket.add("chips3")
        name = None if random.random() < 0.15 else f"c{customer}"
        store = random.choice(["North", "South"])
        for item in sorted(basket):
            quantity, amount = random.integers(1, 4), random.integers(4, 40) / 4
            discount = 0.25 * (random.random() < 0.3)
            rows.append((receipt, time, store, name, item, quantity, amount, discount))
    columns = ["receipt", "time", "store", "customer", "item", "quantity", "amount", "discount"]
    return pd.DataFrame(rows, columns=columns)


def load(db, frame, levels=("aisle", "kind", "brand")):
    db.load(frame.rename(columns={"time": "date"}), discount="discount")
    db.catalog(CATALOG[["item", "name", "cost", *levels]], level=levels)


def with_catalog(frame):
    return frame.merge(CATALOG, on="item").assign(day=lambda rows: rows.time.dt.normalize())
