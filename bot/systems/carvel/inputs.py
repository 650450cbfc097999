"""Where an install or an App gets its values, and the versions of a Package with who runs them."""

import asyncio
from collections.abc import Iterator, Sequence

from bot.causes.missing import value_source
from bot.core.inputs import Inputs, Offering, ValueSource, Version
from bot.core.objects import Obj, annotations_of, map_at, name_of, namespace_of, text_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.versions import newest_first
from bot.systems.carvel.kinds import INSTALL, PACKAGE
from bot.systems.carvel.references import values_of
from bot.systems.carvel.selection.offer import Offer


async def _values(obj: Obj, reader: Reader) -> Sequence[ValueSource]:
    sources = await asyncio.gather(*(value_source(holder, reader) for holder in values_of(obj)))
    package = (
        (await Offer.to(obj, reader)).versions.get(text_at(obj, "status.version"))
        if obj["kind"] == INSTALL.kind
        else obj
    )
    keys = [*_keys(map_at(package, "spec.valuesSchema.openAPIv3"))]
    return [*sources, *[ValueSource(f"The schema of Package {name_of(package or {})}", keys)] * bool(keys)]


def _keys(schema: Obj, depth: int = 3) -> Iterator[str]:
    for key, below in map_at(schema, "properties").items():
        yield from [f"{key}.{rest}" for rest in (_keys(below, depth - 1) if depth else ())] or [key]


async def _versions(obj: Obj, reader: Reader) -> Offering | None:
    name = (
        text_at(obj, "spec.packageRef.refName")
        or text_at(obj, "spec.refName")
        or annotations_of(obj).get("packaging.carvel.dev/package-ref-name")
    )
    return next(iter(await _offerings(name, namespace_of(obj), reader)), None) if name else None


async def _offerings(name: str, namespace: str, reader: Reader) -> Sequence[Offering]:
    """A Package may be called by the first part of its name."""
    packages, installs = await asyncio.gather(
        reader.list(PACKAGE, namespace, optional=True), reader.list(INSTALL, optional=True)
    )
    visible = [*packages.items, *(await Offer.to(INSTALL.ref("", namespace).stub, reader)).packages]
    offered = {(text_at(one, "spec.refName"), text_at(one, "spec.version")) for one in visible}
    users: dict[tuple[str, str], list[Ref]] = {key: [] for key in offered}
    for install in installs.items:
        users.setdefault((text_at(install, "spec.packageRef.refName"), text_at(install, "status.version")), []).append(
            Ref.of(install)
        )
    return [
        Offering(
            f"Package {package}",
            [
                Version(version, users[package, version], "" if (package, version) in offered else "not on offer here")
                for version in newest_first(version for other, version in users if other == package)
            ],
        )
        for package in sorted({package for package, _ in offered if name in (package, package.partition(".")[0])})
    ]


INPUTS = Inputs(_values, _versions, _offerings)
