"""Who is asking, and who would read the answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from cachetools import TTLCache
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from bot.core.objects import Obj, text_at
from bot.service.access import Asker
from bot.service.policy import Policy
from bot.slack.origin import SLACK_ERRORS, Origin, Workspace, reason_of

_REMEMBER_SECONDS = 60
# The client would wait out a rate limit for minutes.
_PATIENCE_SECONDS = 5
_GUEST = ("is_restricted", "is_ultra_restricted", "is_stranger")

log = logging.getLogger(__name__)


def is_shared(channel: Obj) -> bool:
    """With another organisation, or about to be."""
    return bool(channel.get("is_ext_shared") or channel.get("is_pending_ext_shared"))


class Audience:
    def __init__(self, client: AsyncWebClient, policy: Policy, workspace: Workspace) -> None:
        self._policy = policy
        self._workspace = workspace
        self._channels = _Directory("channel", lambda id_: client.conversations_info(channel=id_))
        self._users = _Directory("user", lambda id_: client.users_info(user=id_))

    async def asker(self, origin: Origin) -> Asker:
        """Whoever is not known to be staff is trusted only in a channel that no other organisation is in."""
        if origin.direct:
            is_known = not origin.team or origin.user in self._policy.config.users or await self._is_staff(origin)
            return Asker(origin.user, origin.channel, direct=True, outsider=not is_known)
        is_staff, guarded = await self._is_staff(origin), self._policy.config.depends_on_sharing(origin.channel)
        if origin.shared or not is_staff:  # The channel may have been shared since it was looked up.
            self._channels.forget(origin.channel)
        shared = origin.shared or (await self._is_shared(origin.channel) if guarded or not is_staff else None)
        internal = shared is False
        guest = internal and self._policy.config.bars_guests(origin.channel) and await self._is_guest(origin.user)
        return Asker(
            origin.user,
            origin.channel,
            internal=internal,
            outsider=not (is_staff or internal) or guest is not False,
            unverified=(guarded and shared is None) or guest is None,
            shared=bool(shared),
        )

    async def _is_staff(self, origin: Origin) -> bool:
        enterprise = self._workspace.enterprise
        if not origin.team:
            return False
        if origin.team in (self._workspace.team, enterprise):
            return True
        user = await self._users.get(origin.user) if enterprise else None
        return user is not None and text_at(user, "enterprise_user.enterprise_id") == enterprise

    async def _is_shared(self, channel: str) -> bool | None:
        info = await self._channels.get(channel)
        return None if info is None else is_shared(info)

    async def _is_guest(self, user: str) -> bool | None:
        info = await self._users.get(user)
        return None if info is None else any(map(info.get, _GUEST))


class _Directory:
    """Look-ups of one sort. Those made together are one request, and one that fails is not remembered."""

    def __init__(self, field: str, request: Callable[[str], Awaitable[AsyncSlackResponse]]) -> None:
        self._field = field
        self._request = request
        self._known: TTLCache[str, asyncio.Task[Obj | None]] = TTLCache(4096, _REMEMBER_SECONDS)

    async def get(self, id_: str) -> Obj | None:
        if (task := self._known.get(id_)) is None:
            task = self._known[id_] = asyncio.create_task(self._fetch(id_))
        return await asyncio.shield(task)

    def forget(self, id_: str) -> None:
        self._known.pop(id_, None)

    async def _fetch(self, id_: str) -> Obj | None:
        try:
            info: Obj | None = (await asyncio.wait_for(self._request(id_), _PATIENCE_SECONDS)).get(self._field)
        except SLACK_ERRORS as error:
            log.info("cannot look up the %s %s: %s", self._field, id_, reason_of(error))
            self.forget(id_)
            return None
        return info
