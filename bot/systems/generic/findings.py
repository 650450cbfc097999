"""What to say of an object when nothing that it owns or needs explains it."""

from dataclasses import replace
from datetime import timedelta

from bot.core.findings import Evidence, Finding, Fix, Verdict
from bot.core.objects import Obj, map_at
from bot.core.ref import Ref
from bot.core.rulebook import rules_in
from bot.core.wording import clip, duration, listed, quoting
from bot.inspection.reports import Report
from bot.inspection.status.signals import Signal
from bot.systems.generic.teaching import rule_to_write

_SOURCES = {"generic.warning-event": ", with the warning", "generic.controller-error": ", and its controller logs"}


def failing(obj: Obj, rule: str, signal: Signal | None, report: Report | None) -> Finding:
    """The object's own most telling line, which no rule understands."""
    ref, state = Ref.of(obj), f" ({clip(signal.label, 90)})" if signal else ""
    summary = quoting(f"{ref.brief} is failing{state}{_SOURCES.get(rule, '')}", report.message if report else "")
    evidence = dict.fromkeys([*([report.evidence] if report else []), *([signal.evidence(obj)] if signal else [])])
    fix = _usual_fix(ref, rule)
    if report is None:
        fix = fix._replace(text="It gives no reason. Its full status and Events may say more.")
    return Finding(rule, ref, summary, list(evidence), [fix], symptom=True, recognised=False)


def quoted(obj: Obj, rule: str, state: Verdict, predicate: str, signal: Signal, fix: Fix | None = None) -> Finding:
    """`predicate` follows the object's name, and the signal follows that."""
    ref, is_failing = Ref.of(obj), state is Verdict.FAILING
    summary = quoting(f"{ref.brief} {predicate} ({clip(signal.label, 90)})", signal.message)
    fixes, symptom = [fix or _usual_fix(ref, rule)], state is not Verdict.PAUSED
    return Finding(rule, ref, summary, [signal.evidence(obj)], fixes, state, symptom, recognised=not is_failing)


def long_wait(obj: Obj, signal: Signal, waited: timedelta, *, alone: bool) -> Finding:
    """`alone` says that nothing but the clock suggests a fault."""
    if not alone:
        return quoted(obj, "generic.stuck", Verdict.FAILING, f"has been stuck for {duration(waited)}", signal)
    fix = Fix(
        "Ask the cluster itself, where its Events and its controller can be read.", Ref.of(obj).kubectl("describe")
    )
    predicate = f"has been in progress for {duration(waited)}, and may be stuck"
    return quoted(obj, "generic.progressing", Verdict.PROGRESSING, predicate, signal, fix)


def unreadable(obj: Obj) -> Finding:
    ref, rule = Ref.of(obj), "generic.status-unreadable"
    summary = f"The status of {ref.brief} follows no convention that kubewhy knows, so its health is unknown."
    evidence = [Evidence.at(obj, "status fields", listed(map_at(obj, "status"), 12))]
    return Finding(
        rule,
        ref,
        summary,
        evidence,
        [_usual_fix(ref, rule)],
        Verdict.UNKNOWN,
        symptom=True,
        rule_to_write=rule_to_write(obj),
    )


def doubtful(obj: Obj, signal: Signal) -> Finding:
    found = quoted(
        obj, "generic.status-doubtful", Verdict.UNKNOWN, "has a status that leaves its health in doubt", signal
    )
    return replace(found, rule_to_write=rule_to_write(obj, signal.path))


def _usual_fix(ref: Ref, rule: str) -> Fix:
    look = ref.kubectl("get", "--watch") if rule == "generic.progressing" else ref.kubectl("describe")
    return Fix(rules_in("bot.systems.generic")[rule].fix, look)
