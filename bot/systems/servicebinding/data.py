"""The data that a backing service offers: by being a Secret, by naming one, or through annotations."""

import asyncio
import re
from collections.abc import Iterator

from bot.causes.missing import missing_object
from bot.core.findings import Evidence, Finding, Fix
from bot.core.kinds import CONFIG_MAP, SECRET
from bot.core.objects import Obj, annotations_of, condition_of, map_at, text_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import clip_middle, listed
from bot.systems.servicebinding.binding import Binding, Reference
from bot.systems.servicebinding.references import names_as_missing
from bot.systems.servicebinding.rules import Rule

_PREFIX = "service.binding"
_PROVISIONED = "status.binding.name"
_NO_DATA = r"NoBindingData|ServiceMissingBinding|no binding data|no secret name provided"
_BAD_ANNOTATION = ("InvalidAnnotation", "ValueNotFound", "DataNotMap", "ErrorReadingBinding")


async def missing_sources(binding: Binding, reader: Reader) -> list[Finding]:
    """Secrets and ConfigMaps that a service points at, and that do not exist."""
    sources = dict(_sources(binding))
    reads = await asyncio.gather(*map(reader.get, sources))
    return [
        await _missing_source(binding, source, service, reader)
        for (source, service), read in zip(sources.items(), reads, strict=True)
        if read.absent or (read.gap and source == reported_source(binding))
    ]


def reported_source(binding: Binding) -> Ref | None:
    """The Secret or ConfigMap that the status calls missing, unless that is a service itself."""
    message = binding.complaint.message
    found = re.search(r'(?i)\b(secret|configmap)s? "([^"]{1,253})" not found', message)
    if not found or any(names_as_missing(message, service.kind, service.ref.name) for service in binding.services):
        return None
    service = _pointing_at(binding, found[2])
    kind = SECRET if found[1].lower() == "secret" else CONFIG_MAP
    return kind.ref(found[2], service.ref.namespace if service else binding.ref.namespace)


def lacks_data(binding: Binding) -> bool:
    return re.search(_NO_DATA, f"{binding.complaint.reason} {binding.complaint.message}") is not None


def is_annotated(binding: Binding) -> bool:
    """Whether any service's data comes through annotations, which may be on its CRD."""
    return any(
        _annotations(service.obj or {}) or not offers_secret(service)
        for service in binding.services
        if not _is_secret(service)
    )


def offers_secret(service: Reference) -> bool:
    return bool(text_at(service.obj, _PROVISIONED) or (_is_secret(service) and map_at(service.obj, "keys")))


def no_data(binding: Binding) -> Finding:
    """Where the service is not ready, this is a symptom: it may publish its Secret once it is."""
    service, *others = binding.services
    ref, obj = service.ref, service.obj or {}
    names = listed(other.ref.brief for other in binding.services)
    if _is_secret(service):
        why, fix = "the Secret is empty", Fix("Add the keys that the application expects.", ref.kubectl("edit"))
    elif _annotations(obj):
        why = f"its {_PREFIX} annotations yield no values, or were added after the last attempt"
        fix = Fix("Check that each annotation's path leads to a value.", ref.kubectl("get", "-o", "yaml"))
    elif binding.complaint.reason != "NoBindingData":
        why = f"it names no Secret in {_PROVISIONED}"
        fix = Fix("Wait for it to be provisioned, or make a Secret the binding's service.", binding.ref.kubectl("edit"))
    else:
        misplaced = any(key.startswith(_PREFIX) for key in map_at(obj, "spec.template.metadata.annotations"))
        why = f"it has no {_PREFIX} annotation and no {_PROVISIONED}"
        why = f"its {_PREFIX} annotations are on its Pod template, where they do not count" if misplaced else why
        advice = "Annotate what it should expose, as here its name as `host`, or make a Secret the binding's service."
        fix = Fix(advice, ref.kubectl("annotate", f"{_PREFIX}/host=path={{.metadata.name}}"))
    summary = f"{names} {'expose' if others else 'exposes'} no binding data for {binding.ref.brief} to project"
    summary += "." if others else f": {why}."
    return Finding(Rule.NO_BINDING_DATA, ref, summary, fixes=[fix], symptom=condition_of(obj, "Ready").false)


def bad_annotation(binding: Binding) -> Finding | None:
    complaint = binding.complaint
    if complaint.reason not in _BAD_ANNOTATION or not (service := _pointing_at(binding, "")):
        return None
    summary = (
        f"A {_PREFIX} annotation of {service.ref.brief}, or of its CRD, cannot be evaluated: "
        f"{clip_middle(complaint.message, 160)}"
    )
    fix = Fix("Correct the annotation, or set the field that its path names.", service.ref.kubectl("edit"))
    return Finding(Rule.BAD_ANNOTATION, service.ref, summary, _annotation_evidence(service), [fix])


def _sources(binding: Binding) -> Iterator[tuple[Ref, Reference | None]]:
    for service in binding.services:
        if name := text_at(service.obj, _PROVISIONED):
            yield SECRET.ref(name, service.ref.namespace), service
    if reported := reported_source(binding):
        yield reported, _pointing_at(binding, reported.name)


def _pointing_at(binding: Binding, name: str) -> Reference | None:
    """The likeliest service: annotations may be on its CRD, and those named like a password arrive redacted."""

    def likelihood(service: Reference) -> tuple[bool, ...]:
        annotations = _annotations(service.obj or {})
        return (
            bool(name) and text_at(service.obj, _PROVISIONED) == name,
            any("objectType=" in value for value in annotations.values()),
            bool(annotations),
            not _is_secret(service),
        )

    return max(binding.services, key=likelihood, default=None)


async def _missing_source(binding: Binding, source: Ref, service: Reference | None, reader: Reader) -> Finding:
    obj = service.obj if service else None
    field = _PROVISIONED if text_at(obj, _PROVISIONED) == source.name else f"the {_PREFIX} annotations"
    pointer = service.ref.brief if service else "its service"
    effect = f"{binding.ref.brief} cannot read the binding data that {pointer} says is there"
    found = await missing_object(reader, Rule.DATA_SOURCE_MISSING, source, obj or binding.obj, field, effect)
    if obj and field == _PROVISIONED:
        return found
    return Finding(found.rule, source, found.summary, _annotation_evidence(service) if service else [], found.fixes)


def _annotation_evidence(service: Reference) -> list[Evidence]:
    """Only paths: any other value is binding data itself."""
    paths = (f"{key}: {value}" for key, value in _annotations(service.obj or {}).items() if value.startswith("path="))
    return [Evidence(f"{service.ref} annotations", "\n".join(paths))]


def _annotations(obj: Obj) -> dict[str, str]:
    return {key: value for key, value in annotations_of(obj).items() if key.partition("/")[0] == _PREFIX}


def _is_secret(service: Reference) -> bool:
    return service.kind.key == SECRET.key
