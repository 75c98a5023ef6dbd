"""Writes cli.md from the commands' own help."""

from pathlib import Path

from typer.main import get_command

from basketsql.cli.app import build_app

INTRODUCTION = """\
# Command reference

Generated from the code; `basketsql COMMAND --help` says the same.

Results go to stdout, and progress and notices to stderr. The exit status is 0 when done, 1 when
refused or failed, 2 for wrong usage and 130 when interrupted. `--db` defaults to `$BASKETSQL_DB`,
or else `basketsql.duckdb`; only a command that loads data creates the file.
"""
COMMON = {"db", "memory_limit", "threads"}


def table(parameters: list) -> str:
    lines = ["| Option | Meaning |", "|---|---|"]
    for parameter in parameters:
        choices = getattr(parameter.type, "choices", None)
        takes = "\\|".join(map(str, choices)) if choices else parameter.metavar or ""
        names = [name for name in parameter.opts if name.startswith("-")]
        lines.append(f"| `{' '.join([*names[:1], takes]).strip()}` | {parameter.help} |")
    return "\n".join(lines) + "\n"


def reference() -> str:
    commands = get_command(build_app()).commands
    common = [parameter for parameter in commands["load"].params if parameter.name in COMMON]
    parts = [INTRODUCTION, "Every command takes:\n", table(common)]
    for name, command in commands.items():
        own = [parameter for parameter in command.params if parameter.name not in COMMON]
        parts += [f"## {name}\n", f"{command.help}\n", *[table(own)] * bool(own)]
    return "\n".join(parts)


if __name__ == "__main__":
    Path(__file__).with_name("cli.md").write_text(reference(), encoding="utf-8")
