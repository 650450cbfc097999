"""Flux: sources, and the Kustomizations and HelmReleases that deploy them."""

from bot.core.system import System, ToolCommand
from bot.systems.flux import kinds

_KINDS = (kinds.KUSTOMIZATION, kinds.RELEASE, *kinds.SOURCES)
_KEYS = {kind.key for kind in _KINDS}
_WORDS = {
    "kustomizations?|ks": kinds.KUSTOMIZATION,
    "helmreleases?|hr": kinds.RELEASE,
    "sources? git": kinds.GIT,
    "sources? oci": kinds.OCI,
    "sources? helm": kinds.CHARTS,
    "sources? chart": kinds.CHART,
    "sources? bucket": kinds.BUCKET,
}

SYSTEM = System(
    "flux",
    claims=lambda obj, kind: kind.key in _KEYS,
    analyzer="bot.systems.flux.analyzer:analyze",
    kinds=_KINDS,
    deployers=(kinds.KUSTOMIZATION, kinds.RELEASE),
    platform_namespaces=kinds.NAMESPACES,
    lifecycle="bot.systems.flux.lifecycle:LIFECYCLE",
    management="bot.systems.flux.management:MANAGEMENT",
    history="bot.systems.flux.history:HISTORY",
    inputs="bot.systems.flux.values:INPUTS",
    pastes="bot.systems.flux.pastes:PASTES",
    context_flags=(("flux", "--context"),),
    tool_commands=(
        *(
            ToolCommand("flux", rf"\w+ (?:{words})(?: (?P<name>\S+))?", kind.ref("").resource, namespace="flux-system")
            for words, kind in _WORDS.items()
        ),
        ToolCommand("flux", r"trace (?P<kind>[^ /]+)(?:[ /](?P<name>\S+))?"),
    ),
    triages=lambda kind: kind.key in _KEYS and kind.key != kinds.CHART.key,
)
