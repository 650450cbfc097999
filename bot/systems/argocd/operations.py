"""The last sync: one that failed, that fails between its retries, or that waits."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from bot.causes.cause import Cause
from bot.causes.deployed import hook_failed
from bot.causes.manifests import Delivery, explain_delivery
from bot.core.analysis import Analysis, Obstruction, Remark
from bot.core.changes import Risk
from bot.core.findings import Evidence, Finding, Fix, Verdict, about
from bot.core.objects import Obj, dig, map_at, maps_at, text_at, time_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import duration
from bot.fixes.plans import appending, edit, plan, set_field, then
from bot.inspection import patience
from bot.inspection.inventory import is_remote, link_to, link_to_hook, ref_in
from bot.inspection.reports import Report
from bot.systems.argocd.lifecycle import sync
from bot.systems.argocd.projects import not_permitted
from bot.systems.argocd.sources import destination_of, origin_of, revisions_in

_STATE = "status.operationState"


async def check_operation(app: Obj, reader: Reader) -> Analysis | None:
    """None if it has nothing to say about the present."""
    phase, results = text_at(app, f"{_STATE}.phase"), maps_at(app, f"{_STATE}.syncResult.resources")
    failed = [
        one for one in results if one.get("status") == "SyncFailed" or one.get("hookPhase") in ("Failed", "Error")
    ]
    said = Evidence.at(app, f"{_STATE}.message", text_at(app, f"{_STATE}.message") or phase)
    if phase in ("Running", "Terminating"):
        is_retrying = "Retrying attempt" in said.text
        analysis = (
            await _failure(app, failed, said, reader) if is_retrying else _waiting(app, results, said, reader.now)
        )
        if phase == "Running" and is_superseded(app):
            analysis.obstruction = Obstruction(_superseded(app, said))
        return analysis
    is_applied = text_at(app, "status.sync.status") == "Synced" and not any(one.get("hookType") for one in failed)
    if phase not in ("Failed", "Error") or is_applied or is_superseded(app):
        return None
    analysis = await _failure(app, failed, said, reader)
    analysis.retries = [sync(app)]
    if (first := analysis.findings[0]).rule == "api.already-fixed":
        change = first.summary.partition("out of date: ")[2].removesuffix(" A retry is due.")
        analysis.findings[0] = _not_retried(app, change, said)
    elif first.symptom and first.rule == "argocd.unrecognised" and analysis.links:
        analysis.if_recovered = _not_retried(app, "what it waited for is healthy now.", said)
    return analysis


def is_superseded(app: Obj) -> bool:
    """Whether the source has moved on since that sync began."""
    synced, compared = revisions_in(map_at(app, f"{_STATE}.syncResult")), revisions_in(map_at(app, "status.sync"))
    return bool(synced and compared and synced != compared)


def _not_retried(app: Obj, change: str, said: Evidence) -> Finding:
    says = f"failed to sync, and {change} Auto-sync never tries the same revision again"
    return about(app, "argocd.not-retried", says, [said], plan("Sync it again.", Risk.DISRUPTIVE, sync(app)))


def _superseded(app: Obj, said: Evidence) -> Finding:
    ref, newer = Ref.of(app), revisions_in(map_at(app, "status.sync"))[:7]
    summary = f"That sync is of an old commit, and blocks the newer {newer}."
    change = set_field(ref, f"{_STATE}.phase", "Terminating", direct=True)
    then_what = "Auto-sync then starts on the newer commit." if is_automated(app) else "Then sync again."
    return Finding(
        "argocd.sync-superseded",
        ref,
        summary,
        [said],
        [plan(f"Terminate that sync. {then_what}", Risk.DISRUPTIVE, change)],
    )


def is_automated(app: Obj) -> bool:
    policy = dig(app, "spec.syncPolicy.automated")
    return isinstance(policy, dict) and policy.get("enabled") is not False


def _waiting(app: Obj, results: Sequence[Obj], said: Evidence, now: datetime) -> Analysis:
    """A sync has no timeout."""
    waited, ref = patience.elapsed(time_at(app, f"{_STATE}.startedAt"), now), Ref.of(app)
    wait = Fix("Wait for the sync.", ref.kubectl("get", "--watch"))
    found = about(
        app, "argocd.syncing", "is syncing", [said], wait, quote=said.text, state=Verdict.PROGRESSING, symptom=True
    )
    analysis = Analysis(findings=[found])
    hooks = [ref_in(one) for one in results if one.get("hookType") and one.get("hookPhase") == "Running"]
    analysis.links += [link_to_hook(hook) for hook in hooks if not is_remote(app)]
    if "waiting for" in said.text:
        analysis.remark = Remark(f"The sync of {ref.brief} waits for that, with its later steps.")
    if waited > patience.RUN:
        stop = plan(
            "Terminate it, and sync again.",
            Risk.DISRUPTIVE,
            set_field(ref, f"{_STATE}.phase", "Terminating", direct=True),
        )
        says = f"has been syncing for {duration(waited)}"
        analysis.findings = [about(app, "argocd.syncing", says, [said], stop, quote=said.text, symptom=True)]
    return analysis


async def _failure(app: Obj, failed: Sequence[Obj], said: Evidence, reader: Reader) -> Analysis:
    ref, error, lead = Ref.of(app), Report(said.text, said), f"{Ref.of(app).brief} cannot sync"
    if found := await not_permitted(app, error, reader):
        return Analysis(findings=[found])
    analysis = Analysis()
    for result in failed or [{}]:
        target, text = ref_in(result), text_at(result, "message") or said.text
        seen = Evidence(f"{ref} sync of {target}", text) if result else said
        if result.get("hookType") and result.get("status") != "SyncFailed":
            analysis.findings.append(hook_failed(app, target, result["hookType"], text, seen))
            analysis.remark = Remark(f"That is the {result['hookType']} hook {target.brief}.")
        elif cause := await _refusal(app, target, text, reader):
            analysis.findings.append(
                cause.finding(ref, lead if target.name in cause.problem else f"{lead} {target.brief}", seen)
            )
            analysis.links += cause.links
            continue
        else:
            quote = f"{target.brief}: {text}" if result else text
            analysis.findings.append(
                replace(Report(text, seen).unrecognised("argocd.unrecognised", ref, lead, quote=quote), symptom=True)
            )
        if result and result.get("status") != "SyncFailed" and not is_remote(app):
            analysis.links.append((link_to_hook if result.get("hookType") else link_to)(target))
    analysis.findings.sort(key=lambda found: found.state is not Verdict.FAILING)
    return analysis


async def _refusal(app: Obj, target: Ref, text: str, reader: Reader) -> Cause | None:
    if "metadata.annotations: Too long" in text:
        option = "ServerSideApply=true"
        body = appending(app, "spec.syncPolicy.syncOptions", option)
        fix = then(edit(Ref.of(app), f"Add the sync option {option}", body, Risk.DISRUPTIVE), sync(app, option))
        problem = f"{target.brief} is too large for the annotation into which a client-side apply copies it"
        return Cause("argocd.too-large", problem, [fix])
    if "Kubernetes API could not find" in text:  # The shared rule knows kubectl's words for that.
        text = f'no matches for kind "{target.kind}" in version "{target.api_version}"'
    here = None if is_remote(app) else reader
    return await explain_delivery(text, Delivery(app, here, target.namespace or destination_of(app), origin_of(app)))
