"""Why a deployer could not build, render or apply its manifests, and where that is mended."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.causes.cause import Cause
from bot.causes.explain import explain_rejection
from bot.causes.messages import captured, flattened
from bot.causes.signatures import Sighting, investigate
from bot.core.changes import Input, Risk, Source
from bot.core.findings import Fix
from bot.core.objects import Obj
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.fixes.grants import MANAGING
from bot.fixes.plans import ask_for, patch, plan
from bot.redaction.names import is_about_a_secret

ValueSetter = Callable[[str, str, Input], Fix]
"""Takes an intent, a dotted key of a chart's values, and the blank for it."""
# Each tool unpacks the repository somewhere of its own.
_CHECKOUT = r"/tmp/kustomization-\d{1,20}/?|<path to cached source>/?|/tmp/[\da-f-]{36}/"
_IN_THE_MANIFESTS = (
    "manifests.",
    "api.invalid-field",
    "api.unknown-field",
    "api.version-not-served",
    "admission.denied",
)


class Delivery(NamedTuple):
    """What the caller knows of the attempt. It is `it` to the signatures."""

    obj: Obj
    reader: Reader | None
    """None where the manifests go to another cluster."""
    namespace: str = ""
    """Where they go, unless a message says otherwise."""
    source: Source | None = None
    path_field: str = ""
    """The field that names the folder in the source."""
    set_value: ValueSetter | None = None
    namespace_field: str = ""
    """The field that gives every object a namespace."""

    @property
    def repository(self) -> str:
        return str(self.source._replace(path="")) if self.source else "its source"


async def explain_delivery(message: str, delivery: Delivery) -> Cause | None:
    text = re.sub(_CHECKOUT, "", flattened(message.partition("Last Helm logs:")[0]))
    namespace = captured(r"^[A-Z]\w{1,62}/([a-z0-9-]{1,63})/\S+ ", text) or delivery.namespace
    cause = await explain_rejection(text, delivery.obj, delivery.reader, MANAGING, namespace)
    cause = cause or await investigate("bot.causes", ["helm", "build"], text, delivery)
    if cause is None or (first := cause.fixes[0]).changes:
        return cause
    if cause.rule == "api.crd-missing":
        order = "If the same source brings that CRD, move what uses it to a later step. Or remove it"
        return cause.offering(in_source(order, delivery.source))
    if cause.rule.startswith(_IN_THE_MANIFESTS):
        return cause._replace(fixes=[in_source(first.text, delivery.source), *cause.fixes[1:]])
    return cause


def in_source(order: str, source: Source | None) -> Fix:
    """`order` is a sentence, or the start of one that goes on with where to do it."""
    place = source or "its source"
    return Fix(f"{order} That is in {place}." if order.endswith(".") else f"{order} in {place}.", source=source)


def path_missing(seen: Sighting) -> Cause:
    cause, field = seen.cause(), seen.it.path_field
    blank = Input("FOLDER", "The folder that holds the manifests now")
    return cause._replace(fixes=[ask_for(Ref.of(seen.it.obj), f"Correct {field}", field, blank)]) if field else cause


def namespace_unset(seen: Sighting) -> Cause:
    cause, obj = seen.cause(), seen.it.obj
    blank = Input("NAMESPACE", "The namespace to deploy into", default=seen.it.namespace or None)
    field = seen.it.namespace_field
    fix = (
        ask_for(Ref.of(obj), f"Set {field}", field, blank, warning="That moves all its objects there.")
        if field
        else None
    )
    return cause._replace(fixes=[fix, in_source(cause.fixes[0].text, seen.it.source)]) if fix else cause


def demanded(seen: Sighting) -> Cause:
    named = captured(r"\.Values\.([\w.]*\w)|\b([a-z]\w*(?:\.[a-z]\w*)+)\b|^([a-z]\w*) (?:is req|must)", seen("demand"))
    return _with_value(seen.cause(), seen, seen("key") or named)


def against_schema(seen: Sighting) -> Cause:
    demand, parent = seen("demand").partition(" - ")[0], seen("key").replace("/", ".").replace("(root)", "")
    key = ".".join(filter(None, (parent, captured(r"missing property '(\w+)'|^(\w+) is required", demand))))
    choices = re.findall(r"""["']([^"']{1,63})["']""", demand.partition("one of")[2])
    cause = seen.cause(key=key or "at the top", demand=demand)
    return _with_value(
        cause, seen, "" if "dditional propert" in demand else key, choices, number="want integer" in demand
    )


def _with_value(cause: Cause, seen: Sighting, key: str, choices: Sequence[str] = (), *, number: bool = False) -> Cause:
    if not (key and seen.it.set_value):
        return cause._replace(fixes=[Fix(f"{cause.fixes[0].text} in the values of {Ref.of(seen.it.obj).brief}.")])
    blank = Input("VALUE", f"The value of {key}", tuple(choices), secret=is_about_a_secret(key), number=number)
    return cause._replace(fixes=[seen.it.set_value(f"Set the value {key}", key, blank)])


async def not_owned(seen: Sighting) -> Cause:
    other, reader = captured(r'release-name" must equal "[^"]+": current value is "([^"]+)"', seen.text), seen.it.reader
    cause = seen.cause(owner=f"belongs to the release {other}" if other else "belongs to no release")
    marks = dict(re.findall(r'key "(meta\.helm\.sh/[\w-]+)":? must (?:be set to|equal) "([^"]{1,253})"', seen.text))
    kind = next((kind for kind in (await reader.kinds() if reader else ()) if kind.kind == seen("kind")), None)
    if other or not (kind and marks):
        return cause._replace(fixes=[Fix(f"Take {seen('kind')} {seen('name')} out of one chart, or rename it there.")])
    ref = kind.ref(seen("name"), seen("namespace"))
    body = {"metadata": {"annotations": marks, "labels": {"app.kubernetes.io/managed-by": "Helm"}}}
    text = f"Mark {ref.brief} as this release's. Helm then overwrites it, and deletes it with the release."
    return cause._replace(blame=ref, fixes=[plan(text, Risk.DISRUPTIVE, patch(ref, body, direct=True))])
