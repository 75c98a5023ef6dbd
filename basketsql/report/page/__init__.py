"""Puts the figures, the charts and their scripts together into one file."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from plotly.offline import get_plotlyjs

from basketsql.exports.files import whole_file
from basketsql.exports.formats import kind_of
from basketsql.report import notes
from basketsql.report.charts import figures_by_width
from basketsql.report.charts.affinity import MOST_DOTS
from basketsql.report.charts.review import BARS
from basketsql.report.content import Content
from basketsql.report.headline import headline
from basketsql.report.markup import render_html
from basketsql.report.records import Record
from basketsql.report.review import Review
from basketsql.report.terms import TERMS, glossary, rule_columns
from basketsql.report.wording import FINDING_KINDS

RANGE_ROWS = 5_000


def write_page(content: Content, path: Path) -> None:
    figures = figures_by_width(content)
    review, rules = content.review, content.rules.rows
    rule_figures = rule_columns(content) if rules else []
    range_figures = [key for key in review.columns if kind_of(key)] if review else []
    used = [
        *rule_figures,
        *(review.columns if review else ["purchase"]),
        *(["rule", "variation", "is_significant"] if rules else []),
        *(
            key
            for chart, key in (("switching", "share"), ("partners", "attach_rate"))
            if chart in figures
        ),
        *(key for found in content.findings for key in found if found[key] is not None),
    ]
    page = render_html(
        "page/page.html",
        content=content,
        run=content.run,
        review=review,
        changes=content.changes,
        tiles=[tile._asdict() for tile in headline(content)],
        notes=notes,
        finding_lists=[
            (title, [found for found in content.findings if found["is_within_range"] == kind])
            for kind, title in FINDING_KINDS.items()
        ],
        rule_figures=_columns(rule_figures),
        range_figures=_columns(range_figures),
        limits={"dots": MOST_DOTS, "bars": BARS, "range": RANGE_ROWS},
        glossary=glossary(key for key in used if key != "customers" or content.has_customers),
        charts=list(figures),
        data={
            "chart": _json(figures),
            "rules": _json(_rules(content)) if rules else None,
            "range": _json(_range(review)) if review else None,
        },
        plotly=get_plotlyjs() if figures else "",
    )
    with whole_file(path) as draft:
        draft.write_text(page, encoding="utf-8")


def _columns(keys: list[str]) -> list[Record]:
    return [{"key": key, "kind": kind_of(key), **TERMS[key]._asdict()} for key in keys]


def _rules(content: Content) -> dict[str, Any]:
    held = content.rules
    named = {item for rule in held.rows for item in rule["if_ids"] + rule["then_ids"]}
    named.update(content.own_items, (end for pair in content.pairs for end in (pair.a, pair.b)))
    items = {item: content.items[item] for item in content.items if item in named}
    if content.sales:
        items |= {item["item_id"]: item for item in content.sales.best_sellers}
    keys = ["if_ids", "then_ids", *rule_columns(content), "is_significant", "is_best"]
    keys.append("has_few_buyers")
    return {
        "items": _packed(items.values(), ["item_id", "name", "code", "receipts"]),
        "rules": _packed(held.rows, keys),
        "tallies": {",".join(map(str, ids)): tally for ids, tally in held.tallies.items()}
        | {"": held.of_run},
        "pairs": {f"{min(p.a, p.b)},{max(p.a, p.b)}": p.receipts for p in content.pairs},
        "topItems": content.top_items,
        "minCount": content.run.min_count,
        "limits": notes.limits(content),
    }


def _range(review: Review) -> dict[str, Any]:
    keys = [key for key in review.columns if key != "alternative_codes"]
    return {
        "noun": review.noun,
        "total": len(review.range),
        "rows": _packed(review.range[:RANGE_ROWS], keys),
    }


def _packed(rows: Iterable[Record], keys: list[str]) -> list[list[Any]]:
    """The keys once, and then each row's values."""
    return [
        keys,
        *(
            [round(row[k], 6) if isinstance(row[k], float) else row[k] for k in keys]
            for row in rows
        ),
    ]


def _json(value: Any) -> str:
    """With no `<` left in it, no name can end the script element that holds it."""
    text = json.dumps(value, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
    return text.replace("<", "\\u003c")
