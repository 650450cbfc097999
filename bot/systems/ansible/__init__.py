"""The Ansible operator: hosts, groups, playbooks and the scheduled runs that apply them."""

from bot.core.system import System
from bot.systems.ansible import kinds

_KEYS = {kind.key for kind in kinds.ALL}

SYSTEM = System(
    "ansible",
    claims=lambda obj, kind: kind.key in _KEYS,
    analyzer="bot.systems.ansible.analyzer:analyze",
    kinds=kinds.ALL,
    platform_namespaces=(kinds.MANAGER_NAMESPACE,),
    lifecycle="bot.systems.ansible.lifecycle:LIFECYCLE",
    history="bot.systems.ansible.history:HISTORY",
    triages=lambda kind: kind.key in _KEYS,
)
