"""Where a HelmRelease takes its values from, and a Kustomization its variables."""

from collections.abc import Sequence
from dataclasses import replace

from bot.causes.credentials import unmet
from bot.causes.manifests import ValueSetter
from bot.causes.missing import keys_of, missing_key, value_source
from bot.core.changes import Input, Risk
from bot.core.fieldpath import leaves, value_at
from bot.core.findings import Finding, Fix
from bot.core.inputs import Inputs, ValueSource
from bot.core.kinds import CONFIG_MAP, SECRET
from bot.core.objects import Obj, map_at, maps_at, namespace_of, text_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.fixes.plans import ask_for
from bot.inspection.references import Reference
from bot.systems.flux.kinds import RELEASE


def holders_in(obj: Obj, path: str, default_key: str = "") -> list[Reference]:
    """The Secrets and ConfigMaps in that list which are not optional."""
    return [
        Reference(_holder(entry, obj), f"{path}[{index}].name", text_at(entry, "valuesKey") or default_key)
        for index, entry in enumerate(maps_at(obj, path))
        if not entry.get("optional")
    ]


def _holder(entry: Obj, obj: Obj) -> Ref:
    return (SECRET if entry.get("kind") == SECRET.kind else CONFIG_MAP).ref(text_at(entry, "name"), namespace_of(obj))


async def unresolved(obj: Obj, error: str, reader: Reader) -> Finding | None:
    """`optional` excuses a missing object, and never a missing key."""
    ref, effect = Ref.of(obj), f"{Ref.of(obj).brief} has no values"
    for index, entry in enumerate(maps_at(obj, "spec.valuesFrom")):
        holder, key = _holder(entry, obj), text_at(entry, "valuesKey") or "values.yaml"
        read, is_named = await reader.get(holder, optional=True), f"/{holder.name}'" in error
        if key not in keys_of(read.obj) if read.obj else is_named and "key not found" in error:
            field, present = f"spec.valuesFrom[{index}].valuesKey", sorted(keys_of(read.obj))
            found = missing_key("generic.key-missing", holder, key, read.obj, obj, field, effect)
            blank = Input.among("KEY", f"The key of {holder.brief} that holds the values", present, key)
            rename = ask_for(ref, f"Set valuesKey to {blank.default or 'the key that it has'}", field, blank, Risk.SAFE)
            return replace(found, fixes=[rename, *(fix for fix in found.fixes if fix.inputs)])
    return await unmet(obj, holders_in(obj, "spec.valuesFrom", "values.yaml"), error, reader, effect)


def setter(obj: Obj) -> ValueSetter:
    """Values that are written in the HelmRelease win over those from elsewhere."""

    def set_value(intent: str, key: str, blank: Input) -> Fix:
        if blank.secret:
            return Fix(f"{intent} in a Secret, and name that in spec.valuesFrom of {Ref.of(obj).brief}.")
        wrong = str(value_at(obj, f"spec.values.{key}") or "")
        blank = blank._replace(default=Input.among(blank.name, "", blank.choices, wrong).default)
        return ask_for(Ref.of(obj), intent, f"spec.values.{key}", blank)

    return set_value


async def _values(obj: Obj, reader: Reader) -> Sequence[ValueSource]:
    is_release = obj["kind"] == RELEASE.kind
    listing, inline = (
        ("spec.valuesFrom", "spec.values")
        if is_release
        else ("spec.postBuild.substituteFrom", "spec.postBuild.substitute")
    )
    held = [await value_source(_holder(entry, obj), reader) for entry in maps_at(obj, listing)]
    keys = [path for path, _ in leaves(map_at(obj, inline))]
    return [*held, *[ValueSource(f"{inline} of {Ref.of(obj).brief}", keys)] * bool(keys)]


INPUTS = Inputs(_values)
