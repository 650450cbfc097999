"""Mentions, DMs and the message shortcut, which may hold a command, a question, pasted output or an alert."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.commands.alerts import read_alert
from bot.commands.command import Command, Verb
from bot.commands.question import plain_command, question_in
from bot.core.errors import NoAnswer
from bot.core.objects import Obj
from bot.redaction.printable import printable
from bot.redaction.text import redact_aside
from bot.service.access import Asker
from bot.service.answers import Debug, Difference, Reply
from bot.service.audit import audited
from bot.service.limits import enforce_rates
from bot.service.paste.reading import Paste, read_paste
from bot.service.stored.records import Saved
from bot.service.words.enquiry import CredentialWarning, Enquiry
from bot.service.words.matching import NoMatch
from bot.slack.incoming import Incoming
from bot.slack.origin import Origin
from bot.slack.responder import Responder
from bot.slack.snippets import is_stub, read_snippets, text_files


class Conversation:
    """The trip of one message."""

    def __init__(self, responder: Responder, incoming: Incoming, asker: Asker) -> None:
        self._responder = responder
        self._service = responder.service
        self._incoming = incoming
        self._asker = asker
        self._text = ""
        self._files: list[Obj] = []
        self._enquiry = Enquiry(responder.service, asker, incoming.thread.thread_ts)

    async def answer_once(self) -> None:
        # Slack's retry, an edit, and a DM's mention, which comes as two events, are heard again.
        if not self._incoming.is_own or await self._is_first_time("heard"):
            async with self._responder.unanswered.holding(self._incoming):
                await self.answer()

    async def answer(self) -> None:
        incoming = self._incoming
        self._text = await redact_aside(incoming.text)
        self._files = await text_files(self._responder.client, incoming.files, self._service.settings)
        if incoming.is_own and all(map(is_stub, self._files)) and self._files and plain_command(self._text):
            self._files = []  # A whole command does not wait for a file that Slack will not describe.
        if incoming.files and not (self._files or self._text.strip()):
            raise NoAnswer("I cannot read pictures or other binary files. Paste the text instead.")
        is_bare = incoming.is_own and not self._files and self._text == printable(incoming.text)
        if is_bare and (command := plain_command(self._text)):
            await self._run(command)
            return
        paste = await asyncio.to_thread(read_paste, incoming.text)
        if is_bare and not paste.is_output and await self._followed_up():
            return
        verb, understand = await self._route(paste)
        with audited(self._asker, verb):
            self._service.policy.grant(self._asker)
            await enforce_rates(self._asker, self._service.store, self._service.settings)
            outcome = await understand(await self._with_snippets(paste))
        await (self._run(outcome) if isinstance(outcome, Command) else self._post(outcome))

    async def _route(self, paste: Paste) -> tuple[str, Callable[[Paste], Awaitable[Command | Reply]]]:
        if self._files or paste.objects or paste.rows or paste.accounts:
            return "paste", self._enquiry.paste
        if not self._incoming.author or read_alert(self._text).known_format:
            return "alert", self._alert
        is_quoted = "`" in self._text or "\n" in self._text.strip()
        if paste.is_output or (is_quoted and await self._enquiry.awaits_log()):
            return "paste", self._enquiry.paste
        return "question", self._question

    async def _alert(self, paste: Paste) -> Command | Reply:
        """Where its object is out of reach, an alert may still quote the error."""
        if self._service.policy.reaches_clusters(self._asker):
            with suppress(*([NoMatch] if paste.is_output else [])):
                return await self._enquiry.alert(read_alert(self._text))
        return await self._enquiry.paste(paste)

    async def _question(self, paste: Paste) -> Command | Reply:
        saved = await self._enquiry.thread_subject() if self._incoming.is_own else None
        question = question_in(self._text, obey=self._incoming.is_own, in_thread=bool(saved))
        if not (self._text.strip() or question.options != Command()):
            raise NoAnswer("That message holds no text that I can read.")
        outcome = await self._enquiry.question(question, saved.command() if saved else None)
        return outcome if isinstance(outcome, Command) else outcome.framed(private=question.options.private)

    async def _followed_up(self) -> bool:
        """Answers `logs`, `again` and the like for the thread's object, if that is what was asked."""
        if "\n" in self._text.strip() or not (saved := await self._enquiry.thread_subject()):
            return False
        question = question_in(self._text, in_thread=True)
        if not (question.understood and question.points_at_thread):
            return False
        await self._about(saved, question.options.moved_to(saved.command()))
        return True

    async def _about(self, saved: Saved, command: Command) -> None:
        if command.verb is Verb.REPORT:
            thread = self._incoming.thread
            command = command._replace(
                seen=await self._service.archive.seen_in_thread(thread.channel, thread.thread_ts, saved)
            )
        if command.verb is not Verb.DEBUG:
            await self._run(command)
            return
        reply = await self._service.answer(command._replace(fresh=True), self._asker)
        assert isinstance(reply.answer, Debug)
        change = Difference.between(saved.diagnosis, reply.answer.diagnosis)
        await self._post(reply.framed(change=change, private=command.private))

    async def _with_snippets(self, paste: Paste) -> Paste:
        """The whole paste. Its author hears of a credential even if a file cannot be read."""
        try:
            if self._files:
                snippets = await read_snippets(self._responder.client, self._files, self._service.settings)
                paste = await asyncio.to_thread(read_paste, self._incoming.text, *snippets)
        finally:
            if paste.credentials and await self._is_first_time("warned"):
                await self._warn(paste.credentials)
        return paste

    async def _warn(self, places: tuple[str, ...]) -> None:
        """An author who did not ask may be away, and a reply that only they see would not wait for them."""
        incoming, sender = self._incoming, self._responder.sender
        warning = Reply(CredentialWarning(places, self._responder.workspace.link(incoming.origin.channel, incoming.ts)))
        if incoming.author in ("", self._asker.user):
            await sender.whisper(incoming.origin, warning)
        elif not await sender.post(Origin(incoming.author, incoming.author), warning):
            await sender.whisper(incoming.origin._replace(user=incoming.author, response_url=""), warning)

    async def _run(self, command: Command) -> None:
        await self._responder.run(
            self._incoming.origin if command.is_private else self._incoming.thread, self._asker, command
        )

    async def _post(self, reply: Reply) -> None:
        is_private = reply.frame.private or self._asker.unverified
        await self._responder.deliver(
            self._incoming.origin if is_private else self._incoming.thread, self._asker, reply
        )

    async def _is_first_time(self, what: str) -> bool:
        key = f"{what}:{self._incoming.origin.channel}:{self._incoming.ts}"
        return await self._service.store.claim(key, self._service.settings.keep_days * 86400)


def attend(responder: Responder, incoming: Incoming) -> None:
    responder.accept(incoming.origin, lambda asker: Conversation(responder, incoming, asker).answer_once())
