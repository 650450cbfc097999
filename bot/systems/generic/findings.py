"""What to say of an object when nothing that it owns or needs explains it."""

from datetime import timedelta

from bot.core.findings import Evidence, Finding, Fix, Verdict
from bot.core.objects import Obj, map_at
from bot.core.ref import Ref
from bot.core.wording import clip, duration, listed, quoting
from bot.inspection.controllers import Controller
from bot.inspection.reports import Report
from bot.inspection.rules import Rule as StageRule
from bot.systems.generic.rules import Rule
from bot.systems.generic.signals import Signal
from bot.systems.generic.status import Reading


def failing(obj: Obj, rule: Rule, signal: Signal | None, report: Report | None, controller: Controller) -> Finding:
    """The object's own most telling line, which no rule understands."""
    ref = Ref.of(obj)
    state = f" ({clip(signal.label, 90)})" if signal else ""
    source = {Rule.WARNING_EVENT: ", with the warning", Rule.CONTROLLER_ERROR: ", and its controller logs"}.get(
        rule, ""
    )
    summary = quoting(f"{ref.brief} is failing{state}{source}", report.message if report else "")
    evidence = dict.fromkeys([*([report.evidence] if report else []), *([signal.evidence(obj)] if signal else [])])
    advice = "Correct what the message names." if report else "It gives no reason."
    fixes = [Fix(f"{advice} Its full status and Events may say more.", ref.kubectl("describe")), *_logs(controller)]
    return Finding(rule, ref, summary, list(evidence), fixes, symptom=True, recognised=False)


def progressing(obj: Obj, signal: Signal, waited: timedelta | None = None) -> Finding:
    """`waited` is given where it is long, but nothing else suggests a fault."""
    ref = Ref.of(obj)
    state = f"has been in progress for {duration(waited)}, and may be stuck" if waited else "is in progress"
    summary = quoting(f"{ref.brief} {state} ({clip(signal.label, 90)})", signal.message)
    fixes = [Fix("Wait for it.", ref.kubectl("get", "--watch"))]
    if waited:
        fixes = [
            Fix("Ask the cluster itself, where its Events and its controller can be read.", ref.kubectl("describe"))
        ]
    return Finding(Rule.PROGRESSING, ref, summary, [signal.evidence(obj)], fixes, Verdict.PROGRESSING, symptom=True)


def stuck(obj: Obj, signal: Signal, waited: timedelta, controller: Controller) -> Finding:
    ref = Ref.of(obj)
    summary = quoting(f"{ref.brief} has been stuck for {duration(waited)} ({clip(signal.label, 90)})", signal.message)
    fixes = [Fix("Find what it waits for in its status and Events.", ref.kubectl("describe")), *_logs(controller)]
    return Finding(Rule.STUCK, ref, summary, [signal.evidence(obj)], fixes, symptom=True, recognised=False)


def doubtful(obj: Obj, signal: Signal, controller: Controller) -> Finding:
    ref = Ref.of(obj)
    summary = quoting(
        f"The status of {ref.brief} leaves its health in doubt ({clip(signal.label, 90)})", signal.message
    )
    fixes = [
        Fix("See in its status and Events whether that is a fault now.", ref.kubectl("describe")),
        *_logs(controller),
    ]
    return Finding(Rule.STATUS_DOUBTFUL, ref, summary, [signal.evidence(obj)], fixes, Verdict.UNKNOWN, symptom=True)


def unreadable(obj: Obj) -> Finding:
    ref = Ref.of(obj)
    summary = f"The status of {ref.brief} follows no convention that kubewhy knows, so its health is unknown."
    evidence = [Evidence.at(obj, "status fields", listed(map_at(obj, "status"), 12))]
    fixes = [Fix("Read its status and Events.", ref.kubectl("describe"))]
    return Finding(Rule.STATUS_UNREADABLE, ref, summary, evidence, fixes, Verdict.UNKNOWN, symptom=True)


def paused(obj: Obj, reading: Reading) -> Finding:
    """For a status that says so, with no switch in sight."""
    ref, signal = Ref.of(obj), reading.signals[0]
    fixes = [Fix("Its spec or its Events should show what paused it.", ref.kubectl("describe"))]
    summary = quoting(f"{ref.brief} is paused ({signal.label})", signal.message)
    return Finding(StageRule.PAUSED, ref, summary, [signal.evidence(obj)], fixes, Verdict.PAUSED)


def _logs(controller: Controller) -> list[Fix]:
    return [controller.read_log] if controller.workload else []
