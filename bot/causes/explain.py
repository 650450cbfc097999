"""The shared causes behind one call."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.causes.cause import Cause
from bot.causes.messages import captured, flattened
from bot.causes.signatures import investigate
from bot.causes.transfer import Transfer, explain_transfer
from bot.core.objects import Obj, namespace_of
from bot.core.reader import Reader


class Request(NamedTuple):
    """One that the API server refused. It is `it` to the signatures of that context."""

    obj: Obj
    reader: Reader | None
    verbs: Sequence[str]
    namespace: str
    """That of the object that was refused."""


async def explain_rejection(message: str, obj: Obj, reader: Reader | None, verbs: Sequence[str] = ()) -> Cause | None:
    """Why the API server refused what a controller did for `obj`, checked against the cluster.

    Pass no Reader where the request went to another cluster. `verbs` are all that the controller needs on a resource,
    so that one grant ends its denials.
    """
    text = flattened(message)
    place = captured(r"\) (?:namespace: ([a-z0-9-]{1,63})|(cluster)\b)", text)
    namespace = "" if place == "cluster" else place or namespace_of(obj)
    return await investigate("bot.causes", ["api-server"], text, Request(obj, reader, verbs, namespace))


async def explain(message: str, obj: Obj, reader: Reader, transfer: Transfer | None = None) -> Cause | None:
    """The cause in any message that `obj` reports, if a shared rule knows it."""
    return await explain_rejection(message, obj, reader) or explain_transfer(message, transfer or Transfer())
