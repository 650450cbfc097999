"""One package per system. Each exports a `SYSTEM`, and is found by being here."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from bot.causes.writers import with_writers
from bot.core.analysis import Analysis, Analyzer
from bot.core.findings import Finding, Fix, Unchecked
from bot.core.inputs import Inputs
from bot.core.management import PARTIAL, PROJECTED, Management, is_projection, managements_of
from bot.core.objects import Obj, annotations_of
from bot.core.pastes import Pastes
from bot.core.reader import Reader, kind_of
from bot.core.ref import Kind, Ref
from bot.core.rewriting import rewritten
from bot.core.rulebook import RuleRecord, rules_in
from bot.core.system import ControllerFinder, System, load
from bot.fixes.lasting import Managers, lasting
from bot.inspection.lifecycle import Lifecycle
from bot.inspection.stages import in_its_stage
from bot.timeline.history import History

_BY_CONVENTION = Lifecycle()


@cache
def systems() -> tuple[System, ...]:
    """In the order that they may claim an object."""
    found = (import_module(f"{__name__}.{module.name}").SYSTEM for module in iter_modules(__path__) if module.ispkg)
    return tuple(sorted(found, key=lambda system: system.precedence))


def known_kinds() -> list[Kind]:
    return [kind for system in systems() for kind in system.kinds]


def platform_namespaces() -> tuple[str, ...]:
    return tuple(dict.fromkeys(namespace for system in systems() for namespace in system.platform_namespaces))


def rule_packages() -> list[str]:
    return ["bot.inspection", "bot.causes", *(f"bot.systems.{system.name}" for system in systems())]


def rule_records() -> dict[str, RuleRecord]:
    return {id_: rule for package in rule_packages() for id_, rule in rules_in(package).items()}


def examples() -> list[str]:
    return [example for system in systems() for example in system.examples]


@cache
def paste_hooks() -> tuple[Pastes, ...]:
    return tuple(load(system.pastes) for system in systems() if system.pastes)


async def system_of(obj: Obj, reader: Reader) -> System:
    kind = await kind_of(Ref.of(obj), reader)
    return next(system for system in systems() if system.claims(obj, kind))


async def analyze(obj: Obj, reader: Reader) -> Analysis:
    system = await system_of(obj, reader)
    analyzer: Analyzer = load(system.analyzer)
    analysis = await in_its_stage(obj, reader, _lifecycle(system), analyzer)
    if is_projection(obj):
        return _as_outsider(analysis, obj)
    analysis = await reader.team_rules.applied(analysis, obj, reader)
    if analysis.uses or any(finding.lack for finding in analysis.findings):
        writers = [load(system.secret_writer) for system in systems() if system.secret_writer]
        return await with_writers(analysis, reader, writers)
    return analysis


def _as_outsider(analysis: Analysis, obj: Obj) -> Analysis:
    """Its spec is known only in part, so no command can be written for it."""
    ref = Ref.of(obj)

    def advised(fix: Fix) -> Fix:
        is_theirs = any(one.target == ref for one in fix.changes) or f" {ref.resource} " in fix.command
        return Fix(f"Ask the team that runs {ref}: {fix.text}", risk=fix.risk) if is_theirs else fix

    analysis = rewritten(analysis, Fix, advised)
    if annotations_of(obj)[PROJECTED] == PARTIAL:
        analysis.blind = True
        analysis.unchecked.append(
            Unchecked("The rest of what it deploys", "That is outside this channel's namespaces.")
        )
    return analysis


async def controller_pods(obj: Obj, reader: Reader) -> Sequence[Obj]:
    """The Pods whose logs may speak of the object. Read their logs through `reader.serving(obj)`."""
    system = await system_of(obj, reader)
    if not system.controller:
        return (await _lifecycle(system).controller(obj, reader)).pods
    find: ControllerFinder = load(system.controller)
    return await find(obj, reader)


async def history_of(obj: Obj, reader: Reader) -> History:
    system = await system_of(obj, reader)
    return load(system.history) if system.history else History()


async def inputs_of(obj: Obj, reader: Reader) -> Inputs:
    system = await system_of(obj, reader)
    return load(system.inputs) if system.inputs else Inputs()


async def with_lasting_fixes(findings: Iterable[Finding], reader: Reader) -> tuple[Finding, ...]:
    """Done once, after ranking, so that no rule has to ask who manages its target."""
    managers = Managers(reader, lambda: managements_of(systems()), _management_by)

    async def settled(finding: Finding) -> Finding:
        return await lasting(await _as_suppliers_see_it(finding, reader), managers)

    return tuple(await asyncio.gather(*map(settled, findings)))


async def _as_suppliers_see_it(finding: Finding, reader: Reader) -> Finding:
    hooks = (load(system.supplier) for system in systems() if system.supplier and finding.lack)
    better: Sequence[Finding | None] = await asyncio.gather(*(hook(finding, reader) for hook in hooks))
    return next((replace(one, found_at=finding.found_at) for one in better if one), finding)


async def _management_by(manager: Obj, reader: Reader) -> Management | None:
    return next(iter(managements_of([await system_of(manager, reader)])), None)


def _lifecycle(system: System) -> Lifecycle:
    return load(system.lifecycle) if system.lifecycle else _BY_CONVENTION
