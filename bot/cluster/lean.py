"""Keeping less of the workloads that are well. Most of a cluster is those, and no rule asks for their settings."""

from typing import Any

from bot.core.kinds import DEPLOYMENT, POD, REPLICA_SET
from bot.core.objects import Obj, condition_of, container_statuses, int_at, map_at, maps_at, text_at
from bot.core.ref import Ref
from bot.redaction.known import Known
from bot.redaction.names import Holds, holds
from bot.redaction.repeats import Repeats


class Lean:
    """Their variables keep their names and places, and lose their literal values."""

    def __init__(self, known: Known) -> None:
        self.trimmed: set[Ref] = set()
        self._repeats = Repeats(known)
        self._bare: dict[str, Obj] = {}

    async def redacted(self, ref: Ref, raw: Obj) -> Obj:
        """It takes `raw` apart, so that must be nobody else's."""
        if not _is_well(ref, raw):
            return await self._repeats.redacted(raw)
        self.trimmed.add(ref)
        if ref.key != DEPLOYMENT.key and "ownerReferences" in raw["metadata"]:  # Its owner's history counts instead.
            raw["metadata"].pop("managedFields", None)
        for variables in _variables(raw):
            variables[:] = [entry["name"] if _is_plain(entry) else entry for entry in variables]
        clean = await self._repeats.redacted(raw)
        for variables in _variables(clean):
            variables[:] = [self._named(entry) if isinstance(entry, str) else entry for entry in variables]
        return clean

    def _named(self, name: str) -> Obj:
        return self._bare.get(name) or self._bare.setdefault(name, {"name": name})


def _is_well(ref: Ref, obj: Obj) -> bool:
    if ref.key == POD.key:
        has_restarted = any(status.get("restartCount") for status in container_statuses(obj))
        return not has_restarted and (condition_of(obj, "Ready").true or text_at(obj, "status.phase") == "Succeeded")
    counts = (int_at(obj, path) for path in ("spec.replicas", "status.replicas", "status.readyReplicas"))
    return ref.key in (DEPLOYMENT.key, REPLICA_SET.key) and len(set(counts)) == 1


def _variables(obj: Obj) -> list[list[Any]]:
    spec = map_at(obj, "spec.template.spec") or map_at(obj, "spec")
    return [one["env"] for key in ("containers", "initContainers") for one in maps_at(spec, key) if one.get("env")]


def _is_plain(entry: Obj) -> bool:
    """What may be a credential goes through redaction, which then knows it in every log and message too."""
    value = entry.get("value")
    return isinstance(value, str) and holds(entry["name"]) is Holds.NOTHING and "@" not in value and "=" not in value
