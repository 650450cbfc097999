"""A pipeline step whose Function is missing or does not answer."""

import re

from bot.causes.addresses import repository_of
from bot.causes.cause import Cause
from bot.causes.missing import creation_fix
from bot.causes.signatures import Sighting
from bot.core.analysis import Analysis, Link, Role
from bot.core.findings import Evidence, Finding, Fix
from bot.core.kinds import SECRET
from bot.core.logs import telling_line
from bot.core.objects import Obj, container_statuses, maps_at, name_of, text_at, time_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import clip_middle, kubectl, near_matches, one_line
from bot.inspection.controllers import main_container
from bot.inspection.patience import RUN
from bot.inspection.reports import Report
from bot.systems.crossplane.composites.tree import Composite
from bot.systems.crossplane.compositions.pipeline import Pipeline
from bot.systems.crossplane.controllers import package_pods
from bot.systems.crossplane.kinds import FUNCTION


async def explain_call(composite: Composite, seen: Sighting, error: Report, reader: Reader) -> Analysis:
    step, function, cause = seen("step"), FUNCTION.ref(seen("function")), call_cause(seen)
    lead = f"Step {step} of {composite.composition.brief} cannot run"
    if cause.rule == "crossplane.step-credentials-missing":
        secret = SECRET.ref(seen("secret"), _credential_namespace(composite.pipeline, step, seen("credential")))
        summary = f"{lead} without its credentials: {secret} does not exist."
        return Analysis(findings=[Finding(cause.rule, secret, summary, [error.evidence], [creation_fix(secret)])])
    if (await reader.get(function)).absent and composite.pipeline.composition.name:
        missing = await function_missing(composite.pipeline, step, function.name, reader, error.evidence)
        return Analysis(findings=[missing])
    fixes = [cause.fixes[0]._replace(command=function.kubectl("describe"))]
    if logged := await _last_error(function, composite.xr, reader):  # The gRPC error gives way to its own words.
        problem = f"{cause.problem.partition(': ')[0]}. Its log says: {clip_middle(logged.text, 150).rstrip('.')}"
        cause = cause._replace(problem=problem, evidence=[logged])
    finding = cause._replace(fixes=fixes).finding(function, lead, error.evidence)
    return Analysis(links=[Link(function, Role.MACHINERY)], otherwise=[finding])


def call_cause(seen: Sighting) -> Cause:
    return seen.cause(reason=clip_middle(one_line(seen("reason")), 120))


def _credential_namespace(pipeline: Pipeline, step: str, credential: str) -> str:
    steps = [found for found in maps_at(pipeline.obj, "spec.pipeline") if found.get("step") == step]
    named = (entry for found in steps for entry in maps_at(found, "credentials") if entry.get("name") == credential)
    return text_at(next(named, None), "secretRef.namespace")


async def _last_error(function: Ref, xr: Obj, reader: Reader) -> Evidence | None:
    """Of a Pod that runs, or of the run before if that has just crashed. A function's log names no XR."""
    for pod in (await package_pods(function, xr, reader))[:1]:
        ends = (time_at(found, "lastState.terminated.finishedAt") for found in container_statuses(pod))
        previous = any(end and reader.now - end < RUN for end in ends)
        line = telling_line(await reader.serving(xr).log(pod, main_container(pod), previous=previous, optional=True))
        if re.search(r"(?i)error|panic|fatal|fail|forbidden|cannot", line):
            return Evidence(f"{Ref.of(pod)} {'previous ' * previous}log", line)
    return None


async def function_missing(pipeline: Pipeline, step: str, name: str, reader: Reader, *evidence: Evidence) -> Finding:
    wanted = FUNCTION.ref(name)
    summary = f"Step {step} of {pipeline.composition.brief} calls Function {name}, which does not exist"
    seen = [*evidence, pipeline.evidence(f"step {step} functionRef.name", name)]
    install = Fix(
        f"Install a Function named {name}, or name one that is installed.", kubectl("", "get", wanted.resource)
    )
    if meant := await function_meant(name, reader):
        rename = pipeline.change(
            f"Set functionRef.name of step {step} to {name_of(meant)}",
            pipeline.in_step(step, "functionRef.name", name_of(meant)),
        )
        summary += f". The one installed is named {name_of(meant)}."
        return Finding("crossplane.function-missing", pipeline.composition, summary, seen, [rename, install], key=name)
    return Finding("crossplane.function-missing", wanted, f"{summary}: it is not installed.", seen, [install], key=name)


async def function_meant(name: str, reader: Reader) -> Obj | None:
    """One installed as a dependency is named after its whole repository: `crossplane-contrib-function-kcl`."""

    def gist(text: str) -> str:
        return text.rpartition("function-")[2].removesuffix("-function")

    installed = (await reader.list(FUNCTION, optional=True)).items
    known = {gist(repository_of(text_at(found, "spec.package")).rpartition("/")[2]): found for found in installed}
    known |= {gist(name_of(found)): found for found in installed}
    return next((known[word] for word in (gist(name), *near_matches(gist(name), known)) if word in known), None)
