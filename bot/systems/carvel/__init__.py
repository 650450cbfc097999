"""Carvel: kapp-controller's Apps, PackageInstalls, PackageRepositories and Packages, and kapp's own records."""

from bot.core.kinds import CONFIG_MAP
from bot.core.objects import Obj, labels_of
from bot.core.ref import Kind
from bot.core.selectors import Selector
from bot.core.system import Nickname, System, ToolCommand
from bot.systems.carvel import kinds

_KINDS = (kinds.APP, kinds.INSTALL, kinds.REPOSITORY, kinds.PACKAGE, kinds.PACKAGE_METADATA)
_APP_FLAGS = ("-a", "--app")


def _claims(obj: Obj, kind: Kind) -> bool:
    if kind.key == CONFIG_MAP.key:
        return kinds.RECORD_LABEL in labels_of(obj)
    return kind.key in kinds.RECONCILED or kind.group in (kinds.PACKAGE.group, kinds.INTERNAL_GROUP)


SYSTEM = System(
    "carvel",
    claims=_claims,
    analyzer="bot.systems.carvel.analyzer:analyze",
    kinds=_KINDS,
    nicknames=(Nickname("kapp", CONFIG_MAP, Selector.having(kinds.RECORD_LABEL), kinds.record_names),),
    platform_namespaces=(*kinds.CONTROLLER_NAMESPACES, *kinds.GLOBAL_NAMESPACES),
    lifecycle="bot.systems.carvel.lifecycle:LIFECYCLE",
    management="bot.systems.carvel.management:MANAGEMENT",
    history="bot.systems.carvel.history:HISTORY",
    inputs="bot.systems.carvel.inputs:INPUTS",
    pastes="bot.systems.carvel.pastes:PASTES",
    context_flags=(("kapp", "--kubeconfig-context"), ("kctrl", "--kubeconfig-context")),
    tool_commands=(
        ToolCommand("kctrl", r"(?:package|pkg|p) (?:installed|install|i)", "pkgi", ("-i", "--package-install")),
        ToolCommand("kctrl", r"(?:package|pkg|p) (?:repository|repo|r)", "pkgr", ("-r", "--repository")),
        ToolCommand("kctrl", r"app|a", kinds.APP.resource, _APP_FLAGS),
        ToolCommand("kapp", "", "kapp", _APP_FLAGS),
    ),
    examples=("packageinstall foo -n bar", "kubectl describe pkgi foo -n bar", "kapp -A"),
    triages=lambda kind: kind.key in kinds.RECONCILED,
)
