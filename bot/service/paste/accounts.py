"""Accounts of one object that are not the object: `kubectl describe`, and YAML from `status:` down."""

import re
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from bot.cluster.files.documents import parse_documents
from bot.core import kinds
from bot.core.errors import NoAnswer
from bot.core.objects import Obj, map_at
from bot.core.pastes import UNNAMED
from bot.core.ref import Kind
from bot.redaction.known import Known
from bot.redaction.objects import redact_object
from bot.redaction.text import redact

_MOST = 50
# `describe` leaves a built-in kind out, but each has a heading of its own.
_BY_HEADING = {
    "Schedule": kinds.CRON_JOB,
    "Parallelism": kinds.JOB,
    "StrategyType": kinds.DEPLOYMENT,
    "Desired Number of Nodes Scheduled": kinds.DAEMON_SET,
    "Update Strategy": kinds.STATEFUL_SET,
    "Pods Status": kinds.REPLICA_SET,
    "Node": kinds.POD,
    "Default backend": kinds.INGRESS,
    "Min replicas": kinds.AUTOSCALER,
    "Reclaim Policy": kinds.VOLUME,
    "StorageClass": kinds.VOLUME_CLAIM,
    "Type": kinds.SERVICE,
    "Min available": kinds.DISRUPTION_BUDGET,
    "Max unavailable": kinds.DISRUPTION_BUDGET,
    "Taints": kinds.NODE,
}
_START = r"(?m)^(?=Name: +\S+ *\n(?:Namespace|Labels|Roles|Annotations):)"
_CONDITION_ROW = r"(?m)^ +([A-Za-z]+) +(True|False|Unknown)(?: +([A-Z]\w+)(?: +(\S.*))?)? *$"
_WARNING = r"(?m)^ +Warning +(\S+) +(?:\S+(?: \(x\d+ over \S+\))?) +\S+ +(\S.*)$"


class Account(NamedTuple):
    kind: Kind | None
    name: str
    namespace: str
    uid: str
    status: Obj
    """In the shape of the object's own, as far as the text has it."""
    warnings: tuple[str, ...] = ()


def accounts_in(text: str, known: Known, *, has_objects: bool) -> list[Account]:
    """Redacted. Beside whole objects, a status is one of theirs."""
    if re.search(_START, text):
        return [*map(_described, re.split(_START, redact(text, known))[1:][:_MOST])]
    first = None if has_objects else next(_statuses(text), None)
    return (
        [Account(None, "", "", "", redact_object(UNNAMED.stub | {"status": first}, known)["status"])] if first else []
    )


def _described(text: str) -> Account:
    top = dict(reversed(re.findall(r"(?m)^([A-Z][\w -]{0,40}): *(\S*)", text)))
    kind = next((kind for heading, kind in _BY_HEADING.items() if heading in top), None)
    if "Kind" in top:
        kind = Kind.guess(top.get("API Version", "").rpartition("/")[0], top["Kind"])
    elif re.search(r"(?m)^(?:No resource quota|Resource Quotas)", text):
        kind = kinds.NAMESPACE
    elif re.search(r"(?m)^Data\n====", text):
        kind = None  # A Secret has a type too.
    uid = "".join(re.findall(r"(?m)^  UID: +(\S+)", text)[:1])
    warnings = tuple(message for _, message in reversed(re.findall(_WARNING, text)))
    return Account(kind, top["Name"], top.get("Namespace", ""), uid, _described_status(text, top), warnings)


def _described_status(text: str, top: dict[str, str]) -> Obj:
    """A custom resource's fields are printed in words, and sorted, so each condition ends with its type."""
    block = re.split(r"(?m)^Events:", re.split(r"(?m)^Status: *$", text)[-1])[0] if top.get("Status") == "" else ""
    conditions = [
        dict(zip(("type", "status", "reason", "message"), row, strict=True)) for row in re.findall(_CONDITION_ROW, text)
    ]
    for entry in re.findall(r"(?ms)^ {4}[A-Z].*?^ {4}Type: +\S+", block):
        conditions.append({key.lower(): value for key, value in _fields(entry, 4)})
    fields = {key[0].lower() + key[1:].replace(" ", ""): value for key, value in _fields(block, 2) if value}
    reasons = re.findall(r"(?m)^ +(?:Last )?State: +(?:Waiting|Terminated)\n +Reason: +(?!Completed)(\w+)", text)
    phase = {"phase": top["Status"]} if top.get("Status") else {}
    return phase | fields | {"conditions": conditions, "reasons": reasons}


def _fields(block: str, indent: int) -> list[tuple[str, str]]:
    """A message of several lines runs on to the next heading at its depth."""
    heading = rf" {{{indent}}}([A-Z][A-Za-z ]{{0,40}}):(?: +|$)"
    parts = re.split(rf"(?m)^{heading}", block)[1:]
    return [
        (key, "" if value.startswith("\n") else value.strip())
        for key, value in zip(parts[::2], parts[1::2], strict=True)
    ]


def _statuses(text: str) -> Iterator[Obj]:
    for found in re.finditer(r"(?m)^( *)status: *\n(?:\1 +\S.*\n?|\s*\n)+", text):
        with suppress(NoAnswer):
            (document,) = parse_documents(
                textwrap.dedent(found[0]).encode(errors="replace"), "the paste", 4 * len(text)
            )
            if status := map_at(document, "status"):
                yield status
