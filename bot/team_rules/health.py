"""A kind's `healthCheckExprs`, in Flux's order."""

from contextlib import suppress

from bot.core.findings import Verdict
from bot.core.objects import Obj, int_at
from bot.core.team_rules import Judgement
from bot.team_rules.entries import HealthCheck
from bot.team_rules.expressions import Unevaluated, evaluated


def judged(check: HealthCheck, obj: Obj) -> Judgement | None:
    """None where it has only `failed`, and that is false. Raises Unevaluated."""
    observed = int_at(obj, "status.observedGeneration", -1)
    if observed >= 0 and observed != int_at(obj, "metadata.generation", observed):
        return Judgement(None, "its status is for another generation")
    for name, expression, verdict in (
        ("inProgress", check.in_progress, Verdict.PROGRESSING),
        ("failed", check.failed, Verdict.FAILING),
        ("current", check.current, Verdict.HEALTHY),
    ):
        try:
            if expression and evaluated(expression, obj, bool):
                return Judgement(verdict, f"your rule's {name} holds", _message(check, obj) * (name != "current"))
        except Unevaluated as error:
            raise Unevaluated(f"{name} cannot be evaluated: {error}") from None
    return Judgement(None, "your rule's current does not hold", _message(check, obj)) if check.current else None


def _message(check: HealthCheck, obj: Obj) -> str:
    with suppress(Unevaluated):  # An object need not have one.
        return str(evaluated(check.message, obj, str)) if check.message else ""
    return ""
