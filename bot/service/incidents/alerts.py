"""The alerts of one request that go to one channel. The first message is the diagnosis, wherever there is one."""

import asyncio
import logging
from collections.abc import Sequence
from typing import NamedTuple

from bot.commands.command import Command
from bot.commands.webhook import SentAlert
from bot.core.errors import NoAnswer
from bot.core.findings import Verdict
from bot.core.objects import namespace_of
from bot.core.ref import Ref, controller_of
from bot.core.wording import counted, listed
from bot.redaction.text import redact
from bot.service.access import Asker
from bot.service.answers import Notice
from bot.service.incidents.desk import Desk, Unheard, Voice
from bot.service.incidents.looking import standing_now
from bot.service.incidents.records import HeardAlert, Incident, key_of
from bot.service.incidents.standing import State
from bot.service.limits import Busy
from bot.service.service import Service
from bot.service.stored.records import Saved, new_id
from bot.service.target import find_readable
from bot.service.verbs.triage.answer import Group

_AT_ONCE = 8
_MOST_TEXTS = 5
_MOST_OWNERS = 4

log = logging.getLogger(__name__)


class _Examined(NamedTuple):
    saved: Saved | None = None
    """Where it found a cause."""
    why_not: str = "It names nothing that I can read from here."


class Intake:
    def __init__(self, service: Service, voice: Voice, cluster: str) -> None:
        self._service = service
        self._voice = voice
        self._cluster = cluster
        self._turns = asyncio.Semaphore(_AT_ONCE)
        self._diagnoses: dict[Ref, asyncio.Task[Saved]] = {}

    async def take(self, alerts: Sequence[SentAlert]) -> None:
        """Raises Unheard or Busy if the sender should try again, and Refused if the channel may not be told."""
        new = [one for one in alerts if one.status == "firing" and not await self._is_repeat(one)]
        resolved = [one for one in alerts if one.status == "resolved"]
        if not (new or resolved):
            return
        if (asker := await self._voice.asker()).unverified:
            raise Unheard
        examined = await asyncio.gather(*(self._examine(one, asker) for one in new))
        async with Desk.held(self._service, self._voice, self._cluster) as desk:
            # Alertmanagers that run side by side may both have sent it.
            pairs = [pair for pair in zip(new, examined, strict=True) if not await self._is_repeat(pair[0])]
            joined: dict[str, tuple[Incident, list[tuple[SentAlert, _Examined]]]] = {}
            for alert, found in pairs:
                incident = _incident_for(desk, alert, found)
                joined.setdefault(incident.id, (incident, []))[1].append((alert, found))
            for incident, members in joined.values():
                await self._fire(desk, incident, [alert for alert, _ in members], members[0][1].saved)
            await self._resolve(desk, resolved, asker)

    def _mark(self, alert: SentAlert) -> str:
        return f"alerted:{self._voice.channel}:{alert.key}"

    async def _remember(self, alert: SentAlert) -> None:
        await self._service.store.put(
            self._mark(alert), alert.starts_at.encode(), self._service.settings.keep_days * 86400
        )

    async def _is_repeat(self, alert: SentAlert) -> bool:
        if is_repeat := await self._service.store.get(self._mark(alert)) == alert.starts_at.encode():
            await self._remember(alert)
        return is_repeat

    async def _examine(self, alert: SentAlert, asker: Asker) -> _Examined:
        outcome = _Examined()
        for command in alert.subjects() if self._cluster else ():
            try:
                async with self._turns:
                    for ref in await self._suspects(command._replace(cluster=self._cluster), asker):
                        if (saved := await self._diagnosis(ref, asker)).diagnosis.verdict is Verdict.FAILING:
                            return _Examined(saved) if saved.diagnosis.cause else outcome
                return _Examined(why_not=f"I find no fault that explains it: {ref} is {saved.diagnosis.verdict}.")
            except Busy:
                raise
            except NoAnswer:
                continue
            except Exception:  # The alert itself must still get through.
                log.exception("diagnosing an alert failed")
        return outcome

    async def _suspects(self, command: Command, asker: Asker) -> list[Ref]:
        """Its outermost owner comes first: a Pod that is replaced takes its fault with it."""
        command, permit = self._service.permitted(command._replace(all_namespaces=not command.namespace), asker)
        async with self._service.reading(permit, asker) as reader:
            top = named = await find_readable(command, reader)
            for _ in range(_MOST_OWNERS):
                owner = (await reader.get(ref, optional=True)).obj if (ref := controller_of(top)) else None
                top = owner if owner and reader.permits(namespace_of(owner)) else top
        return [*dict.fromkeys(map(Ref.of, (top, named)))]

    async def _diagnosis(self, ref: Ref, asker: Asker) -> Saved:
        if ref not in self._diagnoses:
            command = Command.about(ref, cluster=self._cluster)
            self._diagnoses[ref] = asyncio.create_task(self._service.examine(command, asker))
        return await self._diagnoses[ref]

    async def _fire(self, desk: Desk, incident: Incident, alerts: Sequence[SentAlert], saved: Saved | None) -> None:
        before = dict(incident.alerts)
        unheard = [one for one in alerts if not (one.key in before and before[one.key].is_firing)]
        for alert in unheard:
            is_shown = not incident.rule and (
                alert.key in [*before][:_MOST_TEXTS] or len(incident.alerts) < _MOST_TEXTS
            )
            incident.alerts[alert.key] = HeardAlert(alert.name, await asyncio.to_thread(alert.text) if is_shown else "")
        try:
            if not incident.is_open:
                await desk.open(incident, saved)
            elif unheard:
                await desk.refresh(incident)
                names = listed(alert.name for alert in unheard)
                await desk.tell(incident, Notice(f"Also firing: {names} ({counted(len(unheard), 'alert')})."))
        except BaseException:
            incident.alerts = before  # So that they are still news when they are sent again.
            raise
        incident.touched_at, incident.well_since = desk.now, None
        for alert in alerts:
            await self._remember(alert)

    async def _resolve(self, desk: Desk, alerts: Sequence[SentAlert], asker: Asker) -> None:
        keys = {alert.key for alert in alerts}
        for incident in [*desk.board.incidents]:
            ended = [one for key, one in incident.alerts.items() if key in keys and one.is_firing]
            for alert in ended:
                alert.is_firing = False
            try:
                if ended and incident.is_open:
                    await (desk.refresh(incident) if incident.firing else self._check(desk, incident, asker))
            except BaseException:
                for alert in ended:
                    alert.is_firing = True
                raise
        for sent in alerts:
            await self._service.store.delete(self._mark(sent))

    async def _check(self, desk: Desk, incident: Incident, asker: Asker) -> None:
        """An alert also resolves when its metric goes missing, or its Pod is replaced by another that fails."""
        if not incident.rule:
            await desk.close(incident)
            return
        scope = self._service.policy.permit(asker, self._cluster).scope
        standing = await standing_now(self._service, self._cluster, scope, incident)
        if standing.state is State.OVER:
            await desk.close(incident, standing.remark)
        elif standing.state is not State.HIDDEN:
            doubt = (
                "the fault is still there" if standing.state is State.FAILING else "I cannot yet see that it is over"
            )
            await desk.refresh(incident)
            await desk.tell(incident, Notice(f"The alert has resolved, but {doubt}. I will say when it clears."))


def _incident_for(desk: Desk, alert: SentAlert, found: _Examined) -> Incident:
    incidents = desk.board.incidents
    if not (found.saved and (cause := found.saved.diagnosis.cause)):
        key = f"{alert.name} {redact(alert.namespace)[:63]}"
        if not (
            incident := next(
                (one for one in incidents if key in one.keys and (desk.is_recent(one) or not one.ts)), None
            )
        ):
            incidents.append(
                incident := Incident(new_id(), [key], summary=found.why_not, label=alert.name, failing_since=desk.now)
            )
        return incident
    diagnosis = found.saved.diagnosis
    alike = [one for one in incidents if key_of(cause) in one.keys]
    alike += [one for one in incidents if one.goes_on_as(cause, [diagnosis.target])]
    if not (incident := next(iter(alike), None)):
        incidents.append(incident := Incident(new_id(), since=diagnosis.since, failing_since=desk.now))
    if incident.in_summary:  # An alert is not buried under an old summary.
        incident.give_its_own_message()
        incident.failing_since = desk.now
    incident.note_cause(cause)
    if diagnosis.target not in (*incident.objects, *incident.parts) and incident.count == len(incident.objects):
        group = Group(cause, diagnosis.target, (*incident.objects, diagnosis.target), ())
        incident.note_objects(group.objects, incident.parts, group.label)
    return incident
