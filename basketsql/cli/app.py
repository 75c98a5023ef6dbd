"""Puts the commands together into one Typer app."""

import dataclasses
import inspect
from collections.abc import Callable
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

Command = Callable[..., None]

# As --help lists them: each command, and the module in this package that has its function.
GROUPS = {
    "Load": {
        "load": "load_commands",
        "catalog": "load_commands",
        "customers": "load_commands",
        "loads": "load_commands",
        "unload": "load_commands",
    },
    "Mine": {
        "mine": "mine_commands",
        "refresh": "mine_commands",
        "runs": "mine_commands",
    },
    "Ask": {
        "stats": "stats_command",
        "items": "category_commands",
        "switching": "category_commands",
        "attach": "category_commands",
        "rules": "result_commands",
        "pairs": "result_commands",
        "itemsets": "result_commands",
        "receipts": "query_commands",
        "compare": "compare_command",
        "recommend": "recommend_commands",
        "evaluate": "recommend_commands",
        "sql": "query_commands",
    },
    "Share": {
        "report": "report_command",
        "publish": "file_commands",
    },
    "Maintain": {
        "drop": "mine_commands",
        "check": "file_commands",
        "compact": "file_commands",
    },
}
COMMANDS = {name: module for group in GROUPS.values() for name, module in group.items()}


class _GroupedHelp(TyperGroup):
    """Typer groups commands only in its Rich help, which is slow to import."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        room = formatter.width - width - 4
        for title, names in GROUPS.items():
            with formatter.section(title):
                formatter.write_dl(
                    [(n.ljust(width), self.commands[n].get_short_help_str(room)) for n in names]
                )


def build_app(wanted: str | None = None) -> typer.Typer:
    """With only the wanted command, if there is one: building them all takes a noticeable time."""
    app = typer.Typer(
        cls=_GroupedHelp,
        rich_markup_mode=None,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
    )
    app.callback()(_overview)
    for name in [wanted] if wanted in COMMANDS else COMMANDS:
        module = import_module(f"basketsql.cli.{COMMANDS[name]}")
        app.command(name)(_with_groups_spread(getattr(module, name)))
    return app


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"basketsql {version('basketsql')}")
        raise typer.Exit


def _overview(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Market basket analysis in SQL. Start with: basketsql mine export.csv"""


def _with_groups_spread(command: Command) -> Command:
    """Let a command take a dataclass of options, so that commands can share those options."""
    parameters: list[inspect.Parameter] = []
    groups: dict[str, Any] = {}
    for parameter in inspect.signature(command).parameters.values():
        if dataclasses.is_dataclass(parameter.annotation):
            groups[parameter.name] = parameter.annotation
            parameters += inspect.signature(groups[parameter.name]).parameters.values()
        else:
            parameters.append(parameter)

    def call(**values: Any) -> None:
        for name, group in groups.items():
            values[name] = group(
                **{field.name: values.pop(field.name) for field in dataclasses.fields(group)}
            )
        try:
            command(**values)
        except BrokenPipeError:
            raise typer.Exit from None

    keywords = [parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY) for parameter in parameters]
    call.__signature__ = inspect.Signature(keywords)  # type: ignore[attr-defined]
    call.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    call.__doc__ = command.__doc__
    return call
