"""Renders the HTML templates in this package. Every value is escaped unless marked safe."""

from importlib.resources import files
from typing import Any

from minijinja import Environment, safe

from basketsql.report import wording
from basketsql.text import counted


def render_html(template: str, /, **values: Any) -> str:
    environment = Environment(
        loader=_read,
        auto_escape_callback=lambda name: "html",
        filters={
            "as_kind": wording.as_kind,
            "counted": counted,
            "exact_percent": wording.exact_percent,
            "money": wording.money,
            "number": wording.number,
            "percent": wording.percent,
            "shortened": wording.shortened,
            "times": wording.times,
        },
        globals={"inline": lambda name: safe(_read(name))},
        undefined_behavior="strict",
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.render_template(template, **values)


def _read(name: str) -> str:
    return files("basketsql.report").joinpath(name).read_text(encoding="utf-8")
