"""The switches that stop an object from being reconciled."""

from typing import NamedTuple, Self

from bot.core.changes import Change
from bot.core.findings import Evidence
from bot.core.objects import Obj, annotations_of, map_at
from bot.core.ref import Ref
from bot.fixes.plans import annotate, set_field
from bot.inspection.groups import is_built_in
from bot.inspection.words import lexicon, words

_SWITCHES = lexicon("halted hibernate hibernated hibernation pause paused shutdown stop stopped suspend suspended")
_RECONCILING = lexicon("reconcile reconciliation reconciling")
_FILLERS = _RECONCILING | lexicon("all cluster is loop rollout")
_ON = lexicon("true on yes enabled")
_OFF = lexicon("false off no disabled ignore skip paused")


class Pause(NamedTuple):
    how: str
    """To follow "is paused": `by spec.suspend`."""
    evidence: Evidence
    resume: Change
    effect: str = "no change to it is applied"
    blocks_deletion: bool = False
    key: str = ""
    """What is paused, where several objects share one switch."""

    @classmethod
    def by_field(cls, obj: Obj, path: str, value: bool = True) -> Self:
        resume = set_field(Ref.of(obj), path, not value)
        return cls(f"by {path}", Evidence.at(obj, path, str(value).lower()), resume)

    @classmethod
    def by_annotation(cls, obj: Obj, key: str) -> Self:
        evidence = Evidence.at(obj, f"annotation {key}", annotations_of(obj)[key] or "set")
        return cls(f"by the annotation {key}", evidence, annotate(Ref.of(obj), key, None))


def pause_by_convention(obj: Obj) -> Pause | None:
    if is_built_in(Ref.of(obj).group):
        return None
    for key, value in map_at(obj, "spec").items():
        if isinstance(value, bool) and (_is_switch(key) or key == "disabled" if value else key == "enabled"):
            return Pause.by_field(obj, f"spec.{key}", value)
    for key, text in annotations_of(obj).items():
        name, value = key.rpartition("/")[2], text.lower()
        reconciling_off = value in _OFF and _RECONCILING.intersection(words(name)) and _FILLERS.issuperset(words(name))
        if reconciling_off or (_is_switch(name) and (value in _ON or not value)):
            return Pause.by_annotation(obj, key)
    return None


def _is_switch(name: str) -> bool:
    """`suspend` and `pauseReconciliation`, but not `stopOnError`."""
    said = set(words(name)) - _FILLERS
    return len(said) == 1 and said <= _SWITCHES
