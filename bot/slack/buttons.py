"""Clicks. Anyone who sees a button can press it, so each is authorised like a new question."""

from typing import Any, NamedTuple, Self

from bot.commands.command import Command, Verb
from bot.core.errors import NoAnswer
from bot.core.objects import dig, text_at
from bot.core.wording import day, span_in
from bot.service.access import Asker, Refused
from bot.service.answers import Debug, Difference, Notice, Reply
from bot.service.audit import audited
from bot.service.incidents.desk import Desk
from bot.service.stored.records import Saved
from bot.slack.announcer import ChannelVoice
from bot.slack.forms import Form, open_form
from bot.slack.home import show_home
from bot.slack.origin import Origin
from bot.slack.responder import Responder


class Click(NamedTuple):
    origin: Origin
    action: str
    value: str
    ts: str
    private: bool
    trigger: str

    @classmethod
    def parse(cls, body: dict[str, Any]) -> Self:
        action, _, value = body["actions"][0]["action_id"].partition(":")
        ts = text_at(body, "container.message_ts")
        thread_ts = text_at(body, "message.thread_ts") or text_at(body, "container.thread_ts")
        origin = Origin(
            text_at(body, "user.id"),
            text_at(body, "container.channel_id") or text_at(body, "channel.id"),
            text_at(body, "user.team_id"),
            "" if thread_ts == ts else thread_ts,
            text_at(body, "response_url"),
        )
        return cls(origin, action, value, ts, dig(body, "container.is_ephemeral") is True, text_at(body, "trigger_id"))

    @property
    def thread(self) -> Origin:
        """Where an answer to this click belongs. A private message has no thread of its own."""
        return self.origin if self.private else self.origin._replace(thread_ts=self.origin.thread_ts or self.ts)


async def handle_click(responder: Responder, click: Click, asker: Asker) -> None:
    service, origin = responder.service, click.origin
    match click.action:
        case "refresh":
            await _refresh(responder, click, asker)
        case "details":
            reply = await service.answer(Command(Verb.SHOW, name=click.value, private=True), asker)
            await responder.sender.whisper(origin, reply, only_details=True)
        case "show":
            await responder.run(click.thread, asker, Command(Verb.SHOW, name=click.value, private=click.private))
        case "share":
            await _share(responder, click, asker)
        case "logs" | "report" | "fixes" | "fill":
            await _tell_more(responder, click, asker)
        case "ask":
            command = await service.archive.offered(click.value)
            await responder.run(click.thread, asker, command._replace(private=click.private))
        case "watch" | "follow":
            await _watch(responder, click, asker)
        case "unwatch":
            await _unwatch(responder, click, asker)
        case "unsubscribe":
            await responder.run(origin, asker, Command(Verb.UNSUBSCRIBE, name=click.value))
        case "mute":
            await _mute(responder, click, asker)
        case _:
            raise NoAnswer("That button no longer works. Ask again for a new answer.")


async def _tell_more(responder: Responder, click: Click, asker: Asker) -> None:
    """Fixes and reports are of the diagnosis that the message shows, whatever has happened since."""
    service, thread, (id_, _, place) = responder.service, click.thread, click.value.partition(".")
    saved = await _subject(responder, click._replace(value=id_), asker)
    if click.action == "fill":
        await open_form(
            responder, click.trigger, Form(id_, int(place), thread.channel, thread.thread_ts, click.private), saved
        )
    elif click.action == "fixes":
        await responder.deliver(
            thread, asker, service.fixes(saved.reply(stored=True), {}, asker).framed(private=click.private)
        )
    else:
        command = saved.command(Verb(click.action))._replace(private=click.private)
        if command.verb is Verb.REPORT:
            command = command._replace(
                seen=await service.archive.seen_in_thread(thread.channel, thread.thread_ts, saved)
            )
        await responder.run(thread, asker, command)


async def _subject(responder: Responder, click: Click, asker: Asker) -> Saved:
    """The diagnosis that the button belongs to. A refusal here must leave an audit line too."""
    with audited(asker, "click", Command(name=click.value)):
        return await responder.service.stored.recall(click.value, asker)


async def _refresh(responder: Responder, click: Click, asker: Asker) -> None:
    reply = await _afresh(responder, click, asker)
    if click.private:
        await responder.sender.replace_private(click.origin, reply)
    elif asker.unverified:
        await responder.whisper(click.origin, reply, withheld=True)
    else:
        await _replace(responder, click, reply)


async def _watch(responder: Responder, click: Click, asker: Asker) -> None:
    """It starts from how the object is, which may not be what the message says. A fix's message stays as it is."""
    responder.require_known_audience(asker)
    reply = await _afresh(responder, click, asker)
    changed, in_place = bool(reply.frame.change and reply.frame.change.changed), click.action == "watch"
    if changed and in_place and not click.private:
        await _replace(responder, click, reply)
    await responder.start_watch(click.origin, asker, reply.frame.id, click.ts, was_unwell=changed, in_place=in_place)


async def _afresh(responder: Responder, click: Click, asker: Asker) -> Reply:
    before = await _subject(responder, click, asker)
    command = before.command()._replace(fresh=True, private=click.private)
    reply = await responder.service.answer(command, asker)
    assert isinstance(reply.answer, Debug)
    return reply.framed(change=Difference.between(before.diagnosis, reply.answer.diagnosis))


async def _replace(responder: Responder, click: Click, reply: Reply) -> None:
    if await responder.sender.update(click.origin, click.ts, reply):
        await responder.remember(click.origin, reply, click.ts)
    else:
        await responder.publish(click.thread, reply)


async def _share(responder: Responder, click: Click, asker: Asker) -> None:
    responder.require_known_audience(asker)
    reply = await responder.service.answer(Command(Verb.SHOW, name=click.value), asker)
    if not await responder.service.store.claim(f"shared:{click.origin.channel}:{click.ts}", 60):
        return  # A double click.
    if not await responder.publish(click.origin, reply, as_member=click.origin.direct) and click.origin.direct:
        raise NoAnswer("I cannot post in a DM between people. Copy the answer, or ask in a channel.")
    await responder.sender.respond(click.origin, {"delete_original": True})


async def _mute(responder: Responder, click: Click, asker: Asker) -> None:
    span, id_, cluster = click.value.split(" ", 2)
    with audited(asker, "mute"):
        responder.service.policy.grant(asker)
        if asker.outsider:
            raise Refused("Only a member of this organisation can mute an incident.")
        async with Desk.held(responder.service, ChannelVoice(responder, asker.user, asker.channel), cluster) as desk:
            until = await desk.mute(id_, span_in(span))
    said = f"Muted until {day(until)}. Until then only the message above changes, even if this comes back."
    await responder.publish(click.thread, Reply(Notice(said)))


async def _unwatch(responder: Responder, click: Click, asker: Asker) -> None:
    command = Command(Verb.UNWATCH, name=click.value, private=click.private)
    if click.origin.channel:
        await responder.run(click.thread, asker, command)
    else:
        await responder.service.answer(command, asker)
        await show_home(responder, asker.user)
