"""The Gateway API, under any controller: GatewayClasses, Gateways and their listeners, and routes."""

from bot.core.system import System
from bot.systems.gateway import kinds

_KINDS = (kinds.GATEWAY, kinds.GATEWAY_CLASS, *kinds.ROUTES)
_KEYS = {kind.key for kind in _KINDS}

SYSTEM = System(
    "gateway",
    claims=lambda obj, kind: kind.key in _KEYS,
    analyzer="bot.systems.gateway.analyzer:analyze",
    kinds=(*_KINDS, kinds.GRANT),
    lifecycle="bot.systems.gateway.analyzer:LIFECYCLE",
    history="bot.systems.gateway.analyzer:HISTORY",
    triages=lambda kind: kind.key in _KEYS,
)
