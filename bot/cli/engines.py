"""The terminal's engine. It loads only what the command needs: a snapshot's answer needs no settings."""

import os
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager

from bot.cluster.live.kubeconfig import current_context
from bot.cluster.metering import BULK_BUDGET, Budget
from bot.commands.command import Command
from bot.core.errors import NoAnswer
from bot.core.team_rules import TeamRules
from bot.service.access import OwnRights
from bot.service.clusters import Cluster, open_rules, open_source
from bot.service.engine import Engine


def engine_for(command: Command) -> AbstractAsyncContextManager[Engine]:
    if sum(map(bool, (command.source, command.context, command.cluster))) > 1:
        raise NoAnswer("Give only one of --from, --context and --cluster.")
    return _on_the_store() if command.is_from_the_store else _on_a_cluster(command)


def rules_for(command: Command) -> TeamRules:
    """The file that is given, else with `--cluster` those of the config."""
    if command.rules or not command.cluster:
        return open_rules([command.rules] * bool(command.rules))
    from bot.settings import load_config, load_settings

    return open_rules(load_config(load_settings().config).rules)


@asynccontextmanager
async def _on_a_cluster(command: Command) -> AsyncIterator[Engine]:
    rules = rules_for(command)
    if not command.needs_a_cluster:
        engine = Engine({}, OwnRights(), _unlimited, team_rules=rules)
    elif command.source:
        cluster = Cluster("", open_source(command.source, namespace=command.namespace))
        engine = Engine({"": cluster}, OwnRights(), _unlimited, team_rules=rules)
    else:
        cluster = _configured(command) if command.cluster else _in_kubeconfig(command.context)
        engine = Engine({cluster.name: cluster}, OwnRights(cluster.name), _budget, team_rules=rules)
    try:
        yield engine
    finally:
        await engine.close()


@asynccontextmanager
async def _on_the_store() -> AsyncIterator[Engine]:
    """The bot's stored diagnoses and watches, for whoever holds its REDIS_URL."""
    from bot.service.incidents.subscriptions import Subscriptions
    from bot.service.stored.answers import StoredAnswers
    from bot.service.stored.archive import Archive
    from bot.service.stored.watches import Watches
    from bot.settings import load_settings
    from bot.store.redis import RedisStore

    if (settings := load_settings()).redis_url is None:
        yield Engine({}, OwnRights(), _unlimited)
        return
    store = RedisStore(settings.redis_url.get_secret_value())
    stored = StoredAnswers(
        Archive(store, settings.keep_days), Watches(store, settings), Subscriptions(store), OwnRights()
    )
    try:
        yield Engine({}, OwnRights(), _unlimited, stored)
    finally:
        await store.close()
    if trouble := store.trouble:
        raise NoAnswer(f"Cannot rely on the store at REDIS_URL: {trouble}.")


def _unlimited(bulk: bool) -> Budget:
    return Budget()


def _budget(bulk: bool) -> Budget:
    """The settings take a third as long to load as the whole answer, so they load only if they change a budget."""
    if not any(name.upper().endswith(("_DEADLINE_SECONDS", "_REQUEST_BUDGET")) for name in os.environ):
        return BULK_BUDGET if bulk else Budget()
    from bot.settings import load_settings

    return load_settings().budget(bulk=bulk)


def _in_kubeconfig(context: str) -> Cluster:
    return Cluster(context, open_source(context=context), context)


def _configured(command: Command) -> Cluster:
    from bot.settings import load_config, load_settings

    clusters = load_config(load_settings().config).clusters
    if (chosen := clusters.get(command.cluster)) is None:
        raise NoAnswer(f"KUBEWHY_CONFIG has no cluster called {command.cluster}. It has:", "\n".join(clusters))
    # Here the kubeconfig that is read is the asker's own.
    context = (chosen.command_context or command.cluster) if chosen.snapshot else chosen.context or current_context()
    return Cluster(command.cluster, open_source(chosen.snapshot, chosen.context, command.namespace), context)
