"""Helm with no operator. A release is no object of the cluster's, so it is put together from Helm's records."""

from bot.core.system import Derived, Precedence, System, ToolCommand
from bot.systems.helm.kinds import RELEASE

SYSTEM = System(
    "helm",
    claims=lambda obj, kind: kind.key == RELEASE.key,
    analyzer="bot.systems.helm.analyzer:analyze",
    derived=(Derived(RELEASE, "bot.systems.helm.releases:find"),),
    # Whatever drives Helm leaves Helm's marks too, and comes first.
    precedence=Precedence.BY_SHAPE,
    lifecycle="bot.systems.helm.analyzer:LIFECYCLE",
    management="bot.systems.helm.management:MANAGEMENT",
    history="bot.systems.helm.history:HISTORY",
    pastes="bot.systems.helm.analyzer:PASTES",
    context_flags=(("helm", "--kube-context"),),
    tool_commands=(ToolCommand("helm", r"(?:get )?\w+(?: (?P<name>\S+))?", "helm"),),
)
