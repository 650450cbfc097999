"""Finding the references in a spec, by the names that Kubernetes' API conventions give them."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from bot.core import kinds
from bot.core.objects import Obj, map_at, namespace_of, text_at
from bot.core.ref import Kind, Ref, is_valid_name
from bot.inspection.groups import family_of, is_built_in
from bot.inspection.status.parts import entries_of
from bot.inspection.words import lexicon, words

MOST_REFERENCES = 30
_DEEPEST = 12
_SUFFIXES = lexicon("ref refs reference references name names selector")
_REF_WORDS = lexicon("ref refs reference references")
# A Secret or ConfigMap under one of these words is written by the controller, not read.
_OUTPUT_WORDS = lexicon("destination export generate generated out output outputs publish target write")
# Free-form values, and references that point back up.
_SKIPPED = lexicon("annotations claimRef labels matchLabels ownerRef ownerReferences patches values")
_BY_NOUN = {
    ("secret",): kinds.SECRET,
    ("secret", "key"): kinds.SECRET,
    ("secrets",): kinds.SECRET,
    ("config", "map"): kinds.CONFIG_MAP,
    ("config", "map", "key"): kinds.CONFIG_MAP,
    ("configmap",): kinds.CONFIG_MAP,
    ("service", "account"): kinds.SERVICE_ACCOUNT,
    ("service",): kinds.SERVICE,
    ("backend",): kinds.SERVICE,
    ("claim",): kinds.VOLUME_CLAIM,
    ("storage", "class"): kinds.STORAGE_CLASS,
    ("ingress", "class"): kinds.INGRESS_CLASS,
}


class Reference(NamedTuple):
    ref: Ref
    path: str
    """Of the name. Any key stands beside it."""
    key: str = ""
    required: bool = False
    """Surely an input. Others may be outputs or mere names, and count only once a message blames them."""


class _Site(NamedTuple):
    """A field that may hold a reference."""

    path: str
    field: tuple[str, ...]
    target: Obj
    """The reference's own fields. A plain name has been wrapped to look the same."""
    plain: bool


def references_in(obj: Obj, known: Sequence[Kind]) -> list[Reference]:
    found = (_reference(site, obj, known) for site in _sites(map_at(obj, "spec"), "spec", 0))
    return list(islice(filter(None, found), MOST_REFERENCES))


def _sites(holder: Obj, path: str, depth: int) -> Iterator[_Site]:
    is_manifest = "apiVersion" in holder and "metadata" in holder
    if depth > _DEEPEST or holder.get("optional") is True or holder.get("enabled") is False or is_manifest:
        return
    for key, value in holder.items():
        if key in _SKIPPED:
            continue
        for here, entry in entries_of(value, f"{path}.{key}"):
            if isinstance(entry, str):
                # `secretName` has its key and namespace beside it; `tlsSecretName` shares its holder with others.
                beside = holder if key in ("secretName", "configMapName") else {}
                target = {"name": entry, "key": beside.get("key"), "namespace": beside.get("namespace")}
                yield _Site(here, words(key), target, plain=True)
            elif isinstance(entry, dict):
                if entry.get("optional") is not True:
                    yield _Site(here, words(key), entry, plain=False)
                yield from _sites(entry, here, depth + 1)


def _reference(site: _Site, obj: Obj, known: Sequence[Kind]) -> Reference | None:
    name = text_at(site.target, "name")
    if not is_valid_name(name) or any(mark in name for mark in "${*[") or not (kind := _kind(site, obj, known)):
        return None
    namespace = text_at(site.target, "namespace") or namespace_of(obj)
    holds_data = kind.key in (kinds.SECRET.key, kinds.CONFIG_MAP.key)
    if (kind.namespaced and not namespace) or (holds_data and _OUTPUT_WORDS.intersection(words(site.path))):
        return None
    key = text_at(site.target, "key") if holds_data else ""
    path = site.path if site.plain else f"{site.path}.name"
    return Reference(kind.ref(name, namespace), path, key, bool(key) or _is_required(site, kind))


def _is_required(site: _Site, kind: Kind) -> bool:
    if _REF_WORDS.intersection(site.field[-1:]) or "kind" in site.target or "existing" in site.field:
        return True
    if kind.key == kinds.SERVICE.key:
        # A load balancer's controller may take a backend's name to stand for one of its own actions.
        return site.path.lower().endswith("backend.service") and text_at(site.target, "port.name") != "use-annotation"
    return site.field == ("service", "account", "name") or (kind.key == kinds.CONFIG_MAP.key and not site.plain)


def _kind(site: _Site, obj: Obj, known: Sequence[Kind]) -> Kind | None:
    group = Ref.of(obj).group
    if stated := text_at(site.target, "kind"):
        return _stated_kind(stated, site.target, group, known) if _may_point(site) else None
    noun = site.field
    while noun and noun[-1] in _SUFFIXES:
        noun = noun[:-1]
    if noun != site.field and not is_built_in(group):
        joined = "".join(noun)
        if related := _nearest([kind for kind in known if kind.kind.lower() == joined], group, related_only=True):
            return related
    return next((kind for ending, kind in _BY_NOUN.items() if noun[-len(ending) :] == ending), None)


def _may_point(site: _Site) -> bool:
    """A `kind` and a `name` also describe subjects, selectors and things to create."""
    return bool(_REF_WORDS.intersection(site.field[-1:]) or {"from", "source", "sources"}.intersection(site.field))


def _stated_kind(name: str, target: Obj, own_group: str, known: Sequence[Kind]) -> Kind | None:
    group = text_at(target, "apiGroup") or text_at(target, "group") or text_at(target, "apiVersion").rpartition("/")[0]
    namesakes = [kind for kind in known if kind.kind == name]
    if group and group != "core":
        return next((kind for kind in namesakes if kind.group == group), Kind.guess(group, name))
    if text_at(target, "apiVersion") == "v1" or target.get("group") in ("", "core"):
        own_group = ""
    return _nearest(namesakes, own_group, related_only=False)


def _nearest(namesakes: list[Kind], group: str, *, related_only: bool) -> Kind | None:
    """The one in this group, else in its project, else the built-in one, else the only one."""
    related = [kind for kind in namesakes if family_of(kind.group) == family_of(group)]
    if related or related_only:
        return min(related, key=lambda kind: kind.group != group, default=None)
    return next((kind for kind in namesakes if is_built_in(kind.group) or len(namesakes) == 1), None)
