"""The data that a backing service offers: by being a Secret, by naming one, or through annotations."""

import asyncio
from dataclasses import replace

from bot.causes.cause import Cause
from bot.causes.missing import missing_object, reported_absent
from bot.causes.signatures import Sighting
from bot.core.analysis import Link, Role
from bot.core.changes import Risk
from bot.core.findings import Evidence, Finding, Fix
from bot.core.kinds import SECRET
from bot.core.objects import annotations_of, condition_of, map_at, text_at
from bot.core.ref import Ref
from bot.core.wording import listed
from bot.fixes.plans import annotate, edit, plan
from bot.systems.servicebinding.binding import Binding, Reference, mended
from bot.systems.servicebinding.references import names_as_missing

_PREFIX = "service.binding"
_PROVISIONED = "status.binding.name"


async def missing_sources(binding: Binding) -> list[Finding]:
    """Secrets and ConfigMaps that a service points at, and that do not exist."""
    named = ((text_at(service.obj, _PROVISIONED), service.ref.namespace) for service in binding.services)
    reported = reported_source(binding)
    sources = dict.fromkeys(filter(None, [*(SECRET.ref(*place) for place in named if place[0]), reported]))
    reads = zip(sources, await asyncio.gather(*map(binding.reader.get, sources)), strict=True)
    return [await _missing(binding, ref) for ref, read in reads if read.absent or (read.gap and ref == reported)]


def reported_source(binding: Binding) -> Ref | None:
    """The Secret or ConfigMap that the status calls missing, unless that is a service itself."""
    message = binding.complaint.message
    found = reported_absent(message, binding.ref.namespace)
    if not found or any(names_as_missing(message, service.kind, service.ref.name) for service in binding.services):
        return None
    service = _pointing_at(binding, found.name)
    return replace(found, namespace=service.ref.namespace) if service else found


def is_annotated(binding: Binding) -> bool:
    """Whether any service's data comes through annotations, which may be on its CRD."""
    return any(_annotations(one) or not _offers_secret(one) for one in binding.services if one.kind.key != SECRET.key)


def no_data(seen: Sighting) -> Cause | None:
    binding, services = seen.it, seen.it.services
    if offering := next(filter(_offers_secret, services), None):
        return mended(f"{offering.ref.brief} offers binding data now")
    if not services:
        return None
    ref, (why, fix) = services[0].ref, _why_no_data(binding, services[0])
    names, several = listed(service.ref.brief for service in services), len(services) > 1
    cause = seen.cause(services=f"{names} {'expose' if several else 'exposes'}", why="" if several else f", as {why}")
    # A service that is not ready may publish its Secret once it is.
    links = [Link(ref, Role.DEPENDENCY)] * condition_of(services[0].obj or {}, "Ready").false
    return cause._replace(fixes=[fix], blame=ref, links=links, outage=f"That leaves {binding.ref.brief} with no data.")


def bad_annotation(seen: Sighting) -> Cause | None:
    service = _pointing_at(seen.it, "")
    return service and seen.cause(service=service.ref)._replace(blame=service.ref, evidence=_paths(service))


def _why_no_data(binding: Binding, service: Reference) -> tuple[str, Fix]:
    if service.kind.key == SECRET.key:
        return "it is empty", edit(service.ref, "Put the keys that the application expects")
    if _annotations(service):
        fix = Fix("Check that each annotation's path leads to a value.", service.ref.kubectl("get", "-o", "yaml"))
        return f"its {_PREFIX} annotations yield no values, or were added after the last attempt", fix
    if binding.complaint.reason != "NoBindingData":
        fix = edit(binding.ref, "Wait for it to be provisioned, or name a Secret as the service")
        return f"it names no Secret in {_PROVISIONED}", fix
    advice = "Annotate what it should expose, as here its name as `host`, or make a Secret the binding's service."
    fix = plan(advice, Risk.DISRUPTIVE, annotate(service.ref, f"{_PREFIX}/host", "path={.metadata.name}"))
    if any(key.startswith(_PREFIX) for key in map_at(service.obj, "spec.template.metadata.annotations")):
        return f"its {_PREFIX} annotations are on its Pod template, where they do not count", fix
    return f"it has no {_PREFIX} annotation and no {_PROVISIONED}", fix


def _offers_secret(service: Reference) -> bool:
    return bool(map_at(service.obj, "keys") if service.kind.key == SECRET.key else text_at(service.obj, _PROVISIONED))


def _pointing_at(binding: Binding, name: str) -> Reference | None:
    """The likeliest service: annotations may be on its CRD, and those named like a password arrive redacted."""

    def likelihood(service: Reference) -> tuple[bool, ...]:
        named, annotations = bool(name) and text_at(service.obj, _PROVISIONED) == name, _annotations(service)
        return named, "objectType=" in " ".join(annotations.values()), bool(annotations), service.kind.key != SECRET.key

    return max(binding.services, key=likelihood, default=None)


async def _missing(binding: Binding, source: Ref) -> Finding:
    service = _pointing_at(binding, source.name)
    obj, pointer = (service.obj, service.ref.brief) if service else (None, "its service")
    field = _PROVISIONED if text_at(obj, _PROVISIONED) == source.name else f"the {_PREFIX} annotations"
    effect = f"{binding.ref.brief} cannot read the binding data that {pointer} says is there"
    found = await missing_object(
        binding.reader, "servicebinding.data-source-missing", source, obj or binding.obj, field, effect
    )
    return found if field == _PROVISIONED else replace(found, evidence=_paths(service) if service else [])


def _paths(service: Reference) -> list[Evidence]:
    """Only annotations that are paths: any other value is binding data itself."""
    paths = (f"{key}: {value}" for key, value in _annotations(service).items() if value.startswith("path="))
    return [Evidence(f"{service.ref} annotations", "\n".join(paths))]


def _annotations(service: Reference) -> dict[str, str]:
    return {key: value for key, value in annotations_of(service.obj or {}).items() if key.partition("/")[0] == _PREFIX}
