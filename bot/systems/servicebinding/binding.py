"""A ServiceBinding of either API in one shape, with what its references lead to."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple, Self

from bot.causes.cause import Cause
from bot.causes.signatures import investigate
from bot.core.findings import Fix
from bot.core.objects import Condition, Obj, condition_of, conditions_of, map_at, maps_at, text_at
from bot.core.reader import Gap, Reader
from bot.core.ref import Kind, Ref
from bot.core.selectors import Selector
from bot.inspection.lifecycle import observed_before
from bot.systems.servicebinding.kinds import OPERATOR_BINDING

NO_COMPLAINT = Condition("", "", "", "", None)
_WAIT = Fix("Wait: retries slow down to about one every 17 minutes. Restarting the controller retries at once.")


class Reference(NamedTuple):
    field: str
    kind: Kind
    ref: Ref
    """Nameless where a selector chooses."""
    selector: Selector | None
    served: bool | None
    obj: Obj | None
    gap: Gap | None


class Binding(NamedTuple):
    obj: Obj
    ref: Ref
    reader: Reader
    workload: Reference
    services: Sequence[Reference]
    complaint: Condition

    @classmethod
    async def read(cls, obj: Obj, reader: Reader) -> Self:
        ref = Ref.of(obj)
        fields = {field: map_at(obj, field) for field in ("spec.workload", "spec.service")}
        if ref.group == OPERATOR_BINDING.group:
            services = {f"spec.services[{index}]": raw for index, raw in enumerate(maps_at(obj, "spec.services"))}
            fields = {"spec.application": map_at(obj, "spec.application"), **services}
        workload, *others = await asyncio.gather(*(_follow(*field, ref.namespace, reader) for field in fields.items()))
        return cls(obj, ref, reader, workload, others, complaint_of(obj))

    async def investigate(self, context: str) -> Cause | None:
        return await investigate(__package__, [context], f"{self.complaint.reason}: {self.complaint.message}", self)


def mended(change: str, *fixes: Fix) -> Cause:
    return Cause("servicebinding.stale-status", change, [_WAIT, *fixes], mended=True)


def complaint_of(obj: Obj) -> Condition:
    """The step that fails now. Ready repeats its message, while a step that is no longer reached keeps an old one."""
    ready = condition_of(obj, "Ready")
    if ready.true or observed_before(obj):
        return NO_COMPLAINT
    steps = [step for step in conditions_of(obj) if step.type != "Ready" and not step.true]
    current = (step for step in steps if ready.message in step.message and (step.false or step.message))
    return next(current, ready if ready.false or ready.message else NO_COMPLAINT)


async def _follow(field: str, raw: Obj, namespace: str, reader: Reader) -> Reference:
    kind, served = await _kind_of(raw, reader)
    ref = kind.ref(text_at(raw, "name"), text_at(raw, "namespace") or namespace)
    if ref.name:
        return Reference(field, kind, ref, None, served, *await reader.get(ref))
    # Under its own API, the operator ignores matchExpressions.
    own = Selector.of(map_at(raw, "labelSelector.matchLabels"))
    selector = own if "labelSelector" in raw else Selector.parse(map_at(raw, "selector"))
    listing = await reader.list(kind, ref.namespace, selector)
    return Reference(field, kind, ref, selector, served, next(iter(listing.items), None), listing.gap)


async def _kind_of(raw: Obj, reader: Reader) -> tuple[Kind, bool | None]:
    """From `apiVersion` or `group` and `version`, and from `kind` or the plural in `resource`."""
    group, _, version = text_at(raw, "apiVersion").rpartition("/")
    group, version = group or text_at(raw, "group"), version or text_at(raw, "version")
    name, plural = text_at(raw, "kind"), text_at(raw, "resource")
    if plural:
        known = (k.kind for k in await reader.kinds() if k.group == group and plural in (k.plural, k.kind.lower()))
        name = next(known, name or plural)
    kind = await reader.kind(group, name) or (Kind(group, version, name, plural) if plural else Kind.guess(group, name))
    return kind._replace(version=version or kind.version), await reader.serves(group, name, version)
