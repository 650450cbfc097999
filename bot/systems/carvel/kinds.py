"""Carvel's kinds, and the names that its controller and kapp use."""

from bot.core.objects import Obj, annotations_of, maps_at
from bot.core.ref import Kind, Ref

APP = Kind("kappctrl.k14s.io", "v1alpha1", "App", "apps", categories=("carvel",))
INSTALL = Kind("packaging.carvel.dev", "v1alpha1", "PackageInstall", "packageinstalls", short_names=("pkgi",))
REPOSITORY = Kind("packaging.carvel.dev", "v1alpha1", "PackageRepository", "packagerepositories", short_names=("pkgr",))
PACKAGE = Kind("data.packaging.carvel.dev", "v1alpha1", "Package", "packages", short_names=("pkg",))
PACKAGE_METADATA = Kind(PACKAGE.group, "v1alpha1", "PackageMetadata", "packagemetadatas", short_names=("pkgm",))
RECONCILED = {APP.key, INSTALL.key, REPOSITORY.key}

CONTROLLER_NAMESPACES = ("kapp-controller", "tkg-system")
GLOBAL_NAMESPACES = ("kapp-controller-packaging-global", "tanzu-package-repo-global")

INTERNAL_GROUP = "internal.packaging.carvel.dev"
"""Where kapp-controller stores the Packages that it serves."""
PACKAGING_API = "v1alpha1.data.packaging.carvel.dev"
REPOSITORY_ANNOTATION = "packaging.carvel.dev/package-repository-ref"
EXTENSION_PREFIX = "ext.packaging.carvel.dev/"
BY_HAND = f"{EXTENSION_PREFIX}manually-controlled"

APP_LABEL = "kapp.k14s.io/app"
RECORD_LABEL = "kapp.k14s.io/is-app"
RECORD_SUFFIX = ".apps.k14s.io"
RECORD_OWNERS = {".app": APP, ".pkgr": REPOSITORY, "-ctrl": APP}


def in_charge_of(obj: Obj) -> Ref:
    """The object itself, or the install that writes this App's spec and would revert a change to it."""
    ref = Ref.of(obj)
    owned = any(owner.get("kind") == INSTALL.kind for owner in maps_at(obj, "metadata.ownerReferences"))
    is_managed = owned and ref.key == APP.key and BY_HAND not in annotations_of(obj)
    return INSTALL.ref(ref.name, ref.namespace) if is_managed else ref


def record_names(name: str) -> list[str]:
    """The ConfigMaps that kapp may keep an app of this name in: its own, an App's, a repository's, an older App's."""
    return [name + owner + suffix for owner in ("", *RECORD_OWNERS) for suffix in (RECORD_SUFFIX, "")]


def record_owner(name: str, namespace: str) -> Ref | None:
    """The App or repository that a record of this name would belong to."""
    name = name.removesuffix(RECORD_SUFFIX)
    owners = (kind.ref(name.removesuffix(end), namespace) for end, kind in RECORD_OWNERS.items() if name.endswith(end))
    return next(owners, None)
