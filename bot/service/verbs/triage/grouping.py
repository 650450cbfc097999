"""From an outcome for each object to one line for each cause."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace

from bot.core.analysis import Role
from bot.core.findings import Finding, Verdict
from bot.core.kinds import JOB
from bot.core.objects import Obj, labels_of
from bot.core.ranking import Outcome
from bot.core.ref import Ref, owners_of
from bot.core.walk import Walk
from bot.service.verbs.triage.answer import Group
from bot.systems import systems


class Lineage:
    """Who deployed what: by the links that the walk followed, and by owner references."""

    def __init__(self, walk: Walk) -> None:
        self._objects = walk.objects
        self._followers: defaultdict[Ref, list[Ref]] = defaultdict(list)
        for ref, link in walk.links():
            if link.role is Role.CHILD:
                self._followers[link.ref].append(ref)
            elif _is_record(ref, walk.objects[ref]):  # It belongs to what it keeps the books of.
                self._followers[ref].append(link.ref)

    def ancestors(self, ref: Ref) -> set[Ref]:
        found: set[Ref] = set()
        pending = [ref]
        while pending:
            child = pending.pop()
            parents = {*self._followers.get(child, ()), *self._owners(child)} - found
            found |= parents
            pending += parents
        return found

    def is_left_behind(self, ref: Ref) -> bool:
        """A failed Job stays listed for ever, though its owner has moved on to a later run."""
        return ref.key == JOB.key and ref not in self._followers and any(self._owners(ref))

    def is_a_record_of_another(self, ref: Ref) -> bool:
        return ref in self._followers and _is_record(ref, self._objects[ref])

    def _owners(self, ref: Ref) -> Iterator[Ref]:
        owners = owners_of(self._objects[ref])
        return (one for owner in owners for one in {owner, replace(owner, namespace="")} if one in self._objects)


def grouped(outcomes: Mapping[Ref, Outcome], lineage: Lineage) -> dict[Verdict, tuple[Group, ...]]:
    """The groups of each verdict, widest first. Those under `healthy` only look broken."""
    sections: dict[Verdict, dict[Ref, Finding | None]] = {verdict: {} for verdict in Verdict}
    for ref, outcome in outcomes.items():
        verdict, cause = outcome.verdict, next(iter(outcome.findings), None)
        if verdict is Verdict.FAILING and lineage.is_left_behind(ref):
            verdict = Verdict.HEALTHY
        if cause or verdict is not Verdict.HEALTHY:
            sections[verdict][ref] = cause
    return {verdict: _groups(causes, verdict, lineage) for verdict, causes in sections.items()}


def _groups(causes: dict[Ref, Finding | None], verdict: Verdict, lineage: Lineage) -> tuple[Group, ...]:
    ancestors = {ref: lineage.ancestors(ref) for ref in causes}

    def identity(ref: Ref) -> Hashable:
        return cause.identity if (cause := causes[ref]) else None

    def top_of(ref: Ref) -> Ref:
        """A fault with a cause of its own needs its own line. A pause or a rollout is told once, from the top."""
        above = [one for one in (ref, *ancestors[ref]) if one in causes]
        alike = [one for one in above if verdict is not Verdict.FAILING or identity(one) == identity(ref)]
        return min(alike, key=lambda one: (len(ancestors[one] | {one}), _place(one)))

    members: defaultdict[Hashable, tuple[list[Ref], list[Ref]]] = defaultdict(lambda: ([], []))
    for ref in sorted(causes, key=_place):
        top = top_of(ref)
        objects, parts = members[identity(top)]
        (objects if top == ref else parts).append(ref)
    groups = (_group(objects, parts, causes) for objects, parts in members.values())
    return tuple(sorted(groups, key=lambda group: (-len(group.objects), -len(group.parts), _place(group.example))))


def _group(objects: list[Ref], parts: list[Ref], causes: dict[Ref, Finding | None]) -> Group:
    """The culprit's own account is the best, since the others' speak of themselves too."""
    example = next((ref for ref in objects if (cause := causes[ref]) and cause.object == ref), objects[0])
    return Group(causes[example], example, tuple(objects), tuple(parts))


def _is_record(ref: Ref, obj: Obj) -> bool:
    nicknames = (nickname for system in systems() for nickname in system.nicknames)
    return any(one.kind.key == ref.key and one.selector.matches(labels_of(obj)) for one in nicknames)


def _place(ref: Ref) -> tuple[str, str, str, str]:
    return ref.namespace, ref.name, ref.kind, ref.group
