"""A HorizontalPodAutoscaler: whether it finds its target, and gets the metrics that it scales by."""

import re
from dataclasses import replace

from bot.causes.apis import explain_api_outage
from bot.causes.missing import missing_object
from bot.core.analysis import Analysis, Link, Role
from bot.core.changes import Input, Risk
from bot.core.findings import Evidence, Finding, Fix, Verdict, about
from bot.core.kinds import DEPLOYMENT, STATEFUL_SET
from bot.core.objects import Obj, condition_of, int_at, map_at, namespace_of, text_at
from bot.core.quantities import request_of
from bot.core.reader import Read, Reader
from bot.core.ref import Ref
from bot.core.wording import counted, listed
from bot.fixes.plans import ask_for, edit, nested
from bot.inspection import patience
from bot.systems.workloads.owner import Owner

_TARGET = "spec.scaleTargetRef"
_METRICS_APIS = {
    "resource metrics API": ("metrics.k8s.io", "metrics-server"),
    "custom metrics API": ("custom.metrics.k8s.io", "an adapter for custom metrics"),
    "external metrics API": ("external.metrics.k8s.io", "an adapter for external metrics"),
}


async def analyze_autoscaler(autoscaler: Obj, reader: Reader) -> Analysis:
    target = Ref.named_in(map_at(autoscaler, _TARGET) | {"namespace": namespace_of(autoscaler)})
    able, active = condition_of(autoscaler, "AbleToScale"), condition_of(autoscaler, "ScalingActive")
    read = await reader.get(target, optional=not able.false) if target.name else Read(gap=None)
    if target.name and (read.absent or (read.gap and able.false and able.message.endswith("not found"))):
        return Analysis(note="no target", findings=[await _no_target(autoscaler, target, reader)])
    fault = able if able.false else active
    if not fault.false or fault.reason == "ScalingDisabled":  # Its target is scaled to zero, on purpose.
        return Analysis(findings=_at_its_most(autoscaler))
    said = Evidence.of_condition(autoscaler, fault)
    if found := re.search(r"missing request for (\w{1,30})", fault.message):
        return Analysis(note=fault.reason, findings=[_no_request(autoscaler, read.obj or target.stub, found[1], said)])
    if analysis := await _no_metrics_api(autoscaler, said, reader):
        return analysis
    # New Pods take a minute or two to be measured, and unready ones never are.
    is_early = "metrics" in fault.message and fault.since and reader.now - fault.since < patience.RECONCILE
    fix = Fix("Correct the metric or the target that the message names.", Ref.of(autoscaler).kubectl("describe"))
    state, why = Verdict.PROGRESSING if is_early else Verdict.FAILING, fault.message.partition("count: ")[2]
    quote, rule = why or fault.message or fault.reason, "workloads.autoscaler-failing"
    symptom = about(autoscaler, rule, "cannot scale", [said], fix, quote=quote, state=state, symptom=True)
    return Analysis(note=fault.reason, findings=[symptom], links=[Link(target, Role.DEPENDENCY)] * bool(read.obj))


async def _no_target(autoscaler: Obj, target: Ref, reader: Reader) -> Finding:
    ref, effect = Ref.of(autoscaler), f"{Ref.of(autoscaler).brief} scales nothing"
    found = await missing_object(reader, "generic.reference-missing", target, autoscaler, f"{_TARGET}.name", effect)
    for namesake in (kind.ref(target.name, target.namespace) for kind in (DEPLOYMENT, STATEFUL_SET)):
        if namesake != target and (await reader.get(namesake, optional=True)).obj:
            body = nested(_TARGET, {"apiVersion": namesake.api_version, "kind": namesake.kind})
            fix = edit(ref, f"Make its target the {namesake.kind}", body, Risk.DISRUPTIVE)
            summary = f"{target.brief} does not exist, so {effect}. There is a {namesake.kind} of that name."
            return replace(found, summary=summary, fixes=[fix])
    return found


def _no_request(autoscaler: Obj, workload: Obj, resource: str, said: Evidence) -> Finding:
    owner, usual = Owner(workload), Input("AMOUNT", f"The {resource} that one container usually needs")
    lacking = [text_at(one, "name") for one in owner.all("containers") if not request_of(one, resource)]
    request = {"resources": {"requests": {resource: usual.blank}}}
    intent = f"Set resources.requests.{resource}"
    fix = owner.edit_containers(intent, lambda one: request if one.get("name") in lacking else {}, usual)
    which = f"container {listed(lacking)}" if lacking else "a container"
    summary = (
        f"{Ref.of(autoscaler).brief} cannot scale: it aims at a share of the {resource} request, "
        f"and {which} of {owner.ref.brief} has none."
    )
    return Finding("workloads.autoscaler-needs-request", owner.ref, summary, [said], [fix])


async def _no_metrics_api(autoscaler: Obj, said: Evidence, reader: Reader) -> Analysis | None:
    ref = Ref.of(autoscaler)
    group, server = next((api for words, api in _METRICS_APIS.items() if words in said.text), ("", ""))
    if group and "unable to handle the request" in said.text:
        return (await explain_api_outage(f"v1beta1.{group}", reader)).analysis(ref, f"{ref.brief} cannot scale", said)
    if not group or not re.search(
        r"could not find the requested resource|no (?:known|custom) .{0,60}(?:found|registered)", said.text
    ):
        return None
    says, fix = f"cannot scale: nothing in the cluster serves the metrics API {group}", Fix(f"Install {server}.")
    return Analysis(findings=[about(autoscaler, "workloads.metrics-api-missing", says, [said], fix, key=group)])


def _at_its_most(autoscaler: Obj) -> list[Finding]:
    if (limited := condition_of(autoscaler, "ScalingLimited")).reason != "TooManyReplicas" or not limited.true:
        return []
    most = int_at(autoscaler, "spec.maxReplicas")
    more = Input("REPLICAS", "The most Pods that it may run", default=str(2 * most), number=True)
    fix = ask_for(Ref.of(autoscaler), "If the load is real, raise maxReplicas", "spec.maxReplicas", more, Risk.SAFE)
    says, evidence = (
        f"works, but wants more than its maximum of {counted(most, 'Pod')}",
        [Evidence.of_condition(autoscaler, limited)],
    )
    return [about(autoscaler, "workloads.autoscaler-at-maximum", says, evidence, fix, state=Verdict.HEALTHY)]
