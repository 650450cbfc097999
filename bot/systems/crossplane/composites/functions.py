"""A pipeline step whose Function is missing or does not answer."""

import re

from bot.causes.missing import creation_fix
from bot.core.analysis import Analysis, Link, Role
from bot.core.findings import Evidence, Finding, Fix
from bot.core.kinds import SECRET
from bot.core.objects import Obj, maps_at, name_of, text_at
from bot.core.reader import Reader
from bot.core.wording import clip_middle, kubectl, near_matches, one_line
from bot.systems.crossplane.composites.tree import Composite
from bot.systems.crossplane.compositions.pipeline import Pipeline
from bot.systems.crossplane.controllers import log_says, package_pods, recent_errors
from bot.systems.crossplane.kinds import FUNCTION
from bot.systems.crossplane.packages.dependencies import repository_of
from bot.systems.crossplane.rules import Rule
from bot.systems.crossplane.status import Error, unless_explained

_STATUS_WORDS = {
    "DeadlineExceeded": ("times out (deadline exceeded)", "Give it more CPU or replicas, and check NetworkPolicies."),
    "ResourceExhausted": ("exceeds a gRPC limit", "Raise its --max-recv-message-size, or compose fewer resources."),
}


def failed_call(message: str) -> tuple[str, str] | None:
    """The step and the Function that Crossplane could not call."""
    found = re.search(
        r'(?i)cannot run (?:Composition )?pipeline step "([^"]{1,253})": .{0,200}?Function "([^"]{1,253})"', message
    )
    return (found[1], found[2]) if found else None


def call_problem(name: str, message: str) -> tuple[Rule, str, str]:
    """The rule, the problem and the advice for a failed call."""
    if re.search(r"cannot find an active FunctionRevision|\" not found", message):
        problem = f"Function {name} is not installed, or has no active revision"
        return Rule.FUNCTION_MISSING, problem, "Install the Function, or correct functionRef.name."
    status = re.search(r"code = (\w{1,40}) desc = (.*)", one_line(message))
    code, detail = status.groups() if status else ("", message.rpartition(": ")[2])
    words, advice = _STATUS_WORDS.get(
        code, ("does not answer", "Check its Pod, and that Crossplane can reach port 9443.")
    )
    return Rule.FUNCTION_UNREACHABLE, f"Function {name} {words}: {clip_middle(detail, 120)}", advice


async def explain_call(composite: Composite, step: str, name: str, error: Error, reader: Reader) -> Analysis:
    function = FUNCTION.ref(name)
    read = await reader.get(function)
    if read.absent and composite.pipeline.composition.name:
        return Analysis(findings=[await function_missing(composite.pipeline, step, name, reader, error.evidence)])
    rule, problem, advice = call_problem(name, error.message)
    logged = await recent_errors(await package_pods(function, composite.xr, reader), composite.xr, reader)
    # The gRPC error gives way to the function's own words.
    problem = problem.partition(": ")[0] if logged else problem
    summary = f"Step {step} of {composite.composition.brief} cannot run: {problem}.{log_says(logged)}"
    finding = Finding(rule, function, summary, [error.evidence, *logged], [Fix(advice, function.kubectl("describe"))])
    return unless_explained(Analysis(links=[Link(function, Role.MACHINERY)]), finding)


def step_secret_missing(composite: Composite, error: Error) -> Finding | None:
    pattern = r'step "([^"]{1,253})" credential "([^"]{1,253})" from Secret: \w{1,9} "([^"]{1,253})" not found'
    if not (found := re.search(pattern, error.message)):
        return None
    steps = [step for step in maps_at(composite.pipeline.obj, "spec.pipeline") if step.get("step") == found[1]]
    named = (entry for step in steps for entry in maps_at(step, "credentials") if entry.get("name") == found[2])
    secret = SECRET.ref(found[3], text_at(next(named, None), "secretRef.namespace"))
    summary = f"Step {found[1]} of {composite.composition.brief} lacks its credentials: {secret} does not exist."
    return Finding(Rule.STEP_SECRET, secret, summary, [error.evidence], [creation_fix(secret)])


async def function_missing(pipeline: Pipeline, step: str, name: str, reader: Reader, *evidence: Evidence) -> Finding:
    wanted = FUNCTION.ref(name)
    summary = f"Step {step} of {pipeline.composition.brief} calls Function {name}, which does not exist"
    seen = [*evidence, pipeline.evidence(f"step {step} functionRef.name", name)]
    install = Fix(
        f"Install a Function named {name}, or name one that is installed.", kubectl("", "get", wanted.resource)
    )
    if meant := await function_meant(name, reader):
        rename = pipeline.edit(f"Set functionRef.name of step {step} to {name_of(meant)}.")
        summary += f". The one installed is named {name_of(meant)}."
        return Finding(Rule.FUNCTION_MISSING, pipeline.composition, summary, seen, [rename, install], key=name)
    return Finding(Rule.FUNCTION_MISSING, wanted, f"{summary}: it is not installed.", seen, [install], key=name)


async def function_meant(name: str, reader: Reader) -> Obj | None:
    """One installed as a dependency is named after its whole repository: `crossplane-contrib-function-kcl`."""

    def gist(text: str) -> str:
        return text.rpartition("function-")[2].removesuffix("-function")

    installed = (await reader.list(FUNCTION, optional=True)).items
    known = {gist(repository_of(text_at(found, "spec.package")).rpartition("/")[2]): found for found in installed}
    known |= {gist(name_of(found)): found for found in installed}
    return next((known[word] for word in (gist(name), *near_matches(gist(name), known)) if word in known), None)
