"""Puts the commands together into one Typer app."""

import dataclasses
import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

from basketsql.cli import (
    compare_command,
    file_commands,
    load_commands,
    mine_commands,
    query_commands,
    recommend_commands,
    report_command,
    result_commands,
    stats_command,
)

Command = Callable[..., None]

COMMANDS: dict[str, Command] = {
    command.__name__: command
    for command in (
        load_commands.load,
        load_commands.catalog,
        load_commands.loads,
        load_commands.unload,
        stats_command.stats,
        mine_commands.mine,
        mine_commands.runs,
        mine_commands.drop,
        result_commands.itemsets,
        result_commands.rules,
        result_commands.pairs,
        query_commands.receipts,
        recommend_commands.recommend,
        recommend_commands.evaluate,
        compare_command.compare,
        query_commands.sql,
        report_command.report,
        file_commands.publish,
        file_commands.check,
        file_commands.compact,
    )
}


def build_app(wanted: str | None = None) -> typer.Typer:
    """With only the wanted command, if there is one: building them all takes a noticeable time."""
    app = typer.Typer(
        rich_markup_mode=None,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
    )
    app.callback()(_overview)
    for name in [wanted] if wanted in COMMANDS else COMMANDS:
        app.command(name)(_with_groups_spread(COMMANDS[name]))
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
