"""From what the user typed to single files: lists, patterns and folders."""

import glob
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from basketsql.errors import BasketError
from basketsql.storage.addresses import is_url
from basketsql.storage.paths import user_path

_EXPORT = r"(?i).*\.(csv|tsv|tab|txt|dat|basket|arff|xls[xmb]?|ods|parquet|(nd)?json|jsonl)(\.gz)?"
# What programs leave beside their files: hidden ones, locks, and Spark's bookkeeping.
_LITTER = r"\..*|~\$.*|_(SUCCESS|(common_)?metadata|temporary|delta_log|committed_.*|started_.*)"
_PUBLISHED = ".basketsql_published.json"


@dataclass(frozen=True)
class Found:
    """A file that a folder or a pattern gave, and that the user did not name."""

    path: Path

    def __fspath__(self) -> str:
        return str(self.path)


def expand(given: Iterable[Any]) -> tuple[list[Any], list[str]]:
    """One entry per source, and the names of the files in folders that are no exports."""
    sources: list[Any] = []
    passed_over: list[str] = []
    for source in given:
        if isinstance(source, list | tuple) and source and all(map(is_path, source)):
            found, others = expand(source)
        elif is_path(source) and not is_url(source) and source != "-":
            found, others = _expanded(source)
        else:
            found, others = [source], []
        sources += found
        passed_over += others
    return sources, passed_over


def is_path(source: Any) -> bool:
    return isinstance(source, str | os.PathLike)


def partition_values(path: Path) -> dict[str, str]:
    """What the folders right above a file say, as in year=2025/store=North/."""
    values: dict[str, str] = {}
    for folder in path.parents:
        if not (named := re.fullmatch(r"([^=]+)=(.*)", folder.name)):
            break
        is_null = named[2] in ("__HIVE_DEFAULT_PARTITION__", "NULL")
        values = {unquote(named[1]): "" if is_null else unquote(named[2])} | values
    return values


def _expanded(source: Any) -> tuple[list[Any], list[str]]:
    text = os.fspath(source)
    # No shell on Windows expands a pattern.
    if re.search(r"[*?\[]", text) and not os.path.lexists(text):
        matches = sorted(glob.glob(os.path.expanduser(text), recursive=True))  # noqa: PTH111, PTH207
        if matches:
            found, others = expand(matches)
            return [Found(user_path(path, "load")) for path in found], others
    folder = user_path(source, "load")
    if not folder.is_dir():
        return [source], []
    published = {manifest.parent for manifest in folder.rglob(_PUBLISHED)}
    exports, others = [], []
    for path in sorted(folder.rglob("*")):
        place = path.relative_to(folder)
        if path.is_dir() or any(re.fullmatch(_LITTER, part) for part in place.parts):
            continue
        is_ours = path.parent in published and path.suffix == ".parquet"
        if re.fullmatch(_EXPORT, path.name) and not is_ours:
            exports.append(Found(path))
        elif ".duckdb" not in path.name:
            others.append(str(place))
    if not exports:
        raise BasketError(f"The folder {text} holds no CSV, Excel, Parquet or JSON export.")
    # Published tables are many, and least likely to be missed.
    return exports, sorted(others, key=lambda name: name.endswith(".parquet"))
