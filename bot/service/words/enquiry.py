"""What a message means for someone in Slack: a command to run, candidates to choose from, or a paste's diagnosis."""

from contextlib import suppress
from dataclasses import dataclass, replace

from bot.commands.alerts import Alert
from bot.commands.command import Command
from bot.commands.question import Question
from bot.core.errors import NoAnswer
from bot.service.access import Asker
from bot.service.answers import Answer, Frame, Reply
from bot.service.paste.answer import Pasted
from bot.service.paste.diagnose import diagnose_paste
from bot.service.paste.reading import Paste
from bot.service.paste.source import Gathered
from bot.service.paste.steps import ANY_OBJECT, Shows
from bot.service.service import Service
from bot.service.stored.records import Saved
from bot.service.words.interpreter import Interpreter, without_a_cluster
from bot.service.words.matching import Candidates
from bot.store.table import Table

_GATHERED_SECONDS = 3600
_MOST_GATHERED = 256 * 1024
_NO_CLUSTER = (
    "I cannot look into a cluster for you here, but I can read what you paste. Mention me with the error, or with "
    "the output of this:"
)


@dataclass(frozen=True)
class CredentialWarning(Answer):
    places: tuple[str, ...]
    link: str


@dataclass(frozen=True)
class Elsewhere(Answer):
    """An alert from a cluster that the config does not name, whose object has a namesake in the default one."""

    cluster: str
    offers: tuple[Command, ...]

    def follow_ups(self) -> tuple[Command, ...]:
        return self.offers


class Enquiry:
    """One person's message in one thread. The caller has counted it against their rate, and audits it."""

    def __init__(self, service: Service, asker: Asker, thread_ts: str) -> None:
        self._service = service
        self._asker = asker
        self._thread_ts = thread_ts
        self._interpreter = Interpreter(service, asker)
        self._gathered = Table(service.store, "pasted", Gathered)
        self._key = f"{asker.channel}:{thread_ts}:{asker.user}"

    async def thread_subject(self) -> Saved | None:
        """The thread's diagnosis, if this asker may still see it."""
        saved = await self._service.archive.subject_of_thread(self._asker.channel, self._thread_ts)
        return saved and await self._service.stored.recall(saved.id, self._asker)

    async def awaits_log(self) -> bool:
        gathered = await self._gathered.get(self._key)
        return bool(gathered and gathered.asked and gathered.asked[-1].shows is Shows.LOG)

    async def paste(self, paste: Paste) -> Reply:
        """Live where the cluster has the object that it names, and otherwise from its text."""
        try:
            answer, gathered = await diagnose_paste(
                paste, await self._gathered.get(self._key) or Gathered(), self._service.team_rules
            )
        except NoAnswer:
            if live := await self._interpreter.live(paste, None):
                return live
            raise
        if live := await self._interpreter.live(paste, answer):
            return live
        if gathered.objects and len(repr(gathered)) <= _MOST_GATHERED:
            await self._gathered.put(self._key, gathered, _GATHERED_SECONDS)
        else:
            await self._gathered.delete(self._key)
        return await self._service.with_offers(self._with_live_check(answer))

    async def question(self, question: Question, subject: Command | None) -> Command | Reply:
        policy = self._service.policy
        if command := without_a_cluster(question, subject):
            return command
        if not (policy.reaches_clusters(self._asker) or policy.is_exposed(self._asker)):  # That has its own refusal.
            raise NoAnswer(_NO_CLUSTER, ANY_OBJECT.command)
        question = self._with_cluster(question)
        cluster = question.options.cluster or (subject.cluster if subject else "")
        return await self._offered(await self._interpreter.question(question, subject), cluster)

    async def alert(self, alert: Alert) -> Command | Reply:
        cluster = alert.cluster if alert.cluster in self._service.clusters else ""
        found = await self._offered(
            await self._interpreter.matched(cluster, lambda matcher: matcher.alert(alert)), cluster
        )
        if cluster == alert.cluster or not isinstance(found, Command):
            return found
        # Another cluster's alert must not pass for answered by a namesake in this one.
        return await self._service.with_offers(Reply(Elsewhere(alert.cluster, (found,)), Frame(cluster=found.cluster)))

    async def _offered(self, found: Command | Candidates, cluster: str) -> Command | Reply:
        cluster = self._service.policy.permit(self._asker, cluster).cluster
        if isinstance(found, Command):
            return found._replace(cluster=cluster)
        return await self._service.with_offers(Reply(found, Frame(cluster=cluster)))

    def _with_cluster(self, question: Question) -> Question:
        """`on staging` names a cluster. So does `in staging`, where the asker has one of that name."""
        granted = self._service.policy.grant(self._asker).clusters
        named = [word for word in question.after("on", "cluster") if word in self._service.clusters]
        named += [word for word in question.after("in") if word in granted]
        if question.options.cluster or not named:
            return question
        return question.without(named[0])._replace(options=question.options._replace(cluster=named[0]))

    def _with_live_check(self, answer: Pasted) -> Reply:
        """The channel's cluster may have a namesake of the pasted object, or not have answered. A button asks it."""
        if answer.named and (command := (named := answer.named[0]).command):
            with suppress(NoAnswer):
                permit = self._service.policy.permit(self._asker)
                if named.namespace is None or permit.scope.permits(named.namespace):
                    return Reply(replace(answer, offers=(command,)), Frame(cluster=permit.cluster))
        return Reply(answer)
