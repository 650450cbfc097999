"""An Ingress: its class, its address, its backends and its certificates."""

import asyncio
from collections.abc import Iterator, Sequence

from bot.causes.missing import TLS_KEYS, creation_fix, missing_object
from bot.causes.ports import wrong_port
from bot.core.analysis import Analysis, Link, Role
from bot.core.changes import Input, Risk
from bot.core.fieldpath import value_at
from bot.core.findings import Evidence, Finding, Fix, Verdict, about
from bot.core.kinds import INGRESS, INGRESS_CLASS, SECRET, SERVICE
from bot.core.objects import Obj, annotations_of, created_at, dig, maps_at, name_of, namespace_of, text_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import duration, listed
from bot.fixes.plans import ask_for
from bot.inspection import patience
from bot.inspection.reports import message_of, warnings
from bot.systems.workloads.findings import under_way

_CLASS = "spec.ingressClassName"
_DEFAULT = "ingressclass.kubernetes.io/is-default-class"
_ADDRESSES = "status.loadBalancer.ingress"


async def analyze_ingress(ingress: Obj, reader: Reader) -> Analysis:
    backends = dict(_backends(ingress))
    is_waiting = "status" in ingress and created_at(ingress) and not maps_at(ingress, _ADDRESSES)
    checks = [_backend(ingress, path, backend, reader) for path, backend in backends.items()]
    secrets = [SECRET.ref(text_at(tls, "secretName"), namespace_of(ingress)) for tls in maps_at(ingress, "spec.tls")]
    checks += [_certificate(ingress, index, secret, reader) for index, secret in enumerate(secrets)]
    found = await asyncio.gather(*([_no_address(ingress, reader)] if is_waiting else []), *checks)
    services = dict.fromkeys(SERVICE.ref(backend["name"], namespace_of(ingress)) for backend in backends.values())
    links = [Link(service, Role.DEPENDENCY) for service in services]
    return Analysis(note="no address" * bool(is_waiting), findings=[*filter(None, found)], links=links, uses=secrets)


def _backends(ingress: Obj) -> Iterator[tuple[str, Obj]]:
    paths = ["spec.defaultBackend.service"]
    for number, rule in enumerate(maps_at(ingress, "spec.rules")):
        paths += (
            f"spec.rules[{number}].http.paths[{n}].backend.service" for n in range(len(maps_at(rule, "http.paths")))
        )
    for path in paths:
        backend = value_at(ingress, path)
        # A load balancer's controller may take a backend's name to stand for one of its own actions.
        if text_at(backend, "name") and text_at(backend, "port.name") != "use-annotation":
            yield path, backend


async def _backend(ingress: Obj, path: str, backend: Obj, reader: Reader) -> Finding | None:
    ref, service = Ref.of(ingress), SERVICE.ref(backend["name"], namespace_of(ingress))
    if (read := await reader.get(service)).absent:
        effect = f"{ref.brief} has nowhere to send its requests"
        return await missing_object(reader, "generic.reference-missing", service, ingress, f"{path}.name", effect)
    wanted = dig(backend, "port.number") or dig(backend, "port.name")
    return wrong_port(
        ingress, "workloads.ingress-port", read.obj, f"{path}.port", wanted, lambda port: {"number": port}
    )


async def _certificate(ingress: Obj, index: int, secret: Ref, reader: Reader) -> Finding | None:
    if not secret.name or not (await reader.get(secret)).absent:
        return None
    path, effect = (
        f"spec.tls[{index}].secretName",
        f"{Ref.of(ingress).brief} serves its controller's default certificate",
    )
    creation = creation_fix(secret, TLS_KEYS)
    return await missing_object(reader, "workloads.ingress-tls", secret, ingress, path, effect, creation)


async def _no_address(ingress: Obj, reader: Reader) -> Finding:
    classes, events = await asyncio.gather(reader.list(INGRESS_CLASS), reader.events(ingress))
    if classes.complete and (found := _class_fault(ingress, classes.items)):
        return found
    waited, warned = patience.elapsed(created_at(ingress), reader.now), warnings(events)[:1]
    evidence = [*(Evidence.of_event(ingress, event) for event in warned), Evidence.at(ingress, _ADDRESSES, "none")]
    if waited < patience.RECONCILE and not warned:
        return under_way(ingress, "has no address yet", evidence, symptom=True)
    says, state = f"has no address after {duration(waited)}", Verdict.FAILING
    others = (await reader.list(INGRESS, namespace_of(ingress), optional=True)).items
    kin = [other for other in others if text_at(other, _CLASS) == text_at(ingress, _CLASS)]
    if not warned and len(kin) > 1 and not any(maps_at(other, _ADDRESSES) for other in kin):
        says, state = (
            f"{says}, nor has any other of its class here: its controller is down, or publishes none",
            Verdict.UNKNOWN,
        )
    elif not warned:
        says += ": no controller has taken it up"
    fix = Fix("Check that the ingress controller runs, and read its log.", Ref.of(ingress).kubectl("describe"))
    quote = "".join(map(message_of, warned))
    return about(
        ingress, "workloads.ingress-no-address", says, evidence, fix, quote=quote, state=state, symptom=not warned
    )


def _class_fault(ingress: Obj, classes: Sequence[Obj]) -> Finding | None:
    name, names = text_at(ingress, _CLASS), [*map(name_of, classes)]
    has_default = any(annotations_of(one).get(_DEFAULT) == "true" for one in classes)
    if name in names or (not name and (has_default or "kubernetes.io/ingress.class" in annotations_of(ingress))):
        return None
    problem = f"its class {name} does not exist" if name else "it names no class, and there is no default IngressClass"
    blank = Input.among("CLASS", "The IngressClass to use", names, name)
    fix = ask_for(Ref.of(ingress), "Set ingressClassName to a class that exists", _CLASS, blank, Risk.SAFE)
    says, evidence = f"is taken up by no controller: {problem}", [Evidence.at(ingress, _CLASS, name or "not set")]
    found = about(
        ingress, "workloads.ingress-class", says, evidence, fix if names else Fix("Install an ingress controller.")
    )
    return found.extended(f"The cluster has {listed(names) or 'no IngressClass'}.")
