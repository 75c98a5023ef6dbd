"""Which items: products or categories, less any that are excluded."""

from dataclasses import dataclass, replace

from basketsql.errors import OptionError
from basketsql.receipts import item_names
from basketsql.receipts.categories import category_named, find_category, find_level
from basketsql.receipts.choosing import Receipts
from basketsql.receipts.scope import filled
from basketsql.receipts.source import LOADED, Source
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import render
from basketsql.text import counted, some_of


@dataclass(frozen=True, kw_only=True)
class Vocabulary:
    """By default, every product as itself."""

    level: str | None = None
    # One category as LEVEL=VALUE. The others of that level each count as one item.
    within: str | None = None
    # Further categories that each count as one item.
    wholes: tuple[str, ...] = ()
    excluded: tuple[str, ...] = ()

    @property
    def is_grouped(self) -> bool:
        """Whether an item can stand for several products, and so has an id of its own."""
        return bool(self.level or self.within or self.wholes)

    def __str__(self) -> str:
        return ", ".join(filled({"by {}": self.level, "in {}": self.within}))

    def public_phrases(self) -> list[str]:
        return filled(
            {
                "Items grouped by {}": self.level,
                "{} beside the other categories": self.within and self.within.partition("=")[2],
                "Without {}": ", ".join(self.excluded),
            }
        )


@dataclass(frozen=True)
class Items:
    """A vocabulary as it stands today."""

    vocabulary: Vocabulary
    # A relation of (product_id, item_id, code, name, match_key, level, is_product).
    members: str
    # (product_id, item_id) for the products that count; None where each counts, as itself.
    products: WorkTable | None = None

    @property
    def named(self) -> str:
        """A relation of one row an item: its columns in `members`, and its `label`."""
        query = render(
            "receipts/named_items", members=self.members, is_grouped=self.vocabulary.is_grouped
        )
        return f"({query})"

    def named_among(self, item_ids: str) -> str:
        """Some rows of `named`, and more cheaply: only their namesakes are looked at."""
        names = f"select lower(name) from {self.members} where item_id in ({item_ids})"
        return replace(self, members=f"(from {self.members} where lower(name) in ({names}))").named

    def lines(self, receipts: Receipts, source: Source = LOADED) -> str:
        """A query of (receipt_id, item_id), with each item once on a receipt."""
        return render(
            "receipts/lines",
            purchases=source.purchases,
            products=self.products,
            is_grouped=self.vocabulary.is_grouped,
            receipts=receipts,
        )


def choose_items(
    session: Session, vocabulary: Vocabulary, source: Source = LOADED, is_quiet: bool = False
) -> Items:
    level = find_level(session, vocabulary.level) if vocabulary.level else None
    within = find_category(session, vocabulary.within) if vocabulary.within else None
    if within and within.level == level:
        raise OptionError(f"--in already counts each other {level} as one item; drop --level.")
    vocabulary = replace(vocabulary, level=level, within=str(within) if within else None)
    query = render(
        "receipts/vocabulary",
        items=source.items,
        level=level,
        within=within and within._asdict(),
        wholes=[find_category(session, text)._asdict() for text in vocabulary.wholes],
    )
    members = str(session.make_as("vocabulary", query)) if vocabulary.is_grouped else f"({query})"
    if not vocabulary.is_grouped and not vocabulary.excluded:
        return Items(vocabulary, members)

    excludable = f"({render('receipts/excludable', items=source.items, members=members)})"
    found = item_names.find_items(session, excludable, vocabulary.excluded, patterns=True)
    excluded = sorted({product for products in found for product in products})
    missing = session.column(
        f"select name from {source.items} where item_id not in (select product_id from {members})"
        " order by name"
    )
    if missing and not is_quiet:
        session.notify(
            f"Left out {counted(len(missing), 'item')} with no category at"
            f" {level or (within and within.level)}: {some_of(missing)}.",
            is_warning=True,
        )
    if excluded and not is_quiet:
        session.notify(f"Excluding {counted(len(excluded), 'item')}.")
    products = session.make_as(
        "products",
        f"select product_id, item_id from {members}"
        f" where product_id not in (select unnest({[0, *excluded]}))",
    )
    return Items(vocabulary, members, products)


def with_wholes(
    session: Session, vocabulary: Vocabulary, texts: tuple[str, ...], source: Source = LOADED
) -> Vocabulary:
    """The vocabulary in which each text that names a category, and no item, is one item."""
    if not texts:
        return vocabulary
    members = choose_items(session, vocabulary, source, is_quiet=True).members
    found = item_names.matching_ids(session, members, texts)
    named = [category_named(session, t) for t, ids in zip(texts, found, strict=True) if not ids]
    return replace(vocabulary, wholes=(*vocabulary.wholes, *(str(c) for c in named if c)))
