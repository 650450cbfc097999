"""Guessing the controller of a kind that kubewhy has never met."""

import asyncio
import re
from typing import NamedTuple

from bot.core import kinds
from bot.core.objects import Obj, annotations_of, int_at, labels_of, map_at, maps_at, name_of, namespace_of, text_at
from bot.core.reader import Obstacle, Read, Reader, kind_of
from bot.core.ref import Ref
from bot.inspection.controllers import Controller, running
from bot.inspection.groups import family_of, is_built_in
from bot.inspection.memo import once
from bot.inspection.words import lexicon

_ROLES = lexicon("controller controllers manager operator")
_SIDEKICKS = lexicon("admission cainjector console dashboard exporter metrics proxy ui webhook webhooks")
_COMMON = _ROLES | lexicon("api app apps com config core dev example github io k8s kubernetes main net org sh system x")
_NAME_LABELS = ("app.kubernetes.io/name", "app.kubernetes.io/part-of", "app")


class _Clues(NamedTuple):
    managers: frozenset[str]
    """Who wrote the status, as the API server recorded it."""
    project: frozenset[str]
    """The words of the API group."""
    kind: str
    names: frozenset[str]
    """What the CRD's labels call the application that installed it."""
    namespaces: frozenset[str]
    """Where the CRD's conversion webhook or Helm release is."""


async def definition_of(obj: Obj, reader: Reader) -> Read:
    return await reader.get(kinds.CRD.ref((await kind_of(Ref.of(obj), reader)).resource), optional=True)


async def guess_controller(obj: Obj, reader: Reader) -> Controller:
    return await running("its controller", await _likeliest(obj, reader), obj, reader)


async def _likeliest(obj: Obj, reader: Reader) -> Obj | None:
    """The Deployment or StatefulSet that the clues point to, if they point to one alone."""
    if is_built_in(group := Ref.of(obj).group):
        return None
    view = reader.serving(obj)
    definition, everywhere = await asyncio.gather(
        definition_of(obj, reader), once(reader, "workloads", lambda: _workloads(reader, ""))
    )
    clues = _clues(obj, definition.obj or {})

    async def search() -> Obj | None:
        candidates, hidden = everywhere
        if hidden:
            # A channel cannot list the platform's namespaces, only look into one that it can name.
            usual = {name + suffix for name in (*clues.project, group.split(".")[-2]) for suffix in ("", "-system")}
            places = sorted(name for name in usual | clues.namespaces if not reader.permits(name))
            found = await asyncio.gather(*(_workloads(view, place) for place in places))
            candidates = [*candidates, *(workload for workloads, _ in found for workload in workloads)]
        scored = [(score, workload) for workload in candidates if (score := _score(workload, clues, group)) >= 3]
        best = [workload for score, workload in scored if score == max(score for score, _ in scored)]
        # Of equals, one that runs: a controller is never called down on a guess between two.
        return max(best, key=lambda workload: int_at(workload, "status.readyReplicas"), default=None)

    return await once(reader, ("controller", group, clues), search)


async def _workloads(reader: Reader, namespace: str) -> tuple[list[Obj], bool]:
    """Also whether the asker's scope hides some."""
    lists = await asyncio.gather(
        *(reader.list(kind, namespace, optional=True) for kind in (kinds.DEPLOYMENT, kinds.STATEFUL_SET))
    )
    hidden = any(listing.gap and listing.gap.obstacle is not Obstacle.NOT_CAPTURED for listing in lists)
    return [item for listing in lists for item in listing.items], hidden


def _clues(obj: Obj, definition: Obj) -> _Clues:
    ref = Ref.of(obj)
    writers = (entry for entry in maps_at(obj, "metadata.managedFields") if entry.get("subresource") == "status")
    managers = {name for entry in writers if not (name := text_at(entry, "manager")).startswith("kubectl")}
    places = {
        text_at(definition, "spec.conversion.webhook.clientConfig.service.namespace"),
        annotations_of(definition).get("meta.helm.sh/release-namespace", ""),
    }
    return _Clues(
        frozenset(name for name in managers if _parts(name) - _COMMON),
        frozenset(_parts(ref.group.rpartition(".")[0]) - _COMMON),
        ref.kind.lower(),
        frozenset(labels_of(definition).get(label, "") for label in _NAME_LABELS) - {""},
        frozenset(places - {""}),
    )


def _score(workload: Obj, clues: _Clues, group: str) -> int:
    owners = (text_at(owner, "apiVersion") for owner in maps_at(workload, "metadata.ownerReferences"))
    if any(family_of(owner.partition("/")[0]) == family_of(group) for owner in owners):
        return 0  # What the operator runs, not the operator.
    labels = {**map_at(workload, "spec.template.metadata.labels"), **labels_of(workload)}
    images = (text_at(container, "image") for container in maps_at(workload, "spec.template.spec.containers"))
    names = {name_of(workload), *(str(labels.get(label, "")) for label in _NAME_LABELS), *map(_image_name, images)}
    parts = _parts(" ".join((*names, str(labels.get("control-plane", "")))))
    points = 4 * bool(names & clues.managers) + 2 * bool(names & clues.names)
    points += 2 * (namespace_of(workload) in clues.namespaces)
    if _ROLES & parts:
        # An application is often named for the product too, so the words count only beside `operator` or the like.
        shared = {
            word for word in clues.project for part in parts | _parts(namespace_of(workload)) if _akin(word, part)
        }
        points += 1 + 2 * bool(shared) + len(shared & parts) + (bool(shared) and clues.kind in parts)
    return points - 3 * bool(_SIDEKICKS & _parts(name_of(workload)))


def _akin(word: str, other: str) -> bool:
    """`flux` and `fluxcd`."""
    short, long = sorted((word, other), key=len)
    return short == long or (len(short) >= 4 and short not in _COMMON and long.startswith(short))


def _parts(name: str) -> set[str]:
    return set(re.findall(r"[a-z0-9]+", name.lower()))


def _image_name(image: str) -> str:
    return re.split(r"[:@]", image.rpartition("/")[2])[0]
