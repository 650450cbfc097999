"""Whether a cluster answers, and lets the bot into the namespaces that the config gives to channels."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack

from bot.cli.checks.access import PODS, check_kinds, check_restraint
from bot.cli.checks.account import Account, Rights
from bot.cli.checks.result import Level, Result, chart_values
from bot.cluster.catalog import Catalog
from bot.cluster.live.cluster import LiveCluster
from bot.cluster.live.connection import Connection
from bot.cluster.patterns import included, is_glob
from bot.cluster.scope import Scope
from bot.cluster.source import Query, Unreadable
from bot.core.errors import NoAnswer
from bot.core.kinds import NAMESPACE
from bot.core.objects import name_of
from bot.core.reader import Obstacle
from bot.core.team_rules import TeamRules
from bot.core.wording import counted, kubectl, listed, near_matches
from bot.service.addressing import with_context
from bot.service.clusters import open_source
from bot.settings import Config

MOST_NAMESPACES = 50


async def check_cluster(name: str, config: Config, rules: TeamRules, seconds: float) -> AsyncIterator[Result]:
    cluster = config.clusters[name]
    if cluster.snapshot:
        yield _snapshot(name, cluster.snapshot)
        return
    results = []
    async with AsyncExitStack() as stack:
        source, connection = LiveCluster(cluster.context), Connection(cluster.context)
        stack.push_async_callback(source.close)
        stack.push_async_callback(connection.close)
        try:
            async with asyncio.timeout(seconds):
                async for result in _live(source, Account(connection), _scopes(name, config)):
                    results.append(result)
                results += _unserved(rules, await source.catalog())
        except Unreadable as error:
            results.append(Result(Level.FAILURE, error.gap.why, _connection_fix(error, cluster.context)))
        except TimeoutError as error:
            text = f"The API server did not answer within {seconds:g} s."
            results.append(Result(Level.FAILURE, text, _connection_fix(error, cluster.context)))
    for result in results:
        yield result._replace(snippet=with_context(result.snippet, config.command_context(name)))


def _snapshot(name: str, path: str) -> Result:
    try:
        open_source(path)
    except NoAnswer as error:
        return Result(Level.FAILURE, error.message, f"Correct the file, or clusters.{name}.snapshot in the config.")
    return Result(Level.OK, f"The snapshot {path} loads.")


def _scopes(name: str, config: Config) -> list[Scope]:
    """The platform's, and then each entry's. They stay apart, since one may exclude what another grants."""
    grants = [grant for grant in (*config.channels.values(), *config.users.values()) if name in grant.clusters]
    serving = Scope((), platform_namespaces=config.clusters[name].platform)
    return [serving, *(Scope(grant.namespaces_in(name)) for grant in grants)]


def _connection_fix(error: Exception, context: str) -> str:
    if isinstance(error, Unreadable) and error.gap.obstacle is Obstacle.FORBIDDEN:
        return (
            "Bind the ClusterRoles system:discovery and system:basic-user to the account, as Kubernetes' default does."
        )
    if isinstance(error, Unreadable) and ("kubeconfig" in error.gap.why or "(401)" in error.gap.why):
        entry = f"the context {context}" if context else "a current context"
        return (
            f"Give the kubeconfig {entry} with valid credentials. It is KUBECONFIG, else ~/.kube/config, "
            "where the chart mounts kubeconfig.existingSecret."
        )
    return "Check the server's address and certificate, and that the bot may connect out (networkPolicy.egressPorts)."


async def _live(source: LiveCluster, account: Account, scopes: Sequence[Scope]) -> AsyncIterator[Result]:
    catalog = await source.catalog()
    version, user, everywhere, existing = await asyncio.gather(
        source.version(), account.name(), account.rights(), _namespaces(source)
    )
    yield Result(Level.OK, f"Kubernetes {version} answers{f' to {user}' if user else ''}.")
    for why in catalog.down.values():
        yield Result(
            Level.WARNING,
            why,
            "Find its APIService, and mend the Service behind it:",
            kubectl("", "get", "apiservices"),
        )
    for result in _absent(scopes, existing):
        yield result
    places = [everywhere]
    if await account.lacking(everywhere, [PODS]):
        wanted = _wanted(scopes, existing)
        reviewed = await asyncio.gather(*map(account.rights, wanted[:MOST_NAMESPACES]))
        denied = await asyncio.gather(*(account.lacking(rights, [PODS]) for rights in reviewed))
        places = [rights for rights, lacks in zip(reviewed, denied, strict=True) if not lacks]
        for result in _limits(scopes, wanted, places):
            yield result
    async for result in check_kinds(account, user, catalog.kinds, everywhere, places):
        yield result
    for result in check_restraint([everywhere, *places]):
        yield result


def _unserved(rules: TeamRules, catalog: Catalog) -> Iterator[Result]:
    served = {key for kind in catalog.kinds for key in (kind.key, (kind.group, ""))}
    if unserved := sorted(f"{kind}.{group}".strip(".") for group, kind in rules.kinds - served):
        text = f"Your rules name {listed(unserved, 8)}, which this cluster does not have."
        yield Result(Level.WARNING, text, "Correct their apiVersion and kind, unless they are for another cluster.")


async def _namespaces(source: LiveCluster) -> list[str]:
    """Empty where they cannot be listed, which the check of kinds reports."""
    try:
        return [name_of(obj) async for page in source.pages(Query(NAMESPACE, names_only=True)) for obj in page]
    except Unreadable:
        return []


def _absent(scopes: Sequence[Scope], existing: Sequence[str]) -> Iterator[Result]:
    """Exclusions too: a misspelt one hides nothing."""
    for name in sorted({pattern.removeprefix("!") for scope in scopes for pattern in scope.namespaces}):
        if existing and not is_glob(name) and name not in existing:
            near = "".join(f" Did you mean {match}?" for match in near_matches(name, existing, 1))
            text = f"The config names the namespace {name}, which does not exist here."
            yield Result(Level.WARNING, text, f"Correct it in the config, unless it is yet to be created.{near}")


def _wanted(scopes: Sequence[Scope], existing: Sequence[str]) -> list[str]:
    """Those that the config spells out come first, since only so many are reviewed."""
    named = {name for scope in scopes for name in included(scope.namespaces) if not is_glob(name)}
    wanted = [name for name in existing or named if any(one.permits(name) or one.is_platform(name) for one in scopes)]
    return sorted(wanted, key=lambda name: (name not in named, not scopes[0].is_platform(name), name))


def _limits(scopes: Sequence[Scope], wanted: Sequence[str], places: Sequence[Rights]) -> Iterator[Result]:
    entered = [place.namespace for place in places]
    closed = [name for name in wanted[:MOST_NAMESPACES] if name not in entered]
    named = [Scope(tuple(pattern for pattern in scope.namespaces if pattern != "*")) for scope in scopes]
    fix = "Add to the chart's values:"
    if entered:
        yield Result(Level.OK, f"The account is limited to namespaces, among them {listed(entered, 8)}.")
    if asked := [name for name in closed if any(scope.permits(name) for scope in named)]:
        text = f"It cannot read in {listed(asked, 8)}, which the config lets people ask about."
        yield Result(Level.FAILURE, text, fix, chart_values(rbac={"namespaces": asked}))
    if platform := [name for name in closed if scopes[0].is_platform(name) and name not in asked]:
        text = f"It cannot read in {listed(platform, 8)}, so it misses faults of the controllers there."
        yield Result(Level.WARNING, text, fix, chart_values(rbac={"namespaces": platform}))
    if any(scope.is_wide for scope in scopes):
        text = (
            'The config grants the namespaces "*", but the account cannot list across namespaces, so -A sees nothing.'
        )
        fix = "Name the namespaces in the config, or lift the limit with these chart values:"
        yield Result(Level.WARNING if entered else Level.FAILURE, text, fix, chart_values(rbac={"namespaces": []}))
    if unreviewed := wanted[MOST_NAMESPACES:]:
        text = f"It left {counted(len(unreviewed), 'namespace')} unchecked, such as {unreviewed[0]}."
        yield Result(Level.WARNING, text, "Check one with:", kubectl(unreviewed[0], "auth", "can-i", "--list"))
