"""The conditions that the Gateway API defines, and a reference that crosses into another namespace."""

import re
from dataclasses import replace
from datetime import timedelta

from bot.causes.explain import explain
from bot.core.analysis import Analysis
from bot.core.changes import Risk
from bot.core.findings import Evidence, Finding, about
from bot.core.objects import Condition, Obj, conditions_of, created_at, maps_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.fixes.plans import create, plan
from bot.inspection import patience
from bot.inspection.reports import Report
from bot.systems.gateway.kinds import GRANT

_UNDER_WAY = r"Pending|NotReconciled|InProgress|NoResources|AddressNotAssigned"


def faults_in(holder: object) -> list[Condition]:
    """Of a status, a parent or a listener, the most telling first."""
    by_type = {one.type: one for one in conditions_of({"it": holder}, "it.conditions")}
    wrong = [by_type[name] for name in ("Conflicted", "PartiallyInvalid") if name in by_type and by_type[name].true]
    good = (by_type[name] for name in ("Accepted", "ResolvedRefs", "Programmed") if name in by_type)
    return [*wrong, *(one for one in good if not one.true and one.message != "Waiting for controller")]


async def reported(obj: Obj, condition: Condition, says: str, reader: Reader) -> Analysis:
    """A fault in the controller's own words, where the cluster shows no more."""
    ref, error = Ref.of(obj), Report.of_condition(obj, condition)
    lead = f"{ref.brief} {says} ({condition.reason or condition.type})"
    if cause := await explain(error.message, obj, reader):
        return cause.analysis(ref, lead, error.evidence)
    found = replace(error.unrecognised("gateway.not-accepted", ref, lead), symptom=True)
    if condition.status == "Unknown" or re.search(_UNDER_WAY, condition.reason):
        waited = patience.elapsed(condition.since, reader.now) if created_at(obj) else timedelta()
        found = replace(found, state=patience.overdue(waited, patience.START))
    return Analysis(findings=[found])


async def ungranted(obj: Obj, wanted: Ref, path: str, reader: Reader, *, reported: bool) -> Finding | None:
    """Where the grants are out of sight, the controller's word is taken."""
    ref = Ref.of(obj)
    if wanted.namespace == ref.namespace:
        return None
    source, target = (
        {"group": ref.group, "kind": ref.kind, "namespace": ref.namespace},
        {"group": "", "kind": wanted.kind},
    )
    grants = await reader.list(GRANT, wanted.namespace, optional=True)

    def admits(grant: Obj) -> bool:
        named = (one for one in maps_at(grant, "spec.to") if one.get("name", wanted.name) == wanted.name)
        return source in maps_at(grant, "spec.from") and any(one.get("kind") == wanted.kind for one in named)

    if any(map(admits, grants.items)) or not (reported or grants.complete):
        return None
    grant = (await reader.kind(*GRANT.key) or GRANT).ref(f"{wanted.name}-for-{ref.namespace}", wanted.namespace)
    body = {"spec": {"from": [source], "to": [target | {"name": wanted.name}]}}
    text = f"Have the owners of {wanted.namespace} grant every {ref.kind} in {ref.namespace} the use of {wanted.brief}."
    says = f"refers to {wanted}, and no ReferenceGrant in namespace {wanted.namespace} permits that"
    fix = plan(text, Risk.GRANTS_ACCESS, create(grant, body))
    return about(obj, "gateway.grant-missing", says, [Evidence.at(obj, path, str(wanted))], fix)
