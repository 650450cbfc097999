"""Providers, Functions and Configurations: from the package through its active revision to its Deployment."""

import re
from dataclasses import replace

from bot.causes.missing import missing_object
from bot.causes.transfer import Transfer, explain_transfer
from bot.core.analysis import Analysis, Link, Remark, Role
from bot.core.findings import Evidence, Finding, Fix, Unchecked, Verdict
from bot.core.objects import Condition, Obj, condition_of, conditions_of, created_at, labels_of, name_of, text_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.selectors import Selector
from bot.core.wording import clip_middle, duration
from bot.systems.crossplane.controllers import runtime_deployments, scaled_to_zero, unreconciled
from bot.systems.crossplane.kinds import CONFIGURATION, PACKAGES, REVISIONS, RUNTIME_CONFIG
from bot.systems.crossplane.lifecycle import is_paused
from bot.systems.crossplane.packages.dependencies import dependency_links, explain_dependencies
from bot.systems.crossplane.rules import Rule
from bot.systems.crossplane.status import (
    CONTROLLER_PATIENCE,
    Error,
    age,
    current_warnings,
    merge_patch,
    overdue,
    unless_explained,
)

_PACKAGE = "pkg.crossplane.io/package"
_HEALTH = ("Installed", "RevisionHealthy", "Healthy", "RuntimeHealthy", "Verified")


async def analyze_package(package: Obj, reader: Reader) -> Analysis:
    ref, installed = Ref.of(package), condition_of(package, "Installed")
    listing = await reader.list(REVISIONS[ref.kind], "", Selector.of({_PACKAGE: ref.name}), optional=True)
    active = [revision for revision in listing.items if _is_active(revision)]
    links = [Link(Ref.of(revision), Role.MACHINERY) for revision in active]
    if is_paused(package):
        return Analysis(links=links)
    if installed.reason == "InactivePackageRevision":
        return Analysis(note="inactive", findings=[_inactive(package, running=bool(active))], links=links)
    if conditions_of(package) and not _unwell(package):
        if listing.gap and not active and text_at(package, "status.currentRevision"):
            return Analysis(note="healthy", blind=True, unchecked=[Unchecked("A package's revision", listing.gap.why)])
        return Analysis(note="healthy", links=links)
    if active and installed.true:  # The package only repeats its revision's health.
        error = await _error(package, reader)
        return unless_explained(
            Analysis(Verdict.PROGRESSING, "unhealthy", links=links), _unhealthy(package, ref, error, reader)
        )
    analysis = await _explain(package, ref, reader)
    analysis.links += links
    return analysis


async def analyze_revision(revision: Obj, reader: Reader) -> Analysis:
    if not _is_active(revision):
        return Analysis(note="inactive")
    kind = PACKAGES[revision["kind"].removesuffix("Revision")]
    package = kind.ref(name) if (name := labels_of(revision).get(_PACKAGE)) else Ref.of(revision)
    well = conditions_of(revision) and not _unwell(revision)
    analysis = Analysis(note="healthy") if well else await _explain(revision, package, reader)
    if kind == CONFIGURATION:
        analysis.links += await dependency_links(revision, reader)
    elif condition_of(revision, "RuntimeActive").reason != "AwaitingActivation":
        await _follow_runtime(revision, package, analysis, reader)
    return analysis


def _is_active(revision: Obj) -> bool:
    return text_at(revision, "spec.desiredState") != "Inactive"


def _unwell(obj: Obj) -> list[Condition]:
    found = (condition_of(obj, name) for name in _HEALTH)
    return [
        condition
        for condition in found
        if condition.status and not condition.true and condition.reason != "AwaitingActivation"
    ]


async def _error(obj: Obj, reader: Reader) -> Error | None:
    """Older versions put the reason only in an Event."""
    if telling := [condition for condition in _unwell(obj) if condition.message]:
        return Error.of_condition(obj, telling[0])
    return next(iter(current_warnings(obj, await reader.events(obj), reader.now)), None)


async def _explain(obj: Obj, package: Ref, reader: Reader) -> Analysis:
    error = await _error(obj, reader)
    if error is None and not conditions_of(obj):
        return await unreconciled(obj, reader)
    analysis = await explain_dependencies(package, error, reader) if error else None
    if analysis is None and error and (finding := await _known_error(obj, package, error, reader)):
        analysis = Analysis(findings=[finding])
    analysis = analysis or unless_explained(Analysis(Verdict.PROGRESSING), _unhealthy(obj, package, error, reader))
    analysis.note = "unhealthy"
    return analysis


async def _known_error(obj: Obj, package: Ref, error: Error, reader: Reader) -> Finding | None:
    message, image = error.message, text_at(obj, "spec.package") or text_at(obj, "spec.image")
    if "cannot establish control of object" in message:
        found = re.search(r"(\S{1,253}) is already controlled by (\w{1,63} \S{1,253})", message)
        clash = (
            f"{found[1]} is already controlled by {found[2]}"
            if found
            else clip_middle(message.partition("object: ")[2], 170)
        )
        summary = f"{package.brief} conflicts with another owner of its objects: {clash}."
        advice = (
            "Keep only one of the two packages. Deleting a package deletes its CRDs and their objects, so check first."
        )
        return Finding(Rule.PACKAGE_CONFLICT, package, summary, [error.evidence], [Fix(advice)])
    if "incompatible Crossplane version" in message:
        summary = f"{package.brief} needs another version of Crossplane: {message.rpartition('version: ')[2]}."
        fix = Fix(
            "Upgrade Crossplane, or use a version of the package that supports this one.", package.kubectl("edit")
        )
        return Finding(Rule.CROSSPLANE_VERSION, package, summary, [error.evidence], [fix])
    if re.search(r"(?i)RuntimeConfig\S{0,40} \S{1,255} not found", message):
        wanted, effect = _runtime_config(obj), f"{package.brief} cannot start"
        finding = await missing_object(
            reader, Rule.RUNTIME_CONFIG_MISSING, wanted, obj, "spec.runtimeConfigRef.name", effect
        )
        return replace(finding, evidence=[*finding.evidence, error.evidence])
    login = Fix("Add a pull Secret from Crossplane's namespace to spec.packagePullSecrets.", package.kubectl("edit"))
    fetching = re.search(r"cannot unpack package|cannot initialize parser backend|fetch package", message)
    if fetching and (cause := explain_transfer(message, Transfer(image, add_login=login))):
        what = "its package" if image in cause.problem else image
        return cause.finding(package, f"{package.brief} cannot pull {what}", error.evidence)
    return None


def _unhealthy(obj: Obj, package: Ref, error: Error | None, reader: Reader) -> Finding:
    unwell = _unwell(obj)
    span = age(next((condition.since for condition in unwell), None) or created_at(obj), reader.now)
    said = re.sub(
        r'Package \w+ health is "\w+" with message: |post establish runtime hook failed for package: ',
        "",
        error.message if error else "",
    )
    starting = not said or re.search(r"deployment (?:is unavailable|has no condition)|not healthy yet|health is", said)
    state = overdue(span, CONTROLLER_PATIENCE) if starting else Verdict.FAILING
    summary = f"{package.brief} has not been healthy for {duration(span)}" + (
        f": {clip_middle(said, 190)}" if said else "."
    )
    evidence = [error.evidence] if error else [Evidence.of_condition(obj, condition) for condition in unwell]
    fixes = [Fix("Read its conditions and Events, and its Pod's.", Ref.of(obj).kubectl("describe"))]
    return Finding(Rule.PACKAGE_UNHEALTHY, package, summary, evidence, fixes, state, recognised=bool(starting))


def _inactive(package: Obj, *, running: bool) -> Finding:
    ref = Ref.of(package)
    revision = REVISIONS[ref.kind].ref(text_at(package, "status.currentRevision"))
    effect = "an older revision still runs" if running else "nothing runs"
    summary = f"{ref.brief} is inactive: its revisionActivationPolicy, Manual, holds back {revision.brief}; {effect}."
    fix = Fix(
        "Let Crossplane activate the newest revision.", merge_patch(ref, "spec.revisionActivationPolicy", "Automatic")
    )
    evidence = [Evidence.of_condition(package, condition_of(package, "Installed"))]
    return Finding(Rule.PACKAGE_INACTIVE, ref, summary, evidence, [fix], Verdict.PAUSED if running else Verdict.FAILING)


def _runtime_config(obj: Obj) -> Ref:
    return RUNTIME_CONFIG.ref(text_at(obj, "spec.runtimeConfigRef.name") or "default")


async def _follow_runtime(revision: Obj, package: Ref, analysis: Analysis, reader: Reader) -> None:
    """Even for a healthy revision: its health lags behind a Pod that keeps restarting."""
    config = _runtime_config(revision)
    shared = " Every package without a config of its own shares that one." * (config.name == "default")
    source = Fix(f"{config.brief}, from which Crossplane writes the Deployment.{shared}", config.kubectl("edit"))
    if not (deployments := await runtime_deployments(revision, reader)):
        analysis.unchecked.append(Unchecked("A package's Pods", "kubewhy found no Deployment where it may look."))
    for deployment in deployments:
        if stopped := scaled_to_zero(deployment, _within(source, "Raise replicas")):
            analysis.findings += stopped
        else:
            analysis.links.append(Link(Ref.of(deployment), Role.MACHINERY))
        analysis.details.append(
            Evidence(f"{Ref.of(revision)} runtime", f"Deployment {name_of(deployment)}, from {config.brief}")
        )
    analysis.remark = Remark(fixes=[_within(source, "Its arguments, image and resources are set")])


def _within(source: Fix, change: str) -> Fix:
    return source._replace(text=f"{change} in {source.text}")
