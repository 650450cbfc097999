"""The command lines of deployers whose objects are read by convention."""

from bot.core.system import ToolCommand

_NAME = r"(?: (?P<name>\S+))?"
_FLUX_KINDS = {
    "kustomizations?|ks": "kustomization.kustomize",
    "helmreleases?|hr": "helmrelease.helm",
    "sources? git": "gitrepository.source",
    "sources? oci": "ocirepository.source",
    "sources? helm": "helmrepository.source",
    "sources? chart": "helmchart.source",
    "sources? bucket": "bucket.source",
}
_ARGO_KINDS = {"app": "application", "appset": "applicationset", "proj": "appproject"}

TOOL_COMMANDS = (
    *(
        ToolCommand("flux", rf"\w+ (?:{words}){_NAME}", f"{kind}.toolkit.fluxcd.io", namespace="flux-system")
        for words, kind in _FLUX_KINDS.items()
    ),
    ToolCommand("flux", r"trace (?P<kind>[^ /]+)(?:[ /](?P<name>\S+))?"),
    *(ToolCommand("argocd", rf"{word} \w+{_NAME}", f"{kind}.argoproj.io") for word, kind in _ARGO_KINDS.items()),
    ToolCommand("helm", rf"(?:get )?\w+{_NAME}", "helm"),
)
