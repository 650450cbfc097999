"""Why the API server refuses to create a workload's Pods."""

import json
import re
from collections.abc import Sequence
from functools import reduce
from itertools import product

from bot.causes.cause import Cause
from bot.causes.explain import explain_rejection
from bot.causes.quota import parse_quota
from bot.causes.signatures import Sighting, investigate
from bot.core.analysis import Analysis
from bot.core.changes import Input, Risk
from bot.core.findings import Evidence, Finding, Fix, about
from bot.core.kinds import DEPLOYMENT, LIMIT_RANGE, PRIORITY_CLASS, SERVICE_ACCOUNT
from bot.core.objects import Obj, condition_of, dig, event_time, int_at, map_at, merged, name_of
from bot.core.quantities import amount
from bot.core.reader import Reader
from bot.core.ref import Kind
from bot.core.wording import kubectl, listed
from bot.fixes.plans import edit, nested
from bot.inspection.reports import with_reason
from bot.systems.workloads.findings import under_way
from bot.systems.workloads.owner import Owner, owner_of

_RUNTIME_CLASS = Kind.guess("node.k8s.io", "RuntimeClass", "v1", namespaced=False)
# The fields of a Pod's spec that admission looks up, and how it says that it found nothing.
_LOOKED_UP = {
    "serviceAccountName": (
        SERVICE_ACCOUNT,
        "workloads.service-account-missing",
        r'serviceaccount "([^"]{1,253})" not found',
    ),
    "priorityClassName": (
        PRIORITY_CLASS,
        "workloads.class-missing",
        r"no PriorityClass with name (\S{1,253}) was found",
    ),
    "runtimeClassName": (_RUNTIME_CLASS, "workloads.class-missing", r'RuntimeClass "([^"]{1,253})" not found'),
}
# What each check of the restricted level asks for.
_POD_SECURITY_SETTINGS: dict[str, tuple[str, object]] = {
    "allowPrivilegeEscalation": ("allowPrivilegeEscalation", False),
    "unrestricted capabilities": ("capabilities.drop", ["ALL"]),
    "runAsNonRoot": ("runAsNonRoot", True),
    "seccompProfile": ("seccompProfile.type", "RuntimeDefault"),
    "privileged": ("privileged", False),
}
_MODEST = {"requests.cpu": "100m", "requests.memory": "128Mi", "limits.cpu": "500m", "limits.memory": "256Mi"}


async def explain_shortfall(workload: Obj, reader: Reader, analysis: Analysis) -> None:
    """For a workload that has fewer Pods than it wants: adds the reason, if creating them was refused."""
    if (failure := condition_of(workload, "ReplicaFailure")).true:
        await explain_refusal(workload, Evidence.of_condition(workload, failure), reader, analysis)
        return
    events = await reader.events(workload)
    refused, created = with_reason(events, "FailedCreate"), with_reason(events, "SuccessfulCreate")
    if refused and not (created and event_time(created[0]) > event_time(refused[0])):
        await explain_refusal(workload, Evidence.of_event(workload, refused[0]), reader, analysis)


async def explain_refusal(workload: Obj, said: Evidence, reader: Reader, analysis: Analysis) -> None:
    owner, message = await owner_of(workload, reader), said.text
    says = "cannot create Jobs" if re.search(r"jobs\.batch|creating job", message) else "cannot create Pods"
    lead = f"{owner.ref.brief} {says}"
    if missing := await _missing_name(owner, said, lead, reader):
        analysis.findings.append(missing)
    elif cause := (
        _quota(owner, workload, message)
        or await investigate("bot.systems.workloads", ["admission"], message, (owner, reader))
        or await explain_rejection(message, workload, reader)
    ):
        analysis.findings.append(cause.finding(owner.ref, lead, said))
        analysis.links += cause.links
    else:
        reason = re.split(r"is forbidden: |is invalid: |Error creating: |failed error: ", message)[-1]
        fix = owner.edit("Correct what the API server refuses")
        analysis.findings.append(
            about(owner.obj, "workloads.create-refused", says, [said], fix, quote=reason, recognised=False)
        )


async def outside_limit_range(seen: Sighting) -> Cause:
    owner, reader = seen.it
    ranges = (await reader.list(LIMIT_RANGE, owner.ref.namespace, optional=True)).items
    cause = seen.cause(range=f"LimitRange {name_of(ranges[0])}" if len(ranges) == 1 else "a LimitRange")
    look = Fix("See what the namespace allows.", kubectl(owner.ref.namespace, "describe", "limitrange"))
    bounds = re.findall(r"(maximum|minimum) (\S+) usage per Container is ([\w.]*\w)", seen.text)

    def within(container: Obj) -> Obj:
        fields: Obj = {}
        for (side, resource, bound), part in product(bounds, ("limits", "requests")):
            value = map_at(container, f"resources.{part}").get(resource)
            if value and (amount(value) > amount(bound) if side == "maximum" else amount(value) < amount(bound)):
                fields = merged(fields, {"resources": {part: {resource: bound}}})
        return fields

    return cause._replace(fixes=[owner.edit_containers(cause.fixes[0].text, within), look])


def below_security_level(seen: Sighting) -> Cause:
    owner, _ = seen.it
    checks = [check.strip() for check in re.sub(r"\([^()]*\)", "", seen("checks")).split(",")]
    settings = [asked for check in checks for start, asked in _POD_SECURITY_SETTINGS.items() if check.startswith(start)]
    others = [check for check in checks if not check.startswith(tuple(_POD_SECURITY_SETTINGS))]
    worded = (f"{path}: {json.dumps(value)}".replace('"', "") for path, value in settings)
    steps = [f"set {listed(worded, 5)} in each container's securityContext"] * bool(settings)
    steps += [f"remove what it forbids ({listed(others)})"] * bool(others)
    cause = seen.cause(namespace=owner.ref.namespace, checks=listed(checks))
    fields: Obj = reduce(merged, (nested(f"securityContext.{path}", value) for path, value in settings), {})
    fix = owner.edit_containers(f"To meet the level, {', and '.join(steps)}", lambda one: {} if others else fields)
    return cause._replace(fixes=[fix])


async def _missing_name(owner: Owner, said: Evidence, lead: str, reader: Reader) -> Finding | None:
    for field, (kind, rule, pattern) in _LOOKED_UP.items():
        if found := re.search(pattern, said.text):
            wanted = kind.ref(found[1], owner.ref.namespace)
            if (await reader.get(wanted)).obj:
                says = f"was waiting for {wanted.brief}, which exists now. It retries within 17 minutes"
                return under_way(owner.obj, says, [said])
            return owner.backed(await owner.lacks(rule, wanted, field, lead, reader), [said])
    return None


def _quota(owner: Owner, workload: Obj, message: str) -> Cause | None:
    if (refusal := parse_quota(message, owner.ref.namespace)) is None:
        return None
    if refusal.unset:
        return Cause("workloads.quota-needs-resources", refusal.problem, [_set_resources(owner, refusal.unset)])
    wanted, problem = int_at(owner.obj, "spec.replicas", 1), refusal.problem
    lacking = int_at(workload, "spec.replicas", 1) - int_at(workload, "status.replicas")
    less = owner.edit(f"Or free some of the quota, or ask for less {listed(refusal.exceeded)}")
    fixes = [refusal.raising(max(1, lacking)), less]
    if owner.ref.key == DEPLOYMENT.key and int_at(owner.obj, "status.replicas") >= wanted:
        problem = f"the rollout needs one extra (surge) Pod, and {problem}"
        in_place = nested("spec.strategy.rollingUpdate", {"maxSurge": 0, "maxUnavailable": 1})
        warning = "Each old Pod then stops before its successor starts."
        fixes.insert(0, edit(owner.ref, "Set maxSurge to 0", in_place, Risk.DISRUPTIVE, warning=warning))
    return Cause("workloads.quota-exceeded", problem, fixes)


def _set_resources(owner: Owner, unset: Sequence[str]) -> Fix:
    paths = (name if "." in name else f"requests.{name}" for name in unset)
    blanks = {
        path: Input(path.upper().replace(".", "_"), f"Each container's {path}", default=_MODEST[path])
        for path in paths
        if path in _MODEST
    }

    def lacking(container: Obj) -> Obj:
        absent = (path for path in blanks if not dig(container, f"resources.{path}"))
        return reduce(merged, (nested(f"resources.{path}", blanks[path].blank) for path in absent), {})

    return owner.edit_containers(f"Set {listed(unset)} under resources of each container", lacking, *blanks.values())
