"""From a stage's error to a finding, whether an object reports it or someone pastes it."""

import asyncio
import re
from dataclasses import replace

from bot.causes.addresses import short
from bot.causes.cause import Cause
from bot.causes.messages import captured
from bot.core.analysis import Analysis
from bot.core.findings import Finding, Fix
from bot.core.objects import text_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import SUMMARY_LIMIT, clip_middle
from bot.systems.carvel.kinds import REPOSITORY
from bot.systems.carvel.lifecycle import kick, with_retry
from bot.systems.carvel.references import check_references, reported_missing
from bot.systems.carvel.remote import remote_cluster
from bot.systems.carvel.sources import failing_source
from bot.systems.carvel.stages.delete import with_way_out
from bot.systems.carvel.stages.deploy import explain_deploy
from bot.systems.carvel.stages.fetch import explain_fetch
from bot.systems.carvel.stages.scene import Scene
from bot.systems.carvel.stages.template import explain_template, unresolved_image
from bot.systems.carvel.status import Failure, Stage, is_remote

_WRAPPERS = r"^(?:\w{1,10}: )?Error: (?:Syncing directory .{1,200}? contents: )?"
# What a tool that vendir ran said, or the last request that kapp made.
_INNERMOST = r"exit status \d{1,3} \(stderr: (.+?) ?\)$|([A-Z]\w{1,20}ing resource \S{1,320} \(.+)"


async def explain_stderr(text: str, subject: Ref, reader: Reader) -> Finding | None:
    """The cause in the bare stderr of kapp, ytt, vendir, kbld, imgpkg or helm. None where no rule knows it."""
    start = re.search(r"(?:kapp|ytt|vendir|kbld|imgpkg): Error", text)
    failure = Failure.of(subject.stub, text[start.start() if start else 0 :])
    if reported_missing(failure):
        return (await check_references(failure, reader, lead(failure)))[0]
    cause = await explain_failure(failure, reader)
    if cause is None and failure.tool == "helm":  # Helm's prefix is the same when it downloads a chart.
        failure = failure._replace(stage=Stage.FETCH)
        cause = await explain_failure(failure, reader)
    return finding(failure, cause) if cause else None


async def report(failure: Failure, reader: Reader) -> Analysis:
    """An object's error, together with every reference that it lacks."""
    cause, missing = await asyncio.gather(
        explain_failure(failure, reader), check_references(failure, reader, lead(failure))
    )
    ending = "timed out" if cause and re.search(r"Timed out waiting after \S+ for", failure.flat) else "failed"
    analysis = Analysis(note=f"{failure.stage or 'reconcile'} {ending}", links=[*cause.links] if cause else [])
    if cause:
        is_symptom = cause.rule == "carvel.resource-not-ready"
        analysis.findings = [replace(finding(failure, cause), symptom=is_symptom), *missing]
    elif reported_missing(failure):
        analysis.findings = missing
    elif missing and failure.tool == "kapp" and missing[0].rule == "carvel.service-account-missing":
        # Once its ServiceAccount is gone, whatever else kapp says is beside the point.
        analysis.findings = [missing[0].extended(evidence=[failure.evidence]), *missing[1:]]
    elif failure.stage in (Stage.DEPLOY, Stage.DELETE):
        analysis.findings = [*missing, unrecognised(failure)]
    else:
        analysis.findings = [unrecognised(failure), *missing]
    if failure.stage is Stage.DELETE and failure.ref.kind != REPOSITORY.kind:
        analysis.findings = [await with_way_out(found, failure, reader) for found in analysis.findings]
    analysis.findings = [
        replace(found, fixes=[with_retry(fix, failure.obj) for fix in found.fixes]) for found in analysis.findings
    ]
    return analysis


async def explain_failure(failure: Failure, reader: Reader) -> Cause | None:
    if reported_missing(failure):  # No tool has run.
        return None
    explain = {Stage.FETCH: explain_fetch, Stage.TEMPLATE: explain_template, None: explain_deploy}
    return await explain.get(failure.stage, explain_deploy)(Scene(failure, reader))


def finding(failure: Failure, cause: Cause) -> Finding:
    if cause.outdated and failure.field:
        cause = cause._replace(fixes=[kick(failure.obj)])
    return cause.finding(failure.ref, lead(failure, cause.problem), failure.evidence)


def unrecognised(failure: Failure) -> Finding:
    inner = captured(_INNERMOST, failure.flat[-2000:])
    said = clip_middle(re.sub(_WRAPPERS, "", inner or failure.flat), 190)
    fixes = [Fix("Read the whole error.", failure.ref.kubectl("get", "-o", f"jsonpath={{.{failure.field}}}"))]
    if failure.stage is not Stage.FETCH:
        fixes += failing_source(failure).inspection()
    summary = f"{lead(failure, said)}: {said}"
    return Finding("carvel.unrecognised-error", failure.ref, summary, [failure.evidence], fixes, recognised=False)


def lead(failure: Failure, problem: str = "") -> str:
    """Who fails, at which stage and with which tool. It names the source too, if `problem` does not and leaves room."""
    who = failure.ref.brief if failure.field else failure.tool or "kapp-controller"
    tool = f" ({failure.tool})" if failure.field and failure.tool else ""
    source = short(unresolved_image(failure) or failing_source(failure).address)
    full = f"{who} cannot {_action(failure, source)}{tool}"
    if source not in problem and len(f"{full}: {problem}.") <= SUMMARY_LIMIT:
        return full
    return f"{who} cannot {_action(failure, '')}{tool}"


def _action(failure: Failure, source: str) -> str:
    if failure.stage is Stage.FETCH:
        chart = text_at(failing_source(failure).spec, "name")
        if source and chart and chart not in source.rpartition("/")[2]:
            return f"fetch chart {chart} from {source}"
        return f"fetch {source or 'its source'}"
    if failure.stage is Stage.TEMPLATE:
        if unresolved_image(failure):
            return f"resolve {f'image {source}' if source else 'an image'} in the template stage"
        return "template its chart" if failure.tool == "helm" else "template its manifests"
    action = {Stage.DEPLOY: "deploy", Stage.DELETE: "finish deleting", None: "reconcile"}[failure.stage]
    return f"{action} on {remote_cluster(failure.obj)}" if is_remote(failure.obj) and failure.tool else action
