"""The Reader that analyzers get: a Session behind the asker's scope, noting all that it could not show."""

import asyncio
import re
from collections.abc import Iterable, Sequence
from copy import copy
from datetime import datetime
from typing import Self

from bot.cluster.catalog import Catalog
from bot.cluster.indexed import IndexedListing
from bot.cluster.managers import UNCONFIRMED, Admitted, find_manager, seen_from_its_destination
from bot.cluster.needed_scope import NeededScope
from bot.cluster.patterns import included, is_glob
from bot.cluster.scope import Access, Gate, Scope, platform_view
from bot.cluster.session import LISTS_PER_KIND, Session
from bot.cluster.source import Query
from bot.core.findings import Unchecked
from bot.core.kinds import EVENT, NAMESPACE, SECRET
from bot.core.logs import lines_about, telling_line
from bot.core.management import Hint, Management, is_projection, managements_of
from bot.core.objects import (
    Obj,
    container_statuses,
    event_time,
    int_at,
    is_owned_by,
    maps_at,
    name_of,
    namespace_of,
    text_at,
    uid_of,
)
from bot.core.past import Write
from bot.core.reader import AccessQuestion, Gap, Listing, Obstacle, Read
from bot.core.ref import Kind, Ref, controller_of, is_valid_name
from bot.core.selectors import EVERYTHING, Selector
from bot.core.system import System, load
from bot.core.team_rules import NO_TEAM_RULES, TeamRules

OUT_OF_SCOPE = Gap(
    Obstacle.OUT_OF_SCOPE,
    "It continues outside this channel's namespaces. Ask in the channel of the team that owns it, or your platform's.",
)


class ScopedReader:
    def __init__(
        self, session: Session, scope: Scope, systems: Sequence[System] = (), team_rules: TeamRules = NO_TEAM_RULES
    ) -> None:
        self.team_rules = team_rules
        self.session = session
        self.scope = scope
        self.unchecked: set[Unchecked] = set()
        self.needed_scope = NeededScope()
        self._gate = Gate(scope, systems)
        self._systems = systems
        self._managers: set[Ref] = set()
        self._served: tuple[Obj, ...] = ()
        self._derived = {one.kind.key: one for system in systems for one in system.derived}
        self._resolved = {key: one.kind for key, one in self._derived.items()}
        self._deployers = {kind.key: system for system in systems for kind in system.deployers}

    @property
    def now(self) -> datetime:
        return self.session.now

    @property
    def platform_namespaces(self) -> tuple[str, ...]:
        return included(self.scope.platform_namespaces)

    @property
    def is_bulk(self) -> bool:
        return self.session.bulk

    def on(self, session: Session, scope: Scope) -> "ScopedReader":
        """Another with the same rules. It shares nothing that this one has seen, except through the Session."""
        return ScopedReader(session, scope, self._systems, self.team_rules)

    def serving(self, obj: Obj) -> Self:
        view = copy(self)
        # What a controller logs about a manager may quote anything that it deploys.
        view._served = (*self._served, {} if is_projection(obj) else obj)
        return view

    def is_own(self, obj: Obj) -> bool:
        if own := self._gate.is_own(obj):
            self.needed_scope.inspected(obj)
        return own

    def permits(self, namespace: str) -> bool:
        return self.scope.permits(namespace)

    def writes(self, obj: Obj) -> Sequence[Write]:
        return self.session.writes(obj) if self.is_own(obj) else ()

    async def get(self, ref: Ref, *, optional: bool = False) -> Read:
        read = await self._get(ref)
        if read.gap and not optional:
            name = f"{ref.kind} objects" if self.session.bulk else str(ref)  # One line may stand for thousands.
            self._note(f"A {ref.kind}" if read.gap is OUT_OF_SCOPE else name, read.gap)
        return read

    async def list(
        self, kind: Kind, namespace: str = "", selector: Selector = EVERYTHING, *, optional: bool = False
    ) -> Listing:
        listing = await self._list(Query(kind, namespace, selector))
        if listing.gap and not optional:
            place = f" in {namespace}" if namespace and listing.gap is not OUT_OF_SCOPE else ""
            self._note(f"{kind.kind} objects{place}", listing.gap)
        return listing

    async def whole(self, obj: Obj) -> Obj:
        kind = await self.kind(*Ref.of(obj).key)
        found = await self.session.whole(kind, obj) if kind and self.is_own(obj) else None
        return found if isinstance(found, dict) else obj

    async def names(self, kind: Kind, namespace: str = "") -> Sequence[str]:
        return [name_of(obj) for obj in (await self.browse(kind, namespace)).items]

    async def browse(
        self, kind: Kind, namespace: str = "", selector: Selector = EVERYTHING, *, named: Iterable[str] = ()
    ) -> Listing:
        return await self._list(Query(kind, namespace, selector, names_only=True, names=tuple(sorted(set(named)))))

    async def events(self, obj: Obj) -> Sequence[Obj]:
        if is_projection(obj):
            return ()
        namespace, uid = namespace_of(obj) or "default", uid_of(obj)
        query = Query(EVENT, namespace, about=name_of(obj))
        listing = await self.session.list(query, wide=self.scope.is_wide)
        if listing.gap:
            self._note(f"Events in {namespace}", listing.gap)

        def is_about(event: Obj) -> bool:
            involved = text_at(event, "involvedObject.uid")
            if uid and involved:
                return involved == uid
            return self.permits(namespace) and text_at(event, "involvedObject.kind") == obj["kind"]

        return sorted(filter(is_about, listing.items), key=event_time, reverse=True)

    async def log(self, pod: Obj, container: str, *, previous: bool = False, optional: bool = False) -> str:
        ref = Ref.of(pod)
        view = self.permits(ref.namespace) or self.scope.is_platform(ref.namespace)
        log = await self.session.log(ref, container, previous=previous) if view else OUT_OF_SCOPE
        what = f"log of {ref}, container {container}"
        if isinstance(log, Gap):
            if not optional:
                self._note(f"The {what}", log)
            return ""
        if log.unread:
            self.unchecked.add(Unchecked(f"Part of the {what}", log.unread))
        if self.permits(ref.namespace):
            self.needed_scope.entered(ref.namespace)
            return log.text
        return "\n".join(self.lines_served(log.text, pod, container, previous=previous))

    def lines_served(self, log: str, pod: Obj, container: str, *, previous: bool) -> Sequence[str]:
        """Of a controller's log: the lines about the objects that it serves here, and why it crashed, if it did."""
        lines = [line for obj in self._served for line in lines_about(log, obj)]
        if _has_crashed(pod, container, previous=previous):
            lines.append(telling_line(log))
        return [*dict.fromkeys(lines)]

    async def may(self, question: AccessQuestion) -> bool | None:
        answer = await self._review(question)
        if isinstance(answer, Gap):
            self._note(f"Whether {question.user} may {question.verb} {question.resource}", answer)
            return None
        return answer

    async def kinds(self) -> Sequence[Kind]:
        catalog = await self.session.catalog()
        return () if isinstance(catalog, Gap) else catalog.kinds

    async def kind(self, group: str, kind: str) -> Kind | None:
        found = await self._resolve(group, kind)
        return None if isinstance(found, Gap) else found

    async def serves(self, group: str, kind: str, version: str = "") -> bool | None:
        catalog = await self._catalog_with(group, kind, version)
        return None if isinstance(catalog, Gap) else catalog.serves(group, kind, version)

    async def server_version(self) -> str:
        version = await self.session.version()
        return "" if isinstance(version, Gap) else version

    async def manager_of(self, obj: Obj) -> Read:
        for management in managements_of(self._systems):
            if hint := management.hint(obj):
                return await self._deployer(obj, hint, management)
        links = maps_at(obj, "metadata.ownerReferences")
        if not (any(link.get("controller") for link in links) and (ref := controller_of(obj))):
            return Read()
        owner = (await self.get(ref, optional=True)).obj
        return Read(owner) if owner and is_owned_by(obj, owner) else Read(gap=UNCONFIRMED)

    async def _deployer(self, obj: Obj, hint: Hint, management: Management) -> Read:
        """Only from the asker's own objects, and on from their managers: a platform's object opens no door."""
        admitted = None
        for wanted in (hint.kind, *hint.other_kinds) if self.is_own(obj) or Ref.of(obj) in self._managers else ():
            if derived := self._derived.get(wanted.key):
                found = (
                    (await load(derived.find)(self, hint.namespace, hint.name, sure=True)).items if hint.name else ()
                )
                return next(
                    (Read(one) for one in found if management.deployed(one).includes(obj)), Read(gap=UNCONFIRMED)
                )
            if not admitted and (kind := await self.kind(*wanted.key)):
                admitted = await find_manager(obj, hint, kind, management, self.session, self.scope)
        return Read(self._admit(admitted)) if admitted else Read(gap=UNCONFIRMED)

    def _admit(self, admitted: Admitted) -> Obj:
        self._managers.add(Ref.of(admitted.manager))
        for namespace in admitted.namespaces:
            self.needed_scope.entered(namespace)
        return admitted.manager

    def _projected(self, deployers: Iterable[Obj | None], kind: Kind) -> Sequence[Obj]:
        """Those outside the asker's namespaces that deploy into them."""
        management = load(self._deployers[kind.key].management)
        foreign = (obj for obj in deployers if obj and not self.permits(namespace_of(obj)))
        seen = (seen_from_its_destination(obj, management, self.scope) for obj in foreign)
        return [self._admit(admitted) for admitted in seen if admitted]

    async def _review(self, question: AccessQuestion) -> bool | Gap:
        """A tenant can word the error that names the subject, and must not learn what another's account may do."""
        account = re.fullmatch(r"system:serviceaccount:([^:]*):.*", question.user)
        place = question.namespace or (account[1] if account and not self.scope.is_platform(account[1]) else "")
        return await self.session.review(question) if not place or self.permits(place) else OUT_OF_SCOPE

    async def _catalog_with(self, group: str, kind: str, version: str = "") -> Catalog | Gap:
        """Discovery, refreshed once on a miss: the kind may have just been installed."""
        catalog = await self.session.catalog()
        if isinstance(catalog, Gap) or catalog.serves(group, kind, version):
            return catalog
        return await self.session.catalog(refresh=True)

    async def _resolve(self, group: str, name: str) -> Kind | Gap | None:
        if kind := self._resolved.get((group, name)):
            return kind
        catalog = await self._catalog_with(group, name)
        if isinstance(catalog, Gap):
            return catalog
        if kind := catalog.find(group, name):
            self._resolved[group, name] = kind
            return kind
        if group in catalog.down:
            return Gap(Obstacle.UNREACHABLE, catalog.down[group])
        return None if catalog.complete else Gap(Obstacle.NOT_CAPTURED, "Not in the snapshot.")

    async def _get(self, ref: Ref) -> Read:
        kind = await self._resolve(ref.group, ref.kind)
        if not isinstance(kind, Kind):
            return Read(gap=kind)
        ref = kind.ref(ref.name, ref.namespace)
        if not is_valid_name(ref.name) or (kind.namespaced and not is_valid_name(ref.namespace)):
            return Read()
        if derived := self._derived.get(kind.key):
            found, gap = await load(derived.find)(self, ref.namespace, ref.name, sure=False)
            return Read(found[0]) if found else Read(gap=gap)
        if kind.key in self._deployers and not self.permits(ref.namespace):
            # One gap for absent, unreadable and another team's, so that a name cannot be used to probe.
            seen = self._projected([(await self.session.get(kind, ref)).obj], kind)
            return Read(seen[0]) if seen else Read(gap=OUT_OF_SCOPE)
        if not self._may_enter(ref.namespace) or (kind.key == NAMESPACE.key and not self._may_name(ref.name)):
            return Read(gap=OUT_OF_SCOPE)
        read = await self.session.get(kind, ref, wide=self.scope.is_wide)
        if read.obj is None:
            self._leave_trace(ref.namespace)
            return read
        shown = self._shown(read.obj, kind)
        return Read(shown, None if shown else OUT_OF_SCOPE)

    async def _list(self, query: Query) -> Listing:
        kind = await self._resolve(*query.kind.key)
        if not isinstance(kind, Kind):
            return Listing(gap=kind)
        query = query._replace(kind=kind, namespace=query.namespace if kind.namespaced else "")
        if query.namespace and not is_valid_name(query.namespace):
            return Listing()
        if derived := self._derived.get(kind.key):
            whole: Listing = await load(derived.find)(self, query.namespace, "", sure=self.is_bulk)
            return IndexedListing(whole).select(query)
        if kind.key in self._deployers and not (
            self.permits(query.namespace) if query.namespace else self.scope.all_namespaces
        ):
            return await self._list_deployers(query)
        browsing_secrets = kind.key == SECRET.key and query.namespace and not self.permits(query.namespace)
        if browsing_secrets or not self._may_enter(query.namespace):
            return Listing(gap=OUT_OF_SCOPE)
        if kind.namespaced and not query.namespace and not self.scope.all_namespaces:
            return await self._list_permitted(query)
        listing = await self.session.list(query, wide=self.scope.is_wide)
        if self.session.bulk and self._gate.open:  # There is nothing to hide and no trace to leave.
            return listing
        self._leave_trace(query.namespace)
        shown = [visible for obj in listing.items if (visible := self._shown(obj, kind, listed=True))]
        return Listing(shown, listing.gap or (OUT_OF_SCOPE if len(shown) < len(listing.items) else None))

    async def _list_permitted(self, query: Query) -> Listing:
        """Never complete: other namespaces may hold more."""
        namespaces = [*included(self.scope.namespaces)]
        if not self.session.metered:  # A dump need not hold its Namespaces, and costs nothing to read whole.
            namespaces = [""]
        elif any(map(is_glob, namespaces)):
            known = await self.session.list(Query(NAMESPACE, names_only=True))
            namespaces = [name for name in map(name_of, known.items) if self.permits(name)] if known.complete else [""]
        if len(namespaces) > LISTS_PER_KIND:
            namespaces = [""]
        parts = await asyncio.gather(*(self.session.list(query._replace(namespace=name)) for name in namespaces))
        permitted = (obj for part in parts for obj in part.items if self.permits(namespace_of(obj)))
        items = [visible for obj in permitted if (visible := self._shown(obj, query.kind))]
        return Listing(items, next((part.gap for part in parts if part.gap), OUT_OF_SCOPE))

    async def _list_deployers(self, query: Query) -> Listing:
        """Only a whole object says where it deploys."""
        own = Listing(gap=OUT_OF_SCOPE) if query.namespace else await self._list_permitted(query)
        everywhere = await self.session.list(query._replace(names_only=False))
        return own._replace(items=[*own.items, *self._projected(everywhere.items, query.kind)])

    def _may_enter(self, namespace: str) -> bool:
        return not namespace or self.permits(namespace) or (bool(self._served) and self.scope.is_platform(namespace))

    def _may_name(self, namespace: str) -> bool:
        """Even whether another team's namespace exists is not the asker's to learn."""
        return self.permits(namespace) or (self.scope.cluster_scoped and not self.scope.excludes(namespace))

    def _shown(self, obj: Obj, kind: Kind, *, listed: bool = False) -> Obj | None:
        access = (
            Access.OWN if self._gate.open else self._gate.admit(obj, kind, serving=bool(self._served), listed=listed)
        )
        if access is Access.NONE:
            return None
        self._leave_trace(namespace_of(obj), obj, kind)
        return platform_view(obj) if access is Access.LIMITED and kind.namespaced else obj

    def _leave_trace(self, namespace: str, obj: Obj | None = None, kind: Kind | None = None) -> None:
        """What serves an object from the platform's namespaces is within any channel's reach, and leaves none."""
        if self.session.bulk or (self._served and self.scope.is_platform(namespace)):
            return
        self.needed_scope.entered(namespace)
        if obj and kind:
            self.needed_scope.saw(obj, kind)

    def _note(self, what: str, gap: Gap) -> None:
        self.unchecked.add(Unchecked(what, gap.why))


def _has_crashed(pod: Obj, container: str, *, previous: bool) -> bool:
    """Whether the log asked for is that of a run which failed. A waiting container's current log is its last run's."""
    return any(
        int_at(status, "lastState.terminated.exitCode")
        if previous or text_at(status, "state.waiting.reason")
        else int_at(status, "state.terminated.exitCode")
        for status in container_statuses(pod)
        if status.get("name") == container
    )
