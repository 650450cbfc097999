"""A managed resource that waits for a value from another. The message names the field, but not the other."""

import asyncio
import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.core.analysis import Analysis, Link, Role
from bot.core.fieldpath import segments
from bot.core.findings import Evidence, Finding, Fix, Verdict
from bot.core.objects import Obj, condition_of, created_at, labels_of, map_at, name_of, namespace_of, text_at
from bot.core.reader import Reader
from bot.core.ref import Kind, Ref, controller_of
from bot.core.selectors import Selector
from bot.core.wording import clip_middle, listed, near_matches
from bot.inspection.patience import CLOUD, RECONCILE, elapsed, overdue
from bot.inspection.reports import Report
from bot.systems.crossplane.composites.tree import read_children


class Reference(NamedTuple):
    field: str
    names: list[str]
    selector: Obj

    def matches(self, candidate: Obj, owner: Ref | None) -> bool:
        if self.names:  # Once a selector has chosen, the name that it wrote rules.
            return name_of(candidate) in self.names
        same_owner = not self.selector.get("matchControllerRef") or controller_of(candidate) == owner
        return same_owner and Selector.of(map_at(self.selector, "matchLabels")).matches(labels_of(candidate))

    def __str__(self) -> str:
        terms = [
            str(Selector.of(map_at(self.selector, "matchLabels"))),
            "matchControllerRef" * bool(self.selector.get("matchControllerRef")),
        ]
        return listed(self.names) or ", ".join(filter(None, terms))


async def explain_reference(resource: Obj, error: Report, reader: Reader) -> Analysis:
    found = re.search(r"(?i)\bspec\.[\w.\[\]]{1,300}", error.message)
    field = segments(found[0])[-1] if found else ""
    reference = _reference(resource, field)
    candidates = await _candidates(resource, reference, error.message, reader)
    targets = [found for found in candidates if reference.matches(found, controller_of(resource))]
    if reference.names and "not found" in error.message and len({name_of(t) for t in targets}) < len(reference.names):
        targets = []
    links = [Link(Ref.of(target), Role.DEPENDENCY) for target in targets]
    finding = _unresolved(resource, reference, targets, candidates, error, reader)
    return Analysis(Verdict.PROGRESSING, f"waits for {reference.field}", links=links, otherwise=[finding])


def _stem(field: str) -> str:
    """What `SubnetIds`, `subnetIdRefs` and `subnetIdSelector` have in common."""
    return re.sub(r"s?(?:refs?|selector)?$", "", field.lower(), count=1)


def _references_in(value: object) -> Iterator[tuple[str, object]]:
    if isinstance(value, list):
        for item in value:
            yield from _references_in(item)
    elif isinstance(value, dict):
        for key, item in value.items():
            is_reference = key.endswith(("Ref", "Refs", "Selector")) and not key.endswith("SecretRef")
            yield from [(key, item)] if is_reference else _references_in(item)


def _reference(resource: Obj, field: str) -> Reference:
    written = list(_references_in([map_at(resource, "spec.forProvider"), map_at(resource, "spec.initProvider")]))
    stem = _stem(field)
    chosen = [entry for entry in written if _stem(entry[0]) == stem]
    chosen = chosen or [entry for entry in written if _stem(entry[0]).removesuffix("id") in stem]
    named = [
        item
        for key, value in chosen
        if not key.endswith("Selector")
        for item in (value if isinstance(value, list) else [value])
    ]
    selector = next((value for key, value in chosen if key.endswith("Selector") and isinstance(value, dict)), {})
    key = min((key for key, _ in chosen), key=lambda key: key.endswith("Selector"), default=field or "a reference")
    return Reference(key, [name for item in named if (name := text_at(item, "name"))], selector)


def _kinds_named_by(field: str, kinds: list[Kind], group: str) -> list[Kind]:
    """`nodeRoleArnRef` names a Role, and `dbSubnetGroupNameRef` a SubnetGroup rather than a Group."""
    stem = _stem(field)
    nouns = (stem, re.sub(r"(?:id|identifier|name|arn|url|uri|selflink)$", "", stem))
    fitting = [kind for kind in kinds if any(noun.endswith(kind.kind.lower()) for noun in nouns)]
    longest = [kind for kind in fitting if len(kind.kind) == max(len(other.kind) for other in fitting)]
    return [kind for kind in longest if kind.group == group] or longest[:3]


async def _candidates(resource: Obj, reference: Reference, message: str, reader: Reader) -> list[Obj]:
    """Objects of the kind that the field's name suggests, or failing that the resource's siblings."""
    ref, owner = Ref.of(resource), controller_of(resource)
    family = ref.group.partition(".")[2] if ref.group.count(".") > 2 else ref.group
    related = [kind for kind in await reader.kinds() if kind.group == family or kind.group.endswith(f".{family}")]
    stated = [kind for kind in related if f'{kind.kind}.{kind.group} "' in message]
    kinds = stated or _kinds_named_by(reference.field, related, ref.group)
    listings = await asyncio.gather(*(reader.list(kind, namespace_of(resource), optional=True) for kind in kinds))
    found = [obj for listing in listings for obj in listing.items]
    if not found and not stated and owner and (xr := (await reader.get(owner, optional=True)).obj):
        siblings = [read.obj for read in (await read_children(xr, reader)).values() if read.obj]
        guessable = "was empty" in message and (reference.names or reference.selector)
        found = [obj for obj in siblings if guessable and (reference.names or obj["kind"] != ref.kind)]
    return [obj for obj in found if Ref.of(obj) != ref]


def _unresolved(
    resource: Obj, reference: Reference, targets: list[Obj], candidates: list[Obj], error: Report, reader: Reader
) -> Finding:
    ref, field, message = Ref.of(resource), reference.field, error.message
    span, patience = elapsed(created_at(resource), reader.now), RECONCILE
    advice = f"Correct {field}, or create the resource that it should find."
    if unready := [Ref.of(target).brief for target in targets if not condition_of(target, "Ready").true]:
        problem = f"it waits for {listed(unready)}, which is not Ready"
        advice = "Check that the two do not refer to each other."
    elif targets:
        problem = f"{Ref.of(targets[0]).brief} is Ready, but has not supplied the value"
        span = min(elapsed(condition_of(target, "Ready").since, reader.now) for target in targets)
        advice = f"Check that {Ref.of(targets[0]).brief} is the one meant, and has the value in status.atProvider."
    elif "no resources matched selector" in message:
        problem = (
            f"no resource matches the selector ({reference})" if str(reference) else "nothing matches its selector"
        )
        keys = map_at(reference.selector, "matchLabels")
        offers = [
            f"{Ref.of(c).brief} has {Selector.of({k: labels_of(c).get(k, '(none)') for k in keys})}"
            for c in candidates[:2]
        ]
        problem += f". {listed(offers)}" if keys and offers else ""
    elif missing := re.search(r'(?<![\w.])(\w{1,63})\.[\w.-]{1,253} "([^"]{1,253})" not found', message):
        similar = near_matches(missing[2], map(name_of, candidates))
        problem = f"{missing[1]} {missing[2]} does not exist" + (f", though {similar[0]} does" if similar else "")
    elif "was empty" in message:
        problem, patience = f"the resource that it refers to ({reference or 'unnamed'}) is not ready", CLOUD
        advice = "Ask about the resource that it refers to."
    else:
        problem = clip_middle(message.removeprefix("cannot resolve references: "), 180)
    evidence = [error.evidence, Evidence.at(resource, field, str(reference))]
    summary = f"{ref.brief} cannot resolve its reference {field}: {problem}."
    fixes = [Fix(advice, ref.kubectl("get", "-o", "yaml"))]
    state = overdue(span, patience) if created_at(resource) else Verdict.FAILING
    return Finding(
        "crossplane.reference-unresolved", ref, summary, evidence, fixes, state, symptom="was empty" in message
    )
