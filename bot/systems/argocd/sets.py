"""An ApplicationSet. Its status covers only the generating, so each Application is judged itself."""

import re

from bot.causes.addresses import public
from bot.causes.explain import explained_or_quoted
from bot.causes.manifests import in_source
from bot.causes.messages import captured
from bot.causes.transfer import Transfer, explain_transfer
from bot.causes.values import swaps_in
from bot.core.analysis import Analysis
from bot.core.changes import Change, Input, Risk, Source
from bot.core.fieldpath import leaves, value_at
from bot.core.findings import Evidence, Fix, Verdict, about
from bot.core.management import Redirect
from bot.core.objects import Obj, condition_of, deleted_at, dig, is_owned_by, maps_at, name_of, namespace_of, text_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import listed
from bot.fixes.plans import ask_for, nested, patch, replacing, retry
from bot.inspection.reports import Report
from bot.systems.argocd.kinds import APPLICATION

_PLACEHOLDER = r"\{\{ ?\.?([\w.]+) ?\}\}"


async def analyze_set(obj: Obj, reader: Reader) -> Analysis:
    ref, apps = Ref.of(obj), await reader.list(APPLICATION, namespace_of(obj))
    analysis = Analysis().adopt(apps._replace(items=[one for one in apps.items if is_owned_by(one, obj)]), named=False)
    failed, current = condition_of(obj, "ErrorOccurred"), condition_of(obj, "ResourcesUpToDate")
    if (rolling := condition_of(obj, "RolloutProgressing")).true and not failed.true:
        evidence = [Evidence.of_condition(obj, rolling)]
        analysis.findings = [
            about(obj, "argocd.syncing", "is rolling out", evidence, state=Verdict.PROGRESSING, symptom=True)
        ]
    if deleted_at(obj) or not (failed.true or current.false) or analysis.findings:
        return analysis
    error, lead = (
        Report.of_condition(obj, failed if failed.true else current),
        f"{ref.brief} makes and updates no Application",
    )
    if key := captured(r'map has no entry for key "([^"]{1,100})"', error.message):
        says = f"makes and updates no Application: its template reads {key}, which is missing from one generator entry"
        analysis.findings = [about(obj, "argocd.generator-key-missing", says, [error.evidence], _supplying(obj, key))]
    else:
        cause = explain_transfer(error.message, Transfer(text_at(_git_generator(obj), "repoURL")))
        said = cause.analysis(ref, lead, error.evidence) if cause else None
        analysis.findings = (
            said or await explained_or_quoted(error, "argocd.unrecognised", obj, lead, reader)
        ).findings
    analysis.retries = [retry(ref, "metadata.annotations", {"argocd.argoproj.io/application-set-refresh": "true"})]
    return analysis


def _git_generator(obj: Obj) -> Obj:
    paths = (
        path.removesuffix(".repoURL")
        for path, _ in leaves(dig(obj, "spec.generators"), "spec.generators")
        if path.endswith(".git.repoURL")
    )
    return next((value_at(obj, path) for path in paths), {})


def _generator_files(obj: Obj) -> Source | None:
    git = _git_generator(obj)
    files = listed(text_at(one, "path") for one in maps_at(git, "files"))
    return Source(public(text_at(git, "repoURL")), text_at(git, "revision"), files) if files else None


def _elements(obj: Obj) -> dict[str, Obj]:
    """Those of its list generators, by path."""
    paths = (
        captured(r"(.*\.list\.elements\[\d+\])\.", path)
        for path, _ in leaves(dig(obj, "spec.generators"), "spec.generators")
    )
    return {path: value_at(obj, path) for path in paths if path}


def _name_from(element: Obj, obj: Obj) -> str:
    return re.sub(_PLACEHOLDER, lambda key: str(dig(element, key[1])), text_at(obj, "spec.template.metadata.name"))


def _supplying(obj: Obj, key: str) -> Fix:
    if lacking := [path for path, element in _elements(obj).items() if key not in element]:
        return ask_for(
            Ref.of(obj), f"Add {key} to {lacking[0]}", f"{lacking[0]}.{key}", Input("VALUE", f"Its {key}"), Risk.SAFE
        )
    return in_source(f"Add the key {key} to the file that lacks it,", _generator_files(obj))


def in_generator(change: Change, app: Obj, obj: Obj) -> Redirect | None:
    """It overwrites the spec of its Applications at once, and leaves their operations and status alone."""
    ref, swaps = Ref.of(obj), swaps_in(change, app)
    if swaps and not any(path.startswith("spec") for path, _, _ in swaps):
        return None
    templated = [
        (written, old, new)
        for path, old, new in swaps
        if "{{" in str(written := value_at(obj, f"spec.template.{path}"))
    ]
    if swaps and not templated:
        steps = (
            [step | {"path": f"/spec/template{step['path']}"} for step in change.body]
            if isinstance(change.body, list)
            else None
        )
        caveat = "That changes each of its Applications."
        return Redirect(
            f"the template of {ref.brief}",
            [patch(ref, steps or nested("spec.template", change.body))],
            caveat=caveat,
            at_once=True,
        )
    if len(swaps) == 1 and (found := re.fullmatch(_PLACEHOLDER, str(templated[0][0]))):
        for path, element in _elements(obj).items():
            if _name_from(element, obj) == name_of(app) and dig(element, found[1]) is not None:
                return Redirect(
                    f"{path} of {ref.brief}",
                    [patch(ref, replacing(f"{path}.{found[1]}", templated[0][2]))],
                    at_once=True,
                )
    if source := _generator_files(obj):
        return Redirect(f"{source}, from which {ref.brief} generates it", source=source, at_once=True)
    return Redirect(f"the generators or the template of {ref.brief}", [patch(ref, None)], at_once=True)
