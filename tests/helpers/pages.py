"""Reads a report's page without a browser, and makes up shops to report on."""

import csv
import html
import json
import random
import re
from datetime import date, timedelta
from pathlib import Path

from support import write

DRINKS = ["Cola can", "Cola bottle", "Lemonade can", "Lemonade bottle", "Tonic", "Soda", "Ginger"]
OTHERS = {"Crisps": "Snacks", "Soap": "Home", "Bread": "Bakery", "Apples": "Fruit", "Ham": "Meat"}


def page_of(run, **options):
    return run.report("page.html", overwrite=True, **options).read_text(encoding="utf-8")


def words(page):
    body = page.partition("<body>")[2].partition("<script")[0]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", body)).split())


def embedded(page, name):
    return json.loads(re.search(f'id="{name}-data">(.*?)</script>', page)[1])


def unpacked(table):
    keys, *rows = table
    return [dict(zip(keys, row, strict=True)) for row in rows]


def load_baskets(db, baskets, name="till.csv", first=0, customers=20):
    with Path(name).open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(
            [
                ("receipt", "customer", "item"),
                *(
                    (f"RCPT{number}", f"CUST{number % customers}", item)
                    for number, basket in enumerate(baskets, start=first)
                    for item in basket
                ),
            ]
        )
    db.load(name)


def load_drinks_shop(db):
    """Each customer alternates between two drinks, and a cola can often comes with crisps.

    Gives the lines as (receipt, day, customer, code, name, amount).
    """
    chance = random.Random(3)
    codes = {name: f"{number:03}" for number, name in enumerate([*DRINKS, *OTHERS])}
    lines = []
    for customer in range(90):
        usual = DRINKS[customer % 3 * 2 :][:2]
        for trip in range(24):
            basket = set(chance.sample(sorted(OTHERS), chance.randint(1, 2)))
            if trip % 2:
                basket.add("Ginger" if chance.random() < 0.04 else usual[trip // 2 % 2])
                if "Cola can" in basket or chance.random() < 0.3:
                    basket = basket - {chance.choice(sorted(basket & set(OTHERS)))} | {"Crisps"}
            day = date(2025, 1, 1) + timedelta(days=7 * trip + customer % 7)
            lines += [
                (f"RCPT{customer}-{trip}", day, f"CUST{customer}", codes[name], name, 1 + len(name))
                for name in sorted(basket)
            ]
    text = "".join(",".join(map(str, line)) + "\n" for line in lines)
    db.load(write("drinks.csv", "receipt,date,customer,sku,item,amount\n" + text))
    catalog = "".join(f"{code},{OTHERS.get(name, 'Drinks')}\n" for name, code in codes.items())
    db.catalog(write("aisles.csv", "sku,aisle\n" + catalog))
    return lines
