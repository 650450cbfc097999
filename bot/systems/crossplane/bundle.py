"""The files and commands that render a claim, an XR or a Composition on a laptop."""

import asyncio
import json
import re
import shlex
from dataclasses import dataclass, field

from bot.core.errors import NoAnswer
from bot.core.extracts import Bundle, Extractor
from bot.core.fieldpath import leaves
from bot.core.findings import Fix
from bot.core.markdown import escaped
from bot.core.objects import Obj, annotations_of, labels_of, map_at, maps_at, name_of, text_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import one_line
from bot.core.yaml_writer import to_yaml
from bot.redaction.text import REDACTED
from bot.systems.crossplane.composites.claim import is_bound_elsewhere
from bot.systems.crossplane.composites.functions import function_meant
from bot.systems.crossplane.composites.tree import child_refs, composite_of
from bot.systems.crossplane.compositions.composition import definition_of
from bot.systems.crossplane.compositions.pipeline import (
    Language,
    Pipeline,
    Step,
    functions_of,
    machinery_path,
    running_pipeline,
)
from bot.systems.crossplane.compositions.users import users_of
from bot.systems.crossplane.controllers import provider_of
from bot.systems.crossplane.kinds import COMPOSITION, FUNCTION, PROVIDER, Shape
from bot.systems.crossplane.status import shape_in

_INPUTS = "xr.yaml composition.yaml functions.yaml"
_SUFFIXES = {Language.KCL: ".k", Language.TEMPLATE: ".gotmpl"}
_REVISION_LABELS = ("crossplane.io/composition-name", "crossplane.io/composition-hash")
_RENDER = (
    Fix("Render it. This needs Docker.", f"crossplane composition render {_INPUTS}"),
    Fix("Render with a CLI older than v2.3 (before v1.17, `beta render`).", f"crossplane render {_INPUTS}"),
    Fix(
        "Validate what it renders against the schemas.",
        f"crossplane composition render {_INPUTS} --include-full-xr | crossplane resource validate extensions.yaml -",
    ),
    Fix(
        "Validate with a CLI older than v2.3.",
        f"crossplane render {_INPUTS} --include-full-xr | crossplane beta validate extensions.yaml -",
    ),
)
_DEVELOP = Fix(
    "To debug a function, start it yourself with --insecure, and annotate it in functions.yaml.",
    "render.crossplane.io/runtime: Development\nrender.crossplane.io/runtime-development-target: localhost:9443",
)


@dataclass
class _Draft:
    files: dict[str, str] = field(default_factory=dict)
    commands: list[Fix] = field(default_factory=lambda: [*_RENDER])
    redacted: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add_objects(self, name: str, objects: list[Obj]) -> None:
        self.files[name] = to_yaml(*objects)
        self.redacted += [f"{name}: {path}" for obj in objects for path, value in leaves(obj) if REDACTED in str(value)]

    def add_text(self, name: str, text: str) -> None:
        self.files[name] = text
        self.redacted += [f"{name}: line {n}" for n, line in enumerate(text.split("\n"), 1) if REDACTED in line]


async def extract(obj: Obj, reader: Reader) -> Bundle:
    draft = _Draft()
    xr, pipeline = await _subjects(obj, draft, reader)
    composition = pipeline.composition
    visible = bool(pipeline.obj) and reader.is_own(pipeline.obj)
    manifest = _xr_manifest(xr, pipeline if visible else Pipeline(composition, {}), draft)
    draft.add_objects("xr.yaml", [manifest])
    if visible:
        draft.add_objects("composition.yaml", [_composition_manifest(pipeline, draft)])
        await asyncio.gather(_add_functions(pipeline, draft, reader), _add_extensions(xr, pipeline, draft, reader))
        for index, step in enumerate(pipeline.steps, 1):
            _add_source(index, step, manifest, draft)
    else:
        draft.notes.append(_why_no_composition(pipeline))
    commands = [*draft.commands, _DEVELOP]
    files = dict(sorted(draft.files.items())) | {"README.md": _readme(Ref.of(obj), commands, draft)}
    return Bundle(f"debug-{_safe(composition.name or name_of(obj))}", files, commands, draft.redacted, draft.notes)


EXTRACTOR = Extractor("a Crossplane claim, composite resource or Composition", extract)


async def _subjects(obj: Obj, draft: _Draft, reader: Reader) -> tuple[Obj, Pipeline]:
    ref, shape = Ref.of(obj), await shape_in(obj, reader)
    if shape is Shape.COMPOSITION:
        pipeline = Pipeline.of(obj)
        return await _sample_xr(pipeline, draft, reader), pipeline
    if shape is Shape.CLAIM:
        obj = await _xr_of(obj, reader)
    elif shape is not Shape.COMPOSITE:
        raise NoAnswer(f"{ref} is not {EXTRACTOR.takes}, so nothing renders it.")
    pipeline = await running_pipeline(obj, reader)
    if pipeline.number:
        draft.notes.append(f"{Ref.of(obj).brief} runs revision {pipeline.number}, {name_of(pipeline.obj)}.")
    return obj, pipeline


async def _xr_of(claim: Obj, reader: Reader) -> Obj:
    """A claim cannot be rendered."""
    ref, target = Ref.of(claim), composite_of(claim)
    if target is None:
        raise NoAnswer(f"{ref} has no composite resource yet, and a claim cannot be rendered. `debug` says why.")
    read = await reader.get(target)
    if read.obj is None or is_bound_elsewhere(read.obj, claim):
        why = read.gap.why if read.gap else "It belongs to another claim." if read.obj else "It does not exist."
        raise NoAnswer(f"Cannot use {target}, the composite resource of {ref}. {why}")
    return read.obj


async def _sample_xr(pipeline: Pipeline, draft: _Draft, reader: Reader) -> Obj:
    """One of the Composition's users, a failing one if there is any."""
    if users := await users_of(pipeline, reader):
        xr = min(users, key=lambda xr: all(c.get("status") == "True" for c in maps_at(xr, "status.conditions")))
        draft.notes.append(f"xr.yaml is {Ref.of(xr)}, which uses this Composition.")
        return xr
    draft.notes.append("No XR that uses this Composition was found, so xr.yaml is a skeleton: fill in its spec.")
    wanted = pipeline.composite_type
    namespaced = text_at((await definition_of(pipeline, reader)).obj, "spec.scope") == "Namespaced"
    metadata = {"name": "example"} | ({"namespace": "default"} if namespaced else {})
    return {"apiVersion": wanted.api_version, "kind": wanted.kind, "metadata": metadata, "spec": {}}


def _why_no_composition(pipeline: Pipeline) -> str:
    if not pipeline.composition.name:
        return "No Composition is selected, so the bundle holds only the XR. `debug` says why."
    if not pipeline.obj:
        return f"The running revision of {pipeline.composition.brief} could not be read, so only the XR is here."
    return (
        f"{pipeline.composition.brief}, its sources and its functions are withheld: they are shared, and this channel "
        "may not read cluster-scoped objects. Ask in a channel with clusterScoped, or use `kubewhy extract`."
    )


def _manifest(obj: Obj) -> Obj:
    """As its author would apply it."""
    kept = ("name", "namespace", "labels", "annotations")
    metadata = {key: value for key in kept if (value := map_at(obj, "metadata").get(key))}
    return {
        "apiVersion": obj["apiVersion"],
        "kind": obj["kind"],
        "metadata": metadata,
        "spec": dict(map_at(obj, "spec")),
    }


def _xr_manifest(xr: Obj, pipeline: Pipeline, draft: _Draft) -> Obj:
    manifest, path = _manifest(xr), machinery_path(xr)
    own = {k: v for k, v in map_at(manifest, path).items() if k not in ("resourceRefs", "compositionRevisionRef")}
    manifest["spec"] = own if path == "spec" else manifest["spec"] | {"crossplane": own}
    wanted = pipeline.composite_type
    if wanted.kind == xr["kind"] and wanted.api_version != xr["apiVersion"]:
        draft.notes.append(f"xr.yaml says {wanted.api_version}, as render demands. It was read as {xr['apiVersion']}.")
        manifest["apiVersion"] = wanted.api_version
    return manifest


def _composition_manifest(pipeline: Pipeline, draft: _Draft) -> Obj:
    """Render takes no revision, so the revision becomes a Composition again."""
    spec = {key: value for key, value in map_at(pipeline.obj, "spec").items() if key != "revision"}
    if spec.get("pipeline"):
        spec["mode"] = "Pipeline"
    else:
        draft.notes.append("The Composition is in Resources mode, which render does not take: convert it first.")
        convert = "crossplane beta convert pipeline-composition composition.yaml -o new.yaml"
        advice = "First convert it with a v1 CLI, and add function-patch-and-transform to functions.yaml."
        draft.commands.insert(0, Fix(advice, f"{convert} && mv new.yaml composition.yaml"))
    if any(step.get("credentials") for step in maps_at(spec, "pipeline")):
        draft.notes.append("A step uses credentials, which are never exported: pass yours with --function-credentials.")
    labels = {key: value for key, value in labels_of(pipeline.obj).items() if key not in _REVISION_LABELS}
    metadata = {"name": pipeline.composition.name, "labels": labels, "annotations": annotations_of(pipeline.obj)}
    return _manifest(
        {"apiVersion": COMPOSITION.api_version, "kind": COMPOSITION.kind, "metadata": metadata, "spec": spec}
    )


def _package_manifest(kind: str, name: str, installed: Obj) -> Obj:
    spec = {"package": text_at(installed, "spec.package")}
    return {"apiVersion": FUNCTION.api_version, "kind": kind, "metadata": {"name": name}, "spec": spec}


async def _add_functions(pipeline: Pipeline, draft: _Draft, reader: Reader) -> None:
    manifests = []
    for name, read in (await functions_of(pipeline, reader)).items():
        installed = read.obj or await function_meant(name, reader)
        if installed:
            manifests.append(_package_manifest(FUNCTION.kind, name, installed))
        if read.obj is None:
            remedy = (
                f"functions.yaml gives it the package of {name_of(installed)}"
                if installed
                else "add it to functions.yaml"
            )
            draft.notes.append(f"Function {name} {'does not exist' if read.absent else 'could not be read'}: {remedy}.")
    draft.add_objects("functions.yaml", manifests)


async def _add_extensions(xr: Obj, pipeline: Pipeline, draft: _Draft, reader: Reader) -> None:
    """What validate takes its schemas from: the XRD, and the providers of the kinds that are known to be composed."""
    samples = [template.base for template in pipeline.templates()]
    samples += [{"apiVersion": ref.api_version, "kind": ref.kind} for ref in child_refs(xr)]
    by_group = {Ref.of(sample).group: sample for sample in samples}
    definition, providers = await asyncio.gather(
        definition_of(pipeline, reader),
        asyncio.gather(*(provider_of(sample, reader) for group, sample in by_group.items() if "." in group)),
    )
    named = {found for found in providers if found and found.kind == PROVIDER.kind}
    reads = await asyncio.gather(*(reader.get(provider, optional=True) for provider in named))
    packages = {name_of(read.obj): read.obj for read in reads if read.obj}
    manifests = [_package_manifest(PROVIDER.kind, name, found) for name, found in sorted(packages.items())]
    if definition.obj is None:
        draft.notes.append("The XRD could not be read: add it to extensions.yaml to validate the XR.")
    draft.add_objects("extensions.yaml", [_manifest(definition.obj), *manifests] if definition.obj else manifests)


def _add_source(index: int, step: Step, xr: Obj, draft: _Draft) -> None:
    if step.language not in (Language.KCL, Language.TEMPLATE):
        return
    if not step.source:
        draft.notes.append(f"The {step.language} of step {step.name} is not inline, so it has no file here.")
        return
    stem = f"{index}-{_safe(step.name)}"
    name = stem + _SUFFIXES[step.language]
    draft.add_text(name, step.source)
    if step.language is Language.KCL:
        params = map_at(step.input, "spec.params") | {"oxr": xr, "dxr": xr, "ocds": {}, "dcds": {}, "ctx": {}}
        draft.add_text(f"{stem}.params.json", json.dumps(params, indent=2) + "\n")
        command = f'kcl run {shlex.quote(name)} -D params="$(cat {shlex.quote(stem)}.params.json)"'
        draft.commands.append(Fix(f"Run the KCL of step {step.name} alone.", command))


def _safe(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_.-]+|\.{2,}", "-", name)[:100].strip(".-") or "unnamed"


def _readme(ref: Ref, commands: list[Fix], draft: _Draft) -> str:
    parts = [f"# Render {_prose(str(ref))} locally"]
    for fix in commands:
        parts += [_prose(fix.text), "\n".join(f"    {line}" for line in fix.command.splitlines())]
    for title, lines in (("Notes", draft.notes), (f"Values replaced by {REDACTED}", draft.redacted)):
        if lines:
            parts += [f"## {title}", "\n".join(f"- {_prose(line)}" for line in lines)]
    return "\n\n".join(parts) + "\n"


def _prose(text: str) -> str:
    return escaped(one_line(text))
