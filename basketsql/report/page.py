"""Puts the figures, the charts and their scripts together into one file."""

import json
from pathlib import Path
from typing import Any

from plotly.offline import get_plotlyjs

from basketsql.exports.files import whole_file
from basketsql.report.charts import charts, narrow_charts
from basketsql.report.content import Changes, Content
from basketsql.report.markup import render_html
from basketsql.text import printable

_TABLE_COLUMNS = (
    "if_ids",
    "then_ids",
    "support_count",
    "confidence",
    "lift",
    "revenue",
    "is_significant",
    "is_best",
)


def write_page(content: Content, changes: Changes | None, path: Path) -> None:
    wide = charts(content)
    rules = {rule["rule_id"]: rule for rule in content.rules}
    page = render_html(
        "page.html",
        content=content,
        run=content.run,
        changes=changes,
        findings=[rules[found.rule_id] | {"sentence": str(found)} for found in content.findings],
        has_money=any(rule["revenue"] is not None for rule in content.rules),
        charts=list(wide),
        chart_json=_json(
            {
                size: {name: chart.to_dict() for name, chart in some.items()}
                for size, some in (("wide", wide), ("narrow", narrow_charts(content)))
            }
        ),
        table_json=_json(_table(content)),
        plotly=get_plotlyjs(),
    )
    with whole_file(path) as draft:
        draft.write_text(page, encoding="utf-8")


def _table(content: Content) -> dict[str, Any]:
    used = {item for rule in content.rules for item in rule["if_ids"] + rule["then_ids"]}
    used.update(end for pair in content.strong_pairs for end in (pair.a, pair.b))
    used.update(content.top_items)
    names = {item: content.items[item]["name"] for item in used}
    names |= {item["item_id"]: item["name"] for item in content.best_sellers}
    return {
        "names": {item: printable(name) for item, name in names.items()},
        "rules": [{column: rule[column] for column in _TABLE_COLUMNS} for rule in content.rules],
    }


def _json(value: Any) -> str:
    """With no `<` left in it, no name can end the script element that holds it."""
    text = json.dumps(value, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
    return text.replace("<", "\\u003c")
