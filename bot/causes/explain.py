"""The shared causes behind one call."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.causes.cause import Cause
from bot.causes.messages import captured, flattened
from bot.causes.signatures import investigate
from bot.causes.transfer import Transfer, explain_transfer
from bot.core.analysis import Analysis
from bot.core.objects import Obj, namespace_of
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.inspection.reports import Report


class Request(NamedTuple):
    """One that the API server refused. It is `it` to the signatures of that context."""

    obj: Obj
    reader: Reader | None
    verbs: Sequence[str]
    namespace: str
    """That of the object that was refused."""

    @property
    def applies(self) -> bool:
        """Whether `obj` applies manifests. Only a system that knows so states the verbs that it needs."""
        return bool(self.verbs)


async def explain_rejection(
    message: str, obj: Obj, reader: Reader | None, verbs: Sequence[str] = (), namespace: str = ""
) -> Cause | None:
    """Why the API server refused what a controller did for `obj`, checked against the cluster.

    Pass no Reader where the request went to another cluster. `verbs` are all that the controller needs on a resource,
    so that one grant ends its denials. `namespace` is where `obj` deploys, if that is not its own.
    """
    text = flattened(message)
    place = captured(r"\) (?:namespace: ([a-z0-9-]{1,63})|(cluster)\b)", text)
    namespace = "" if place == "cluster" else place or namespace or namespace_of(obj)
    return await investigate("bot.causes", ["api-server"], text, Request(obj, reader, verbs, namespace))


async def explain(message: str, obj: Obj, reader: Reader, transfer: Transfer | None = None) -> Cause | None:
    """The cause in any message that `obj` reports, if a shared rule knows it."""
    return await explain_rejection(message, obj, reader) or explain_transfer(message, transfer or Transfer())


async def explained_or_quoted(
    error: Report, rule: str, obj: Obj, lead: str, reader: Reader, quote: str = ""
) -> Analysis:
    """For an error that a system's own rules do not know: a shared cause, or else its own words under `rule`."""
    if cause := await explain(error.message, obj, reader):
        return cause.analysis(Ref.of(obj), lead, error.evidence)
    return Analysis(findings=[error.unrecognised(rule, Ref.of(obj), lead, quote=quote)])
