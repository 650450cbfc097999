"""kapp-controller itself: where it runs, its settings, and whether it is to blame."""

import asyncio
from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.causes.cause import Cause
from bot.causes.messages import captured
from bot.core.analysis import Analysis, Link, Role
from bot.core.findings import Evidence, Finding, Fix, Verdict
from bot.core.kinds import API_SERVICE, DEPLOYMENT, POD
from bot.core.objects import (
    Obj,
    created_at,
    deleted_at,
    int_at,
    map_at,
    maps_at,
    namespace_of,
    text_at,
    texts_at,
    time_at,
)
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.selectors import Selector
from bot.core.wording import duration, kubectl
from bot.systems.carvel.kinds import CONTROLLER_NAMESPACES, GLOBAL_NAMESPACES, PACKAGING_API
from bot.systems.carvel.reporting import trace
from bot.systems.carvel.rules import Rule
from bot.systems.carvel.status import DELETION, RECONCILING, Stage, condition

_NAME = "kapp-controller"
_PICKED_UP_WITHIN = timedelta(minutes=5)
_RUN_IS_SILENT_FOR = timedelta(minutes=20)


async def find_controller(obj: Obj, reader: Reader) -> Obj | None:
    """Its Deployment, which stands beside the Service of the packaging API."""
    registration = (await reader.get(API_SERVICE.ref(PACKAGING_API), optional=True)).obj
    home = text_at(registration, "spec.service.namespace")
    refs = (DEPLOYMENT.ref(_NAME, namespace) for namespace in ([home] if home else CONTROLLER_NAMESPACES))
    reads = await asyncio.gather(*(reader.serving(obj).get(ref, optional=True) for ref in refs))
    return next((read.obj for read in reads if read.obj), None)


async def controller_pods(obj: Obj, reader: Reader) -> Sequence[Obj]:
    if not (controller := await find_controller(obj, reader)):
        return ()
    selector = Selector.parse(map_at(controller, "spec.selector"))
    return (await reader.serving(obj).list(POD, namespace_of(controller), selector)).items


def global_namespaces(controller: Obj | None) -> Sequence[str]:
    """The one whose Packages every namespace sees, or the usual ones where its flag cannot be read."""
    containers = maps_at(controller, "spec.template.spec.containers")
    flags = " ".join(argument for container in containers for argument in texts_at(container, "args"))
    named = captured(r"-packaging-global-namespace[= ]([a-z0-9-]{1,63})", flags)
    return [named] if named else GLOBAL_NAMESPACES


async def is_down(obj: Obj, reader: Reader) -> bool:
    controller = await find_controller(obj, reader)
    return controller is not None and not int_at(controller, "status.readyReplicas")


def is_idle(obj: Obj, now: datetime) -> bool:
    """No stage has reported for a while. Between runs that may be just a long syncPeriod."""
    moments = (time_at(obj, f"status.{stage}.{field}") for stage in Stage for field in ("startedAt", "updatedAt"))
    return now - max(filter(None, moments), default=now) > _RUN_IS_SILENT_FOR


def is_neglected(obj: Obj, now: datetime) -> bool:
    """Whether the status shows that kapp-controller has not done its part."""
    if not (current := condition(obj).type):
        return True
    if deleted_at(obj):  # That raises the generation by itself.
        return current not in DELETION
    if current == RECONCILING:  # A run sees a new spec only when it ends.
        return is_idle(obj, now)
    generation = int_at(obj, "metadata.generation")
    return int_at(obj, "status.observedGeneration", generation) < generation


async def check_controller(obj: Obj, reader: Reader) -> Analysis:
    """For a neglected or idle object. The result has links only if the controller is down."""
    ref, controller = Ref.of(obj), await find_controller(obj, reader)
    untouched, created = not condition(obj).type, created_at(obj)
    observed = f"{int_at(obj, 'status.observedGeneration')}, at generation {int_at(obj, 'metadata.generation')}"
    seen = Evidence.at(obj, "status", "none") if untouched else Evidence.at(obj, "status.observedGeneration", observed)
    lead = f"{ref.brief} has no status" if untouched else f"The status of {ref.brief} is out of date"
    analysis = Analysis(note="not reconciled")
    if controller and not int_at(controller, "status.readyReplicas"):
        cause = _down(controller, ref)
        trace(analysis, cause, cause.finding(ref, lead, seen))
        return analysis
    if untouched and created is None:  # A manifest that was never applied.
        return Analysis(Verdict.UNKNOWN, "no status")
    overdue = untouched and created is not None and reader.now - created > _PICKED_UP_WITHIN
    wait = f"in {duration(reader.now - created)}" if overdue and created else "yet"
    fix = Fix("Check that kapp-controller is running.", kubectl("", "get", "pods", "-A", "-l", f"app={_NAME}"))
    if controller:
        logs = kubectl(namespace_of(controller), "logs", f"deployment/{_NAME}", "--tail=50")
        fix = Fix("Its workers may all be busy with slow deploys. If this lasts, read its log.", logs)
    state = Verdict.FAILING if overdue else Verdict.PROGRESSING
    summary = f"{lead}: kapp-controller has not picked it up {wait}."
    analysis.findings.append(Finding(Rule.NOT_RECONCILED, ref, summary, [seen], [fix], state))
    return analysis


def _down(controller: Obj, waiting: Ref) -> Cause:
    ref = Ref.of(controller)
    if int_at(controller, "spec.replicas", 1) == 0:
        problem, fix = "is scaled to zero replicas", Fix("Scale it up.", ref.kubectl("scale", "--replicas=1"))
    else:
        problem, fix = "has no ready Pod", Fix("See why it does not start.", ref.kubectl("describe"))
    return Cause(
        Rule.CONTROLLER_DOWN,
        f"kapp-controller is not running, since {ref} {problem}",
        [fix],
        blame=ref,
        evidence=[Evidence.at(controller, "status.readyReplicas", "0")],
        links=[Link(ref, Role.MACHINERY, frozenset([Verdict.PAUSED]))],
        outage=f"So kapp-controller is down, and {waiting.brief} is not reconciled.",
    )
