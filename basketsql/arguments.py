"""Turns a library method's many named parameters into one value."""

import datetime
from collections.abc import Sequence
from dataclasses import fields
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Texts = str | Sequence[str]
Day = str | datetime.date
Options = TypeVar("Options", bound="DataclassInstance")


def picked_from(arguments: dict[str, Any], kind: type[Options]) -> Options:
    """The dataclass whose fields have the values of the same names in a method's `locals()`."""
    names = arguments.keys() & {field.name for field in fields(kind)}
    return kind(**{name: arguments[name] for name in names})
