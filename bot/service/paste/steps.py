"""The one command to run and paste next. Its output is bound for a channel, so it never prints a Secret's values."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from bot.core import kinds
from bot.core.findings import Diagnosis
from bot.core.pastes import UNKNOWN_NAMESPACE, UNNAMED
from bot.core.ref import Kind, Ref
from bot.core.selectors import Selector
from bot.core.wording import kubectl
from bot.systems import paste_hooks

# They work by existing.
_PASSIVE = (
    *(kinds.SERVICE_ACCOUNT, kinds.CRD, kinds.NAMESPACE),
    *(kinds.ROLE, kinds.ROLE_BINDING, kinds.CLUSTER_ROLE, kinds.CLUSTER_ROLE_BINDING),
)


class Shows(StrEnum):
    OBJECT = "object"
    LIST = "list"
    EVENTS = "events"
    LOG = "log"


class Step(NamedTuple):
    command: str
    shows: Shows
    about: Ref
    """With no name for a list."""


class Miss(NamedTuple):
    """A read that the paste could not answer."""

    step: Step
    wanted_by: Ref | None
    optional: bool


ANY_OBJECT = Step(kubectl(UNKNOWN_NAMESPACE, "get", "KIND", "NAME", "-o", "yaml"), Shows.OBJECT, Ref("", "", ""))
"""For when the paste names no object that fails."""
_WHOLE = (Shows.OBJECT, Shows.LOG)


def object_step(ref: Ref, resource: str = "") -> Step:
    """Where a table gave no namespace, or only a category of kinds, a field selector finds the object."""
    resource, namespace = resource or ref.resource, ref.namespace
    if _holds_values(resource):
        return ANY_OBJECT
    if namespace == UNKNOWN_NAMESPACE or (ref.kind == UNNAMED.kind and resource != UNNAMED.kind):
        which, namespace = ["-A", "--field-selector", f"metadata.name={ref.name}"], ""
    else:
        which = ["--field-selector", f"metadata.name={ref.name}"] if ref.name.startswith("-") else [ref.name]
    return Step(kubectl(namespace, "get", resource, *which, "-o", "yaml"), Shows.OBJECT, ref)


def list_step(kind: Kind, namespace: str, selector: Selector) -> Step:
    ref = kind.ref("", namespace := "" if _is_telling(kind.kind) else namespace)
    which = [*(["-A"] if kind.namespaced and not namespace else []), *(["-l", str(selector)] if str(selector) else [])]
    return Step(kubectl(ref.namespace, "get", ref.resource, *which, "-o", "yaml"), Shows.LIST, ref)


def events_step(ref: Ref) -> Step:
    about = f"involvedObject.kind={ref.kind},involvedObject.name={ref.name}"
    command = kubectl(ref.namespace or "default", "get", "events", "--field-selector", about, "-o", "yaml")
    return Step(command, Shows.EVENTS, ref)


def log_step(pod: Ref, container: str, *, previous: bool) -> Step:
    flags = (f"--container={container}", "--tail=40", *["--previous"] * previous)
    return Step(kubectl(pod.namespace, "logs", f"pod/{pod.name}", *flags), Shows.LOG, pod)


def next_step(diagnosis: Diagnosis, missed: Sequence[Miss], asked: Sequence[Step]) -> Step:
    """Of all that the walk could not read, what is likeliest to hold the cause. Else the object again."""
    cause = diagnosis.cause
    suspect, reporter = (cause.object, cause.found_at) if cause else (diagnosis.target, diagnosis.target)
    said = " ".join((cause.summary, *(item.text for item in cause.evidence))).lower() if cause else ""
    words = set(re.findall(r"[\w.-]*\w", said))
    tree = {node.ref for node in diagnosis.tree.walk()}
    passive = {kind.key for kind in _PASSIVE}

    def is_named(ref: Ref | None) -> bool:
        return ref is not None and {ref.name, ref.kind.lower()} <= words

    def signs(miss: Miss) -> tuple[bool, ...]:
        """The strongest first."""
        about, shows = miss.step.about, miss.step.shows
        is_object, is_narrow = shows is Shows.OBJECT, shows is Shows.LIST and " -l " in miss.step.command
        return (
            shows is Shows.LOG,
            is_object and is_named(about),
            is_narrow and about.kind == kinds.POD.kind,
            is_object and about in tree,
            is_narrow and about.kind.lower() in words,
            shows is Shows.LIST and _is_telling(about.kind),
            shows is Shows.EVENTS and not miss.optional,
            (is_object or is_narrow) and not miss.optional,
        )

    def promise(miss: Miss) -> tuple[bool, ...]:
        is_near = miss.wanted_by == reporter or is_named(miss.wanted_by)
        return miss.step.about == suspect and miss.step.shows in _WHOLE, is_near, *signs(miss)

    def is_useful(miss: Miss) -> bool:
        about = miss.step.about
        is_passive = _holds_values(about.resource) or (about.key in passive and about != suspect)
        return miss.wanted_by in tree and miss.step not in asked and not is_passive and any(signs(miss))

    best = max(filter(is_useful, missed), key=promise, default=None)
    return best.step if best else object_step(diagnosis.target)


def _is_telling(kind: str) -> bool:
    return kind == kinds.STORAGE_CLASS.kind or any(kind in hooks.telling_kinds for hooks in paste_hooks())


def _holds_values(resource: str) -> bool:
    return re.match(r"(?i)(?:secrets?|configmaps?|cm)(?:\.|$)", resource) is not None
