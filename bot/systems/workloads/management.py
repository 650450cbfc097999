"""A Pod, a ReplicaSet or a Job is made from its owner's template, so a change to one lasts only there."""

from bot.core.changes import Change
from bot.core.kinds import CRON_JOB, JOB, POD, REPLICA_SET, VOLUME_CLAIM
from bot.core.management import Management, Redirect
from bot.core.objects import Obj, map_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.fixes.plans import nested, patch
from bot.systems.workloads.owner import TEMPLATES, owner_of


async def _redirect(change: Change, managed: Obj, manager: Obj, reader: Reader) -> Redirect | None:
    kind, body = managed["kind"], change.body
    if kind == VOLUME_CLAIM.kind:
        return Redirect(f"the claim template of {Ref.of(manager).brief}", [patch(Ref.of(manager), None)])
    # A CronJob never suspends or resumes a Job that it has made.
    if kind not in (POD.kind, REPLICA_SET.kind, JOB.kind) or "suspend" in map_at(body, "spec"):
        return None
    owner = (await owner_of(manager, reader)).ref
    # A ReplicaSet has the fields of its Deployment.
    path = TEMPLATES.get(owner.kind) if kind == POD.kind else "spec.jobTemplate" * (owner.kind == CRON_JOB.kind)
    if path and isinstance(body, list):
        body = [step | {"path": f"/{path.replace('.', '/')}{step['path']}"} for step in body]
    elif path and body:
        body = nested(path, body)
    return Redirect(f"the template of {owner.brief}", [change._replace(target=owner, body=body)])


MANAGEMENT = Management(_redirect)
