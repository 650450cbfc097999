"""What one check means for a channel. A fault must outlast the settling time to be news, and so must a recovery."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.core.findings import Finding, Verdict
from bot.core.wording import listed
from bot.service.answers import Frame, Notice, Reply
from bot.service.incidents.desk import Desk
from bot.service.incidents.records import Incident, key_of
from bot.service.incidents.standing import Standing, State
from bot.service.stored.records import new_id
from bot.service.verbs.triage.answer import Group, Triage

# More new causes than this at once come as one summary.
_MOST_MESSAGES = 5
_THE_CLUSTER = ""


class Sight(NamedTuple):
    """What a check saw for one channel."""

    triage: Triage | None = None
    standings: Mapping[str, Standing] = {}
    """Of its open incidents, by ID."""
    trouble: str = ""
    """Why it saw nothing."""


def cause_of(group: Group) -> Finding:
    return group.cause or Finding("generic.failing", group.example, f"{group.example} is failing.")


async def take_in(desk: Desk, sight: Sight, subscriptions: Sequence[str]) -> None:
    board = desk.board
    if subscriptions and {*subscriptions}.isdisjoint(board.opened):  # What an ended one left is out of date.
        board.incidents = [one for one in board.incidents if one.alerts]
    if sight.trouble:
        for incident in board.incidents:
            incident.well_since = None
        await _tell_unread(desk, dict.fromkeys(board.unread, "") | {_THE_CLUSTER: sight.trouble})
        return
    failing = await _sighted(desk, sight.triage.groups if sight.triage else ())
    for incident in [one for one in board.incidents if one.id not in failing and one.rule]:
        await _unseen(desk, incident, sight.standings.get(incident.id))
    waiting = [one for one in board.incidents if one.id in failing and not one.is_open]
    if sight.triage and not {*subscriptions} <= {*board.opened}:
        await _summarise(desk, sight.triage, waiting, failing, "opening")
        board.unread += [what for what in sight.triage.unread if what not in board.unread]
    elif sight.triage and not desk.is_muted:
        await _announce(desk, sight.triage, [one for one in waiting if _has_settled(desk, one.failing_since)], failing)
    board.opened = [*subscriptions]
    unread = sight.triage.unchecked[: len(sight.triage.unread)] if sight.triage else ()
    await _tell_unread(desk, dict(unread))


def _has_settled(desk: Desk, since: datetime | None) -> bool:
    return since is not None and desk.now - since >= timedelta(seconds=desk.service.settings.settling_seconds)


async def _sighted(desk: Desk, groups: Sequence[Group]) -> dict[str, Group]:
    """Each group by the ID of its incident, which is brought up to date."""
    known = [one for one in desk.board.incidents if one.rule]
    by_key = {key: one for one in known for key in one.keys}
    failing: dict[str, Group] = {}
    for group in sorted(groups, key=lambda group: key_of(cause_of(group)) not in by_key):
        cause = cause_of(group)
        alike = (
            one for one in known if one.id not in failing and one.goes_on_as(cause, (*group.objects, *group.parts))
        )
        incident = by_key.get(key_of(cause)) or next(alike, None)
        if incident is None:
            desk.board.incidents.append(incident := Incident(new_id()))
        if incident.id not in failing:
            failing[incident.id] = group
            await _note(desk, incident, group)
    return failing


async def _note(desk: Desk, incident: Incident, group: Group) -> None:
    objects = [*dict.fromkeys((group.example, *group.objects))]
    is_wider, has_changed = (
        len(objects) > incident.count,
        (len(objects), group.label) != (incident.count, incident.label),
    )
    if incident.is_open and has_changed and not incident.in_summary:
        # Its record changes only once the message has, so that an update which cannot be made is made later.
        (spread := replace(incident)).note_objects(objects, group.parts, group.label)
        await desk.refresh(spread)
        incident.diagnosis = spread.diagnosis
    elif incident.is_open and is_wider:  # It would otherwise spread unseen, behind a line in an old summary.
        incident.give_its_own_message()
    incident.note_cause(cause_of(group))
    incident.note_objects(objects, group.parts, group.label)
    incident.well_since = None
    if not incident.is_open:
        incident.failing_since = incident.failing_since or desk.now
        # After a recovery, the cluster may still show when it first began.
        incident.since = incident.since or (None if incident.ts else group.since)


async def _unseen(desk: Desk, incident: Incident, standing: Standing | None) -> None:
    if not incident.is_open:
        incident.well_since = incident.failing_since and (incident.well_since or desk.now)
        if _has_settled(desk, incident.well_since):
            incident.failing_since = incident.well_since = incident.since = None
    elif standing and standing.state is State.HIDDEN:
        desk.board.incidents.remove(incident)
    elif standing:
        incident.well_since = (incident.well_since or desk.now) if standing.state is State.OVER else None
        if _has_settled(desk, incident.well_since):
            await desk.close(incident, standing.remark)


async def _announce(desk: Desk, triage: Triage, due: Sequence[Incident], failing: Mapping[str, Group]) -> None:
    if len(new := [one for one in due if not one.ts]) > _MOST_MESSAGES:
        await _summarise(desk, triage, new, failing, "burst")
    for incident in (one for one in due if not one.is_open):
        if (saved := await desk.diagnose(incident)) and saved.diagnosis.cause:
            incident.note_cause(saved.diagnosis.cause)  # An alert's diagnosis is made like this one, and must find it.
        if saved or incident.ts:
            await desk.open(incident, saved)
    # One that has just recovered is gone by the next check. One that may be listed but not read by itself is not.
    interval = timedelta(seconds=desk.service.settings.subscription_interval_seconds)
    left = [one for one in new if one.failing_since and _has_settled(desk, one.failing_since + interval)]
    if left:
        await _summarise(desk, triage, left, failing, "burst")


async def _summarise(
    desk: Desk, triage: Triage, incidents: Sequence[Incident], failing: Mapping[str, Group], occasion: str
) -> None:
    if occasion == "burst":
        meant = {id(failing[one.id]) for one in incidents}
        groups = tuple(group for group in triage.groups if id(group) in meant)
        triage = replace(
            triage, groups=groups, verdict=Verdict.FAILING, unknown=(), progressing=(), paused=(), harmless=()
        )
    ts = await desk.post(await desk.service.with_offers(Reply(triage, Frame(cluster=desk.cluster, occasion=occasion))))
    for incident in (one for one in incidents if not one.ts):
        incident.ts, incident.in_summary = ts, True
        desk.mark_open(incident)


async def _tell_unread(desk: Desk, unread: Mapping[str, str]) -> None:
    """Each thing once, with why."""
    board = desk.board
    if _THE_CLUSTER in board.unread and _THE_CLUSTER not in unread and not desk.is_muted:
        await desk.post(Reply(Notice(f"I can read cluster {desk.cluster} again.")), board.unread_ts)
    board.unread = [what for what in board.unread if what in unread]
    new = [what for what in unread if what not in board.unread]
    board.unread_since = (board.unread_since or desk.now) if new else None
    if _has_settled(desk, board.unread_since) and not desk.is_muted:
        what = "" if _THE_CLUSTER in new else f"{listed(new)} in "
        said = f"I cannot check {what}cluster {desk.cluster}. {unread[min(new)]} Until I can, silence is no all-clear."
        board.unread_ts = await desk.post(Reply(Notice(said)))
        board.unread, board.unread_since = [*unread], None
