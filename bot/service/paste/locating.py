"""The object in a cluster that a paste is about."""

from collections.abc import Iterator
from contextlib import suppress

from bot.cluster.reader import ScopedReader
from bot.commands.command import Command
from bot.core.errors import NoAnswer
from bot.core.fieldpath import leaves
from bot.core.findings import Verdict
from bot.core.objects import Obj, map_at, uid_of
from bot.core.ref import Ref
from bot.core.wording import one_line
from bot.service.paste.answer import Pasted
from bot.service.paste.reading import Paste
from bot.service.target import find_target
from bot.systems import paste_hooks

_MOST_TRIED = 6
# A shorter value, such as a reason, is the same in many objects.
_TELLING_LENGTH = 60


async def locate(paste: Paste, read: Pasted | None, reader: ScopedReader, default_namespace: str) -> Ref | None:
    """None where the cluster has no such object, or has only a namesake."""
    uids = {one.name: one.uid for one in paste.accounts} | {Ref.of(obj).name: uid_of(obj) for obj in paste.objects}
    for command in [*dict.fromkeys(_candidates(paste, read))][:_MOST_TRIED]:
        with suppress(NoAnswer):
            namespace = command.namespace or paste.namespace or default_namespace
            if obj := (await find_target(command._replace(namespace=namespace), reader)).obj:
                return Ref.of(obj) if uids.get(command.name) in (None, "", uid_of(obj)) else None
    nameless = [account.status for account in paste.accounts if not account.name]
    return await _with_status(nameless[0], paste.namespace, reader) if nameless else None


def _candidates(paste: Paste, read: Pasted | None) -> Iterator[Command]:
    """A list in which nothing is wrong is about none of its objects."""
    if read and read.named and (read.verdict is not Verdict.HEALTHY or len(read.named) == 1):
        yield from filter(None, [read.named[0].command])
    yield from paste.commands


async def _with_status(status: Obj, namespace: str, reader: ScopedReader) -> Ref | None:
    """The one object that has the same messages and fields."""
    texts, fields = _telling(status), status.keys() - {"conditions"}
    for kind in (kind for hooks in paste_hooks() for kind in hooks.kinds_with(status)) if texts else ():
        statuses = {
            Ref.of(obj): map_at(obj, "status") for obj in (await reader.list(kind, namespace, optional=True)).items
        }
        if alike := [ref for ref, other in statuses.items() if fields <= other.keys() and texts <= _telling(other)]:
            return alike[0] if len(alike) == 1 else None
    return None


def _telling(status: Obj) -> set[str]:
    """How its messages start. A paste may be cut short, and their ends may hold what differs between attempts."""
    texts = (one_line(str(value)) for path, value in leaves(status) if path.lower().endswith(("message", "stderr")))
    return {text[: 2 * _TELLING_LENGTH] for text in texts if len(text) >= _TELLING_LENGTH}
