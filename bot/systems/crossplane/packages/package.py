"""Providers, Functions and Configurations: from the package through its active revision to its Deployment."""

import re
from dataclasses import replace

from bot.causes.missing import missing_object
from bot.causes.signatures import Sighting
from bot.causes.transfer import Transfer, explain_transfer
from bot.core.analysis import Analysis, Link, Remark, Role
from bot.core.changes import Input, Risk
from bot.core.findings import Evidence, Finding, Fix, Unchecked, Verdict
from bot.core.objects import Condition, Obj, condition_of, conditions_of, created_at, dig, labels_of, maps_at, text_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.selectors import Selector
from bot.core.wording import clip_middle, duration
from bot.fixes.plans import ask_for, by_hand, edit, nested, plan, set_field
from bot.inspection.patience import RECONCILE, elapsed, overdue
from bot.inspection.reports import Report, current_warnings
from bot.systems.crossplane.controllers import runtime_deployments
from bot.systems.crossplane.kinds import CONFIGURATION, PACKAGES, REVISIONS
from bot.systems.crossplane.lifecycle import pause_of
from bot.systems.crossplane.management import deployment_template, runtime_config_of
from bot.systems.crossplane.packages.dependencies import dependency_links, incompatible_dependency, missing_dependency
from bot.systems.crossplane.status import sighting

_PACKAGE = "pkg.crossplane.io/package"
_HEALTH = ("Installed", "RevisionHealthy", "Healthy", "RuntimeHealthy", "Verified")


async def analyze_package(package: Obj, reader: Reader) -> Analysis:
    ref, installed = Ref.of(package), condition_of(package, "Installed")
    listing = await reader.list(REVISIONS[ref.kind], "", Selector.of({_PACKAGE: ref.name}), optional=True)
    active = [revision for revision in listing.items if _is_active(revision)]
    links = [Link(Ref.of(revision), Role.MACHINERY) for revision in active]
    if pause_of(package):  # What it installed runs on, and still counts.
        return Analysis(links=[link._replace(role=Role.CHILD) for link in links])
    if installed.reason == "InactivePackageRevision":
        return Analysis(note="inactive", findings=[_inactive(package, running=bool(active))], links=links)
    if conditions_of(package) and not _unwell(package):
        if listing.gap and not active and text_at(package, "status.currentRevision"):
            return Analysis(note="healthy", blind=True, unchecked=[Unchecked("A package's revision", listing.gap.why)])
        return Analysis(note="healthy", links=links)
    if active and installed.true:  # The package only repeats its revision's health.
        unhealthy = _unhealthy(package, ref, await _error(package, reader), reader)
        return Analysis(Verdict.PROGRESSING, "unhealthy", links=links, otherwise=[unhealthy])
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
        await _follow_runtime(revision, analysis, reader)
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


async def _error(obj: Obj, reader: Reader) -> Report | None:
    """Older versions put the reason only in an Event."""
    if telling := [condition for condition in _unwell(obj) if condition.message]:
        return Report.of_condition(obj, telling[0])
    return next(iter(current_warnings(obj, await reader.events(obj), reader.now)), None)


async def _explain(obj: Obj, package: Ref, reader: Reader) -> Analysis:
    error = await _error(obj, reader)
    if error is None and not conditions_of(obj):
        return Analysis()
    seen = sighting("package", error.message) if error else None
    if error and seen and seen.signature.rule == "crossplane.dependency-missing":
        return replace(await missing_dependency(package, seen("reason"), error, reader), note="unhealthy")
    finding = error and (await _known(obj, package, seen, error, reader) if seen else _unpulled(obj, package, error))
    if finding:
        return Analysis(note="unhealthy", findings=[finding])
    return Analysis(Verdict.PROGRESSING, "unhealthy", otherwise=[_unhealthy(obj, package, error, reader)])


async def _known(obj: Obj, package: Ref, seen: Sighting, error: Report, reader: Reader) -> Finding:
    rule, lead = seen.signature.rule, f"{package.brief} cannot start"
    if rule == "crossplane.dependency-incompatible":
        return await incompatible_dependency(package, seen, error, reader)
    if rule == "crossplane.runtime-config-missing":
        finding = await missing_object(reader, rule, runtime_config_of(obj), obj, "spec.runtimeConfigRef.name", lead)
        return finding.extended(evidence=[error.evidence])
    cause = seen.cause(reason=clip_middle(seen("reason"), 170))
    fixes = [by_hand(package, cause.fixes[0].text)] if rule == "crossplane.version-unsupported" else cause.fixes
    return cause._replace(fixes=fixes).finding(package, lead, error.evidence)


def _unpulled(obj: Obj, package: Ref, error: Report) -> Finding | None:
    message, image = error.message, text_at(obj, "spec.package") or text_at(obj, "spec.image")
    secret = Input("SECRET", "A pull Secret for that registry, in Crossplane's namespace")
    body = nested("spec.packagePullSecrets", [*maps_at(obj, "spec.packagePullSecrets"), {"name": secret.blank}])
    login = edit(package, "Add a pull Secret to spec.packagePullSecrets", body, Risk.SAFE, [secret])
    fetching = re.search(r"cannot unpack package|cannot initialize parser backend|fetch package", message)
    if fetching and (cause := explain_transfer(message, Transfer(image, add_login=login))):
        if cause.rule in ("source.not-found", "network.dns"):
            other = Input("PACKAGE", "The package, with a tag that exists")
            cause = cause._replace(
                fixes=[ask_for(package, "Correct spec.package", "spec.package", other), *cause.fixes]
            )
        what = "its package" if image in cause.problem else image
        return cause.finding(package, f"{package.brief} cannot pull {what}", error.evidence)
    return None


def _unhealthy(obj: Obj, package: Ref, error: Report | None, reader: Reader) -> Finding:
    unwell = _unwell(obj)
    span = elapsed(next((condition.since for condition in unwell), None) or created_at(obj), reader.now)
    said = re.sub(
        r'Package \w+ health is "\w+" with message: |post establish runtime hook failed for package: ',
        "",
        error.message if error else "",
    )
    starting = not said or re.search(r"deployment (?:is unavailable|has no condition)|not healthy yet|health is", said)
    state = overdue(span, RECONCILE) if starting else Verdict.FAILING
    summary = f"{package.brief} has not been healthy for {duration(span)}" + (
        f": {clip_middle(said, 190)}" if said else "."
    )
    evidence = [error.evidence] if error else [Evidence.of_condition(obj, condition) for condition in unwell]
    fixes = [Fix("Read its conditions and Events, and its Pod's.", Ref.of(obj).kubectl("describe"))]
    return Finding("crossplane.package-unhealthy", package, summary, evidence, fixes, state, recognised=bool(starting))


def _inactive(package: Obj, *, running: bool) -> Finding:
    ref = Ref.of(package)
    revision = REVISIONS[ref.kind].ref(text_at(package, "status.currentRevision"))
    effect = "an older revision still runs" if running else "nothing runs"
    summary = f"{ref.brief} is inactive: its revisionActivationPolicy, Manual, holds back {revision.brief}; {effect}."
    automatic = set_field(ref, "spec.revisionActivationPolicy", "Automatic")
    fix = plan("Let Crossplane activate the newest revision.", Risk.DISRUPTIVE, automatic)
    evidence = [Evidence.of_condition(package, condition_of(package, "Installed"))]
    return Finding(
        "crossplane.package-inactive", ref, summary, evidence, [fix], Verdict.PAUSED if running else Verdict.FAILING
    )


async def _follow_runtime(revision: Obj, analysis: Analysis, reader: Reader) -> None:
    """Even for a healthy revision: its health lags behind a Pod that keeps restarting."""
    config = runtime_config_of(revision)
    if not (deployments := await runtime_deployments(revision, reader)):
        analysis.unchecked.append(Unchecked("A package's Pods", "kubewhy found no Deployment where it may look."))
    for deployment in deployments:
        ref = Ref.of(deployment)
        if dig(deployment, "spec.replicas") == 0:
            analysis.findings.append(_stopped(deployment, config))
        else:
            analysis.links.append(Link(ref, Role.MACHINERY))
        analysis.details.append(Evidence(f"{Ref.of(revision)} runtime", f"{ref.brief}, from {config.brief}"))
    shared = "Every package without a config of its own shares that one." * (config.name == "default")
    analysis.remark = Remark(fixes=[edit(config, "Its arguments, image and resources are set", warning=shared)])


def _stopped(deployment: Obj, config: Ref) -> Finding:
    ref = Ref.of(deployment)
    summary = f"{ref.brief} is scaled to zero (0 replicas), so no Pod runs and nothing that needs it is reconciled."
    fix = edit(config, "Raise replicas", deployment_template({"replicas": 1}), Risk.SAFE)
    return Finding(
        "crossplane.package-scaled-to-zero", ref, summary, [Evidence.at(deployment, "spec.replicas", "0")], [fix]
    )
