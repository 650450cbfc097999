"""The reads of one check. All channels share them, and each distinct scope has its own walk over what it may see."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.cluster.patterns import included, is_glob
from bot.cluster.reader import ScopedReader
from bot.cluster.scope import Scope
from bot.core.errors import NoAnswer
from bot.core.walk import Walk
from bot.service.access import Asker, Permit
from bot.service.addressing import addressed
from bot.service.incidents.records import Incident, key_of
from bot.service.incidents.standing import Standing, State, standing_of
from bot.service.incidents.tracking import Sight, cause_of
from bot.service.service import Service
from bot.service.verbs.triage import triage_of
from bot.service.verbs.triage.answer import Triage
from bot.service.verbs.triage.sweep import sweep
from bot.systems import analyze

_NOBODY = Asker("", "")


class View(NamedTuple):
    scope: Scope
    namespaces: tuple[str, ...]
    """Those subscribed to, where an empty one stands for all. With none, there are only alerts to follow up."""


async def look(
    service: Service, cluster: str, channels: Mapping[str, tuple[View, Sequence[Incident]]]
) -> dict[str, Sight]:
    """Each channel comes with its open incidents."""
    views = {view for view, _ in channels.values() if view.namespaces}
    sights = {
        channel: Sight(standings={one.id: await standing_now(service, cluster, view.scope, one) for one in incidents})
        for channel, (view, incidents) in channels.items()
        if not view.namespaces
    }
    if not views:
        return sights
    async with service.reading(Permit(cluster, Scope(), ""), _NOBODY, bulk=True) as shared:
        places = {name for view in views for name in _places(view)}
        if len(places) > 1 or any(map(is_glob, places)):
            shared.session.list_across_namespaces()
        for view in views:
            members = {channel: incidents for channel, (own, incidents) in channels.items() if own == view}
            reader = shared.on(shared.session, view.scope)
            try:
                triage, walk = await _triage(view, reader)
            except NoAnswer as error:
                sights |= dict.fromkeys(members, Sight(trouble=error.message.removeprefix("Cannot read the cluster. ")))
                continue
            triage = addressed(triage, service.clusters[cluster].context)
            seen = {key_of(cause_of(group)) for group in triage.groups}
            for channel, incidents in members.items():
                unseen = (one for one in incidents if seen.isdisjoint(one.keys))
                sights[channel] = Sight(triage, {one.id: await _within(view, one, walk, reader) for one in unseen})
    return sights


async def standing_now(service: Service, cluster: str, scope: Scope, incident: Incident) -> Standing:
    async with service.reading(Permit(cluster, scope, ""), _NOBODY) as reader:
        return await standing_of(incident, Walk(reader, analyze), reader)


def _places(view: View) -> Sequence[str]:
    return included(view.scope.namespaces) if "" in view.namespaces else view.namespaces


async def _triage(view: View, reader: ScopedReader) -> tuple[Triage, Walk]:
    """Raises NoAnswer unless it can be relied on."""
    swept = await sweep(view.namespaces, reader, lambda text: None)
    triage = await reader.session.known.scrub_aside(await triage_of(swept, view.namespaces, reader))
    if triage.partial:
        raise NoAnswer("The deadline or the request budget of a triage runs out.")
    return triage, swept.walk


async def _within(view: View, incident: Incident, walk: Walk, reader: ScopedReader) -> Standing:
    """What nobody subscribes to any more is forgotten, unless an alert brought it up."""
    is_wanted = incident.alerts or any(ref.namespace in view.namespaces for ref in incident.objects)
    return await standing_of(incident, walk, reader) if is_wanted or "" in view.namespaces else Standing(State.HIDDEN)
