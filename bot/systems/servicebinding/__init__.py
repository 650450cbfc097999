"""Service Binding: the Service Binding Operator's own API, and servicebinding.io under any controller."""

from bot.core.system import System
from bot.systems.servicebinding import kinds

_KEYS = {kinds.OPERATOR_BINDING.key, kinds.SPEC_BINDING.key}

SYSTEM = System(
    "servicebinding",
    claims=lambda obj, kind: kind.key in _KEYS,
    analyzer="bot.systems.servicebinding.analyzer:analyze",
    kinds=(kinds.OPERATOR_BINDING, kinds.SPEC_BINDING),
    platform_namespaces=kinds.CONTROLLER_NAMESPACES,
    lifecycle="bot.systems.servicebinding.lifecycle:LIFECYCLE",
    history="bot.systems.servicebinding.history:HISTORY",
    supplier="bot.systems.servicebinding.injection:lost_injection",
    triages=lambda kind: kind.key in _KEYS,
)
