"""What any pasted error or word of state says."""

from bot.causes.dependencies import check_references
from bot.causes.explain import explain
from bot.core.findings import Evidence, Finding
from bot.core.pastes import UNNAMED, Cells, PastedError, Pastes
from bot.core.reader import Reader
from bot.core.ref import Kind


async def _explain(error: PastedError, reader: Reader) -> Finding | None:
    ref, names = error.subject, error.subject.stub
    if cause := await explain(error.text, names, reader):
        return cause.finding(ref, error.lead)
    # With no object to need it, `not found` may be no more than kubectl's answer to a mistyped name.
    reports = [] if ref == UNNAMED else [Evidence("the pasted row", error.text)]
    return next(iter((await check_references(names, reader, (), reports)).blamed), None)


def _kind_of(cells: Cells) -> Kind | None:
    return Kind.guess("argoproj.io", "Application") if {"SYNC_STATUS", "HEALTH_STATUS"} <= cells.keys() else None


PASTES = Pastes(explain=_explain, kind_of=_kind_of)
