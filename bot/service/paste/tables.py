"""The rows of the tables that `kubectl get` prints."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from bot.commands.command import Command
from bot.commands.grammar import parse, tool_line
from bot.commands.typed import words_of
from bot.core.errors import NoAnswer
from bot.core.pastes import AGE
from bot.systems import paste_hooks

_LONGEST_LINE = 4000
_TITLE = (
    r"PACKAGE (?:NAME|VERSION)|(?:SYNC|HEALTH) STATUS|NOMINATED NODE|READINESS GATES|[A-Z][A-Z0-9()/_-]*(?: [A-Z]+)?"
)
_HEADER = r"(?<![\w-])(?:NAMESPACE\s+)?NAME(?:[ \t]+[A-Z][A-Z0-9()/_-]{1,40}){1,30}\s*$"
_STATE_COLUMNS = frozenset(
    {"READY", "STATUS", "STATE", "PHASE", "DESCRIPTION", "SYNCED", "HEALTHY", "AVAILABLE", "HEALTH STATUS"}
)
_NAME = r"(?:[A-Za-z][\w.-]{0,200}/)?[a-z0-9][a-z0-9.:+-]{0,252}"
_OPENING = rf"(?:(?P<NAMESPACE>[a-z0-9-]{{1,63}}) +)??(?P<NAME>{_NAME}) +"
_ROW_START = (
    rf"(?:[a-z0-9-]{{1,63}}\s+)?{_NAME}\s+(?:\d+/\d+|True|False|Unknown|Reconcile)(?:\s\s|\t| [A-Z\d]| failed|$)"
)
_POD_ROW = (
    r"(?P<READY>\d+/\d+) +(?P<STATUS>[A-Z][\w:/]+) +(?P<RESTARTS>\d+)(?: \(\w+ ago\))? +(?P<AGE>" + AGE + r")\b.*"
)


class Row(NamedTuple):
    kind: str
    """As it was typed or printed; empty where it was neither."""
    name: str
    namespace: str
    cells: dict[str, str]
    """By the column's title, with `_` for a space or a dash."""
    line: str


def rows_in(text: str, command: str) -> list[Row]:
    asked = asked_by(command)
    return [_row(cells, line, asked) for cells, line in _records(text)]


def asked_by(line: str) -> Command:
    """What a command line names, even one that changes it."""
    words = words_of(re.sub(r"\s(?:-l|-L|--selector|--context|--kubeconfig|--sort-by)[ =]\S+", "", line))
    with suppress(NoAnswer):
        tool = tool_line(words)
        return tool.command if tool and not tool.only_reads else parse(words)
    return Command()


def has_unread_rows(text: str, rows: list[Row]) -> bool:
    """Whether a line that starts like a row with a state in it is none of these."""
    lines = {line[:_LONGEST_LINE].strip() for line in text.split("\n")} - {row.line for row in rows}
    return any(re.match(_ROW_START, line) for line in lines)


def _records(text: str) -> Iterator[tuple[dict[str, str], str]]:
    columns: list[tuple[int, str]] = []
    interrupted = False
    # What `grep` or a careless copy leaves: a row whose columns only its shape can tell.
    headless = (_POD_ROW, *(shape for hooks in paste_hooks() for shape in hooks.headless_rows))
    for line in (line[:_LONGEST_LINE].rstrip() for line in text.split("\n")):
        if header := re.search(_HEADER, line):
            columns, interrupted = _columns(header[0].rstrip()), False
        # After a warning or a wrapped line, only its age tells a further row from prose.
        elif (cells := _cells(line.strip(), columns)) and (not interrupted or re.fullmatch(AGE, cells.get("AGE", ""))):
            yield cells, line.strip()
        elif line:
            interrupted = True
            shapes = (re.fullmatch(_OPENING + shape, " ".join(line.split())) for shape in headless)
            if row := next(filter(None, shapes), None):
                yield {title: cell or "" for title, cell in row.groupdict().items()}, line.strip()


def _columns(header: str) -> list[tuple[int, str]]:
    """Where each starts, and its title. A table that says nothing of health has none."""
    title = _TITLE if "  " in header or "\t" in header else _TITLE.removesuffix("(?: [A-Z]+)?")
    columns = [(found.start(), found[0]) for found in re.finditer(title, header)]
    return [] if _STATE_COLUMNS.isdisjoint(title for _, title in columns) else columns


def _cells(line: str, columns: list[tuple[int, str]]) -> dict[str, str]:
    """By position, which alone can tell an empty cell; by the gaps where the alignment is lost."""
    if not (line and columns):
        return {}
    titles = [re.sub(r"[ -]", "_", title) for _, title in columns]
    starts = [start for start, _ in columns]
    if len(tabbed := line.split("\t")) == len(columns):
        values = [cell.strip() for cell in tabbed]
    elif "\t" not in line and all(line[start - 2 : start].strip() == "" for start in starts[1:]):
        values = [line[start:end].strip() for start, end in pairwise([*starts, None])]
    else:
        values = re.split(r"\s{2,}|\t", line) if re.search(r"\s\s|\t", line) else re.split(r" (?!\(|ago\))", line)
        if len(values) != len(columns):
            return {}
    cells = dict(zip(titles, values, strict=True))
    # `crossplane trace` draws a tree, and puts the namespace after the name.
    name = re.fullmatch(rf"[│├└─ ]*({_NAME})(?: \(([a-z0-9-]{{1,63}})\))?", cells["NAME"])
    if not name or not re.fullmatch(r"[a-z0-9-]{0,63}", cells.get("NAMESPACE", "")) or sum(map(bool, values)) < 2:
        return {}
    return cells | {"NAME": name[1], "NAMESPACE": name[2] or cells.get("NAMESPACE", "")}


def _row(cells: dict[str, str], line: str, asked: Command) -> Row:
    kind, _, name = cells["NAME"].rpartition("/")
    typed = asked.kind if re.fullmatch(r"[A-Za-z][\w.-]*", asked.kind) else ""
    return Row(kind or typed, name, cells.get("NAMESPACE") or asked.namespace, cells, line)
