"""The marks of deployers that kubewhy has no system for. Nothing confirms them, so they only word a fix."""

import shlex

from bot.core.management import Redirect
from bot.core.objects import Obj, annotations_of, labels_of
from bot.core.ref import Ref, is_valid_name

_FLUX_SOURCES = {"helm": "the values of Flux HelmRelease", "kustomize": "the source of Flux Kustomization"}


def marked_source(obj: Obj) -> Redirect | None:
    """Flux comes before Helm, since it drives Helm and would undo an upgrade too."""
    ref, labels, annotations = Ref.of(obj), labels_of(obj), annotations_of(obj)
    for tool, source in _FLUX_SOURCES.items():
        if name := labels.get(f"{tool}.toolkit.fluxcd.io/name"):
            look = shlex.join(["flux", "-n", ref.namespace, "trace", ref.kind.lower(), ref.name])
            return Redirect(f"{source} {name}", look=look, shows="where that comes from")
    tracked = annotations.get("argocd.argoproj.io/tracking-id") or labels.get("argocd.argoproj.io/instance", "")
    if is_valid_name(name := tracked.partition(":")[0]):
        name = name.replace("_", "/")  # One outside Argo CD's own namespace is tracked as namespace_name.
        look = shlex.join(["argocd", "app", "get", name])
        return Redirect(f"the source of Argo CD Application {name}", look=look, shows="its repository and path")
    if is_valid_name(name := annotations.get("meta.helm.sh/release-name", "")):
        namespace = annotations.get("meta.helm.sh/release-namespace", ref.namespace)
        look = shlex.join(["helm", "-n", namespace, "get", "values", name, "-o", "yaml"])
        shows = "the values to edit and pass to helm upgrade"
        return Redirect(f"the values of Helm release {name}", look=look, shows=shows)
    return None
