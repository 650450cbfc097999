"""What an AppProject forbids, and when."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from fnmatch import fnmatchcase

from bot.causes.addresses import short
from bot.causes.cause import already_fixed
from bot.causes.explain import explained_or_quoted
from bot.causes.messages import captured
from bot.causes.missing import missing_object
from bot.core.analysis import Analysis
from bot.core.changes import Risk
from bot.core.fieldpath import leaves
from bot.core.findings import Evidence, Finding, Fix, Verdict, about
from bot.core.objects import Obj, conditions_of, deleted_at, map_at, maps_at, name_of, namespace_of, text_at, texts_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.schedules import Schedule
from bot.core.wording import day, listed, span_in
from bot.fixes.plans import appending, create, edit, plan, removing
from bot.inspection.inventory import is_remote
from bot.inspection.reports import Report
from bot.systems.argocd.kinds import PROJECT
from bot.systems.argocd.lifecycle import LIFECYCLE, sync
from bot.systems.argocd.sources import destination_of, sources_of

_NOT_PERMITTED = r"resource (\S{0,253}):(\w{1,63}) is not permitted in project"


def project_of(app: Obj) -> Ref:
    home = text_at(app, "status.controllerNamespace") or namespace_of(app)
    return PROJECT.ref(text_at(app, "spec.project") or "default", home)


async def read_project(app: Obj, reader: Reader) -> Obj | None:
    """An Application can name any project, so one that refuses it is not read on a team's behalf."""
    is_refused = any(one.type == "InvalidSpecError" for one in conditions_of(app))
    view = reader if is_refused or not text_at(app, "spec.project") else reader.serving(app)
    return (await view.get(project_of(app), optional=True)).obj


async def refused(app: Obj, error: Report, reader: Reader) -> Analysis:
    ref, text = Ref.of(app), error.message
    if re.search(r"project \S+ which does not exist|appproject\S* \S+ not found", text):
        return Analysis(findings=[(await _no_project(app, reader)).extended(evidence=[error.evidence])])
    project, destination = await read_project(app, reader), map_at(app, "spec.destination")
    if "allowed destinations" in text:
        cluster = text_at(destination, "name") or ("another cluster" if is_remote(app) else "")
        what = f"namespace {destination_of(app)}" + f" on {cluster}" * bool(cluster) + " as a destination"
        return Analysis(findings=[_forbidden(app, project, what, {"spec.destinations": [destination]}, error)])
    if url := captured(r"repo (\S{1,500}) is not permitted", text):
        return Analysis(
            findings=[_forbidden(app, project, f"the repository {short(url)}", {"spec.sourceRepos": [url]}, error)]
        )
    if "is not permitted to use project" in text:
        additions: dict[str, Sequence[object]] = {"spec.sourceNamespaces": [ref.namespace]}
        return Analysis(
            findings=[_forbidden(app, project, f"Applications in namespace {ref.namespace}", additions, error)]
        )
    if re.search(r'cluster "?\S+ not found|no clusters with this name', text):
        name = text_at(destination, "name") or short(text_at(destination, "server"))
        fix = Fix("Register that cluster with argocd cluster add, or correct spec.destination.", "argocd cluster list")
        says = f"deploys to the cluster {name}, which does not exist among those that Argo CD knows"
        return Analysis(findings=[about(app, "argocd.cluster-unknown", says, [error.evidence], fix)])
    lead = f"{ref.brief} {'cannot finish deleting' if deleted_at(app) else 'is refused'}"
    return await explained_or_quoted(error, "argocd.unrecognised", app, lead, reader)


async def _no_project(app: Obj, reader: Reader) -> Finding:
    wanted, name, rule = project_of(app), Ref.of(app).brief, "argocd.project-missing"
    if (await reader.get(wanted, optional=True)).obj:
        return already_fixed(f"{wanted.brief} now exists").finding(Ref.of(app), "")
    urls = [text_at(source, "repoURL") for source in sources_of(app).values()]
    body = {"spec": {"sourceRepos": urls, "destinations": [map_at(app, "spec.destination")]}}
    text = f"Create {wanted.brief}, permitting only this source and destination."
    creation = plan(text, Risk.GRANTS_ACCESS, create(wanted, body))
    if not deleted_at(app):
        return await missing_object(reader, rule, wanted, app, "spec.project", f"{name} is ignored", creation)
    creation = creation._replace(
        text=f"{text} The deletion then goes on, and removes all that it deployed.", risk=Risk.DESTRUCTIVE
    )
    summary = f"{name} cannot finish deleting: {wanted.brief} does not exist any more, and the clean-up needs it."
    return Finding(rule, wanted, summary, [], [creation, *LIFECYCLE.last_resort(app)])


async def not_permitted(app: Obj, error: Report, reader: Reader) -> Finding | None:
    """Every object that the last sync was refused, since permitting a part of them would heal nothing."""
    results = maps_at(app, "status.operationState.syncResult.resources")
    project, text = (
        await read_project(app, reader),
        " ".join((error.message, *(text_at(one, "message") for one in results))),
    )
    if places := [*dict.fromkeys(re.findall(r"namespace (\S{1,63}) is not permitted in project", text))]:
        entries = [map_at(app, "spec.destination") | {"namespace": place} for place in places]
        return _forbidden(app, project, f"namespace {listed(places)}", {"spec.destinations": entries}, error)
    if not (kinds := [*dict.fromkeys(re.findall(_NOT_PERMITTED, text))]):
        return None
    additions: dict[str, list[object]] = {}
    for group, name in kinds:
        kind = await reader.kind(group, name)
        scope = "namespace" if kind and kind.namespaced else "cluster"
        additions.setdefault(f"spec.{scope}ResourceWhitelist", []).append({"group": group, "kind": name})
    found = _forbidden(app, project, f"the kind {listed(name for _, name in kinds)}", additions, error)
    banned = [
        path
        for path, name in leaves(map_at(project, "spec"), "spec")
        if "Blacklist" in path and any(name == kind for _, kind in kinds)
    ]
    if not banned:
        return found
    body = removing(*(path.rpartition(".")[0] for path in banned))
    return replace(found, fixes=[edit(found.object, "Have its owners lift that ban", body, Risk.GRANTS_ACCESS)])


def _forbidden(
    app: Obj, project: Obj | None, what: str, additions: Mapping[str, Sequence[object]], error: Report
) -> Finding:
    ref = project_of(app)
    intent = f"Have its owners add that to {listed(path.removeprefix('spec.') for path in additions)}"
    steps = [step for path, entries in additions.items() for step in appending(project or {}, path, *entries)]
    warning = "Every Application of the project may then do the same."
    fix = edit(ref, intent, steps, Risk.GRANTS_ACCESS, warning=warning)
    summary = f"{ref.brief} does not permit {what}, so nothing new of {Ref.of(app).brief} is applied."
    return Finding(
        "argocd.not-permitted", ref, summary, [error.evidence], [fix if project else Fix(fix.text)], key=f"{ref} {what}"
    )


async def blocking_window(app: Obj, reader: Reader) -> Finding | None:
    """Nothing in the Application shows one."""
    project, ref = await read_project(app, reader), project_of(app)
    windows = [
        (one, _open_until(one, reader.now)) for one in maps_at(project, "spec.syncWindows") if _applies(one, app)
    ]
    denying = [(one, end) for one, end in windows if one.get("kind") == "deny" and end]
    allowing = [(one, end) for one, end in windows if one.get("kind") == "allow"]
    if not project or not (denying or (allowing and not any(end for _, end in allowing))):
        return None
    window, end = (denying or allowing)[0]
    schedule = f"{text_at(window, 'schedule')} for {text_at(window, 'duration')}"
    why = f"a deny window of {ref.brief} is open until {day(end)}" if end else f"no allow window of {ref.brief} is open"
    summary = f"{Ref.of(app).brief} has changes that wait, since {why} ({schedule})."
    fixes = [Fix("Wait: they are applied once the window permits it.")]
    if window.get("manualSync"):
        fixes.append(plan("If that cannot wait, sync by hand, which this window allows.", Risk.DISRUPTIVE, sync(app)))
    evidence = [Evidence.at(project, "spec.syncWindows", f"{window.get('kind')} {schedule}")]
    return Finding("argocd.sync-window", ref, summary, evidence, fixes, Verdict.PAUSED)


def _applies(window: Obj, app: Obj) -> bool:
    clusters = [text_at(app, f"spec.destination.{key}") for key in ("server", "name")]
    own = {"applications": [name_of(app)], "namespaces": [destination_of(app)], "clusters": clusters}
    matches = [
        any(fnmatchcase(name, glob) for name in names for glob in globs)
        for key, names in own.items()
        if (globs := texts_at(window, key))
    ]
    return all(matches) and bool(matches) if window.get("andOperator") else any(matches)


def _open_until(window: Obj, now: datetime) -> datetime | None:
    length = span_in(text_at(window, "duration"))
    try:
        start = next(Schedule.of({"spec": window}).after(now - length), None)
    except ValueError:
        return None
    return start + length if start and start <= now else None
