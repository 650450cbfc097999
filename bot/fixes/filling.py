"""Putting a person's values into a fix's blanks. They go into the changes, so the command quotes them safely."""

import json
import re
from collections.abc import Mapping
from typing import Any

from bot.core.changes import Input
from bot.core.errors import NoAnswer
from bot.core.findings import Fix
from bot.fixes.commands import command_for


def filled(fix: Fix, values: Mapping[str, str]) -> Fix:
    """Values for blanks that this fix does not have are ignored."""
    given = {one.name: _checked(one, values[one.name]) for one in fix.inputs if one.name in values}
    if not given:
        return fix
    word = re.compile(rf'"({"|".join(given)})"|\b({"|".join(given)})\b')

    def fill(value: Any) -> Any:
        if isinstance(value, dict):
            return {fill(key): fill(item) for key, item in value.items()}
        if isinstance(value, list):
            return [*map(fill, value)]
        if not isinstance(value, str):
            return value
        # A quoted blank stands in a document, such as an overlay, which has its own quoting.
        return given.get(value, word.sub(lambda at: json.dumps(given[at[1]]) if at[1] else str(given[at[2]]), value))

    changes = tuple(change._replace(body=fill(change.body)) for change in fix.changes)
    left = tuple(one for one in fix.inputs if one.name not in given)
    files = [str(path) for name, path in given.items() if name.endswith("FILE")]
    return fix._replace(command=command_for(changes, left, files), inputs=left, changes=changes)


def _checked(blank: Input, value: str) -> str | int | float:
    if not value or not value.isprintable():
        raise NoAnswer(f"{blank.name} needs a value on one line.")
    if not blank.number:
        return value
    if not re.fullmatch(r"-?\d{1,15}(?:\.\d{1,9})?", value):
        raise NoAnswer(f"{blank.name} must be a number.")
    return float(value) if "." in value else int(value)
