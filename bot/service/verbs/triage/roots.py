"""Where a triage starts: every object of the kinds that the systems name, one list for each kind."""

import asyncio
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.cluster.catalog import Catalog
from bot.cluster.patterns import included, is_glob
from bot.cluster.reader import ScopedReader
from bot.core.findings import Unchecked
from bot.core.objects import Obj
from bot.core.reader import Listing, Obstacle
from bot.core.ref import Kind
from bot.core.selectors import EVERYTHING, Selector
from bot.core.team_rules import TeamRules
from bot.inspection.groups import is_built_in
from bot.service.target import catalog_of
from bot.service.verbs import Progress
from bot.systems import systems

# A cluster may have a thousand kinds, and other people's questions share the connections to it.
_LISTS_AT_ONCE = 8
# A list of so many custom kinds in each of several namespaces would use up the budget.
_MANY_KINDS = 80


class Roots(NamedTuple):
    objects: list[Obj]
    unread: list[Unchecked]


class _Wanted(NamedTuple):
    label: str
    kind: Kind
    selector: Selector = EVERYTHING
    namespace: str = ""


async def find_roots(namespaces: Sequence[str], reader: ScopedReader, progress: Progress) -> Roots:
    catalog = await catalog_of(reader, refresh=True)  # A kind that was just installed is a likely culprit.
    cluster_scoped = not all(namespaces) and reader.permits("")
    kinds = [one for one in _wanted(catalog, reader.team_rules) if one.kind.namespaced or cluster_scoped]
    places = namespaces if all(namespaces) else included(reader.scope.namespaces)
    if (len(places) > 1 or any(map(is_glob, places))) and len(kinds) > _MANY_KINDS:
        reader.session.list_across_namespaces(one.kind for one in kinds if not is_built_in(one.kind.group))
    # Where many scopes share a Session, each would otherwise ask again for hundreds of kinds that have no objects.
    kinds = [one for one in kinds if not reader.session.has_none(one.kind)]
    wanted = [one._replace(namespace=namespace) for one in kinds for namespace in namespaces]
    turns, done = asyncio.Semaphore(_LISTS_AT_ONCE), 0

    async def listed(one: _Wanted) -> Listing:
        nonlocal done
        async with turns:
            listing = await reader.list(one.kind, one.namespace, one.selector, optional=True)
        done += 1
        progress(f"listed {done} of {len(wanted)} kinds")
        return listing

    listings = await asyncio.gather(*map(listed, wanted))
    unread = [Unchecked(f"API group {group}", why) for group, why in catalog.down.items()]
    unread += [
        Unchecked("other objects" if gap.obstacle is Obstacle.NOT_CAPTURED else one.label, gap.why)
        for one, (_, gap) in zip(wanted, listings, strict=True)
        if gap and gap.obstacle is not Obstacle.OUT_OF_SCOPE
    ]
    objects = (obj for listing in listings for obj in listing.items)
    roots = [obj for obj in objects if not any(system.speaks_through_owner(obj) for system in systems())]
    return Roots(roots, list(dict.fromkeys(unread)))


def _wanted(catalog: Catalog, team_rules: TeamRules) -> Iterator[_Wanted]:
    for kind in catalog.kinds:
        if catalog.serves(*kind.key) and (_is_triaged(kind) or _is_taught(kind, team_rules)):
            yield _Wanted(kind.resource, kind)
    for system in systems():
        yield from (_Wanted(one.kind.resource, one.kind) for one in system.derived)
        for nickname in system.nicknames:
            yield _Wanted(f"{nickname.word} records", nickname.kind, nickname.selector)


def _is_taught(kind: Kind, team_rules: TeamRules) -> bool:
    return kind.key in team_rules.kinds and not is_built_in(kind.group)


def _is_triaged(kind: Kind) -> bool:
    """A system that claims a whole kind also decides to leave it out, whatever the systems after it would do."""
    blank = {"apiVersion": kind.api_version, "kind": kind.kind, "metadata": {}}
    return next(system for system in systems() if system.triages(kind) or system.claims(blank, kind)).triages(kind)
