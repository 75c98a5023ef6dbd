"""A report as a workbook that can be sent as it is: a sheet a section."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from basketsql.exports.files import whole_file
from basketsql.exports.formats import kind_of
from basketsql.exports.workbook import Column, Figure, new_workbook
from basketsql.report import notes
from basketsql.report.changes import Changes
from basketsql.report.content import Content
from basketsql.report.headline import headline
from basketsql.report.records import Record
from basketsql.report.review import Review
from basketsql.report.sales import Sales
from basketsql.report.terms import TERMS, glossary, rule_columns
from basketsql.report.wording import shortened

_VERDICTS = {True: "Yes", False: "No", None: "Not tested"}
_CODES = {"if_codes": "Codes, if", "then_codes": "Codes, then"}


class Sheet(NamedTuple):
    name: str
    notes: list[str]
    # The records' keys, each with its heading.
    headings: dict[str, str]
    rows: list[Record]


def write_workbook(content: Content, path: Path) -> None:
    sheets = list(_sheets(content))
    keys = {key for sheet in sheets if sheet.rows for key in sheet.headings}
    with whole_file(path) as draft, new_workbook(draft) as workbook:
        summary: list[tuple[str, object]] = [
            (tile.words.capitalize().replace("Of all", "Share of all"), Figure(*tile[:2]))
            for tile in headline(content)
        ]
        summary += [(f"Sheet “{sheet.name}”", shortened(sheet.notes[0])) for sheet in sheets]
        is_recounted = content.review or (content.sales and content.sales.assortment)
        about = [
            content.title,
            shortened(" · ".join([content.run.public_title, *content.scope])),
            *([] if is_recounted else [notes.not_recounted(content)]),
            f"Made with basketsql. {notes.PRIVACY}",
        ]
        workbook.add_table([Column("In brief"), Column("")], summary, "Summary", about, False)
        for sheet in sheets:
            workbook.add_table(
                [Column(heading, kind_of(key)) for key, heading in sheet.headings.items()],
                ([row[key] for key in sheet.headings] for row in sheet.rows),
                sheet.name,
                [sheet.name, *map(shortened, sheet.notes)],
            )
        terms = glossary({*keys, *(["rule", "variation"] if content.rules.rows else ["purchase"])})
        workbook.add_table([Column("Term"), Column("Meaning")], terms, "Glossary", ["Glossary"])


def _sheets(content: Content) -> Iterator[Sheet]:
    yield _findings(content)
    if content.review:
        yield from _review(content.review)
    if content.changes:
        yield from _changes(content.changes, notes.changes(content))
    if content.sales:
        yield from _sales(content.sales, content.run.transaction_count)
    if content.pairs:
        yield _pairs(content)
    if content.rules.rows:
        yield _rules(content)


def _headings(*keys: str) -> dict[str, str]:
    return {key: TERMS[key].heading for key in keys}


def _named(content: Content, rule: Record) -> Record:
    return rule | {
        "if": content.joined(rule["if_ids"]),
        "then": content.joined(rule["then_ids"]),
        "if_codes": content.joined(rule["if_ids"], "code"),
        "then_codes": content.joined(rule["then_ids"], "code"),
        "is_significant": _VERDICTS[rule["is_significant"]],
    }


def _findings(content: Content) -> Sheet:
    money = [
        key
        for key in ("margin", "mean_basket_value")
        if any(found[key] is not None for found in content.findings)
    ]
    return Sheet(
        "Findings",
        [
            notes.FINDINGS if content.findings else notes.no_findings(content),
            *notes.about_findings(content),
        ],
        {"kind": "Kind"}
        | _headings("if", "then", *rule_columns(content), *money)
        | _CODES
        | {"sentence": "In words"},
        [
            _named(content, found)
            | {"kind": "One range" if found["is_within_range"] else "Across ranges"}
            for found in content.findings
        ],
    )


def _review(review: Review) -> Iterator[Sheet]:
    columns = [key for key in review.columns if key not in ("name", "code")]
    headings = _headings("name", "code", *columns)
    yield Sheet("Range", [notes.concentration(review)], headings, review.range)
    if review.shortlist:
        wanted = ("revenue", "margin", "customers", "loyal_share", "sales_at_risk")
        few = [key for key in columns if key in wanted or key.startswith("alternatives")]
        headings = _headings("name", "code", *few)
        yield Sheet("Delisting shortlist", [notes.SHORTLIST], headings, review.shortlist)
    yield Sheet(
        "Switching",
        [notes.switching(review)],
        {"from_item": "From", "to_item": "To"}
        | _headings("customers", "share")
        | {"index": TERMS["adjusted_lift"].heading, "from_code": "Code, from"}
        | {"to_code": "Code, to"},
        review.switches or [],
    )
    yield Sheet(
        "Partner categories",
        [notes.partners(review)],
        _headings("category")
        | {"together": "Receipts with both", "expected_count": "Expected by chance"}
        | _headings("attach_rate", "adjusted_lift", *["customers"] * bool(review.customers)),
        review.partners,
    )


def _changes(changes: Changes, about: list[str]) -> Iterator[Sheet]:
    def figures(base: str, count: str, rate: str) -> dict[str, str]:
        return {
            f"{key}_{side}": f"{heading}, {when}"
            for side, when in (("a", "before"), ("b", "now"))
            for key, heading in (("base", base), ("count", count), ("rate", rate))
        }

    rows = [row | {"change": row["change"].capitalize()} for row in changes.rows]
    yield Sheet(
        "Changed items",
        ["Items that are on a larger or smaller share of receipts.", " ".join(about)],
        {"antecedent": "Item", "antecedent_codes": "Code", "change": "Change"}
        | figures("All receipts", "With the item", "Share"),
        [row for row in rows if row["kind"] == "item"],
    )
    yield Sheet(
        "Changed links",
        ["Links that changed by more than their items' own sales explain.", " ".join(about)],
        {"antecedent": TERMS["if"].heading, "consequent": TERMS["then"].heading}
        | {"change": "Change"}
        | figures("Receipts with the first", "With both", "Confidence")
        | {"antecedent_codes": "Codes, if", "consequent_codes": "Codes, then"},
        [row for row in rows if row["kind"] == "rule"],
    )


def _sales(sales: Sales, receipts: int) -> Iterator[Sheet]:
    def with_shares(rows: list[Record]) -> list[Record]:
        return [row | {"support": row["receipts"] / receipts} for row in rows]

    counts = {"receipts": "Receipts", "support": "Share of all receipts"}
    sellers = {"name": "Item", "code": "Code"} | counts
    about = "The items on the most receipts."
    yield Sheet("Best sellers", [about], sellers, with_shares(sales.best_sellers))
    if (shop := sales.assortment) and shop.worst_sellers:
        about = "The products on the fewest receipts, of those that sold at all."
        if shop.sold_once > len(shop.worst_sellers):
            about = f"Some of the {shop.sold_once:,} products that are on one receipt only."
        yield Sheet("Worst sellers", [about], sellers, with_shares(shop.worst_sellers))
    if shop and shop.long_tail:
        yield Sheet(
            "Long tail",
            ["The share of all purchases that the best sellers make together."],
            {"count": "Best sellers", "coverage": "Share of purchases"},
            [{"count": point["rank"], "coverage": point["share"]} for point in shop.long_tail],
        )
    yield Sheet(
        "Basket sizes",
        ["Receipts by how many different items they hold."],
        {"count_a": "Items, from", "count_b": "Items, to"} | counts,
        [
            bar | {"count_a": bar["low"], "count_b": bar["high"]}
            for bar in with_shares(sales.basket_sizes)
        ],
    )


def _pairs(content: Content) -> Sheet:
    items = content.items
    return Sheet(
        "Pairs",
        ["The strongest pairs of products, and then the other pairs of the best sellers."],
        {"a": "Item", "b": "Other item"}
        | _headings("receipts", "lift", "adjusted_lift", "is_significant")
        | {"code_a": "Code", "code_b": "Other code"},
        [
            vars(pair)
            | {"a": items[pair.a]["name"], "b": items[pair.b]["name"]}
            | {"code_a": items[pair.a]["code"], "code_b": items[pair.b]["code"]}
            | {"is_significant": _VERDICTS[pair.is_significant]}
            for pair in content.pairs
        ],
    )


def _rules(content: Content) -> Sheet:
    rows = [_named(content, rule) for rule in content.rules.rows if rule["is_best"]]
    total = content.rules.of_run.best
    amount = (
        f"{len(rows):,} of {total:,} rules: the best of all, and the best of each item."
        " “basketsql rules” lists every one."
        if len(rows) < total
        else "Every rule, best first."
    )
    return Sheet(
        "Rules",
        [amount, f"Variations are left out. {notes.limits(content)}"],
        _headings("if", "then", *rule_columns(content), "is_significant") | _CODES,
        rows,
    )
