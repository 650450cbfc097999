"""Getting a reply to people by whichever way Slack leaves open."""

import logging
from collections.abc import Awaitable, Callable
from copy import copy
from functools import partial
from typing import Any

from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse
from slack_sdk.webhook.async_client import AsyncWebhookClient

from bot.render.blocks import MAX_BYTES, Message, Post, to_blocks, to_view
from bot.render.document import Templates
from bot.render.text import to_markdown
from bot.service.answers import Attachment, Frame, Notice, Page, Reply
from bot.service.metrics import DELIVERY_FAILURES
from bot.settings import Feature, Settings
from bot.slack.origin import SLACK_ERRORS, Origin, reason_of
from bot.slack.queues import ChannelQueues
from bot.slack.uploads import NOT_A_MEMBER, cannot_upload, upload

# A response_url takes five posts. One is kept back for progress, or for saying what went wrong.
_PRIVATE_MESSAGES = 4

log = logging.getLogger(__name__)


class Sender:
    def __init__(self, client: AsyncWebClient, settings: Settings) -> None:
        self._client = client
        self.queues = ChannelQueues()
        self._queued_client = copy(client)
        self._queued_client.retry_handlers = []  # The queue waits out a rate limit.
        self._uploads = settings.enables(Feature.UPLOADS)
        self._prefix = settings.command
        self._templates = Templates(settings.templates)

    async def post(self, origin: Origin, reply: Reply, *, as_member: bool = False) -> str:
        """To the channel, with the rest in the thread. Returns the message's `ts`: empty where the bot cannot post."""
        ts, post = await self.post_top(origin, reply, as_member=as_member)
        await self.post_details(origin, ts, post)
        return ts

    async def post_top(self, origin: Origin, reply: Reply, replacing: str = "", *, as_member: bool) -> tuple[str, Post]:
        """Where the bot cannot post, it goes through the response URL, unless it makes sense only `as_member`."""
        method = "chat.update" if replacing else "chat.postMessage"
        place = {"ts": replacing} if replacing else _thread(origin.thread_ts)
        post, response = await self._fitted(reply, lambda message: self._call(method, origin, message, place))
        if response is None and replacing:
            return await self.post_top(origin, reply, as_member=as_member)
        if response is None:
            return "" if as_member else await self._by_url(origin, reply), post
        return str(response["ts"]), post

    async def post_details(self, origin: Origin, ts: str, post: Post) -> None:
        for message in post.thread if ts else ():
            await self._attempt("chat.postMessage", origin, message, _thread(origin.thread_ts or ts), is_detail=True)
        for script in post.scripts if ts else ():
            if not self._uploads:
                raise cannot_upload("uploads are turned off in KUBEWHY_DISABLE")
            await upload(self._client, "fix.sh", script, origin.channel, origin.thread_ts or ts)

    async def update(self, origin: Origin, ts: str, reply: Reply) -> bool:
        """A message in place. One that came through a response_url can be replaced only through a click's."""
        post, response = await self._fitted(
            reply, lambda message: self._call("chat.update", origin, message, {"ts": ts})
        )
        return response is not None or await self.respond(origin, post.message.payload() | {"replace_original": True})

    async def replace_private(self, origin: Origin, reply: Reply) -> None:
        message = self._laid_out(reply.framed(private=True)).message
        await self.respond(origin, message.payload() | {"replace_original": True})

    async def whisper(self, origin: Origin, reply: Reply, *, only_details: bool = False, details: bool = True) -> None:
        """To the asker alone."""
        post = self._laid_out(reply.framed(private=True))
        await self._whisper(origin, [post.message] * (not only_details) + [*post.thread] * details)
        if post.scripts and details:
            await self.whisper(origin, Reply(Notice(cannot_upload("Slack has no private files in a channel").message)))

    async def attach(self, origin: Origin, ts: str, attachment: Attachment, frame: Frame) -> None:
        """To the thread of the message `ts`. Only a member can, so there is no other way to try."""
        if not ts:
            raise cannot_upload(NOT_A_MEMBER)
        content = attachment.content
        files = to_markdown(self._templates.render(content.answer, frame)) if isinstance(content, Page) else content
        await upload(self._client, attachment.name, files, origin.channel, origin.thread_ts or ts)

    async def publish_home(self, user: str, reply: Reply) -> None:
        view = to_view(self._templates.render(reply.answer, reply.frame._replace(prefix=self._prefix)))
        await self._client.views_publish(user_id=user, view=view)

    async def respond(self, origin: Origin, body: dict[str, Any]) -> bool:
        if not origin.response_url:
            return False
        webhook = AsyncWebhookClient(
            origin.response_url, session=self._client.session, retry_handlers=self._client.retry_handlers
        )
        webhook.proxy = None  # The session honours NO_PROXY, and the SDK does not.
        try:
            status: object = (await webhook.send_dict(body)).status_code
        except SLACK_ERRORS as error:
            status = reason_of(error)
        if status != 200:
            _failed("response_url", status)
        return status == 200

    async def _by_url(self, origin: Origin, reply: Reply) -> str:
        """There is no thread this way, so the details go to the asker. So does all of it in a DM with someone else."""
        post = self._laid_out(reply)
        public = post.message.payload() | {"response_type": "in_channel", "replace_original": False}
        if not origin.direct and await self.respond(origin, public | _thread(origin.thread_ts)):
            await self._whisper(origin, post.thread)
        else:
            await self.whisper(origin, reply)
        return ""

    async def _whisper(self, origin: Origin, messages: list[Message]) -> None:
        place = _thread(origin.thread_ts)
        for message in messages[:_PRIVATE_MESSAGES]:
            whisper = partial(self._attempt, "chat.postEphemeral", origin, message, place | {"user": origin.user})
            # Slack documents a thread for a response URL only with a reply that everyone sees.
            if place and await whisper():
                continue
            if await self.respond(
                origin, message.payload() | {"response_type": "ephemeral", "replace_original": False}
            ):
                continue
            if origin.direct:
                await self._attempt(
                    "chat.postMessage", origin._replace(channel=origin.channel or origin.user), message, place
                )
            elif not place:
                await whisper()

    async def _fitted(
        self, reply: Reply, send: Callable[[Message], Awaitable[AsyncSlackResponse]]
    ) -> tuple[Post, AsyncSlackResponse | None]:
        """Slack's limit on a whole message is undocumented, so one that is too long goes again at half the size."""
        for max_bytes in (MAX_BYTES, MAX_BYTES // 2):
            post = self._laid_out(reply, max_bytes)
            try:
                return post, await send(post.message)
            except SLACK_ERRORS as error:
                if (reason := reason_of(error)) != "msg_blocks_too_long":
                    break
        _failed("chat", reason)
        return post, None

    async def _attempt(
        self, method: str, origin: Origin, message: Message, place: dict[str, str], *, is_detail: bool = False
    ) -> bool:
        try:
            await self._call(method, origin, message, place, is_detail=is_detail)
        except SLACK_ERRORS as error:
            _failed("chat", reason_of(error))
            return False
        return True

    async def _call(
        self, method: str, origin: Origin, message: Message, place: dict[str, str], *, is_detail: bool = False
    ) -> AsyncSlackResponse:
        body = message.payload() | place | {"channel": origin.channel}
        if method != "chat.postMessage":
            return await self._client.api_call(method, json=body)
        in_turn = self.queues.detail if is_detail else self.queues.answer
        return await in_turn(origin.channel, lambda: self._queued_client.api_call(method, json=body))

    def _laid_out(self, reply: Reply, max_bytes: int = MAX_BYTES) -> Post:
        return to_blocks(self._templates.render(reply.answer, reply.frame._replace(prefix=self._prefix)), max_bytes)


def _thread(ts: str) -> dict[str, str]:
    return {"thread_ts": ts} if ts else {}


def _failed(method: str, reason: object) -> None:
    DELIVERY_FAILURES.labels(method).inc()
    log.warning("Slack did not take a message (%s): %s", method, reason)
