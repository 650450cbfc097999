"""External Secrets Operator: ExternalSecrets, and the stores that they read from."""

from bot.core.system import System
from bot.systems.externalsecrets import kinds

_KINDS = (kinds.EXTERNAL_SECRET, kinds.STORE, kinds.CLUSTER_STORE)
_KEYS = {kind.key for kind in _KINDS}

SYSTEM = System(
    "externalsecrets",
    claims=lambda obj, kind: kind.key in _KEYS,
    analyzer="bot.systems.externalsecrets.analyzer:analyze",
    kinds=_KINDS,
    platform_namespaces=kinds.NAMESPACES,
    lifecycle="bot.systems.externalsecrets.lifecycle:LIFECYCLE",
    history="bot.systems.externalsecrets.lifecycle:HISTORY",
    secret_writer="bot.systems.externalsecrets.target:WRITER",
    pastes="bot.systems.externalsecrets.errors:PASTES",
    triages=lambda kind: kind.key in _KEYS,
)
