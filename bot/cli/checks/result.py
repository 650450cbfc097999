"""The outcome of one check."""

from enum import StrEnum
from typing import NamedTuple

from bot.core.yaml_writer import to_yaml


class Level(StrEnum):
    OK = "ok"
    WARNING = "warn"
    """The bot works, but sees less or may do more than it should."""
    FAILURE = "FAIL"


class Result(NamedTuple):
    level: Level
    text: str
    fix: str = ""
    snippet: str = ""
    """Lines to copy: chart values or commands."""


def chart_values(**values: object) -> str:
    return to_yaml(values)
