"""The Packages and repositories that an install can see: those of its namespace, and the global ones."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple, Self

from bot.core.analysis import Link, Role
from bot.core.findings import Verdict
from bot.core.kinds import NAMESPACE
from bot.core.objects import Obj, annotations_of, name_of, namespace_of, text_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.systems.carvel.controller import find_deployment, global_namespaces
from bot.systems.carvel.kinds import PACKAGE, REPOSITORY
from bot.systems.carvel.status import SUCCEEDED, condition

OPT_OUT = "kapp-controller.carvel.dev/exclude-global-packages"


class Offer(NamedTuple):
    install: Obj
    packages: Sequence[Obj]
    repositories: Sequence[Obj]
    global_namespaces: Sequence[str]
    excluded: Sequence[Obj]
    """Global Packages that the namespace has opted out of."""
    complete: bool

    @classmethod
    async def to(cls, install: Obj, reader: Reader) -> Self:
        """A live list of a namespace includes the global Packages, relabelled. A snapshot has them where they are."""
        namespace, platform = namespace_of(install), reader.serving(install)
        local, repositories, home, controller = await asyncio.gather(
            reader.list(PACKAGE, namespace),
            reader.list(REPOSITORY, namespace),
            reader.get(NAMESPACE.ref(namespace), optional=True),
            find_deployment(install, reader),
        )
        places = global_namespaces(controller)
        reads = (
            platform.list(kind, place, optional=True)
            for kind in (PACKAGE, REPOSITORY)
            for place in places
            if place != namespace
        )
        shared = [obj for listing in await asyncio.gather(*reads) for obj in listing.items]
        packages = [obj for obj in shared if obj["kind"] == PACKAGE.kind]
        if OPT_OUT in annotations_of(home.obj or {}):
            return cls(install, local.items, repositories.items, places, packages, local.complete)
        by_name = {name_of(package): package for package in (*packages, *local.items)}
        sources = [*repositories.items, *(obj for obj in shared if obj["kind"] == REPOSITORY.kind)]
        return cls(install, [*by_name.values()], sources, places, (), local.complete)

    @property
    def name(self) -> str:
        return text_at(self.install, "spec.packageRef.refName")

    @property
    def constraints(self) -> str:
        return text_at(self.install, "spec.packageRef.versionSelection.constraints")

    @property
    def versions(self) -> dict[str, Obj]:
        return {text_at(package, "spec.version"): package for package in self.named(self.packages)}

    def named(self, packages: Sequence[Obj]) -> list[Obj]:
        return [package for package in packages if text_at(package, "spec.refName") == self.name]

    def links_to(self, repositories: Sequence[Obj]) -> list[Link]:
        """Those that are not in sync, and so may be why a Package is absent."""
        return [
            Link(
                Ref.of(repository),
                Role.DEPENDENCY if namespace_of(repository) == namespace_of(self.install) else Role.MACHINERY,
                frozenset([Verdict.PAUSED]),
            )
            for repository in repositories
            if condition(repository).type != SUCCEEDED
        ]
