"""A Job: whether it is done, has given up or still runs."""

from bot.core.analysis import Analysis, Remark
from bot.core.changes import Risk
from bot.core.findings import Evidence, Fix, Verdict, about
from bot.core.objects import Condition, Obj, condition_of, conditions_of, created_at, dig, int_at, map_at, text_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import counted, kubectl
from bot.fixes.plans import edit, nested
from bot.inspection.pods import newest_first, pods_of
from bot.systems.workloads.controllers.admission import explain_shortfall
from bot.systems.workloads.controllers.children import follow_pods
from bot.systems.workloads.findings import under_way
from bot.systems.workloads.owner import Owner, owner_of
from bot.systems.workloads.pods.state import is_finished


async def analyze_job(job: Obj, reader: Reader) -> Analysis:
    listing = await pods_of(job, reader)
    pods = newest_first(listing.items)
    failed = [pod for pod in pods if text_at(pod, "status.phase") == "Failed"]
    if is_complete(job):
        analysis, pods = Analysis(note="complete"), [pod for pod in pods if text_at(pod, "status.phase") == "Succeeded"]
    elif failure := failure_of(job):
        analysis, pods = _failed(job, failure, await owner_of(job, reader)), failed or pods
    elif dig(job, "spec.suspend") is True:
        return Analysis()
    elif not map_at(job, "status") and not created_at(job):
        analysis = Analysis(Verdict.UNKNOWN, "no status")
    else:
        # Earlier tries matter only between retries: the one that is running may yet succeed.
        analysis, pods = _running(job), [pod for pod in pods if not is_finished(pod)] or failed
        if not int_at(job, "status.active"):
            await explain_shortfall(job, reader, analysis)
    return follow_pods(analysis, listing._replace(items=pods), reader.now)


def is_complete(job: Obj) -> bool:
    return condition_of(job, "Complete").true or condition_of(job, "SuccessCriteriaMet").true


def failure_of(job: Obj) -> Condition | None:
    return next((one for one in conditions_of(job) if one.true and one.type in ("Failed", "FailureTarget")), None)


def _failed(job: Obj, failure: Condition, owner: Owner) -> Analysis:
    ref, evidence, key = Ref.of(job), [Evidence.of_condition(job, failure)], str(owner.ref)
    if failure.reason == "DeadlineExceeded":
        seconds = int_at(job, "spec.activeDeadlineSeconds")
        says = f"failed: it exceeded its deadline of {seconds} seconds (activeDeadlineSeconds)"
        intent = f"Unless it hangs, raise activeDeadlineSeconds to {2 * seconds}"
        path = owner.path("").removesuffix("template.spec") + "activeDeadlineSeconds"
        fix = owner.possible(edit(owner.ref, intent, nested(path, 2 * seconds), Risk.SAFE))
        return Analysis(
            note="deadline exceeded", findings=[about(job, "workloads.job-deadline", says, evidence, fix, key=key)]
        )
    says, why = "failed", failure.message
    if failure.reason == "BackoffLimitExceeded":
        says, why = f"reached its backoff limit after {counted(int_at(job, 'status.failed') or 1, 'failed Pod')}", ""
    text = "Read its Pods' logs. If none is left, run it again with restartPolicy Never, which keeps them."
    fix = Fix(text, kubectl(ref.namespace, "logs", f"job/{ref.name}"))
    found = about(job, "workloads.job-failed", says, evidence, fix, quote=why, symptom=True, key=key)
    return Analysis(note="failed", findings=[found], remark=Remark(found.summary))


def _running(job: Obj) -> Analysis:
    failures = int_at(job, "status.failed")
    done = f"{int_at(job, 'status.succeeded')}/{int_at(job, 'spec.completions', 1)}"
    so_far = f" and {counted(failures, 'failed Pod')} so far" if failures else ""
    return Analysis(note=done, findings=[under_way(job, f"is running, with {done} done{so_far}", symptom=True)])
