"""A release: what its latest revision says, and whether what it deployed is well."""

import re
import shlex
from dataclasses import replace
from datetime import datetime, timedelta

from bot.causes.deployed import hook_failed, lost
from bot.causes.manifests import Delivery, explain_delivery
from bot.causes.messages import captured
from bot.core.analysis import Analysis, Link, Remark
from bot.core.changes import Change, Op, Risk
from bot.core.findings import Evidence, Finding, Fix, Unchecked, Verdict
from bot.core.kinds import JOB, POD
from bot.core.objects import Obj, annotations_of, maps_at, text_at
from bot.core.pastes import Heading, PastedError, Pastes
from bot.core.reader import Reader
from bot.core.ref import Ref, controller_of
from bot.core.selectors import Selector
from bot.core.wording import day, duration, quoting
from bot.fixes.plans import plan
from bot.inspection import patience
from bot.inspection.controllers import Controller
from bot.inspection.inventory import follow_inventory, link_to_hook
from bot.inspection.lifecycle import Lifecycle
from bot.systems.helm.releases import Revision, last_good, revisions_in


def helm(release: Ref, *words: str) -> str:
    return shlex.join(["helm", "-n", release.namespace, *words, release.name])


def rollback(release: Ref, number: int, text: str) -> Fix:
    return plan(text, Risk.DISRUPTIVE, Change(Op.ROLLBACK, release, {"toRevision": number}, direct=True))


async def analyze(obj: Obj, reader: Reader) -> Analysis:
    ref, revisions, analysis = Ref.of(obj), revisions_in(obj), Analysis()
    if not revisions:
        return await _without_records(obj, reader)
    latest, good = revisions[0], last_good(obj)
    analysis.note = f"revision {latest.number} {latest.status}"
    deployed = [*dict.fromkeys((*latest.objects(ref.namespace), *(good.objects(ref.namespace) if good else ())))]
    follow_inventory(obj, analysis, deployed)
    if operator := await _operator_of(ref, analysis, reader):
        return Analysis(note=f"run by {operator.brief}", links=[Link(operator)], mirrors=True)
    said = Evidence(f"{ref} revision {latest.number}", f"{latest.status}: {text_at(latest.record, 'info.description')}")
    if latest.status == "failed":
        await _failed(obj, latest, said, analysis, reader)
    elif latest.status != "deployed":
        _unfinished(obj, latest, said, analysis, reader.now)
    else:
        again = rollback(ref, latest.number, f"Apply revision {latest.number} again, which creates what is missing.")
        analysis.findings += await lost(
            obj, latest.objects(ref.namespace), reader, again, "since Helm never looks again"
        )
    return analysis


async def _without_records(obj: Obj, reader: Reader) -> Analysis:
    """A hook bears none of Helm's marks, but by convention its release's name as a label."""
    ref, analysis = Ref.of(obj), Analysis(note="records not read", blind=True)
    jobs = await reader.list(JOB, ref.namespace, Selector.of({"app.kubernetes.io/instance": ref.name}), optional=True)
    hooks = [job for job in jobs.items if "upgrade" in annotations_of(job).get("helm.sh/hook", "")]
    follow_inventory(obj, analysis, map(Ref.of, maps_at(obj, "status.objects")))
    analysis.links += [link_to_hook(Ref.of(job)) for job in hooks]
    if operator := await _operator_of(ref, analysis, reader):
        return Analysis(note=f"run by {operator.brief}", links=[Link(operator)], mirrors=True)
    why = f"{text_at(obj, 'status.unread')} The chart's rbac.secretNamespaces lets kubewhy read them."
    unread = Unchecked("Helm's records: the release's status, revisions and hooks", why)
    summary = f"The status of {ref.brief} is unknown, since kubewhy has not read Helm's records of it."
    look = Fix("See its status and revisions.", helm(ref, "history"))
    analysis.findings = [Finding("helm.records-unread", ref, summary, [Evidence(*unread)], [look], Verdict.UNKNOWN)]
    analysis.unchecked.append(unread)
    return analysis


async def _operator_of(release: Ref, analysis: Analysis, reader: Reader) -> Ref | None:
    """What runs Helm for this release would undo any helm command, and knows more."""
    first = (await reader.get(analysis.links[0].ref, optional=True)).obj if analysis.links else None
    manager = (await reader.manager_of(first)).obj if first and not controller_of(first) else None
    return Ref.of(manager) if manager and Ref.of(manager).key != release.key else None


async def _failed(obj: Obj, latest: Revision, said: Evidence, analysis: Analysis, reader: Reader) -> None:
    ref, error = Ref.of(obj), text_at(latest.record, "info.description").partition(" failed: ")[2]
    lead = f"Revision {latest.number} of {ref.brief} failed"
    for hook in (one for one in maps_at(latest.record, "hooks") if text_at(one, "last_run.phase") == "Failed"):
        kind, phase = POD if hook.get("kind") == POD.kind else JOB, captured(r"((?:pre|post)-\w+)", error)
        failed = kind.ref(text_at(hook, "name"), ref.namespace)
        analysis.links.append(link_to_hook(failed))
        analysis.findings.append(hook_failed(obj, failed, phase or "Helm", error, said))
        analysis.remark = Remark(f"That is the {phase or 'Helm'} hook {failed.brief}.")
        return
    if cause := await explain_delivery(error, Delivery(obj, reader, ref.namespace)):
        analysis.findings.append(replace(cause.finding(ref, lead, said), state=Verdict.FAILING))
        analysis.links += cause.links
        return
    look = Fix("Mend that, and run the upgrade again.", helm(ref, "history"))
    analysis.findings.append(Finding("helm.failed", ref, quoting(lead, error), [said], [look], symptom=True))
    if re.search("deadline exceeded|timed out|not ready", error):
        summary = (
            f"{lead}, since Helm gave up waiting. All that it deployed is healthy now, but the release stays failed."
        )
        again = rollback(ref, latest.number, f"Apply revision {latest.number} again, to have it recorded as deployed.")
        analysis.if_recovered = Finding("helm.recovered", ref, summary, [said], [again])


def _unfinished(obj: Obj, latest: Revision, said: Evidence, analysis: Analysis, now: datetime) -> None:
    """Helm waits five minutes by default, and no longer than it takes for all to be ready."""
    ref, waited, good = Ref.of(obj), patience.elapsed(latest.at, now), last_good(obj)
    if not latest.status.startswith("pending"):
        summary = f"{ref.brief} is {latest.status}, since {day(latest.at or now)}."
        state = Verdict.FAILING if latest.status == "uninstalling" else Verdict.PAUSED
        look = Fix("Finish that, or go back to a revision.", helm(ref, "history"))
        analysis.findings.append(Finding("helm.failed", ref, summary, [said], [look], state))
        return
    running = Fix("Wait for helm to end.", helm(ref, "status"))
    summary = f"Revision {latest.number} of {ref.brief} has been {latest.status} for {duration(waited)}"
    analysis.findings.append(Finding("helm.pending", ref, f"{summary}.", [said], [running], Verdict.PROGRESSING, True))
    sure = "Unless helm still runs somewhere,"
    fixes = [rollback(ref, latest.number, f"{sure} apply revision {latest.number} again. That ends the lock.")]
    if good:
        fixes.insert(0, rollback(ref, good.number, f"{sure} go back to revision {good.number}. That ends the lock."))
    stuck = Finding(
        "helm.pending", ref, f"{summary}: helm was interrupted, and refuses every further upgrade.", [said], fixes
    )
    if waited > patience.RUN:
        analysis.findings.append(stuck)
    elif waited > timedelta(minutes=1):
        analysis.if_recovered = stuck


async def _no_controller(obj: Obj, reader: Reader) -> Controller:
    return Controller("helm")


async def _explain(error: PastedError, reader: Reader) -> Finding | None:
    if "another operation (install/upgrade/rollback) is in progress" not in error.text:
        return None
    summary = "Helm refuses, since the release's latest revision is still pending. An interrupted helm leaves it so."
    fix = Fix("Unless helm still runs somewhere, roll back to the last deployed revision.", "helm list --pending -A")
    return Finding("helm.pending", error.subject, summary, [], [fix])


LIFECYCLE = Lifecycle(_no_controller, pause=lambda obj: None, lag=lambda obj, now: None)
_HEADINGS = (
    Heading(r"(?m)^NAME: (?P<name>\S+)\n(?:.*\n)?NAMESPACE: (?P<namespace>\S+)", ["helm"]),
    Heading(r'msg="(?:upgrade|install|rollback) failed" name=(?P<name>\S+)', ["helm"]),
)
PASTES = Pastes(explain=_explain, headings=_HEADINGS)
