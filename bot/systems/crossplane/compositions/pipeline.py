"""A Composition or one of its revisions, as steps, resource templates and patches."""

import asyncio
import re
from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

from bot.core.changes import Risk
from bot.core.fieldpath import pointer, segments
from bot.core.findings import Evidence, Finding, Fix
from bot.core.objects import Obj, int_at, labels_of, map_at, maps_at, name_of, text_at, texts_at
from bot.core.reader import Listing, Read, Reader
from bot.core.ref import Ref
from bot.core.selectors import Selector
from bot.core.wording import clip
from bot.fixes.plans import by_hand, edit, replacing
from bot.systems.crossplane.kinds import COMPOSITION, COMPOSITION_REVISION, FUNCTION

COMPOSITION_NAME = "crossplane.io/composition-name"


class Language(StrEnum):
    KCL = "KCL"
    TEMPLATE = "template"
    PATCHES = "patches"


_BY_INPUT_GROUP = {
    "krm.kcl.dev": Language.KCL,
    "gotemplating.fn.crossplane.io": Language.TEMPLATE,
    "pt.fn.crossplane.io": Language.PATCHES,
}


class Patch(NamedTuple):
    fields: Obj

    @property
    def type(self) -> str:
        return text_at(self.fields, "type") or "FromCompositeFieldPath"

    @property
    def sources(self) -> list[str]:
        readers = maps_at(self.fields, "combine.variables") or [self.fields]
        return [path for reader in readers if (path := text_at(reader, "fromFieldPath"))]

    @property
    def target(self) -> str:
        return text_at(self.fields, "toFieldPath") or text_at(self.fields, "fromFieldPath")

    @property
    def reads_composite(self) -> bool:
        return self.type in ("FromCompositeFieldPath", "CombineFromComposite")

    @property
    def writes_composite(self) -> bool:
        return self.type in ("ToCompositeFieldPath", "CombineToComposite")

    @property
    def required(self) -> bool:
        return text_at(self.fields, "policy.fromFieldPath") == "Required"

    @property
    def transforms(self) -> list[Obj]:
        return maps_at(self.fields, "transforms")

    def copies(self, field: str) -> bool:
        """Whether the field gets the value of one plain field of the XR, unchanged."""
        plain = len(self.sources) == 1 and "[" not in self.sources[0] and "combine" not in self.fields
        return plain and not self.transforms and segments(field) == segments(self.target)

    def __str__(self) -> str:
        return f"{self.type}{' (Required)' * self.required}: {', '.join(self.sources)} → {self.target}"


class Template(NamedTuple):
    """One resource of patch-and-transform, with its PatchSets spliced in as the function numbers them."""

    name: str
    base: Obj
    patches: list[Patch]
    readiness_checks: list[Obj]

    def patch_to(self, field: str) -> Patch | None:
        """The patch that carries a value from the XR to this field, or to one that holds it. The last one wins."""
        feeding = (patch for patch in reversed(self.patches) if patch.reads_composite and patch.sources)
        return next((p for p in feeding if segments(field)[: len(segments(p.target))] == segments(p.target)), None)


class Step(NamedTuple):
    name: str
    function: str
    input: Obj
    language: Language | None

    @property
    def source(self) -> str:
        """Inline KCL or template text. KCL may also be an address, which is no source."""
        if self.language is Language.KCL:
            source = text_at(self.input, "spec.source")
            return "" if re.fullmatch(r"\s*(?:\w+://|\.{0,2}/|[\w.-]+\.\w+/)\S*\s*", source) else source
        if self.language is Language.TEMPLATE:
            return text_at(self.input, "inline.template") or "\n---\n".join(texts_at(self.input, "inline.templates"))
        return ""

    @property
    def templates(self) -> list[Template]:
        if self.language is not Language.PATCHES:
            return []
        sets = {text_at(found, "name"): maps_at(found, "patches") for found in maps_at(self.input, "patchSets")}
        return [
            Template(
                text_at(resource, "name"),
                map_at(resource, "base"),
                [
                    Patch(fields)
                    for patch in maps_at(resource, "patches")
                    for fields in sets.get(text_at(patch, "patchSetName"), [patch])
                ],
                maps_at(resource, "readinessChecks"),
            )
            for resource in maps_at(self.input, "resources")
        ]


class Pipeline(NamedTuple):
    composition: Ref
    obj: Obj
    """The revision or Composition that was read. Empty if neither could be."""

    @classmethod
    def of(cls, obj: Obj) -> "Pipeline":
        return cls(COMPOSITION.ref(labels_of(obj).get(COMPOSITION_NAME) or name_of(obj)), obj)

    @property
    def number(self) -> int:
        return int_at(self.obj, "spec.revision")

    @property
    def composite_type(self) -> Ref:
        """The kind of XR that it composes, with no name."""
        wanted = map_at(self.obj, "spec.compositeTypeRef")
        return Ref.parse(text_at(wanted, "apiVersion"), text_at(wanted, "kind"), "")

    @property
    def steps(self) -> list[Step]:
        """The old Resources mode reads as one nameless step of patches."""
        if not (steps := maps_at(self.obj, "spec.pipeline")):
            spec = map_at(self.obj, "spec")
            return [Step("", "", spec, Language.PATCHES)] if spec.get("resources") else []
        return [
            Step(
                text_at(step, "step"),
                text_at(step, "functionRef.name"),
                map_at(step, "input"),
                _BY_INPUT_GROUP.get(text_at(step, "input.apiVersion").partition("/")[0]),
            )
            for step in steps
        ]

    def step(self, name: str) -> Step | None:
        return next((step for step in self.steps if step.name == name), None)

    def step_rendering(self, name: str) -> Step | None:
        """The step whose templates or inline code name this resource."""
        naming = (s for s in self.steps if name in s.source or any(found.name == name for found in s.templates))
        return next(naming, None) if name else None

    def templates(self) -> Iterator[Template]:
        return (template for step in self.steps for template in step.templates)

    def template(self, name: str) -> Template | None:
        return next((template for template in self.templates() if template.name == name), None)

    def evidence(self, where: str, text: str) -> Evidence:
        return Evidence(f"{Ref.of(self.obj)} {where}", text if self.obj else "")

    def order(self) -> Evidence:
        return self.evidence("spec.pipeline", " → ".join(f"{step.name} ({step.function})" for step in self.steps))

    def quote(self, step: Step, number: int) -> Evidence:
        """One line only: a channel may see no more of a shared Composition than the line at fault."""
        lines = step.source.split("\n")
        line = clip(lines[number - 1].strip(), 300) if 0 < number <= len(lines) else ""
        return self.evidence(f"step {step.name}, line {number}", line)

    def edit(self, advice: str) -> Fix:
        return by_hand(self.composition, advice) if self.composition.name else Fix(advice)

    def change(self, intent: str, body: Obj | list[Obj] | None) -> Fix:
        if not (body and self.composition.name):
            return self.edit(f"{intent}, in {self.composition.brief.strip()}.")
        return edit(
            self.composition, intent, body, Risk.DISRUPTIVE, warning="Every XR that follows it gets the change."
        )

    def in_step(self, name: str, path: str, value: object) -> list[Obj]:
        """A patch of a step. It fails if the Composition has moved that step since this revision."""
        places = [f"spec.pipeline[{index}]" for index, step in enumerate(self.steps) if step.name == name and name]
        return [
            operation
            for place in places[:1]
            for operation in (
                {"op": "test", "path": pointer(f"{place}.step"), "value": name},
                *replacing(f"{place}.{path}", value),
            )
        ]

    def fault(
        self,
        rule: str,
        summary: str,
        advice: str,
        *evidence: Evidence,
        part: str = "",
        body: Obj | list[Obj] | None = None,
    ) -> Finding:
        """One that an edit of the Composition mends. `part` tells apart several faults of one rule."""
        key, fix = (
            f"{self.composition} {part}" if part else "",
            self.change(advice.rstrip("."), body) if body else self.edit(advice),
        )
        return Finding(rule, self.composition, summary, evidence, [fix], key=key)


def machinery_path(xr: Obj) -> str:
    """Where an XR keeps Crossplane's own fields: v2 moved them."""
    return "spec.crossplane" if map_at(xr, "spec.crossplane") else "spec"


def machinery_of(xr: Obj) -> Obj:
    return map_at(xr, machinery_path(xr))


async def running_pipeline(xr: Obj, reader: Reader, *, optional: bool = False) -> Pipeline:
    """The revision that runs. Its Composition stands in for an unread one, unless the XR may be on an older one."""
    fields = machinery_of(xr)
    composition = COMPOSITION.ref(text_at(fields, "compositionRef.name"))
    if name := text_at(fields, "compositionRevisionRef.name"):
        if revision := (await reader.get(COMPOSITION_REVISION.ref(name), optional=optional)).obj:
            return Pipeline(composition if composition.name else Pipeline.of(revision).composition, revision)
        if may_lag(xr):
            return Pipeline(composition, {})
    read = await reader.get(composition, optional=True) if composition.name else Read()
    return Pipeline(composition, read.obj or {})


def may_lag(xr: Obj) -> bool:
    fields = machinery_of(xr)
    return fields.get("compositionUpdatePolicy") == "Manual" or bool(fields.get("compositionRevisionSelector"))


async def revisions_of(composition: Ref, reader: Reader, *, optional: bool = False) -> Listing:
    """Newest first."""
    listing = await reader.list(
        COMPOSITION_REVISION, "", Selector.of({COMPOSITION_NAME: composition.name}), optional=optional
    )
    return listing._replace(items=sorted(listing.items, key=lambda found: -int_at(found, "spec.revision")))


async def functions_of(pipeline: Pipeline, reader: Reader, *, optional: bool = False) -> Mapping[str, Read]:
    names = list(dict.fromkeys(step.function for step in pipeline.steps if step.function))
    reads = await asyncio.gather(*(reader.get(FUNCTION.ref(name), optional=optional) for name in names))
    return dict(zip(names, reads, strict=True))
