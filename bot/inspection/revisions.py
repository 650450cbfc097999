"""The templates that a workload has had: its ReplicaSets, or its ControllerRevisions."""

from typing import NamedTuple

from bot.core.changes import Change
from bot.core.kinds import CONTROLLER_REVISION, DAEMON_SET, DEPLOYMENT, REPLICA_SET, STATEFUL_SET
from bot.core.objects import Obj, annotations_of, int_at, is_owned_by, labels_of, map_at, namespace_of
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.fixes.plans import patch
from bot.inspection.pods import TEMPLATE_HASH, newest_first, selector_of


class Revision(NamedTuple):
    obj: Obj
    number: int

    @property
    def template(self) -> Obj:
        """As a manifest, without the marks that tell revisions apart."""
        template = map_at(self.obj, "spec.template") or map_at(self.obj, "data.spec.template")
        labels = {key: value for key, value in labels_of(template).items() if key != TEMPLATE_HASH}
        return {"metadata": map_at(template, "metadata") | {"labels": labels}, "spec": map_at(template, "spec")}

    @property
    def is_reused(self) -> bool:
        """A return to an earlier template renumbers its ReplicaSet, which keeps its age."""
        return "deployment.kubernetes.io/revision-history" in annotations_of(self.obj)


async def revisions_of(workload: Obj, reader: Reader) -> list[Revision]:
    """Newest first."""
    kind = REPLICA_SET if workload["kind"] == DEPLOYMENT.kind else CONTROLLER_REVISION
    if kind is CONTROLLER_REVISION and (reader.is_bulk or workload["kind"] not in (STATEFUL_SET.kind, DAEMON_SET.kind)):
        return []
    listing = await reader.list(kind, namespace_of(workload), selector_of(workload), optional=True)
    owned = (Revision(item, number_of(item)) for item in newest_first(listing.items) if is_owned_by(item, workload))
    return sorted(owned, key=lambda revision: revision.number, reverse=True)


def number_of(revision: Obj) -> int:
    number = str(annotations_of(revision).get("deployment.kubernetes.io/revision"))[:18]
    return int(number) if number.isdecimal() else int_at(revision, "revision")


def undo(workload: Ref, revision: int) -> Change:
    return patch(workload, {"toRevision": revision}, direct=True)
