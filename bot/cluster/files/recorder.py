"""A Reader that keeps what it hands out, to be saved as a snapshot. It sits above the scope and the redaction."""

from collections.abc import Callable, Container, Iterable, Sequence

from bot.cluster.files.recording import Discovered, Listed, Missed, Recording, Review, ServedKind, UnreadLog
from bot.cluster.files.saved_logs import log_path
from bot.cluster.files.snapshot import MANIFEST
from bot.cluster.reader import OUT_OF_SCOPE, ScopedReader
from bot.cluster.rewritten import Rewritten
from bot.cluster.source import Query
from bot.core.kinds import EVENT
from bot.core.logs import telling_line
from bot.core.management import is_projection
from bot.core.objects import Obj, maps_at, name_of, namespace_of
from bot.core.past import Write
from bot.core.reader import AccessQuestion, Gap, Listing, Read
from bot.core.ref import Kind, Ref, is_valid_name
from bot.core.selectors import EVERYTHING, Selector
from bot.core.system import System
from bot.core.yaml_writer import to_yaml
from bot.redaction.allowed import allowed


class Recorder(Rewritten):
    def __init__(
        self, reader: ScopedReader, systems: Sequence[System], rewrite: Callable[[Obj], Obj] = lambda obj: obj
    ) -> None:
        super().__init__(reader, systems, rewrite)
        self.objects: dict[Ref, Obj] = {}
        self.withheld: set[Ref] = set()
        """Shared and platform objects: a channel may see what they say about its own, but not have copies."""
        self._recording = Recording(version=1, captured_at=self.now)
        self._writes: dict[Ref, Sequence[Write]] = {}
        self._logs: dict[str, str] = {}
        self._controller_lines: dict[str, dict[str, None]] = {}
        self._last_errors: dict[str, str] = {}

    @property
    def reads(self) -> set[object]:
        """What has been asked for. A replay can answer nothing else."""
        recording = self._recording
        asked = (*(missed.ref for missed in recording.missed), *(listed.key for listed in recording.lists))
        return {*self.objects, *asked, *self._logs, *self._controller_lines}

    async def get(self, ref: Ref, *, optional: bool = False) -> Read:
        read = await super().get(ref, optional=optional)
        if (read.obj is None or not self._keep(read.obj)) and (kind := await self.kind(ref.group, ref.kind)):
            missed = Missed(
                group=ref.group, kind=ref.kind, namespace=kind.ref(ref.name, ref.namespace).namespace, name=ref.name
            )
            self._recording.missed.append(missed.ended(OUT_OF_SCOPE if read.obj else read.gap))
        return read

    async def list(
        self, kind: Kind, namespace: str = "", selector: Selector = EVERYTHING, *, optional: bool = False
    ) -> Listing:
        listing = await super().list(kind, namespace, selector, optional=optional)
        await self._listed(Query(kind, namespace, selector), _only(listing, self._keep))
        return listing

    async def browse(
        self, kind: Kind, namespace: str = "", selector: Selector = EVERYTHING, *, named: Iterable[str] = ()
    ) -> Listing:
        query = Query(kind, namespace, selector, names_only=True, names=tuple(sorted(set(named))))
        listing = await self._list(query)
        await self._listed(query, _only(listing, lambda obj: is_projection(obj) or self.is_own(obj)))
        return listing

    async def events(self, obj: Obj) -> Sequence[Obj]:
        events = await super().events(obj)
        if self.is_own(obj):
            query = Query(EVENT, namespace_of(obj) or "default", about=name_of(obj))
            self.objects.update({Ref.of(event): event for event in events})
            await self._listed(query, Listing(events, (await self.session.list(query)).gap))
        return events

    async def log(self, pod: Obj, container: str, *, previous: bool = False, optional: bool = False) -> str:
        text, ref = await super().log(pod, container, previous=previous, optional=optional), Ref.of(pod)
        if self.is_own(pod) and all(map(is_valid_name, (ref.namespace, ref.name, container))):
            path = log_path(ref, container, previous=previous)
            if isinstance(log := await self.session.log(ref, container, previous=previous), Gap):
                self._recording.unread_logs.append(UnreadLog(path=path).ended(log))
                return text
            if log.unread:
                self._recording.unread_logs.append(UnreadLog(path=path, why=log.unread))
            if self._served:  # A controller's log is mostly about other people's objects.
                lines = self.lines_served(text, pod, container, previous=previous)
                self._controller_lines.setdefault(f"logs/{path}", {}).update(dict.fromkeys(lines))
                self._last_errors[f"logs/{path}"] = telling_line(text)
            else:
                self._logs[f"logs/{path}"] = text
        return text

    async def may(self, question: AccessQuestion) -> bool | None:
        may = await super().may(question)
        answer = await self._review(question)
        review = Review(**question._asdict(), allowed=bool(may))
        self._recording.reviews.append(review.ended(answer if isinstance(answer, Gap) else None))
        return may

    async def manager_of(self, obj: Obj) -> Read:
        read = await super().manager_of(obj)
        if read.obj and (is_projection(read.obj) or self.is_own(read.obj)):
            self._keep(read.obj)
        return read

    def writes(self, obj: Obj) -> Sequence[Write]:
        writes = self._writes[Ref.of(obj)] = super().writes(obj)
        return writes

    async def server_version(self) -> str:
        self._recording.server_version = await super().server_version()
        return self._recording.server_version

    async def files(self, ask: str, needed: Container[str] = ()) -> dict[str, str]:
        """`needed` are the values, and the errors of controllers, that the diagnosis rests on."""
        recording = self._recording.model_copy(update={"ask": ask, "discovery": await self._discovered()})
        manifest = recording.model_dump(mode="json", exclude_defaults=True)
        for name, entries in manifest.items():
            if isinstance(entries, list):  # Reads are concurrent and repeat, and the file should not show it.
                manifest[name] = [entry for _, entry in sorted({str(entry): entry for entry in entries}.items())]
        objects = [allowed(self.objects[ref], needed.__contains__) for ref in sorted(self.objects, key=str)]
        for obj in objects:
            for entry, write in zip(
                maps_at(obj, "metadata.managedFields"), self._writes.get(Ref.of(obj), ()), strict=False
            ):
                entry.update(manager=write.manager, fields=[*write.fields])
        for path, line in self._last_errors.items():
            if line in needed:
                self._controller_lines[path][line] = None
        logs = {path: "\n".join(lines) for path, lines in self._controller_lines.items()} | self._logs
        manifest, objects, logs = await self.session.known.scrub_aside((manifest, objects, logs))
        return {
            MANIFEST: to_yaml(manifest, compact=True),
            "cluster.yaml": to_yaml(*objects),
            **logs,
        }

    def _keep(self, obj: Obj) -> bool:
        if Ref.of(obj).key in self._derived:  # A replay puts it together again.
            return True
        if own := is_projection(obj) or self.is_own(obj):
            self.objects[Ref.of(obj)] = obj
        else:
            self.withheld.add(Ref.of(obj))
        return own

    async def _listed(self, query: Query, listing: Listing) -> None:
        if kind := await self.kind(*query.kind.key):
            query = query._replace(namespace=query.namespace if kind.namespaced else "")
            items = [f"{namespace_of(obj)}/{name_of(obj)}" for obj in listing.items]
            self._recording.lists.append(Listed.of(query, items).ended(listing.gap))

    async def _discovered(self) -> Discovered:
        if isinstance(catalog := await self.session.catalog(refresh=True), Gap):
            return Discovered()
        kinds = [ServedKind(**kind._asdict()) for kind in catalog.served]
        return Discovered(complete=catalog.complete, down=dict(catalog.down), kinds=kinds)


def _only(listing: Listing, keeps: Callable[[Obj], bool]) -> Listing:
    kept = [obj for obj in listing.items if keeps(obj)]
    return Listing(kept, listing.gap or (OUT_OF_SCOPE if len(kept) < len(listing.items) else None))
