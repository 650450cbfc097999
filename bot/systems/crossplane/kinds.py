"""Crossplane's own kinds, and how to tell the ones that each platform invents."""

from dataclasses import replace
from enum import Enum, auto

from bot.core.kinds import machinery
from bot.core.objects import Obj, map_at, name_of, namespace_of, text_at, texts_at
from bot.core.ref import Kind, Ref

_API = "apiextensions.crossplane.io"
_PKG = "pkg.crossplane.io"
_PROTECTION = "protection.crossplane.io"

NAMESPACES = ("crossplane-system", "upbound-system")

XRD = machinery(_API, "v1", "CompositeResourceDefinition", "compositeresourcedefinitions", "xrd", "xrds")
COMPOSITION = machinery(_API, "v1", "Composition", "compositions", "comp")
COMPOSITION_REVISION = machinery(_API, "v1", "CompositionRevision", "compositionrevisions", "comprev")
MRD = machinery(_API, "v1alpha1", "ManagedResourceDefinition", "managedresourcedefinitions", "mrd", "mrds")
ACTIVATION_POLICY = machinery(
    _API, "v1alpha1", "ManagedResourceActivationPolicy", "managedresourceactivationpolicies", "mrap"
)

PROVIDER = machinery(_PKG, "v1", "Provider", "providers")
FUNCTION = machinery(_PKG, "v1", "Function", "functions")
CONFIGURATION = machinery(_PKG, "v1", "Configuration", "configurations")
PACKAGES = {kind.kind: kind for kind in (PROVIDER, FUNCTION, CONFIGURATION)}
REVISIONS = {name: machinery(_PKG, "v1", f"{name}Revision", f"{name.lower()}revisions") for name in PACKAGES}
RUNTIME_CONFIG = machinery(_PKG, "v1beta1", "DeploymentRuntimeConfig", "deploymentruntimeconfigs")
LOCK = machinery(_PKG, "v1beta1", "Lock", "locks")

USAGES = (
    Kind(_PROTECTION, "v1beta1", "Usage", "usages"),
    Kind(_PROTECTION, "v1beta1", "ClusterUsage", "clusterusages", namespaced=False),
    Kind(_API, "v1beta1", "Usage", "usages", namespaced=False),
)

KINDS = (
    *(XRD, COMPOSITION, COMPOSITION_REVISION, MRD, ACTIVATION_POLICY, RUNTIME_CONFIG, LOCK),
    *PACKAGES.values(),
    *REVISIONS.values(),
    *USAGES,
)
OBJECTS = (
    Kind("kubernetes.m.crossplane.io", "v1alpha1", "Object", "objects"),
    Kind("kubernetes.crossplane.io", "v1alpha2", "Object", "objects", namespaced=False),
)
CONFIG_KINDS = ("ProviderConfig", "ClusterProviderConfig")


class Shape(Enum):
    CLAIM = auto()
    COMPOSITE = auto()
    MANAGED = auto()
    PROVIDER_CONFIG = auto()
    COMPOSITION = auto()
    DEFINITION = auto()
    MANAGED_DEFINITION = auto()
    PACKAGE = auto()
    PACKAGE_REVISION = auto()
    USAGE = auto()


_FIXED = {
    COMPOSITION.key: Shape.COMPOSITION,
    COMPOSITION_REVISION.key: Shape.COMPOSITION,
    XRD.key: Shape.DEFINITION,
    MRD.key: Shape.MANAGED_DEFINITION,
    **{kind.key: Shape.PACKAGE for kind in PACKAGES.values()},
    **{kind.key: Shape.PACKAGE_REVISION for kind in REVISIONS.values()},
    **{kind.key: Shape.USAGE for kind in USAGES},
}
_BY_CATEGORY = {"claim": Shape.CLAIM, "composite": Shape.COMPOSITE, "managed": Shape.MANAGED}
_BY_FINALIZER = {
    "finalizer.apiextensions.crossplane.io": Shape.CLAIM,
    "composite.apiextensions.crossplane.io": Shape.COMPOSITE,
    "finalizer.managedresource.crossplane.io": Shape.MANAGED,
    "in-use.crossplane.io": Shape.PROVIDER_CONFIG,
}
_COMPOSING = frozenset({"compositionRef", "compositionSelector", "compositionUpdatePolicy", "compositeDeletePolicy"})


def shape_of(obj: Obj, kind: Kind) -> Shape | None:
    """By the CRD's categories where they are known, else by the marks that Crossplane leaves on an object."""
    if "." not in kind.group:
        return None
    return (
        _FIXED.get(kind.key)
        or next((_BY_CATEGORY[name] for name in kind.categories if name in _BY_CATEGORY), None)
        or next((_BY_FINALIZER[name] for name in texts_at(obj, "metadata.finalizers") if name in _BY_FINALIZER), None)
        or _shape_by_spec(obj, kind)
    )


def _shape_by_spec(obj: Obj, kind: Kind) -> Shape | None:
    spec = map_at(obj, "spec")
    if kind.kind in CONFIG_KINDS and ("credentials" in spec or _is_providers(kind)):
        return Shape.PROVIDER_CONFIG
    if "forProvider" in spec or {"providerConfigRef", "deletionPolicy"} <= spec.keys():
        return Shape.MANAGED
    if not _COMPOSING.isdisjoint(map_at(spec, "crossplane")):
        return Shape.COMPOSITE
    if not _COMPOSING.isdisjoint(spec):
        return Shape.CLAIM if namespace_of(obj) else Shape.COMPOSITE
    return None


def _is_providers(kind: Kind) -> bool:
    return "crossplane" in kind.categories or kind.group.endswith((".crossplane.io", ".upbound.io"))


def shares(kind: Kind) -> bool:
    return kind.kind in CONFIG_KINDS and not kind.namespaced


def is_triaged(kind: Kind) -> bool:
    return _FIXED.get(kind.key) is Shape.PACKAGE or any(name in _BY_CATEGORY for name in kind.categories)


def applied_by(resource: Obj) -> Ref | None:
    """What one of provider-kubernetes' Objects applies, in whichever cluster."""
    ref = Ref.of(map_at(resource, "spec.forProvider.manifest"))
    return (
        replace(ref, name=ref.name or name_of(resource), namespace=ref.namespace or namespace_of(resource))
        if ref.kind
        else None
    )


def usage_target(obj: Obj) -> Ref | None:
    ref = Ref.of(obj)
    return usage_end(obj, "of") if _FIXED.get(ref.key) is Shape.USAGE else None


def usage_end(usage: Obj, end: str) -> Ref | None:
    """The object that a Usage protects (`of`) or is held by (`by`)."""
    side = map_at(usage, f"spec.{end}")
    name, namespace = text_at(side, "resourceRef.name"), text_at(side, "resourceRef.namespace") or namespace_of(usage)
    return Ref.parse(text_at(side, "apiVersion"), text_at(side, "kind"), name, namespace) if name else None
