"""A wheel holds every package."""

import tomllib

from support import ROOT


def test_pyproject_lists_every_folder_of_source():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    folders = {path.parent.relative_to(ROOT) for path in (ROOT / "basketsql").rglob("*.py")}
    assert {".".join(folder.parts) for folder in folders} <= set(
        settings["tool"]["setuptools"]["packages"]
    )
