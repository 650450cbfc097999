"""A route: whether each Gateway that it names takes it, and whether its backends exist."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase

from bot.causes.missing import missing_object
from bot.causes.nearby import missing_or_elsewhere
from bot.causes.ports import wrong_port
from bot.core.analysis import Analysis, Link, Role
from bot.core.changes import Input, Risk
from bot.core.fieldpath import value_at
from bot.core.findings import Evidence, Finding, Fix, about
from bot.core.kinds import NAMESPACE, SERVICE
from bot.core.objects import Condition, Obj, int_at, map_at, maps_at, namespace_of, text_at, texts_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.selectors import Selector
from bot.core.wording import listed
from bot.fixes.plans import ask_for, edit, nested, replacing
from bot.systems.gateway.conditions import faults_in, reported, ungranted
from bot.systems.gateway.kinds import GATEWAY


async def analyze_route(obj: Obj, reader: Reader) -> Analysis:
    analysis, ref = Analysis(), Ref.of(obj)
    generation = int_at(obj, "metadata.generation")
    statuses = [one for one in maps_at(obj, "status.parents") if _is_current(one, generation)]
    for index, stated in enumerate(maps_at(obj, "spec.parentRefs")):
        if text_at(stated, "kind") in ("", GATEWAY.kind):
            own = (one for one in statuses if _key(map_at(one, "parentRef"), obj) == _key(stated, obj))
            await _check_parent(obj, f"spec.parentRefs[{index}]", next(own, {}), analysis, reader)
    reasons = {fault.reason for status in statuses for fault in faults_in(status)}
    for path, stated in _backends(obj):
        service = SERVICE.ref(text_at(stated, "name"), text_at(stated, "namespace") or ref.namespace)
        refused = await ungranted(obj, service, path, reader, reported="RefNotPermitted" in reasons)
        analysis.findings += filter(None, [refused or await _check_backend(obj, path, service, reader)])
        analysis.links.append(Link(service, Role.DEPENDENCY))
    for status, fault in ((one, fault) for one in statuses for fault in faults_in(one)[:1]):
        said = await reported(obj, fault, f"is not served by {text_at(status, 'parentRef.name')}", reader)
        analysis.findings += said.findings
        analysis.links += said.links
        analysis.note = fault.reason
    return analysis


def _key(stated: Obj, route: Obj) -> tuple[str, ...]:
    return text_at(stated, "namespace") or namespace_of(route), text_at(stated, "name"), text_at(stated, "sectionName")


def _is_current(status: Obj, generation: int) -> bool:
    """A controller may leave behind its word on a parent that the route no longer names."""
    return not any(0 < int_at(one, "observedGeneration") < generation for one in maps_at(status, "conditions"))


def _backends(obj: Obj) -> Iterator[tuple[str, Obj]]:
    for index, rule in enumerate(maps_at(obj, "spec.rules")):
        for number, stated in enumerate(maps_at(rule, "backendRefs")):
            if (
                text_at(stated, "kind") in ("", SERVICE.kind)
                and not text_at(stated, "group")
                and stated.get("weight") != 0
            ):
                yield f"spec.rules[{index}].backendRefs[{number}]", stated


async def _check_backend(obj: Obj, path: str, service: Ref, reader: Reader) -> Finding | None:
    if (read := await reader.get(service)).absent:
        effect = f"{Ref.of(obj).brief} answers with an error in its place"
        return await missing_object(reader, "generic.reference-missing", service, obj, f"{path}.name", effect)
    return wrong_port(obj, "gateway.backend-port", read.obj, f"{path}.port", value_at(obj, f"{path}.port"))


async def _check_parent(obj: Obj, path: str, status: Obj, analysis: Analysis, reader: Reader) -> None:
    namespace, name, section = _key(value_at(obj, path), obj)
    wanted, fault = (
        GATEWAY.ref(name, namespace),
        next((one for one in faults_in(status) if one.type == "Accepted"), None),
    )
    if (read := await reader.get(wanted)).absent:
        effect = f"{Ref.of(obj).brief} gets no traffic"
        analysis.findings.append(
            await missing_or_elsewhere(reader, "generic.reference-missing", wanted, obj, path, effect)
        )
        return
    named = [one for one in maps_at(read.obj, "spec.listeners") if section in ("", one.get("name"))]
    listeners = [one for one in named if _shares_a_host(obj, one)] or named
    if fault and (found := _refusal(obj, path, wanted, read.obj or {}, listeners, fault)):
        analysis.findings.append(found.extended(evidence=[Evidence.of_condition(obj, fault)]))
    # A fault of another listener is no fault of this route.
    mine = [
        one for one in maps_at(read.obj, "status.listeners") if one.get("name") in [it.get("name") for it in listeners]
    ]
    others = [one for one in maps_at(read.obj, "status.listeners") if one not in mine]
    if any(map(faults_in, mine)) or not any(map(faults_in, others)):
        analysis.links.append(Link(wanted, Role.DEPENDENCY))


def _refusal(obj: Obj, path: str, ref: Ref, gateway: Obj, listeners: Sequence[Obj], fault: Condition) -> Finding | None:
    route, all_ = Ref.of(obj), maps_at(gateway, "spec.listeners")
    if fault.reason == "NoMatchingParent" and all_:
        field = "port" if listeners else "sectionName"
        wrong, choices = (
            str(value_at(obj, f"{path}.{field}")),
            [str(one.get("port" if listeners else "name")) for one in all_],
        )
        blank = Input.among("LISTENER", f"A listener's {field}", choices, wrong)._replace(number=bool(listeners))
        fix = ask_for(route, f"Correct the {field}", f"{path}.{field}", blank, Risk.SAFE)
        return about(
            obj,
            "gateway.listener-missing",
            f"asks for the listener {wrong}, but {ref} has only {listed(choices)}",
            [],
            fix,
        )
    if fault.reason == "NoMatchingListenerHostname":
        served = listed(text_at(one, "hostname") for one in listeners) or "other host names"
        says = f"is for the host name {listed(texts_at(obj, 'spec.hostnames'), 2)}, but {ref} listens only for {served}"
        fix = ask_for(
            route, "Use a host name that it listens for", "spec.hostnames[0]", Input("HOST", f"One of {served}")
        )
        return about(
            obj, "gateway.hostname-unmatched", says, [], fix, Fix(f"Or have a listener for it added to {ref}.")
        )
    if fault.reason != "NotAllowedByListeners" or any(_from(one) == "All" for one in listeners):
        return None
    if ref.namespace == route.namespace and all(_from(one) == "Same" for one in listeners):
        return None
    return _not_admitted(route, ref, gateway, next(iter(listeners), {}))


def _not_admitted(route: Ref, ref: Ref, gateway: Obj, listener: Obj) -> Finding:
    labels = map_at(listener, "allowedRoutes.namespaces.selector.matchLabels") if _from(listener) == "Selector" else {}
    admits = f"only from namespaces with the label {Selector.of(labels)}" if labels else "only from its own namespace"
    admits = admits if listener and (labels or _from(listener) == "Same") else "only from other namespaces"
    summary = f"{ref} takes routes {admits}, so it refuses {route.brief} from {route.namespace}."
    fix = Fix(f"Have the owners of {ref} admit namespace {route.namespace} in the listener's allowedRoutes.")
    if labels:
        body = nested("metadata.labels", labels)
        fix = edit(
            NAMESPACE.ref(route.namespace), f"Have the label {Selector.of(labels)} set", body, Risk.GRANTS_ACCESS
        )
    elif listener and _from(listener) == "Same":
        names = {"key": "kubernetes.io/metadata.name", "operator": "In", "values": [ref.namespace, route.namespace]}
        allowed = map_at(listener, "allowedRoutes") | {
            "namespaces": {"from": "Selector", "selector": {"matchExpressions": [names]}}
        }
        body_of_listener = replacing(
            f"spec.listeners[{maps_at(gateway, 'spec.listeners').index(listener)}].allowedRoutes", allowed
        )
        fix = edit(ref, f"Have its owners admit namespace {route.namespace}", body_of_listener, Risk.GRANTS_ACCESS)
    return Finding(
        "gateway.namespace-not-allowed", ref if gateway else route, summary, [], [fix], key=f"{ref} {route.namespace}"
    )


def _from(listener: Obj) -> str:
    return text_at(listener, "allowedRoutes.namespaces.from") or "Same"


def _shares_a_host(route: Obj, listener: Obj) -> bool:
    served, hosts = text_at(listener, "hostname"), texts_at(route, "spec.hostnames")
    return not (served and hosts) or any(fnmatchcase(host, served) or fnmatchcase(served, host) for host in hosts)
