"""What kubewhy's own account may do in a cluster. One review returns all its rules for a namespace."""

import asyncio
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.cluster.live.connection import Connection
from bot.cluster.source import Unreadable
from bot.core.objects import Obj, dig, maps_at, text_at, texts_at
from bot.core.ref import Kind

READ = ("get", "list")
# A rules review must name a namespace. Where no RoleBinding can exist, what is left holds cluster-wide.
_NO_NAMESPACE = "kubewhy.cluster-wide"
_AUTHORIZATION = "authorization.k8s.io"


class Need(NamedTuple):
    group: str
    resource: str
    verbs: tuple[str, ...] = READ

    @classmethod
    def to_read(cls, kind: Kind) -> "Need":
        return cls(kind.group, kind.plural)

    def __str__(self) -> str:
        return f"{self.resource}.{self.group}" if self.group else self.resource


class Rights(NamedTuple):
    namespace: str
    rules: Sequence[Obj]
    incomplete: bool
    """An authorizer besides RBAC, as managed clusters have, may allow more than the rules say."""

    def cover(self, need: Need) -> bool:
        return all(any(_grants(rule, need, verb) for rule in self.rules) for verb in need.verbs)

    @property
    def writable(self) -> list[str]:
        """Reviews are created too, but change nothing."""
        writing = (rule for rule in self.rules if not {*READ, "watch"}.issuperset(texts_at(rule, "verbs")))
        resources = {resource for rule in writing for resource in texts_at(rule, "resources")}
        return sorted(resource for resource in resources if not resource.endswith("reviews"))


class Account:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def name(self) -> str:
        """Empty before Kubernetes 1.28, which cannot say."""
        try:
            review = await self._review("authentication.k8s.io", "SelfSubjectReview", {})
        except Unreadable:
            return ""
        return text_at(review, "status.userInfo.username")

    async def rights(self, namespace: str = "") -> Rights:
        spec = {"namespace": namespace or _NO_NAMESPACE}
        review = await self._review(_AUTHORIZATION, "SelfSubjectRulesReview", {"spec": spec})
        return Rights(namespace, maps_at(review, "status.resourceRules"), dig(review, "status.incomplete") is True)

    async def lacking(self, rights: Rights, needs: Iterable[Need]) -> list[Need]:
        """Where the rules are not the whole story, one need speaks for its group: there may be thousands of kinds."""
        lacking = [need for need in needs if not rights.cover(need)]
        if not rights.incomplete:
            return lacking
        samples = {need.group: need for need in reversed(lacking)}
        allowed = await asyncio.gather(*(self._may(need, rights.namespace) for need in samples.values()))
        denied = {group for group, answer in zip(samples, allowed, strict=True) if not answer}
        return [need for need in lacking if need.group in denied]

    async def _may(self, need: Need, namespace: str) -> bool:
        resource, _, subresource = need.resource.partition("/")
        asked = {"verb": need.verbs[-1], "group": need.group, "resource": resource, "subresource": subresource}
        spec = {"resourceAttributes": asked | {"namespace": namespace}}
        return (
            dig(await self._review(_AUTHORIZATION, "SelfSubjectAccessReview", {"spec": spec}), "status.allowed") is True
        )

    async def _review(self, group: str, kind: str, fields: Obj) -> Obj:
        plural = f"{kind.lower()}s"
        review = {"apiVersion": f"{group}/v1", "kind": kind, **fields}
        needs = f'{{apiGroups: ["{group}"], resources: [{plural}], verbs: [create]}}'
        return await self._connection.read(f"/apis/{group}/v1/{plural}", needs, review)


def _grants(rule: Obj, need: Need, verb: str) -> bool:
    _, slash, subresource = need.resource.partition("/")
    wanted = {"verbs": {verb}, "apiGroups": {need.group}, "resources": {need.resource, f"*{slash}{subresource}"}}
    return not texts_at(rule, "resourceNames") and all(
        not {*names, "*"}.isdisjoint(texts_at(rule, field)) for field, names in wanted.items()
    )
