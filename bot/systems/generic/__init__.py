"""Any resource that no other system claims, read by convention."""

from bot.core.ref import Kind
from bot.core.system import Precedence, System
from bot.inspection.groups import is_built_in

# Records and blueprints, which are many, and either never fail or are reached from the objects that use them.
_NOT_ROOTS = ("Report", "Revision", "Template", "Event", "Identity", "Endpoint", "Metrics", "Usage", "Review")


def _triages(kind: Kind) -> bool:
    return not is_built_in(kind.group) and not kind.kind.endswith(_NOT_ROOTS)


SYSTEM = System(
    "generic",
    claims=lambda obj, kind: True,
    analyzer="bot.systems.generic.analyzer:analyze",
    lifecycle="bot.systems.generic.analyzer:LIFECYCLE",
    precedence=Precedence.FALLBACK,
    pastes="bot.systems.generic.pastes:PASTES",
    triages=_triages,
)
