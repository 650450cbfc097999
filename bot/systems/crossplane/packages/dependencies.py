"""Packages that need other packages."""

import asyncio
import re

from bot.causes.addresses import repository_of
from bot.causes.signatures import Sighting
from bot.core.analysis import Analysis, Link, Role
from bot.core.changes import Risk
from bot.core.findings import Evidence, Finding, Fix
from bot.core.objects import Obj, condition_of, maps_at, name_of, text_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import clip_middle, listed
from bot.fixes.plans import by_hand, patch, plan, set_field
from bot.inspection.reports import Report
from bot.systems.crossplane.kinds import LOCK, PACKAGES


async def _installed(reader: Reader) -> dict[str, Obj]:
    listings = await asyncio.gather(*(reader.list(kind, optional=True) for kind in PACKAGES.values()))
    return {repository_of(text_at(found, "spec.package")): found for listing in listings for found in listing.items}


def _find(installed: dict[str, Obj], source: str) -> Obj | None:
    """Before v2, the registry could be left out."""
    alike = (found for name, found in installed.items() if name.endswith(f"/{source}") or source.endswith(f"/{name}"))
    return installed.get(source) or next(alike, None)


async def dependency_links(revision: Obj, reader: Reader) -> list[Link]:
    """A Configuration reports healthy once its dependencies are installed, whether or not they run."""
    lock, installed = await asyncio.gather(reader.get(LOCK.ref("lock"), optional=True), _installed(reader))
    entries = [entry for entry in maps_at(lock.obj, "packages") if entry.get("name") == name_of(revision)]
    sources = [text_at(needed, "package") for entry in entries for needed in maps_at(entry, "dependencies")]
    return [Link(Ref.of(found), Role.MACHINERY) for source in sources if (found := _find(installed, source))]


async def incompatible_dependency(package: Ref, seen: Sighting, error: Report, reader: Reader) -> Finding:
    source, version, wanted = seen("source"), seen("version"), seen("wanted").strip()
    lock, packages = await asyncio.gather(reader.get(LOCK.ref("lock"), optional=True), _installed(reader))
    installed = _find(packages, source)
    name = source.rpartition("/")[2]
    summary = f"{package.brief} needs {name} {wanted}, but the installed version, {version}, is incompatible with that."
    fixes = [by_hand(package, f"Or use a version of {package.brief} that accepts {name} {version}.")]
    blame = Ref.of(installed) if installed else package
    exact = re.fullmatch(r"(?:>= ?|=)?(v?\d+\.\d+\.\d+)", wanted)
    others = listed(_needing_exactly(lock.obj, source, version))
    caution = f"Move {others} too, which needs {version}." if others else "Its other dependents may have to move too."
    advice = f"Move {name} to {wanted}. {caution}"
    move = set_field(blame, "spec.package", f"{source}:{exact[1]}") if exact else patch(blame, None)
    fixes.insert(0, plan(advice, Risk.DISRUPTIVE, move) if installed else Fix(advice))
    return Finding(
        "crossplane.dependency-incompatible", blame, summary, [error.evidence], fixes, key=f"{source} {wanted}"
    )


def _needing_exactly(lock: Obj | None, source: str, version: str) -> list[str]:
    return [
        text_at(entry, "source").rpartition("/")[2]
        for entry in maps_at(lock, "packages")
        for needed in maps_at(entry, "dependencies")
        if (needed.get("package"), needed.get("constraints")) == (source, version)
    ]


async def missing_dependency(package: Ref, text: str, error: Report, reader: Reader) -> Analysis:
    needs = re.findall(r'"([^"]{1,300})"(?: \(([^)]{1,100})\))?', text) or [(s, "") for s in text.strip("[]").split()]
    lock, installed = await asyncio.gather(reader.get(LOCK.ref("lock"), optional=True), _installed(reader))
    present = [found for source, _ in needs if (found := _find(installed, source))]
    named = listed((f"{source} {wanted}".strip() for source, wanted in needs), 2)
    summary = f"{package.brief} has a missing dependency: {named} is not installed."
    evidence = [error.evidence]
    if lock.obj and (resolved := condition_of(lock.obj, "Resolved")).false:
        evidence.append(Evidence.of_condition(lock.obj, resolved))
        reason = resolved.message.removeprefix("Error occurred during dependency resolution ")
        summary += f" The resolver says: {clip_middle(reason, 110)}"
    fix = Fix("Install it yourself, or see why Crossplane cannot.", LOCK.ref("lock").kubectl("describe"))
    links = [Link(Ref.of(found), Role.MACHINERY) for found in present]
    return Analysis(
        links=links, otherwise=[Finding("crossplane.dependency-missing", package, summary, evidence, [fix])]
    )
