"""Flux's kinds, and the annotation that has any of them try again."""

from bot.core.ref import Kind

_SOURCE = "source.toolkit.fluxcd.io"
KUSTOMIZATION = Kind("kustomize.toolkit.fluxcd.io", "v1", "Kustomization", "kustomizations", short_names=("ks",))
RELEASE = Kind("helm.toolkit.fluxcd.io", "v2", "HelmRelease", "helmreleases", short_names=("hr",))
GIT = Kind(_SOURCE, "v1", "GitRepository", "gitrepositories", short_names=("gitrepo",))
OCI = Kind(_SOURCE, "v1", "OCIRepository", "ocirepositories", short_names=("ocirepo",))
CHARTS = Kind(_SOURCE, "v1", "HelmRepository", "helmrepositories", short_names=("helmrepo",))
CHART = Kind(_SOURCE, "v1", "HelmChart", "helmcharts", short_names=("hc",))
BUCKET = Kind(_SOURCE, "v1", "Bucket", "buckets")
SOURCES = (GIT, OCI, CHARTS, CHART, BUCKET)
NAMESPACES = ("flux-system",)
REQUESTED = "reconcile.fluxcd.io/requestedAt"
# Each of these works only with the same value as that one.
RESET = "reconcile.fluxcd.io/resetAt"
FORCE = "reconcile.fluxcd.io/forceAt"
