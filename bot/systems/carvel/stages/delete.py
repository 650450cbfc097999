"""The rights with which kapp can finish a deletion.

kapp passes over every kind that it may not list, and then reports success. An account that can reach kapp's record and
no more therefore makes the App vanish and leaves its resources running. So the record is opened last.
"""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from bot.causes.rbac import parse_denial
from bot.core.changes import Risk
from bot.core.findings import Finding, Fix
from bot.core.kinds import CONFIG_MAP, NAMESPACE, SECRET
from bot.core.objects import Obj, deleted_at, namespace_of, text_at
from bot.core.reader import Reader
from bot.core.ref import Kind, Ref
from bot.core.selectors import Selector
from bot.core.wording import listed
from bot.fixes.grants import ACCOUNT_PREFIX, Access, grant
from bot.fixes.plans import create, delete, plan
from bot.systems.carvel.inventory import CLUSTER_SCOPE, Inventory, recorded_for
from bot.systems.carvel.kinds import APP
from bot.systems.carvel.lifecycle import last_resort
from bot.systems.carvel.remote import there
from bot.systems.carvel.status import Failure, is_remote

# kapp patches what is annotated to outlive its app.
_DELETING = ("get", "list", "patch", "delete")
_RECORDING = ("get", "list", "create", "update", "delete")
_PARTIAL_RIGHTS = " Warning: kapp leaves behind, with no owner, every kind that its account may not list."


class _Deployed(NamedTuple):
    namespaces: Sequence[str]
    namespaced: Sequence[Kind] = ()
    cluster_wide: Sequence[Kind] = ()
    known: bool = False
    """Whether the kinds are."""
    forgotten: bool = False
    """kapp drops the namespaces from its record once it begins to delete, and must then list them to look there."""

    @property
    def places(self) -> list[tuple[str, Kind]]:
        return [*product(self.namespaces, self.namespaced), *product([""], self.cluster_wide)]


async def with_way_out(finding: Finding, failure: Failure, reader: Reader) -> Finding:
    """For a finding of a failed deletion: fixes that lose nothing come first, and the one that does says so."""
    fixes = [*finding.fixes]
    if finding.rule == "carvel.service-account-missing":
        account = finding.object
        user = f"{ACCOUNT_PREFIX}{account.namespace}:{account.name}"
        fixes = [await _restore(failure, user, reader, account)]
    elif finding.rule == "rbac.denied" and (denied := parse_denial(failure.text)):
        fixes = [await _restore(failure, denied.user, reader)]
    elif finding.rule in ("api.already-fixed", "carvel.identity-missing", "carvel.secret-missing"):
        fixes = [fix._replace(text=fix.text + _PARTIAL_RIGHTS) for fix in fixes]
    return replace(finding, fixes=[*fixes, *last_resort(failure.obj)])


async def _restore(failure: Failure, user: str, reader: Reader, account: Ref | None = None) -> Fix:
    """`account` is the ServiceAccount to create, where it is gone."""
    ref, remote = APP.ref(failure.ref.name, failure.ref.namespace), is_remote(failure.obj)
    app = (await reader.get(ref, optional=True)).obj or failure.obj
    home = _remote_home(failure) if remote else ref.namespace
    deployed = await _deployed(app, home, reader)
    if not remote and deleted_at((await reader.get(NAMESPACE.ref(home), optional=True)).obj or {}):
        return _by_hand(app, deployed)
    purpose, record = f"delete-{ref.name}", Access("", CONFIG_MAP.plural, _RECORDING, home)
    changes = [*grant(user, _needed(deployed), purpose), *grant(user, [record], f"{purpose}-record")]
    changes += [create(account)] if account else []
    action = f"Create {account.brief} again, and let it" if account else "Let its account"
    text = f"{action} {_granted(deployed, home)} Afterwards, delete these roles and bindings."
    fix = plan(text, Risk.DESTRUCTIVE, *changes)
    return there(fix) if remote else fix


def _remote_home(failure: Failure) -> str:
    denied = parse_denial(failure.text)
    return text_at(failure.obj, "spec.cluster.namespace") or (denied.namespace if denied else "") or "default"


async def _deployed(app: Obj, home: str, reader: Reader) -> _Deployed:
    """The status can lag behind the record, and the record forgets namespaces, so both count."""
    remote, status = is_remote(app), Inventory.of_app(app)
    record = Inventory() if remote else await recorded_for(APP.ref(Ref.of(app).name, home), reader)
    recorded = {kind.key: kind for kind in (*status.kinds, *(() if record.guessed else record.kinds))}
    places = {*status.namespaces, *record.namespaces}
    namespaced: list[Kind] = []
    cluster_wide: list[Kind] = []
    for key, guess in sorted(recorded.items()):
        if kind := await reader.kind(*key):
            (namespaced if kind.namespaced else cluster_wide).append(kind)
        elif remote or await reader.serves(*key) is not False:  # Its scope is unknown.
            (cluster_wide if CLUSTER_SCOPE in places else namespaced).append(guess)
    if record.label and not status.namespaces:
        places |= await _namespaces_holding(record.label, namespaced, reader)
    namespaces = sorted(places - {CLUSTER_SCOPE}) or [home]
    forgotten = not {*namespaces} <= {home, *record.namespaces}
    return _Deployed(namespaces, namespaced, cluster_wide, bool(recorded), forgotten)


async def _namespaces_holding(label: str, kinds: Sequence[Kind], reader: Reader) -> set[str]:
    key, _, value = label.partition("=")
    lists = (reader.list(kind, "", Selector.of({key: value}), optional=True) for kind in kinds if kind != SECRET)
    return {namespace_of(obj) for listing in await asyncio.gather(*lists) for obj in listing.items}


def _needed(deployed: _Deployed) -> Iterator[Access]:
    if deployed.forgotten:
        yield Access("", NAMESPACE.plural, ["list"])
    yield from (Access(kind.group, kind.plural, _DELETING, place) for place, kind in deployed.places)
    if not deployed.known:
        yield from (Access("*", "*", _DELETING, namespace) for namespace in deployed.namespaces)


def _granted(deployed: _Deployed, home: str) -> str:
    where = f"in namespace {listed(deployed.namespaces)}"
    rest = f"It may also write ConfigMaps in {home}, for kapp's record{', and list namespaces' * deployed.forgotten}."
    if not deployed.known:
        return (
            f"read, patch and delete everything {where}, Secrets included, since no record of what kapp deployed can "
            f"be read. {rest} Warning: whatever it deployed elsewhere stays behind, with no owner."
        )
    scopes = ((deployed.namespaced, where), (deployed.cluster_wide, "in the whole cluster"))
    reach = (f"every {listed((kind.kind for kind in kinds), len(kinds))} {place}" for kinds, place in scopes if kinds)
    return f"read, patch and delete {', and '.join(reach) or 'nothing'}, so that kapp deletes what it deployed. {rest}"


def _by_hand(app: Obj, deployed: _Deployed) -> Fix:
    """Nothing can be created in a namespace that is being deleted."""
    lead = f"Namespace {namespace_of(app)} is being deleted, so no account or role can be created in it."
    if not (label := Inventory.of_app(app).label) or not deployed.known:
        return Fix(f"{lead} Delete what kapp deployed outside it yourself: it has the label kapp.k14s.io/app.")
    changes = [delete(kind.ref("", place), labelled=label) for place, kind in deployed.places]
    text = f"{lead} Delete what kapp deployed yourself, and then let the App go."
    warning = "Warning: this deletes all that has its label, even what is annotated to outlive it."
    return plan(f"{text} {warning}", Risk.DESTRUCTIVE, *changes, *last_resort(app)[0].changes)
