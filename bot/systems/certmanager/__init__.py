"""cert-manager: a Certificate, its issuer, and the request, Order and Challenges of each attempt."""

from bot.core.system import System, ToolCommand
from bot.systems.certmanager import kinds

_OF_AN_ATTEMPT = (kinds.REQUEST, kinds.ORDER, kinds.CHALLENGE)
_KINDS = (kinds.CERTIFICATE, kinds.ISSUER, kinds.CLUSTER_ISSUER, *_OF_AN_ATTEMPT)
_KEYS = {kind.key for kind in _KINDS}

SYSTEM = System(
    "certmanager",
    claims=lambda obj, kind: kind.key in _KEYS,
    analyzer="bot.systems.certmanager.analyzer:analyze",
    kinds=_KINDS,
    platform_namespaces=kinds.NAMESPACES,
    lifecycle="bot.systems.certmanager.lifecycle:LIFECYCLE",
    history="bot.systems.certmanager.lifecycle:HISTORY",
    secret_writer="bot.systems.certmanager.certificates:WRITER",
    supplier="bot.systems.certmanager.annotations:uncertified",
    pastes="bot.systems.certmanager.errors:PASTES",
    context_flags=(("cmctl", "--context"),),
    tool_commands=(ToolCommand("cmctl", r"(?:status certificate|renew) (?P<name>\S+)", kinds.CERTIFICATE.resource),),
    triages=lambda kind: kind.key in _KEYS and kind.key not in {one.key for one in _OF_AN_ATTEMPT},
)
