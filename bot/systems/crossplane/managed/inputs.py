"""What is written in a managed resource's `spec.forProvider`, where an error speaks of it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.causes.missing import missing_object, reported_absent
from bot.core.fieldpath import leaves, value_at
from bot.core.findings import Finding
from bot.core.kinds import SECRET
from bot.core.objects import Obj, created_at, map_at, namespace_of
from bot.core.reader import Reader
from bot.core.ref import Ref, controller_of
from bot.inspection.patience import RECONCILE, elapsed, overdue
from bot.inspection.reports import Report
from bot.systems.crossplane.status import outdated

_CONTEXT = (".region", ".location", ".project")
_SECRET_NAME = r"(?i)secret(?:key)?ref\.name$"
# provider-kubernetes and provider-helm pass these on, perhaps to another cluster.
_SENT_ELSEWHERE = ("spec.forProvider.manifest.", "spec.forProvider.values.")


def _inputs(resource: Obj) -> Iterator[tuple[str, object]]:
    return leaves(map_at(resource, "spec.forProvider"), "spec.forProvider")


def fields_quoted(resource: Obj, text: str) -> list[str]:
    """The fields whose values the cloud repeats. One or two characters would match by chance."""
    words = {word.rstrip(".") for word in re.findall(r"[\w./-]{3,}", text)}
    return [path for path, value in _inputs(resource) if str(value) in words and not path.endswith(_CONTEXT)]


async def input_secret_missing(resource: Obj, lead: str, error: Report, reader: Reader) -> Finding | None:
    """A Secret that a field such as `passwordSecretRef` names."""
    name = unfound_secret(error.message)
    naming = (path for path, value in _inputs(resource) if value == name and re.search(_SECRET_NAME, path))
    field = next((path for path in naming if not path.startswith(_SENT_ELSEWHERE)), "")
    if not (name and field):
        return None
    written = value_at(resource, field.removesuffix("name") + "namespace")
    secret = SECRET.ref(name, namespace_of(resource) or str(written or ""))
    if (await reader.get(secret)).obj:
        return outdated(Ref.of(resource), error, f"{secret} exists by now")
    finding = await missing_object(reader, "crossplane.input-secret-missing", secret, resource, field, lead)
    # A sibling may be about to write it.
    composed_at = created_at(resource) if controller_of(resource) else None
    state = overdue(elapsed(composed_at, reader.now), RECONCILE) if composed_at else finding.state
    return replace(finding, evidence=[*finding.evidence, error.evidence], state=state)


def unfound_secret(message: str) -> str:
    found = reported_absent(message, "")
    return found.name if found and found.kind == SECRET.kind else ""
