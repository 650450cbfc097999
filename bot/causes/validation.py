"""An object that the API server rejects for what it contains."""

import re
from dataclasses import replace
from typing import NamedTuple

from bot.causes.cause import Cause
from bot.causes.messages import captured
from bot.causes.signatures import Sighting
from bot.core.changes import Input, Risk
from bot.core.findings import Fix
from bot.core.kinds import JOB, STATEFUL_SET
from bot.core.ref import Ref
from bot.core.wording import clip, listed
from bot.fixes.plans import ask_for, delete, deployed_by, plan

_FIELD_ERROR = (
    r"(?<![^\s\[])([\w<][\w.\[\]/<>*-]{0,300}): "
    r"(Invalid value|Required value|Unsupported value|Duplicate value|Forbidden|Not found|Too long|Too many)\b:? ?"
)
IMMUTABLE = (
    r"immutable|updates to .{1,400} are forbidden|may not (?:change|be changed)|cannot (?:change|be changed|be updated)"
)

_LOSSES = {
    "CustomResourceDefinition": "that deletes every object of its kind, in all namespaces",
    "Namespace": "that deletes everything in it",
    "PersistentVolume": "its data may be lost",
    "PersistentVolumeClaim": "its data may be lost",
}


class FieldError(NamedTuple):
    field: str
    type: str
    detail: str

    def __str__(self) -> str:
        if self.type == "Required value":
            return f"{self.field} is required" + (f" ({clip(self.detail, 80)})" if self.detail else "")
        value, why = self._value_and_reason()
        shown = f" is {value}" if 0 < len(value) <= 70 else ""
        return f"{self.field}{shown}: {clip(why, 120) or self.type.lower()}"

    @property
    def blank(self) -> Input | None:
        """For a value that one word can correct."""
        value, why = self._value_and_reason()
        if self.type not in ("Invalid value", "Unsupported value") or not re.fullmatch(r'-?\d+|"[^"]*"', value):
            return None
        choices = tuple(re.findall(r'"([^"]{1,63})"', why.partition("supported values:")[2]))
        return Input("VALUE", f"The right value for {self.field}", choices, number=not value.startswith('"'))

    def _value_and_reason(self) -> tuple[str, str]:
        if self.type in ("Forbidden", "Too long"):
            return "", self.detail
        if found := re.match(r'("[^"]{0,5000}"|[^\s{\[:]{1,100}|.{1,30000}?[}\])])(?:: |$)', self.detail):
            return found[1], self.detail[found.end() :]
        return "", self.detail


async def invalid(seen: Sighting) -> Cause | None:
    if not (errors := field_errors(seen.rest)):
        return None
    # An aggregated API may leave the kind out; kapp has named it before.
    kind = seen("kind") or captured(r"resource (\w{1,63})/", seen.text).capitalize()
    rejected = Ref(seen("group"), kind or "object", seen("name"), seen.it.namespace)
    known = await seen.it.reader.kind(rejected.group, kind) if seen.it.reader else None
    rejected = replace(rejected, version=known.version if known else "v1")
    if frozen := [error for error in errors if re.search(IMMUTABLE, error.detail)]:
        return immutable(rejected, frozen)
    others = listed((error.field for error in errors[1:] if error.field != errors[0].field), most=2)
    why = f"{errors[0]} (also {others})" if others else errors[0]
    cause = seen.cause(what=rejected.brief, why=why, field=errors[0].field)
    if not (known and seen.it.applies and (blank := errors[0].blank)):
        return cause
    fix = ask_for(rejected, f"Correct {errors[0].field}", errors[0].field, blank)
    return cause._replace(fixes=[deployed_by(Ref.of(seen.it.obj), fix)])


def unknown_field(seen: Sighting) -> Cause | None:
    unknown = re.findall(r'unknown field "([^"]{1,300})"| \.(\S{1,300}): field not declared in schema', seen.text)
    return seen.cause(what=_decoded(seen.text), fields=listed(map("".join, unknown), most=3)) if unknown else None


def undecodable(seen: Sighting) -> Cause:
    why = seen("why")
    if found := re.search(r"cannot unmarshal (\w+).{0,40}? into Go struct field \w*\.(\S+) of type (\S+)", why):
        why = f"{found[2]} has the wrong type, {found[1]} where {found[3]} is expected"
    return seen.cause(what=_decoded(seen.text), why=clip(why, 160))


def _decoded(text: str) -> str:
    kind = captured(r"cannot be handled as a (\w{1,63}):|ValidationError\((\w{1,63})|, Kind=(\w{1,63})\)", text)
    name = captured(rf"resource {kind.lower()}/(\S{{1,253}})", text)
    return f"{kind} {name}".strip() or "the manifest"


def field_errors(text: str) -> list[FieldError]:
    _, *parts = re.split(_FIELD_ERROR, text.partition(" (reason: ")[0], maxsplit=20)
    # kapp turns every comma of a list of errors into a new bullet.
    details = (detail.replace(" - ", ", ").strip(" ,-") for detail in parts[2::3])
    errors = [FieldError(*fields) for fields in zip(parts[::3], parts[1::3], details, strict=True)]
    if errors and text.lstrip().startswith("["):
        errors[-1] = errors[-1]._replace(detail=errors[-1].detail.removesuffix("]"))
    return errors


def immutable(rejected: Ref, errors: list[FieldError]) -> Cause:
    fields = listed((error.field for error in errors), most=2)
    if "statefulset spec" in errors[0].detail:
        fields = "volumeClaimTemplates, selector, serviceName or podManagementPolicy"
    elif fields == "spec":  # For a claim, only the diff that follows tells which field.
        added = re.findall(r' \+ "?([A-Z])(\w{1,60})"?:', errors[0].detail)
        fields = listed((f"spec.{initial.lower()}{rest}" for initial, rest in added), most=2) or fields
    problem = f"the update changes {fields} of {rejected.brief}, which is immutable and cannot be changed in place"
    undo = Fix(
        f"Or undo the change to {fields}. This shows what the cluster has.", rejected.kubectl("get", "-o", "yaml")
    )
    anew = f"Delete {rejected.brief}, to have it created anew."
    if loss := _LOSSES.get(rejected.kind):
        undo = undo._replace(text=undo.text.replace("Or undo", "Undo"))
        fixes = [undo, plan(f"{anew} Warning: {loss}.", Risk.DESTRUCTIVE, delete(rejected))]
    elif rejected.key == STATEFUL_SET.key and "selector" not in errors[0].field:
        keeps = "Its Pods and their claims stay, and the new one adopts them. A claim keeps its old size and class."
        fixes = [plan(f"{anew} {keeps}", Risk.DISRUPTIVE, delete(rejected, orphan=True)), undo]
    else:
        loss = "it runs again" if rejected.key == JOB.key else "it is down until then"
        fixes = [plan(f"{anew} Warning: {loss}.", Risk.DESTRUCTIVE, delete(rejected)), undo]
    return Cause("api.immutable-field", problem, fixes)
