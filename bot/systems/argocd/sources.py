"""An Application's sources, and the chart values that are written in them."""

from collections.abc import Mapping, Sequence
from functools import reduce

import yaml

from bot.causes.addresses import public
from bot.causes.manifests import ValueSetter
from bot.core.changes import Input, Risk, Source
from bot.core.fieldpath import leaves, value_at
from bot.core.findings import Fix
from bot.core.inputs import Inputs, ValueSource
from bot.core.objects import Obj, map_at, maps_at, merged, text_at, texts_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.fixes.plans import appending, edit, nested, setting


def sources_of(app: Obj) -> dict[str, Obj]:
    """By path. `sources` overrides `source`."""
    many = {f"spec.sources[{index}]": source for index, source in enumerate(maps_at(app, "spec.sources"))}
    return many or {"spec.source": map_at(app, "spec.source")}


def deploying(app: Obj) -> dict[str, Obj]:
    """Without those that only lend files to another."""
    return {
        path: one for path, one in sources_of(app).items() if one.get("path") or one.get("chart") or "ref" not in one
    }


def origin(source: Obj) -> Source | None:
    """None for a packaged chart, which its user does not change."""
    url = text_at(source, "repoURL")
    if not url or source.get("chart"):
        return None
    return Source(public(url), text_at(source, "targetRevision") or "HEAD", text_at(source, "path"))


def origin_of(app: Obj) -> Source | None:
    """With several sources, nothing tells which of them holds an object."""
    sources = [*deploying(app).values()]
    return origin(sources[0]) if len(sources) == 1 else None


def destination_of(app: Obj) -> str:
    return text_at(app, "spec.destination.namespace")


def revisions_in(holder: Obj) -> str:
    return ", ".join(texts_at(holder, "revisions")) or text_at(holder, "revision")


def with_values(app: Obj, path: str, values: Mapping[str, object]) -> Obj | list[Obj]:
    """The body that sets dotted keys. valuesObject would silence a `values` text, and loses to a parameter."""
    helm = value_at(app, f"{path}.helm") or {}
    named = {text_at(one, "name") for one in maps_at(helm, "parameters")}
    if text_at(helm, "values") or named & values.keys() or ("[" in path and helm):
        return appending(
            app, f"{path}.helm.parameters", *({"name": key, "value": str(new)} for key, new in values.items())
        )
    tree = reduce(merged, (nested(f"valuesObject.{key}", new) for key, new in values.items()))
    return setting(f"{path}.helm", tree)


def setter(app: Obj, path: str) -> ValueSetter:
    def set_value(intent: str, key: str, blank: Input) -> Fix:
        if blank.secret:
            return Fix(f"{intent}. Prefer a Secret, if the chart takes one: many can read {Ref.of(app).brief}.")
        return edit(Ref.of(app), intent, with_values(app, path, {key: blank.blank}), Risk.DISRUPTIVE, [blank])

    return set_value


def written_values(source: Obj) -> Obj:
    """Those in the Application itself, as one tree."""
    try:
        text = yaml.load(text_at(source, "helm.values"), yaml.CSafeLoader)
    except (yaml.YAMLError, RecursionError):
        text = None
    parameters = (nested(text_at(one, "name"), one.get("value")) for one in maps_at(source, "helm.parameters"))
    values: Obj = reduce(
        merged, parameters, map_at(source, "helm.valuesObject") or (text if isinstance(text, dict) else {})
    )
    return values


async def _values(app: Obj, reader: Reader) -> Sequence[ValueSource]:
    found = []
    for path, source in sources_of(app).items():
        found += [ValueSource(f"The file {name}", note="It is in Git.") for name in texts_at(source, "helm.valueFiles")]
        if keys := [key for key, _ in leaves(written_values(source))]:
            found.append(ValueSource(f"{path}.helm of {Ref.of(app).brief}", keys))
    return found


INPUTS = Inputs(_values)
