"""What every listener hands its request to: it runs in the background, and always ends in a reply."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, nullcontext
from weakref import WeakValueDictionary

from slack_sdk.web.async_client import AsyncWebClient

from bot.commands.command import WITH_FILES, Command, Verb
from bot.commands.typed import parse_typed
from bot.core.errors import NoAnswer
from bot.core.findings import Verdict
from bot.redaction.text import redact
from bot.service.access import Asker
from bot.service.answers import Debug, Notice, Reply
from bot.service.incidents.subscriptions import Subscribed, Subscription
from bot.service.metrics import IN_FLIGHT
from bot.service.service import Service
from bot.service.stored.records import Posted
from bot.service.stored.watches import WatchStarted
from bot.settings import Feature
from bot.slack.audience import Audience
from bot.slack.origin import Origin, Workspace
from bot.slack.progress import ProgressMessage
from bot.slack.sender import Sender
from bot.slack.unanswered import Asked, Unanswered, mark_answered
from bot.slack.uploads import cannot_upload

Work = Callable[[Asker], Awaitable[object]]

_UNKNOWN_AUDIENCE = (
    "Slack did not tell me whether this channel is shared with another organisation, so I post nothing to it. "
    "Invite me if I am not a member. If I am, try again, or have an administrator run kubewhy doctor."
)
_QUEUED = "Slack lets me post one message a second in this channel, so your answer is in the queue."

log = logging.getLogger(__name__)


class Responder:
    def __init__(self, service: Service, client: AsyncWebClient, workspace: Workspace) -> None:
        self.service = service
        self.client = client
        self.workspace = workspace
        self.sender = Sender(client, service.settings)
        self.audience = Audience(client, service.policy, workspace)
        self.unanswered = Unanswered(service.store, service.settings.takeover_seconds)
        self.after_subscribing: Callable[[], Awaitable[None]] | None = None
        self._turns: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()
        self._tasks: set[asyncio.Task[None]] = set()
        IN_FLIGHT.set_function(lambda: len(self._tasks))

    def accept(self, origin: Origin, work: Work, asked: Asked | None = None) -> None:
        """Returns at once, so that the listener can acknowledge. Should this replica die, another gets `asked`."""

        async def attend() -> None:
            async with self.unanswered.holding(asked) if asked else nullcontext():
                await self._attend(origin, work)

        task = asyncio.create_task(attend())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def drain(self, seconds: float) -> None:
        """Finishes the answers in flight. Whoever is still waiting after `seconds` is told to ask again."""
        deadline = asyncio.get_running_loop().time() + seconds
        while self._tasks and (left := deadline - asyncio.get_running_loop().time()) > 0:
            await asyncio.wait(self._tasks, timeout=left)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def run_typed(self, origin: Origin, text: str, asker: Asker) -> None:
        await self.run(origin, asker, parse_typed(text))

    async def run(self, origin: Origin, asker: Asker, command: Command) -> None:
        self._check_deliverable(command)
        if command.verb in (*WITH_FILES, Verb.WATCH, Verb.SUBSCRIBE):
            self.require_known_audience(asker)
        private = command.is_private or asker.unverified
        if asker.unverified:
            origin = origin._replace(thread_ts="")  # Slack shows no private reply in a thread not yet begun.
        progress_seconds = self.service.settings.progress_seconds
        async with ProgressMessage(self.sender, origin, progress_seconds, private=private) as shown:
            reply = await self.service.answer(command, asker, shown.report)
        if private:
            await self.whisper(origin, reply, withheld=not command.is_private)
            return
        if isinstance(reply.answer, Subscribed):
            await self._subscribe(origin, reply, reply.answer.subscription)
            return
        attachment = reply.answer.file()
        may_link = command.verb is Verb.DEBUG and not command.fresh
        ts = await self.publish(origin, reply, replacing=shown.ts, link_earlier=may_link, as_member=bool(attachment))
        if attachment:
            await self.sender.attach(origin, ts, attachment, reply.frame)
        if command.verb is Verb.WATCH:
            await self.start_watch(origin, asker, reply.frame.id, ts)

    def require_known_audience(self, asker: Asker) -> None:
        """For what cannot be given to the asker alone."""
        if asker.unverified:
            self.service.policy.permit(asker)
            raise NoAnswer(_UNKNOWN_AUDIENCE)

    async def deliver(self, origin: Origin, asker: Asker, reply: Reply) -> None:
        """In the thread, unless it is private or its readers are not known."""
        if reply.frame.private or asker.unverified:
            await self.whisper(origin, reply, withheld=not reply.frame.private)
        else:
            await self.publish(origin, reply)

    async def whisper(self, origin: Origin, reply: Reply, *, withheld: bool = False) -> None:
        """`withheld` says that it was meant for the channel, whose readers are not known."""
        await self.sender.whisper(origin, reply)
        if withheld:
            await self.sender.whisper(origin, Reply(Notice(_UNKNOWN_AUDIENCE)))

    async def publish(
        self, origin: Origin, reply: Reply, *, replacing: str = "", link_earlier: bool = False, as_member: bool = False
    ) -> str:
        """Posts a reply, and remembers where a diagnosis stands."""
        # Those who ask the same together take turns, so that all but the first find its thread.
        subject = (
            _subject(reply.answer, reply.frame.cluster) if link_earlier and isinstance(reply.answer, Debug) else ""
        )
        turn = self._turns.setdefault((origin.channel, subject), asyncio.Lock()) if subject else nullcontext()
        async with self._explaining_a_wait(origin), turn:
            if earlier := await self._same_cause(origin, reply) if subject else None:
                reply = reply.framed(earlier=self.workspace.link(origin.channel, earlier.thread_ts))
            is_needless = earlier and self.sender.queues.is_crowded(origin.channel) and not (replacing or origin.direct)
            if not is_needless:
                ts, post = await self.sender.post_top(origin, reply, replacing, as_member=as_member)
                mark_answered()
                await self.remember(origin, reply, ts)
        if is_needless:  # A private message takes no place in the queue.
            await self.sender.whisper(origin._replace(thread_ts=""), reply, details=False)
            return ""
        if not earlier:
            await self.sender.post_details(origin, ts, post)
        return ts

    @asynccontextmanager
    async def _explaining_a_wait(self, origin: Origin) -> AsyncIterator[None]:
        async def explain() -> None:
            while True:
                await asyncio.sleep(self.service.settings.progress_seconds)
                if self.sender.queues.is_crowded(origin.channel) and not origin.direct:
                    return await self.sender.whisper(origin._replace(thread_ts=""), Reply(Notice(_QUEUED)))

        explaining = asyncio.create_task(explain())
        try:
            yield
        finally:
            explaining.cancel()

    async def remember(self, origin: Origin, reply: Reply, ts: str) -> None:
        """So that a follow-up in its thread, or the same question again, finds it."""
        if ts and isinstance(reply.answer, Debug) and reply.frame.id:
            posted = Posted(reply.frame.id, reply.answer.diagnosis.fingerprint, ts, origin.thread_ts or ts)
            subject, has_details = _subject(reply.answer, reply.frame.cluster), type(reply.answer) is Debug
            await self.service.archive.note_posted(
                origin.channel, subject, posted, has_details=has_details and not reply.frame.earlier
            )

    async def start_watch(
        self, origin: Origin, asker: Asker, id_: str, ts: str, *, was_unwell: bool = False, in_place: bool = True
    ) -> None:
        """What has just become healthy is still watched through its managers' next sync."""
        saved = await self.service.stored.recall(id_, asker)
        if saved.diagnosis.verdict is Verdict.HEALTHY and not (was_unwell and saved.diagnosis.syncs):
            raise NoAnswer(f"{saved.diagnosis.target} is healthy, so there is nothing to watch for.")
        if ts:
            watch = await self.service.watches.start(asker, saved, ts * in_place, origin.thread_ts or ts)
            thread = origin._replace(thread_ts=watch.thread_ts)
            if await self.sender.post(thread, Reply(WatchStarted(watch)), as_member=True):
                return
            await self.service.watches.end(watch)
        raise NoAnswer("A watch posts in the thread, and I cannot. Invite me if I am not a member, and ask again.")

    async def _subscribe(self, origin: Origin, reply: Reply, subscription: Subscription) -> None:
        if not await self.sender.post(origin, reply, as_member=True):
            raise NoAnswer("A subscription posts here, and I cannot. Invite me if I am not a member, and ask again.")
        await self.service.subscriptions.start(subscription)
        mark_answered()
        if self.after_subscribing:
            await self.after_subscribing()

    async def _same_cause(self, origin: Origin, reply: Reply) -> Posted | None:
        if not isinstance(reply.answer, Debug) or reply.answer.verdict is Verdict.HEALTHY:
            return None
        earlier = await self.service.archive.posted_recently(
            origin.channel, _subject(reply.answer, reply.frame.cluster)
        )
        same = earlier and earlier.fingerprint == reply.answer.diagnosis.fingerprint
        return earlier if earlier and same and earlier.thread_ts != origin.thread_ts else None

    def _check_deliverable(self, command: Command) -> None:
        if command.verb in WITH_FILES and not self.service.settings.enables(Feature.UPLOADS):
            raise cannot_upload("uploads are turned off in KUBEWHY_DISABLE")
        if command.verb in WITH_FILES and command.private:
            raise cannot_upload("Slack has no private files in a channel. Leave out --private, or ask in a DM")
        if command.verb is Verb.SUBSCRIBE and command.private:
            raise NoAnswer("A subscription is the whole channel's. Leave out --private, or subscribe in a DM.")
        if command.verb is Verb.WATCH and command.private:
            raise NoAnswer(
                "A watch posts in a thread, and a private answer has none. Leave out --private, or ask in a DM."
            )

    async def _attend(self, origin: Origin, work: Work) -> None:
        try:
            await work(await self.audience.asker(origin))
            return
        except NoAnswer as error:
            notice = Notice(redact(error.message), error.snippet)
        except asyncio.CancelledError:
            notice = Notice("I am restarting and could not finish this. Please ask again.")
        except Exception as error:
            log.exception("answering failed")
            notice = Notice(f"Something went wrong inside kubewhy ({type(error).__name__}). Its log has the details.")
        await self.sender.whisper(origin, Reply(notice))


def _subject(answer: Debug, cluster: str) -> str:
    target = answer.diagnosis.target
    return "/".join((cluster, target.group, target.kind, target.namespace, target.name))
