"""The objects that an alert is about, from the text of Alertmanager's, Flux's and Argo CD's messages."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.commands.command import Command
from bot.commands.question import Question, terms_in

_MOST_TEXT = 20_000
_MOST_WORDS = 200
_NAME = r"[a-z0-9](?:[a-z0-9.-]{0,251}[a-z0-9])?"
_NAMESPACE = r"[a-z0-9][a-z0-9-]{0,62}"
_ALERTMANAGER = r"\[(?:FIRING|RESOLVED)\b"
# The labels that name an object, widest first. Beside another of them, `pod` is usually the exporter's own.
_NAMING_LABELS = {
    "deployment": "deployment.apps",
    "statefulset": "statefulset.apps",
    "daemonset": "daemonset.apps",
    "cronjob": "cronjob.batch",
    "job_name": "job.batch",
    "horizontalpodautoscaler": "horizontalpodautoscaler",
    "persistentvolumeclaim": "persistentvolumeclaim",
    "exported_pod": "pod.core",
    "pod": "pod.core",
}


class Alert(NamedTuple):
    readings: tuple[tuple[Command, ...], ...]
    """The objects that it names, by each way of reading it, the surest first. A kind in them may be no kind at all."""
    question: Question
    """All its words, since Alertmanager's default title has the labels' values without their names."""
    cluster: str
    known_format: bool


def read_alert(text: str) -> Alert:
    text = re.sub(r"[*`]", "", text[:_MOST_TEXT])
    labels = _labels(text)
    controllers = [*_flux(text)] or [*_argo_cd(text)]
    # `KubePodCrashLooping` tells the kind.
    alert_names = re.findall(r"\b(?:[A-Z][a-z]{1,20}){2,8}\b", text)[:3]
    words = dict.fromkeys((*(run for name in alert_names for run in _runs(name)), *terms_in(text)))
    return Alert(
        readings_of(labels, text, controllers),
        Question(Command(), tuple(words)[:_MOST_WORDS]),
        next(iter(labels.get("cluster", ())), ""),
        bool(controllers or re.search(_ALERTMANAGER, text)),
    )


def readings_of(
    labels: dict[str, list[str]], text: str, surest: Sequence[Command] = ()
) -> tuple[tuple[Command, ...], ...]:
    readings = (surest, _by_kind_label(labels), _described(text[:_MOST_TEXT]), _by_naming_label(labels))
    return tuple(objects for reading in readings if (objects := tuple(dict.fromkeys(reading))))


def _flux(text: str) -> Iterator[Command]:
    """The attachment's author is `kind/name.namespace`."""
    for kind, name, namespace in re.findall(rf"(?m)^([a-z]{{3,40}})/({_NAME})\.({_NAMESPACE})$", text):
        yield Command(kind=kind, name=name, namespace=namespace)


def _argo_cd(text: str) -> Iterator[Command]:
    linked = re.findall(rf"://[^\s/]{{1,253}}\S{{0,80}}?/applications/(?:({_NAMESPACE})/)?({_NAME})", text)
    said = re.findall(rf"(?:Application|operation of application) ()({_NAME}) (?:has|is|sync) ", text)
    if said or "Sync Status" in text:
        for namespace, name in (linked or said)[:1]:
            yield Command(kind="application.argoproj.io", name=name, namespace=namespace)


def _described(text: str) -> Iterator[Command]:
    """`Pod shop/web-1 is crash looping`, as the usual rules' descriptions have it."""
    for kind, namespace, name in re.findall(rf"\b([A-Z][A-Za-z]{{1,40}}) ({_NAMESPACE})/({_NAME})(?![\w/])", text):
        yield Command(kind=kind.lower(), name=name, namespace=namespace)


def _labels(text: str) -> dict[str, list[str]]:
    """From `name = value`, `name: value` and `name="value"`. A grouped alert repeats them."""
    labels: dict[str, list[str]] = {}
    for key, value in re.findall(r'(?<![\w/.-])(\w{1,40}) ?[=:]\s{0,3}"?(\w[\w.-]{0,252})(?![\w/:])', text):
        labels.setdefault(key.lower(), []).append(value.rstrip("."))
    return labels


def _by_kind_label(labels: dict[str, list[str]]) -> Iterator[Command]:
    kinds = labels.get("customresource_kind") or labels.get("kind") or []
    return _paired([kind.lower() for kind in kinds], labels.get("name", []), labels)


def _by_naming_label(labels: dict[str, list[str]]) -> Iterator[Command]:
    label = next((label for label in _NAMING_LABELS if label in labels), "")
    return _paired([_NAMING_LABELS[label]] if label else [], labels.get(label, []), labels)


def _paired(kinds: list[str], names: list[str], labels: dict[str, list[str]]) -> Iterator[Command]:
    """A label that is given once holds for every name."""
    # Prometheus moves a metric's own namespace aside where it clashes with the exporter's.
    namespaces = labels.get("exported_namespace") or labels.get("namespace") or [""]
    for index, name in enumerate(names if kinds else []):
        kind, namespace = (values[index] if len(values) == len(names) else values[0] for values in (kinds, namespaces))
        yield Command(kind=kind, name=name, namespace=namespace.lower())


def _runs(camel_case: str) -> Iterator[str]:
    """Every run of its words: `stateful`, `statefulset`, `set` and so on."""
    parts = re.findall(r"[A-Z][a-z]+", camel_case)
    return ("".join(parts[start:end]).lower() for end in range(len(parts) + 1) for start in range(end))
