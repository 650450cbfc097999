"""The workload whose template made a Pod. Its Pods that fail alike are one finding, and a fix changes that template."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.causes.missing import missing_object
from bot.core.changes import Input, Risk
from bot.core.fieldpath import assignments
from bot.core.findings import Evidence, Finding, Fix
from bot.core.kinds import CRON_JOB, DAEMON_SET, DEPLOYMENT, JOB, POD, REPLICA_SET, STATEFUL_SET, VOLUME_CLAIM
from bot.core.objects import Obj, labels_of, maps_at
from bot.core.reader import Reader
from bot.core.ref import Ref, controller_of
from bot.fixes.plans import edit, nested, plan
from bot.inspection.pods import TEMPLATE_HASH

_MAKERS = (DEPLOYMENT, REPLICA_SET, STATEFUL_SET, DAEMON_SET, JOB, CRON_JOB)
TEMPLATES = {kind.kind: "spec.template" for kind in _MAKERS} | {CRON_JOB.kind: "spec.jobTemplate.spec.template"}


class Owner(NamedTuple):
    obj: Obj
    """Only a name, where the object is unread."""

    @property
    def ref(self) -> Ref:
        return Ref.of(self.obj)

    def path(self, field: str) -> str:
        """Where it keeps a field of the Pod's spec."""
        return f"{TEMPLATES.get(self.ref.kind, '')}.spec.{field}".strip(".")

    def edit(self, intent: str, spec: Obj | None = None, *inputs: Input) -> Fix:
        """`spec` is a patch of the Pod's spec."""
        effect = "Its next Job gets the change." if self.ref.kind == CRON_JOB.kind else "This replaces its Pods."
        body = spec and nested(self.path(""), spec)
        return self.possible(edit(self.ref, intent, body, Risk.DISRUPTIVE, inputs, effect * bool(spec)))

    def edit_containers(self, intent: str, fields: Callable[[Obj], Obj], *inputs: Input) -> Fix:
        """`fields` gives the patch for each container of the template, which is empty for one that needs none."""
        spec = {
            group: patches
            for group in ("initContainers", "containers")
            if (patches := [{"name": one.get("name"), **fields(one)} for one in self.all(group) if fields(one)])
        }
        return self.edit(intent, spec or None, *inputs)

    def all(self, field: str) -> list[Obj]:
        return maps_at(self.obj, self.path(field))

    async def lacks(
        self, rule: str, wanted: Ref, field: str, effect: str, reader: Reader, creation: Fix | None = None
    ) -> Finding:
        """The finding for an object that `field` of the Pod's spec names, and that does not exist."""
        return await missing_object(reader, rule, wanted, self.obj, self.path(field), effect, creation)

    def backed(self, found: Finding, said: Sequence[Evidence]) -> Finding:
        """A shared rule's finding, led by what the cluster said, and with only such edits as this kind allows."""
        return replace(found, evidence=[*said, *found.evidence], fixes=[*map(self.possible, found.fixes)])

    def possible(self, fix: Fix) -> Fix:
        """The API server refuses most edits of these kinds."""
        ref = self.ref
        if ref.kind not in (POD.kind, JOB.kind, VOLUME_CLAIM.kind) or [one.target for one in fix.changes] != [ref]:
            return fix
        change = fix.changes[0]
        if not isinstance(change.body, dict):
            anew = edit(ref, change.intent, warning=f"The {ref.kind} must then be created anew.")
            return anew._replace(command=ref.kubectl("get", "-o", "yaml"))
        if ref.kind == POD.kind and all(path.endswith(".image") for path, _ in assignments(change.body, self.obj)):
            return fix
        text = f"{change.intent} in {ref.brief}. That deletes the {ref.kind}, and creates it anew."
        return plan(text, Risk.DESTRUCTIVE, change._replace(replaces=True), inputs=fix.inputs)


async def owner_of(obj: Obj, reader: Reader) -> Owner:
    """A walk that came from above has read these already."""
    for _ in range(2):  # Pod, Job, CronJob is the longest chain.
        above = deployment_of(obj) or controller_of(obj)
        if above is None or all(above.key != kind.key for kind in _MAKERS):
            break
        obj = (await reader.get(above, optional=True)).obj or above.stub
    return Owner(obj)


def deployment_of(pod: Obj) -> Ref | None:
    """A Deployment names each ReplicaSet after itself and the template's hash, which saves a read."""
    above, suffix = controller_of(pod), f"-{labels_of(pod).get(TEMPLATE_HASH)}"
    if above and above.kind == REPLICA_SET.kind and above.name.endswith(suffix):
        return DEPLOYMENT.ref(above.name.removesuffix(suffix), above.namespace)
    return None
