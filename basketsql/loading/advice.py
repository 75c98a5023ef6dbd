"""Turns a load's doubts into one stop, with one command that has been tried."""

import os
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from basketsql.errors import BasketError
from basketsql.loading import columns
from basketsql.loading.columns.mapping import Mapping
from basketsql.loading.columns.overrides import OPTION_ROLES, column_word
from basketsql.loading.doubts import Doubt, Malformed
from basketsql.loading.options import LoadOptions
from basketsql.loading.sources.paths import is_path
from basketsql.loading.sources.table import Table
from basketsql.loading.summary import LoadSummary
from basketsql.storage.addresses import is_url, without_secrets
from basketsql.text import as_list, counted, shell_word


@dataclass(frozen=True)
class Trial:
    """What came of following each doubt's best guess."""

    doubts: list[Doubt]
    options: LoadOptions
    summaries: list[LoadSummary]
    failure: BasketError | None = None


def tried(
    doubt: Doubt, options: LoadOptions, attempt: Callable[[LoadOptions], list[LoadSummary]]
) -> Trial:
    doubts = [doubt]
    while (guessed := replace(options, **doubts[-1].guess)) != options:
        options = guessed
        try:
            return Trial(doubts, options, attempt(options))
        except Doubt as another:
            if len(doubts) > len(fields(LoadOptions)):
                break
            doubts.append(another)
        except BasketError as error:
            return Trial(doubts, options, [], error)
    return Trial(doubts[:-1] or doubts, options, [], doubts[-1])


def stop(trial: Trial, given: list[Any], database: Path | None, then: str = "") -> BasketError:
    first, *others = trial.doubts
    asked = [str(first), *(doubt.question for doubt in others)]
    is_only_malformed = isinstance(first, Malformed) and not others
    if trial.failure:
        if not is_only_malformed and trial.failure is not first:
            asked.append(f"With {_words(_changed(trial))}, this remains: {trial.failure}")
        return BasketError("\n".join(asked))

    read = sum(summary.rows_read for summary in trial.summaries)
    bad = sum(summary.skipped.get("malformed", 0) for summary in trial.summaries)
    if bad > read / 2:
        columns_read = ", ".join(f"{k} = {v}" for k, v in trial.summaries[-1].columns.items())
        asked[-1] += (
            f" So are {bad:,} of {counted(read, 'row')}: check the file, and that these columns"
            f" are the right ones: {columns_read}."
        )
        return BasketError("\n".join(asked))
    how = _command(given, trial.options, database)
    if is_only_malformed:
        offer = f"Or leave out {bad:,} of {counted(read, 'row')} with --skip-bad-rows{then}"
        return BasketError(f"{asked[0]} {offer}: {how}")
    return BasketError(
        "\n".join([*asked, *_outcome(trial.summaries), f"To load it so{then}:", f"  {how}"])
    )


def spelled_out(table: Table, mapping: Mapping, options: LoadOptions) -> LoadOptions:
    """The options with every column that was found, as far as that reads the same."""
    if mapping.layout != "lines" or mapping.export or mapping.orders:
        return options
    roles = dict(mapping.roles)
    roles["item"] = roles.pop(mapping.item_role or "name")
    if roles.keys() & {"discount", "discount_rate"}:
        roles.pop("amount", None)  # Named beside a discount, it would be taken as before it.
    found: dict[str, Any] = {
        role: column_word(table.header, at)
        for role, at in roles.items()
        if role in (*OPTION_ROLES, "item") and getattr(options, role) is None
    }
    found["receipt"] = [column_word(table.header, at) for at in mapping.receipt]
    for left_out in ((), ("price",), ("price", "amount", "discount", "discount_rate")):
        full = replace(options, **{k: v for k, v in found.items() if k not in left_out})
        with suppress(BasketError):
            again = columns.detect(table, full, None)
            if again.columns(table.header, []) == mapping.columns(table.header, []):
                return full
    return options


def _outcome(summaries: list[LoadSummary]) -> list[str]:
    """What the command would load, and what it would drop."""
    receipts = sum(summary.receipts_added + summary.receipts_known for summary in summaries)
    skipped: Counter[str] = sum((Counter(summary.skipped) for summary in summaries), Counter())
    reasons = ", ".join(f"{count:,} {reason}" for reason, count in skipped.most_common())
    read = sum(summary.rows_read for summary in summaries)
    dropped = f"skips {skipped.total():,} ({reasons})" if skipped else "skips none"
    notes = dict.fromkeys(note for summary in summaries for note in summary.notes)
    return [
        f"The best reading makes {counted(receipts, 'receipt')} of {counted(read, 'row')}, and "
        f"{dropped}.",
        *(f"  {note}" for note in list(notes)[:6]),
    ]


def _command(given: list[Any], options: LoadOptions, database: Path | None) -> str:
    chosen = _set_options(options)
    named = [*given, *([options.orders] if options.orders is not None else [])]
    if not all(map(is_path, named)):
        chosen.pop("orders", None)
        return f"load(..., {', '.join(f'{name}={value!r}' for name, value in chosen.items())})"
    default = Path(os.environ.get("BASKETSQL_DB") or "basketsql.duckdb")
    if database and database != default.expanduser().resolve():
        chosen["db"] = database
    return f"basketsql load {' '.join(shell_word(_shown(path)) for path in given)} {_words(chosen)}"


def _set_options(options: LoadOptions) -> dict[str, Any]:
    values = {
        field.name: (getattr(options, field.name), field.default) for field in fields(options)
    }
    return {
        name: value
        for name, (value, default) in values.items()
        if value is not default and (name == "orders" or value not in (default, []))
    }


def _changed(trial: Trial) -> dict[str, Any]:
    return {name: value for doubt in trial.doubts for name, value in doubt.guess.items()}


def _words(options: dict[str, Any]) -> str:
    words = []
    for name, value in options.items():
        flag = f"--{name.replace('_', '-')}"
        texts = [_shown(value)] if name in ("orders", "db") else as_list(value)
        words += [flag] if value is True else [f"{flag} {shell_word(text)}" for text in texts]
    return " ".join(words)


def _shown(path: Any) -> str:
    text = without_secrets(path) if is_url(path) else os.fspath(path)
    return os.path.join(os.curdir, text) if text.startswith("-") and text != "-" else text  # noqa: PTH118
