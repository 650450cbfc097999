"""Rules as records. A package describes its own in `rules.yaml`, and the manual's tables are made from those."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import yaml


class RuleRecord(NamedTuple):
    id: str
    topic: str
    means: str
    check: str
    """How to see it by hand."""
    fix: str
    """The usual one."""


class Term(NamedTuple):
    """A word that people meet in a status or a log, or a task that they ask about. From a package's `terms.yaml`."""

    name: str
    means: str
    also: Sequence[str] = ()
    """Other words for it."""
    rules: Sequence[str] = ()
    """The IDs of those that find its causes."""
    steps: Sequence[Sequence[str]] = ()
    """Each a sentence and a command."""


def packaged(package: str, name: str) -> Any:
    """The content of a package's YAML file, or None where it has none."""
    file = Path(*import_module(package).__path__) / name
    return yaml.load(file.read_bytes(), yaml.CSafeLoader) if file.is_file() else None


@cache
def rules_in(package: str) -> dict[str, RuleRecord]:
    topics = packaged(package, "rules.yaml") or {}
    return {id_: RuleRecord(id_, topic, **fields) for topic, rules in topics.items() for id_, fields in rules.items()}


@cache
def terms_in(package: str) -> list[Term]:
    return [Term(name, **fields) for name, fields in (packaged(package, "terms.yaml") or {}).items()]
