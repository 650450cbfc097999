"""Permissions. The operator acts only where the user who applied the binding, its requester, may act too."""

import json

from bot.causes.cause import Cause
from bot.causes.rbac import grant_fix
from bot.causes.signatures import Sighting
from bot.core.changes import Risk
from bot.core.findings import Evidence, Fix
from bot.core.kinds import CONFIG_MAP, SECRET
from bot.core.objects import annotations_of, name_of, text_at, texts_at
from bot.core.reader import AccessQuestion
from bot.core.ref import Kind
from bot.core.wording import clip
from bot.fixes import grants
from bot.fixes.plans import plan
from bot.systems.servicebinding.binding import mended

_REQUESTER = "servicebinding.io/requester"
_MAPPINGS = Kind("servicebinding.io", "", "ClusterWorkloadResourceMapping", "clusterworkloadresourcemappings", False)
_READ = ("get", "list", "watch")
_REVIEW_FAILS = Fix("If it stays, the operator's own review is failing. Check that it may create subjectaccessreviews.")


async def mappings_denied(seen: Sighting) -> Cause:
    workload = seen.it.workload
    role = grants.role("service-binding-mapping-viewer", [grants.Access(_MAPPINGS.group, _MAPPINGS.plural, _READ)])
    binding = grants.binding(role.target.name, "", role.target, {"kind": "Group", "name": "system:authenticated"})
    text = "Let all signed-in users read the mappings. They hold no secrets, and none need exist."
    exists = f"{workload.kind.kind} {name_of(workload.obj)} exists: " if workload.obj else ""
    fix = plan(text, Risk.GRANTS_ACCESS, role, binding)
    return await _reviewed(seen, "get", _MAPPINGS, workload.kind.resource, fix, exists)


async def requester_denied(seen: Sighting) -> Cause | None:
    name, kinds = seen("name"), {"application": seen.it.workload.kind, "secret": SECRET, "configmap": CONFIG_MAP}
    kind = kinds.get(seen("what")) or next((one.kind for one in seen.it.services if one.ref.name == name), None)
    return kind and await _reviewed(seen, "update" if seen("update") else "get" if name else "list", kind, name)


async def _reviewed(seen: Sighting, verb: str, kind: Kind, name: str, fix: Fix | None = None, note: str = "") -> Cause:
    """The operator's access review is repeated, since the right may have been granted since."""
    binding, namespace = seen.it, seen("namespace")
    try:
        requester = json.loads(annotations_of(binding.obj).get(_REQUESTER, ""))
    except ValueError:
        requester = None
    user, groups = text_at(requester, "username"), tuple(texts_at(requester, "groups"))
    question = AccessQuestion(user, groups, verb, kind.group, kind.plural, namespace, name)
    what = f"{kind.kind} {name}" if name and namespace else f"{kind.kind}s"
    action = f"{'read (get)' if verb == 'get' else verb} {what}" + (namespace and f" in namespace {namespace}")
    allowed = await binding.reader.may(question) if user else None
    review = "" if allowed is None else f"{user} {'may' if allowed else 'may not'} {action}."
    evidence = [Evidence.at(binding.obj, f"annotation {_REQUESTER}", user), Evidence("SubjectAccessReview", review)]
    who = f"its requester, user {clip(user, 80)}," if user else "its requester"
    if allowed:
        return mended(f"{who} may now {action}", _REVIEW_FAILS)._replace(evidence=evidence)
    if user and not fix:
        fix = grant_fix(question, ("get", "list", "update") if kind is binding.workload.kind else ())
    cause = seen.cause(who=who, action=action, note=note, question=question)
    return cause._replace(fixes=[*filter(None, [fix]), *cause.fixes], evidence=evidence)


def controller_denied(seen: Sighting) -> Cause:
    """The servicebinding.io reference controller acts as itself, with the roles that carry its label."""
    denied, writes = (seen.it.workload, ("update", "patch")) if seen("workload") else (seen.it.services[0], ())
    cause, kind = seen.cause(kind=denied.kind, target=denied.ref.brief.strip()), denied.kind
    access, label = grants.Access(kind.group, kind.plural, (*_READ, *writes)), {"servicebinding.io/controller": "true"}
    role = grants.role(f"servicebinding-{kind.plural}", [access], labels=label)
    return cause._replace(fixes=[plan(cause.fixes[0].text, Risk.GRANTS_ACCESS, role)])
