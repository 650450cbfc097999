"""An exported snapshot as a Source: each read ends as it did on the cluster, and any other is not captured."""

from collections.abc import AsyncIterator, Iterable

from pydantic import ValidationError

from bot.cluster.catalog import Catalog
from bot.cluster.files.recording import Listed, Recording
from bot.cluster.files.saved_logs import SavedLogs, log_path
from bot.cluster.files.snapshot import MANIFEST, Snapshot
from bot.cluster.source import Log, Query
from bot.core.errors import NoAnswer
from bot.core.objects import Obj
from bot.core.reader import AccessQuestion
from bot.core.ref import Kind, Ref


class Replay(Snapshot):
    def __init__(self, objects: Iterable[Obj], known: Iterable[Kind], manifest: Obj, logs: SavedLogs) -> None:
        known = tuple(known)
        recording = self._recording = _recording(manifest)
        super().__init__(objects, known, manifest, logs)
        self._missed = {missed.ref: missed for missed in recording.missed}
        self._lists = {listed.key: listed for listed in recording.lists}
        if served := [kind.as_kind() for kind in recording.discovery.kinds]:
            self._catalog = Catalog(
                served, self._catalog.kinds, complete=recording.discovery.complete, down=recording.discovery.down
            )

    async def get(self, kind: Kind, namespace: str, name: str) -> Obj | None:
        if (missed := self._missed.get(kind.ref(name, namespace))) is None:
            return await super().get(kind, namespace, name)
        missed.raise_if_unread()
        return None

    async def pages(self, query: Query) -> AsyncIterator[list[Obj]]:
        if (listed := self._lists.get(Listed.of(query).key)) is None:
            async for page in super().pages(query):
                yield page
            return
        yield [self._item(query.kind, *item.split("/", 1)) for item in listed.items]
        listed.raise_if_unread()

    async def log(self, pod: Ref, container: str, *, previous: bool) -> Log:
        for unread in self._recording.unread_logs:
            if unread.path == log_path(pod, container, previous=previous):
                unread.raise_if_unread()
                return (await super().log(pod, container, previous=previous))._replace(unread=unread.why)
        return await super().log(pod, container, previous=previous)

    async def review(self, question: AccessQuestion) -> bool:
        for review in self._recording.reviews:
            if review.question == question:
                review.raise_if_unread()
                return review.allowed
        return await super().review(question)

    async def version(self) -> str:
        return self._recording.server_version

    def _item(self, kind: Kind, namespace: str, name: str) -> Obj:
        """Of an object that was listed only for its name, the name is all that was saved."""
        named = {"apiVersion": kind.api_version, "kind": kind.kind, "metadata": {"name": name, "namespace": namespace}}
        return self._objects.get(kind.key, {}).get(namespace, {}).get(name, named)


def _recording(manifest: Obj) -> Recording:
    try:
        return Recording.model_validate(manifest)
    except ValidationError as error:
        fault = error.errors()[0]
        if fault["loc"] == ("version",):
            raise NoAnswer(
                f"{MANIFEST} has version {manifest['version']}, and this kubewhy reads 1. Upgrade it."
            ) from None
        raise NoAnswer(f"{MANIFEST} is not valid at {'.'.join(map(str, fault['loc']))}: {fault['msg']}.") from None
