"""`kubewhy doctor`."""

import argparse
import asyncio
import textwrap
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence

from bot.cli.checks.cluster import check_cluster
from bot.cli.checks.listeners import check_alerts, check_rules
from bot.cli.checks.redis import check_redis
from bot.cli.checks.result import Level, Result, chart_values
from bot.cli.checks.slack import check_slack
from bot.cli.output import write
from bot.core.errors import NoAnswer
from bot.core.team_rules import NO_TEAM_RULES
from bot.core.wording import counted
from bot.redaction.text import redact
from bot.settings import Config, Settings, load_config, load_settings

_INDENT = " " * 8


def main(words: Sequence[str]) -> int:
    argparse.ArgumentParser(
        "kubewhy doctor",
        description="Checks the config, Slack, Redis and each cluster, with the environment that `serve` would have.",
        epilog="Exit status: 0 if nothing fails, 1 if something does, 2 if a setting is invalid.",
    ).parse_args(words)
    report = asyncio.run(_examine(load_settings()))
    write("\n".join(_lines(report)) + "\n")
    return int(any(result.level is Level.FAILURE for results in report.values() for result in results))


async def _examine(settings: Settings) -> dict[str, list[Result]]:
    config, verdict = _check_config(settings)
    checks = {"Slack": check_slack(settings, config), "Redis": check_redis(settings)}
    rules, verdicts = check_rules(config) if config else (NO_TEAM_RULES, [])
    if config:
        verdicts += check_alerts(settings, config)
        checks |= {
            f"Cluster {name}": check_cluster(name, config, rules, settings.deadline_seconds) for name in config.clusters
        }
    return {
        "Config": [verdict, *verdicts],
        **dict(zip(checks, await asyncio.gather(*map(_all, checks.values())), strict=True)),
    }


async def _all(check: AsyncIterator[Result]) -> list[Result]:
    return [result async for result in check]


def _check_config(settings: Settings) -> tuple[Config | None, Result]:
    try:
        config = load_config(settings.config)
    except NoAnswer as error:
        text = "\n".join(filter(None, [error.message, error.snippet]))
        fix = "Correct it, and the clusters can be checked too. The chart writes this file from the value config."
        return None, Result(Level.FAILURE, text, fix)
    if not config.channels and not config.users:
        channels = {"CHANNEL_ID": {"clusters": [*config.clusters][:1], "namespaces": ["NAMESPACE"]}}
        text = "No channel or user has access, so every question is refused."
        values = chart_values(config={"channels": channels})
        return config, Result(Level.WARNING, text, "Add a channel. As chart values:", values)
    entries = f"{counted(len(config.channels), 'channel')} and {counted(len(config.users), 'user')}"
    return config, Result(Level.OK, f"{settings.config} gives access to {entries}.")


def _lines(report: Mapping[str, Sequence[Result]]) -> Iterator[str]:
    for title, results in report.items():
        yield title
        for result in results:
            yield f"  {result.level:6}{textwrap.indent(redact(result.text), _INDENT).lstrip()}"
            if result.fix:
                yield f"{_INDENT}Fix: {result.fix}"
            if result.snippet:
                yield textwrap.indent(result.snippet.rstrip(), _INDENT + "    ")
    levels = [result.level for results in report.values() for result in results]
    yield f"\n{counted(levels.count(Level.FAILURE), 'failure')}, {counted(levels.count(Level.WARNING), 'warning')}."
