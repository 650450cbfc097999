"""Changing every value of one type, wherever it lies in an object or an answer."""

from collections.abc import Callable, Container
from copy import copy
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any, TypeVar, cast

from bot.core.ref import Ref

T = TypeVar("T")
Part = TypeVar("Part")


def rewritten(whole: T, wanted: type[Part], change: Callable[[Part], Part], *, except_keys: Container[str] = ()) -> T:
    """Looks into dicts, lists, tuples and dataclasses. What holds no change is not copied, and Refs never change."""

    def visit(value: Any) -> Any:
        if isinstance(value, Ref | Enum | type):
            return value
        if isinstance(value, wanted):
            return value if (new := change(value)) == value else new
        changed = {key: new for key, part in _parts(value, except_keys).items() if (new := visit(part)) is not part}
        return _with(value, changed) if changed else value

    return cast(T, visit(whole))


def _parts(value: Any, except_keys: Container[str]) -> dict[Any, Any]:
    if isinstance(value, dict):
        return {key: part for key, part in value.items() if key not in except_keys}
    if isinstance(value, list | tuple):
        return dict(enumerate(value))
    return {field.name: getattr(value, field.name) for field in fields(value)} if is_dataclass(value) else {}


def _with(value: Any, changed: dict[Any, Any]) -> Any:
    if isinstance(value, dict):
        return value | changed
    if isinstance(value, list | tuple):
        items = [changed.get(index, item) for index, item in enumerate(value)]
        return getattr(value, "_make", type(value))(items)
    clean = copy(value)
    for name, part in changed.items():
        object.__setattr__(clean, name, part)
    return clean
