"""What any pasted error or word of state says."""

from collections.abc import Sequence

from bot.causes.dependencies import check_references
from bot.causes.explain import explain
from bot.core import kinds
from bot.core.findings import Evidence, Finding
from bot.core.objects import Obj
from bot.core.pastes import UNNAMED, Heading, PastedError, Pastes
from bot.core.reader import Reader
from bot.core.ref import Kind

_HEADINGS = (Heading(r"\bJob/(?P<namespace>[a-z0-9-]+)/(?P<name>[a-z0-9.-]+) not ready", ["job.batch"]),)
_BY_FIELD = {"qosClass": kinds.POD, "containerStatuses": kinds.POD, "currentRevision": kinds.STATEFUL_SET}
_BY_FIELD |= {"numberReady": kinds.DAEMON_SET, "desiredReplicas": kinds.AUTOSCALER, "updatedReplicas": kinds.DEPLOYMENT}


async def _explain(error: PastedError, reader: Reader) -> Finding | None:
    ref, names = error.subject, error.subject.stub
    if cause := await explain(error.text, names, reader):
        return cause.finding(ref, error.lead)
    # With no object to need it, `not found` may be no more than kubectl's answer to a mistyped name.
    reports = [] if ref == UNNAMED else [Evidence("the pasted row", error.text)]
    return next(iter((await check_references(names, reader, (), reports)).blamed), None)


def _kinds_with(status: Obj) -> Sequence[Kind]:
    return [kind for field, kind in _BY_FIELD.items() if field in status][:1]


PASTES = Pastes(explain=_explain, headings=_HEADINGS, kinds_with=_kinds_with)
