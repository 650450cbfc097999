"""An Application, in the order of its work: project, source, sync, and then each resource itself."""

import shlex

from bot.core.analysis import Analysis
from bot.core.findings import Evidence, Fix, Verdict, about
from bot.core.objects import Obj, conditions_of, deleted_at, maps_at, name_of, text_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import listed
from bot.inspection.inventory import follow_inventory, listed_in, ref_in
from bot.inspection.reports import Report
from bot.systems.argocd.differences import check_differences
from bot.systems.argocd.fetching import unrendered
from bot.systems.argocd.kinds import APPLICATION, APPLICATION_SET
from bot.systems.argocd.lifecycle import refresh
from bot.systems.argocd.operations import check_operation
from bot.systems.argocd.projects import refused
from bot.systems.argocd.sets import analyze_set


async def analyze(obj: Obj, reader: Reader) -> Analysis:
    if obj["kind"] != APPLICATION.kind:
        return await analyze_set(obj, reader) if obj["kind"] == APPLICATION_SET.kind else Analysis()
    errors = {
        one.type: Report(one.message or one.type, Evidence.at(obj, f"condition {one.type}", one.message or one.type))
        for one in conditions_of(obj)
    }
    state, health = text_at(obj, "status.sync.status"), text_at(obj, "status.health.status")
    if error := errors.get("DeletionError") or errors.get("InvalidSpecError"):
        analysis = await refused(obj, error, reader)
        analysis.retries = [refresh(obj)]
    elif deleted_at(obj):
        analysis = Analysis()
    elif error := errors.get("ComparisonError") or errors.get("UnknownError"):
        analysis = await unrendered(obj, error, reader)
        analysis.retries = [refresh(obj)]
    else:
        analysis = await check_operation(obj, reader) or await check_differences(obj, errors, reader)
    follow_inventory(obj, analysis, _wanted(obj, is_compared=state != "Unknown"))
    analysis.note = f"{state}, {health}".strip(", ")
    if health not in ("", "Healthy") and not deleted_at(obj):
        _add_health(obj, health, analysis)
    elif state == "Unknown" and not analysis.findings:
        analysis.state = Verdict.UNKNOWN
    return analysis


def _wanted(app: Obj, *, is_compared: bool) -> list[Ref]:
    """While the source cannot be read, every resource is marked for pruning."""
    leftovers = {ref_in(one) for one in maps_at(app, "status.resources") if one.get("requiresPruning") and is_compared}
    return [ref for ref in listed_in(app) if ref not in leftovers]


def _add_health(app: Obj, health: str, analysis: Analysis) -> None:
    """A symptom: the resources' own health is usually left out, so they are judged one by one."""
    state = {"Degraded": Verdict.FAILING, "Suspended": Verdict.PAUSED, "Unknown": Verdict.UNKNOWN}.get(
        health, Verdict.PROGRESSING
    )
    if analysis.findings and state is not Verdict.FAILING:
        return
    culprits = [one for one in maps_at(app, "status.resources") if text_at(one, "health.status") == health]
    said = listed((f"{ref_in(one).brief} {text_at(one, 'health.message')}".strip() for one in culprits), 2)
    look = Fix("See which of its resources that is.", shlex.join(["argocd", "app", "get", name_of(app)]))
    evidence = [Evidence.at(app, "status.health.status")]
    analysis.findings.append(
        about(app, "argocd.unhealthy", f"is {health}", evidence, look, quote=said, state=state, symptom=True)
    )
