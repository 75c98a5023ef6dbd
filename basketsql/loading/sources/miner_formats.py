"""The files of other miners, which name their items above the data: Weka's ARFF, and SPMF."""

import csv
import re
from pathlib import Path

from basketsql.errors import BasketError
from basketsql.loading.sources import spooling

_VALUE = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|[^\s,{}]+"""


def is_arff(path: Path) -> bool:
    start = spooling.first_bytes(path, 20_000)
    return re.match(rb"(?i)(\xef\xbb\xbf)?(%.*\n|\s)*@relation\b", start) is not None


def is_spmf(path: Path) -> bool:
    return spooling.first_bytes(path, 30).startswith((b"@CONVERTED_FROM_TEXT", b"@ITEM="))


def arff_as_csv(path: Path, scratch: Path) -> Path:
    """One column for each attribute. A sparse row leaves the others at their first value."""
    converted = spooling.scratch_file(scratch)
    names, firsts = [], []
    with (
        path.open(encoding="utf-8-sig") as lines,
        converted.open("w", encoding="utf-8", newline="") as file,
    ):
        for line in lines:
            if re.match(r"(?i)\s*@data", line):
                break
            if re.match(r"(?i)\s*@attribute", line):
                _, name, *kinds = [*_values(line), ""]
                names.append(name)
                firsts.append(kinds[0] if "{" in line and kinds[2:] else "")
        writer = csv.writer(file)
        writer.writerow(names)
        for line in lines:
            row = [] if line.startswith("%") else _values(line)
            if line.lstrip().startswith("{"):
                given = dict(zip(row[::2], row[1::2], strict=False))
                row = [given.pop(str(at), first) for at, first in enumerate(firsts)]
                if given:
                    raise BasketError(f"An ARFF row names the unknown attribute {min(given)}.")
            if row:
                writer.writerow(row)
    return converted


def spmf_baskets(path: Path, scratch: Path) -> tuple[Path, dict[str, str]]:
    """The file without its @ lines, and the name that they give each item."""
    converted = spooling.scratch_file(scratch)
    names = {}
    with path.open(encoding="utf-8") as lines, converted.open("w", encoding="utf-8") as file:
        for line in lines:
            if named := re.match(r"@ITEM=(\d+)=(.*\S)", line):
                names[named[1]] = named[2]
            elif not line.startswith(("@", "#", "%")):
                file.write(line)
    return converted, names


def _values(line: str) -> list[str]:
    return [
        re.sub(r"\\(.)", r"\1", value[1:-1]) if value[0] in "'\"" and value[1:] else value
        for value in re.findall(_VALUE, line)
    ]
