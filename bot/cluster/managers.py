"""Following an object to its manager, which may lie outside the asker's namespaces."""

from collections.abc import AsyncIterator, Sequence
from functools import reduce
from typing import NamedTuple

from bot.cluster.scope import Scope
from bot.cluster.session import Session
from bot.cluster.source import Query
from bot.core.management import PARTIAL, PROJECTED, Hint, Management
from bot.core.objects import Obj, merged, namespace_of, picked
from bot.core.reader import Gap, Obstacle
from bot.core.ref import Kind, is_valid_name

# One gap for a manager that is absent, unreadable or forged, so that a label cannot be used to probe for one.
UNCONFIRMED = Gap(Obstacle.OUT_OF_SCOPE, "No manager that kubewhy can read says that it deploys this object.")


class Admitted(NamedTuple):
    manager: Obj
    namespaces: Sequence[str]
    """Those that a scope needs in order to be shown the same."""


async def find_manager(
    obj: Obj, hint: Hint, kind: Kind, management: Management, session: Session, scope: Scope
) -> Admitted | None:
    """The manager counts only if it points back. A destination alone will do for one that the hint names."""
    async for candidates in _candidates(hint, kind, session):
        for manager in candidates:
            if scope.excludes(namespace_of(manager)):
                continue
            deployed = management.deployed(manager)
            if namespace_of(obj) in deployed.namespaces and ((exact := deployed.includes(obj)) or hint.name):
                return _as_seen(manager, namespace_of(obj), management, scope, exact=exact)
    return None


async def _candidates(hint: Hint, kind: Kind, session: Session) -> AsyncIterator[Sequence[Obj]]:
    """The cheapest first: a walk that came from above has read the manager already."""
    if not hint.name:
        yield session.already_read(kind)
        for namespace in dict.fromkeys((hint.namespace if kind.namespaced else "", "")):
            yield (await session.list(Query(kind, namespace))).items
    elif is_valid_name(hint.name) and (is_valid_name(hint.namespace) or not kind.namespaced):
        for namespace in (hint.namespace, *hint.other_namespaces):
            read = await session.get(kind, kind.ref(hint.name, namespace))
            yield [read.obj] if read.obj else []


def _as_seen(manager: Obj, place: str, management: Management, scope: Scope, *, exact: bool) -> Admitted:
    if scope.permits(namespace_of(manager)):
        return Admitted(manager, [namespace_of(manager)])
    destinations = management.deployed(manager).namespaces
    # Cluster scope admits nothing: what is deployed there may be any team's.
    permitted = [namespace for namespace in destinations if namespace and scope.permits(namespace)]
    # The asker knows where the managed object is, and a replay needs that to confirm the manager again.
    parts = management.parts(manager, {*permitted, place}.__contains__)
    shown = [picked(manager, "apiVersion", "kind", "metadata.name", "metadata.namespace", "metadata.uid"), parts.status]
    if exact:
        shown += [parts.source, parts.inventory]
    if exact and len(permitted) == len(destinations):  # An error may quote anything that the manager deploys.
        shown.append(parts.errors)
    extent = "true" if exact and {*destinations} <= {"", *permitted} else PARTIAL
    return Admitted(reduce(merged, shown, {"metadata": {"annotations": {PROJECTED: extent}}}), permitted)


def seen_from_its_destination(deployer: Obj, management: Management, scope: Scope) -> Admitted | None:
    """For one that is asked about by name, and lies outside the asker's namespaces."""
    deployed = management.deployed(deployer)
    places = [place for place in deployed.namespaces if place and scope.permits(place)]
    if not places or scope.excludes(namespace_of(deployer)):
        return None
    return _as_seen(deployer, places[0], management, scope, exact=not deployed.reached.isdisjoint(places))
