"""Argo CD: Applications, the ApplicationSets that generate them, and the AppProjects that limit them."""

from bot.core.system import System, ToolCommand
from bot.systems.argocd import kinds

_WORDS = {"app": kinds.APPLICATION, "appset": kinds.APPLICATION_SET, "proj": kinds.PROJECT}
_KEYS = {kind.key for kind in _WORDS.values()}

SYSTEM = System(
    "argocd",
    claims=lambda obj, kind: kind.key in _KEYS,
    analyzer="bot.systems.argocd.analyzer:analyze",
    kinds=(*_WORDS.values(),),
    deployers=(kinds.APPLICATION,),
    platform_namespaces=kinds.NAMESPACES,
    lifecycle="bot.systems.argocd.lifecycle:LIFECYCLE",
    management="bot.systems.argocd.management:MANAGEMENT",
    history="bot.systems.argocd.history:HISTORY",
    supplier="bot.systems.argocd.installation:installed_empty",
    inputs="bot.systems.argocd.sources:INPUTS",
    pastes="bot.systems.argocd.fetching:PASTES",
    tool_commands=tuple(
        ToolCommand("argocd", rf"{word} \w+(?: (?P<name>\S+))?", kind.ref("").resource) for word, kind in _WORDS.items()
    ),
    triages=lambda kind: kind.key in _KEYS and kind.key != kinds.PROJECT.key,
)
