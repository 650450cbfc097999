"""The ServiceAccount that Flux acts as. An error names one denial, so a bare account would take many rounds."""

from bot.causes.cause import Cause
from bot.causes.missing import renaming
from bot.causes.rbac import parse_denial
from bot.core.changes import Risk
from bot.core.kinds import CLUSTER_ROLE, ROLE, ROLE_BINDING, SERVICE_ACCOUNT
from bot.core.objects import Obj, maps_at
from bot.core.reader import Reader
from bot.core.wording import near_matches
from bot.fixes.grants import account_of, use_role
from bot.fixes.plans import create, plan


async def with_tenant_rights(cause: Cause, obj: Obj, message: str, reader: Reader) -> Cause:
    denied = parse_denial(message) if cause.rule == "rbac.denied" else None
    if not (denied and denied.namespace and (account := account_of(denied.user))):
        return cause
    is_absent = (await reader.get(account, optional=True)).absent
    bindings = await reader.list(ROLE_BINDING, denied.namespace, optional=True)
    subjects = (subject for binding in bindings.items for subject in maps_at(binding, "subjects"))
    is_bound = any(one.get("name") == account.name for one in subjects) or not bindings.complete
    if is_bound and not is_absent:
        return cause
    roles = await reader.names(ROLE, denied.namespace)
    role = ROLE.ref(account.name, denied.namespace) if account.name in roles else CLUSTER_ROLE.ref("admin")
    grants = (
        "its Role"
        if role.namespace
        else "the role admin, which may change all that is there, Secrets and roles included"
    )
    text = (
        f"{'Create ' + account.brief + ', and bind it' if is_absent else 'Bind it'} in {denied.namespace} to {grants}."
    )
    changes = [*[create(account)] * is_absent, use_role(denied.user, role, denied.namespace, "flux")]
    fixes, problem = (
        [plan(text, Risk.GRANTS_ACCESS, *changes), *cause.fixes],
        f"{cause.problem}, and has no binding there",
    )
    if not is_absent:
        return cause._replace(problem=problem, fixes=fixes)
    similar = near_matches(account.name, await reader.names(SERVICE_ACCOUNT, account.namespace), 1)
    rename = [renaming(obj, "spec.serviceAccountName", account.name, name, account) for name in similar]
    problem = f"{account.brief}, which it acts as, does not exist, so RBAC forbids every request"
    return cause._replace(problem=problem, fixes=[*rename, *fixes])
