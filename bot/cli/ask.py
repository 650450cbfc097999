"""Slack's verbs in the terminal, with the kubeconfig's rights."""

import asyncio
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from bot.cli.files import save
from bot.cluster.live.kubeconfig import current_context
from bot.cluster.scope import Scope
from bot.cluster.session import Budget
from bot.commands.command import Command, Verb
from bot.commands.grammar import parse
from bot.core.errors import NoAnswer
from bot.core.findings import Verdict
from bot.render.formats import formatted
from bot.service.addressing import addressed
from bot.service.answers import Attachment, Frame, Help, Page, Reply
from bot.service.clusters import Cluster, open_source
from bot.service.verbs import is_bulk, perform

_FROM_THE_STORE = (Verb.SHOW, Verb.HISTORY, Verb.WATCHES, Verb.UNWATCH)


def main(words: Sequence[str]) -> int:
    command = parse(words, terminal=True)
    if sum(map(bool, (command.source, command.context, command.cluster))) > 1:
        raise NoAnswer("Give only one of --from, --context and --cluster.")
    answer = asyncio.run(_run(command))
    return int(getattr(answer, "verdict", Verdict.HEALTHY) is not Verdict.HEALTHY)


async def _run(command: Command) -> object:
    if command.verb is Verb.HELP:
        return _show(Reply(Help(terminal=True)), command)
    if command.verb in _FROM_THE_STORE:
        from bot.cli.stored import recall

        return _show(await recall(command), command)
    cluster, budget = _cluster_and_budget(command)
    frame = Frame(cluster=cluster.name)
    try:
        if command.verb is Verb.WATCH:
            from bot.cli.watch import watch

            return await watch(
                command, cluster, budget, lambda reply: _show(addressed(reply, cluster.context), command)
            )
        answer = await perform(command, cluster.reader(Scope(), budget, bulk=is_bulk(command)), _progress)
    finally:
        await cluster.source.close()
        _progress("")
    answer = addressed(answer, cluster.context)
    if attachment := getattr(answer, "attachment", None):
        frame = frame._replace(saved_as=str(_save(attachment, frame, command.destination)))
    return _show(Reply(answer, frame), command)


def _save(attachment: Attachment, frame: Frame, destination: str) -> Path:
    content = attachment.content
    files = formatted(content.answer, "markdown", frame, _overrides()) if isinstance(content, Page) else content
    return save(attachment.name, files, destination)


def _cluster_and_budget(command: Command) -> tuple[Cluster, Budget]:
    if command.source:  # A snapshot has no deadline, and so needs no settings, which are slow to import.
        return Cluster("", open_source(command.source, namespace=command.namespace)), Budget()
    from bot.settings import load_config, load_settings

    settings = load_settings()
    budget = settings.budget(bulk=is_bulk(command))
    if not command.cluster:
        return Cluster(command.context, open_source(context=command.context), command.context), budget
    clusters = load_config(settings.config).clusters
    if (chosen := clusters.get(command.cluster)) is None:
        raise NoAnswer(f"KUBEWHY_CONFIG has no cluster called {command.cluster}. It has:", "\n".join(clusters))
    # Here the kubeconfig that is read is the asker's own.
    context = (chosen.command_context or command.cluster) if chosen.snapshot else chosen.context or current_context()
    return Cluster(command.cluster, open_source(chosen.snapshot, chosen.context, command.namespace), context), budget


def _show(reply: Reply, command: Command) -> object:
    text = formatted(reply.answer, command.output, reply.frame, _overrides())
    sys.stdout.buffer.write(text.encode(sys.stdout.encoding, errors="replace"))
    sys.stdout.flush()
    return reply.answer


def _overrides() -> Path | None:
    folder = os.environ.get("KUBEWHY_TEMPLATES")
    return Path(folder) if folder else None


def _progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r\x1b[K{text}", end="", file=sys.stderr, flush=True)
