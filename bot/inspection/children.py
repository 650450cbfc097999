"""What an object owns, looked for among the workloads and its own project's kinds."""

import asyncio
from collections.abc import Sequence

from bot.core import kinds
from bot.core.analysis import Link, Role
from bot.core.findings import Verdict
from bot.core.objects import Obj, dig, is_owned_by, maps_at, name_of, namespace_of, text_at
from bot.core.reader import Reader
from bot.core.ref import Kind, Ref
from bot.inspection.groups import family_of, is_built_in
from bot.inspection.memo import once
from bot.inspection.status.vocabulary import runs_to_completion
from bot.inspection.words import words

_SERVERS = (kinds.DEPLOYMENT, kinds.STATEFUL_SET, kinds.DAEMON_SET)
_OTHER_WORKLOADS = (kinds.REPLICA_SET, kinds.JOB, kinds.CRON_JOB, kinds.POD, kinds.VOLUME_CLAIM)
_MOST_RELATED_KINDS = 10
_SPARED = frozenset({Verdict.PAUSED})


async def servers_of(obj: Obj, reader: Reader) -> list[Link]:
    """The long-running workloads, which can fail under a status that stays green."""
    return links_to(await _owned(obj, _SERVERS, reader))


async def children_of(obj: Obj, reader: Reader, messages: Sequence[str]) -> list[Obj]:
    # A cluster-scoped owner's children may be anywhere, and every Pod of a cluster is too much to list for a guess.
    workloads = (*_SERVERS, *_OTHER_WORKLOADS) if namespace_of(obj) else (*_SERVERS, kinds.JOB)
    candidates = (*workloads, *await _related_kinds(Ref.of(obj), reader, " ".join(messages)))
    return await _owned(obj, candidates, reader)


def links_to(children: Sequence[Obj]) -> list[Link]:
    """Of runs and revisions only the latest: an old one that failed is no fault."""
    by_kind: dict[str, list[Obj]] = {}
    for child in children:
        if child["kind"] != kinds.REPLICA_SET.kind or dig(child, "spec.replicas") != 0:
            by_kind.setdefault(child["kind"], []).append(child)
    current = (_latest(same) if _supersedes(kind) else same for kind, same in by_kind.items())
    return [Link(Ref.of(child), Role.CHILD, _SPARED) for same in current for child in same]


def _supersedes(kind: str) -> bool:
    return runs_to_completion(kind) or words(kind)[-1:] == ("revision",)


def _latest(runs: list[Obj]) -> list[Obj]:
    """With those made in the same second, which are parts of one attempt."""
    newest = max(text_at(run, "metadata.creationTimestamp") for run in runs)
    return [run for run in runs if text_at(run, "metadata.creationTimestamp") == newest]


async def _related_kinds(owner: Ref, reader: Reader, said: str) -> list[Kind]:
    """Those that its messages mention come first, then those named like it, then its own group's."""

    async def family() -> list[Kind]:
        mine = family_of(owner.group)
        return [kind for kind in await reader.kinds() if not is_built_in(kind.group) and family_of(kind.group) == mine]

    def distance(kind: Kind) -> tuple[bool, bool, bool, str]:
        unlike = set(words(kind.kind)).isdisjoint(words(owner.kind))
        return kind.kind not in said, kind.group != owner.group, unlike, kind.kind

    related = await once(reader, ("family", owner.group), family)
    possible = (kind for kind in related if kind.namespaced or not owner.namespace)
    return sorted(possible, key=distance)[:_MOST_RELATED_KINDS]


async def _owned(owner: Obj, among: tuple[Kind, ...], reader: Reader) -> list[Obj]:
    namespace = namespace_of(owner)

    async def by_owner_name() -> dict[str, list[Obj]]:
        lists = (reader.list(kind, namespace, optional=kind not in _SERVERS or not namespace) for kind in among)
        index: dict[str, list[Obj]] = {}
        for item in (item for listing in await asyncio.gather(*lists) for item in listing.items):
            for name in {text_at(link, "name") for link in maps_at(item, "metadata.ownerReferences")}:
                index.setdefault(name, []).append(item)
        return index

    index = await once(reader, (among, namespace), by_owner_name)
    return [item for item in index.get(name_of(owner), ()) if is_owned_by(item, owner)]
