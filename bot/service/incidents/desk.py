"""One channel's incidents in one cluster, and what is said about them, while this replica holds their lock."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Protocol

from bot.commands.command import Command
from bot.core.errors import NoAnswer
from bot.core.findings import Verdict
from bot.service.access import Asker
from bot.service.answers import Answer, Frame, Notice, Reply
from bot.service.incidents.records import Board, Incident
from bot.service.incidents.subscriptions import LIFETIME_SECONDS, mute_ends
from bot.service.metrics import INCIDENTS
from bot.service.service import Service
from bot.service.stored.records import Saved
from bot.store.locks import exclusive
from bot.store.table import Table

# After this many, a flapping incident only changes its message.
_RETURNS_TOLD = 3


class Voice(Protocol):
    """A front end's way into one channel."""

    channel: str

    async def asker(self) -> Asker:
        """Who would read it now. It may cost a look-up, so it is asked only when there is something to say."""

    async def post(self, reply: Reply, thread_ts: str = "") -> str:
        """The new message's `ts`, or nothing if it was not taken."""

    async def update(self, ts: str, reply: Reply) -> None: ...


class Unheard(Exception):
    """The channel cannot be told just now. What was not said is still news at the next try."""


@dataclass(frozen=True)
class Cleared(Answer):
    incident: Incident
    lasted: timedelta
    remark: str


@dataclass(frozen=True)
class PassedOn(Answer):
    """Alerts that lead to no cause, in their own words."""

    incident: Incident


def boards_of(service: Service) -> Table[Board]:
    return Table(service.store, "board", Board)


class Desk:
    def __init__(self, service: Service, voice: Voice, cluster: str, board: Board) -> None:
        self.board = board
        self.now = datetime.now(UTC)
        self.is_muted = False
        """For subscriptions. Alerts have their own silences."""
        self.service = service
        self.cluster = cluster
        self._voice = voice

    @classmethod
    @asynccontextmanager
    async def held(cls, service: Service, voice: Voice, cluster: str) -> AsyncIterator["Desk"]:
        key = f"{cluster}:{voice.channel}"
        async with exclusive(service.store, f"board-held:{key}", service.settings.takeover_seconds, wait=True):
            desk = cls(service, voice, cluster, await boards_of(service).get(key) or Board())
            try:
                yield desk
            finally:
                await desk.save()

    async def save(self) -> None:
        store, place = self.service.store, f"open-incidents:{self.cluster}"
        self.board.incidents = [one for one in self.board.incidents if self._is_worth_keeping(one)]
        await boards_of(self.service).put(f"{self.cluster}:{self._voice.channel}", self.board, LIFETIME_SECONDS)
        if any(one.is_open and one.rule and one.alerts for one in self.board.incidents):
            await store.enlist(place, self._voice.channel, LIFETIME_SECONDS)

    def is_recent(self, incident: Incident) -> bool:
        window = timedelta(minutes=self.service.settings.flapping_minutes)
        return incident.touched_at is not None and self.now - incident.touched_at < window

    async def diagnose(self, incident: Incident) -> Saved | None:
        """None if it has just gone."""
        asker = await self._asker(incident)
        try:
            saved = await self.service.examine(Command.about(incident.objects[0], cluster=self.cluster), asker)
        except NoAnswer:
            return None
        return saved if saved.diagnosis.verdict is Verdict.FAILING else None

    async def open(self, incident: Incident, saved: Saved | None) -> None:
        """With a message of its own, or where it has come back, in its thread."""
        if saved:
            await self.service.keep(saved, await self._asker(incident))
            incident.diagnosis = saved.id
        if incident.ts:
            incident.returns += 1
            await self.refresh(incident)
            said = f"It is failing again: {incident.summary}" if incident.rule else "It is firing again."
            hush = " It is flapping, so from now on only the message above will change."
            await self.tell(incident, Notice(said + hush * (incident.returns == _RETURNS_TOLD)))
        else:
            reply = self._message(incident, saved)
            incident.ts = await self.post(reply, incident=incident)
            INCIDENTS.labels(self.cluster).inc()
        self.mark_open(incident)
        await self.save()

    def mark_open(self, incident: Incident) -> None:
        incident.since = incident.since or incident.failing_since or self.now
        incident.is_open, incident.touched_at, incident.failing_since = True, self.now, None

    async def refresh(self, incident: Incident) -> None:
        """Its message, in place."""
        if incident.in_summary:
            return
        asker, saved = await self._asker(incident), None
        if incident.rule:
            with suppress(NoAnswer):
                saved = await self.service.stored.recall(incident.diagnosis, asker)
            if not (saved and saved.diagnosis.target in (*incident.objects, *incident.parts)):
                if not (saved := await self.diagnose(incident)):
                    return
                await self.service.keep(saved, asker)
                incident.diagnosis = saved.id
        await self._voice.update(incident.ts, self._message(incident, saved))

    async def close(self, incident: Incident, remark: str = "") -> None:
        lasted = (incident.well_since or self.now) - (incident.since or self.now)
        cleared = Cleared(incident, lasted, remark)
        if incident.returns < _RETURNS_TOLD:
            await self.tell(incident, cleared)
        if not incident.in_summary:
            await self._asker(incident)
            await self._voice.update(
                incident.ts, Reply(cleared, Frame(cluster=self.cluster, id=incident.diagnosis, incident=incident))
            )
        incident.is_open, incident.touched_at, incident.since, incident.well_since = False, self.now, None, None
        await self.save()

    async def tell(self, incident: Incident, answer: Answer) -> None:
        """In its thread."""
        is_muted = self.is_muted or (incident.muted_until and self.now < incident.muted_until)
        if not is_muted and incident.returns <= _RETURNS_TOLD:
            await self.post(Reply(answer), incident.ts, incident=incident)

    async def post(self, reply: Reply, thread_ts: str = "", *, incident: Incident | None = None) -> str:
        await self._asker(incident)
        if not (ts := await self._voice.post(reply, thread_ts)):
            raise Unheard
        return ts

    async def mute(self, id_: str, span: timedelta) -> datetime:
        incident = next((one for one in self.board.incidents if one.id == id_), None)
        if incident is None:
            raise NoAnswer("That incident is over.")
        incident.muted_until = mute_ends(span)
        return incident.muted_until

    async def _asker(self, incident: Incident | None) -> Asker:
        """Raises Refused. An alert's own words need no access to a cluster."""
        if (asker := await self._voice.asker()).unverified:
            raise Unheard
        if incident is None or incident.rule or self.service.policy.is_exposed(asker):
            self.service.policy.permit(asker, self.cluster)
        return asker

    def _message(self, incident: Incident, saved: Saved | None) -> Reply:
        reply = saved.reply(stored=False) if saved else Reply(PassedOn(incident), Frame(cluster=self.cluster))
        return reply.framed(incident=incident)

    def _is_worth_keeping(self, incident: Incident) -> bool:
        """An alert's sender need not say when it is over."""
        oldest = self.now - timedelta(days=self.service.settings.keep_days)
        if incident.is_open:
            return bool(incident.rule) or (incident.touched_at or self.now) > oldest
        is_muted = incident.muted_until and self.now < incident.muted_until
        return bool(is_muted or self.is_recent(incident) or (incident.failing_since or oldest) > oldest)
