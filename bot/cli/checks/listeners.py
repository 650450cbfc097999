"""Whether the rule files load, and alerts have both a token and somewhere to go."""

from collections.abc import Iterator

from bot.cli.checks.result import Level, Result, chart_values
from bot.core.errors import NoAnswer
from bot.core.team_rules import NO_TEAM_RULES, TeamRules
from bot.core.wording import counted, listed
from bot.service.clusters import open_rules
from bot.settings import Config, Settings


def check_rules(config: Config) -> tuple[TeamRules, list[Result]]:
    try:
        rules = open_rules(config.rules)
    except NoAnswer as error:
        text = f"{error.message}\n{error.snippet}".strip()
        return NO_TEAM_RULES, [Result(Level.FAILURE, text, "Correct it, and try it with kubewhy rules check FILE.")]
    return rules, [Result(Level.OK, f"The rules in {listed(config.rules)} are valid.")] * bool(config.rules)


def check_alerts(settings: Settings, config: Config) -> Iterator[Result]:
    routes = config.alert_routes
    if routes and settings.alerts_token is None:
        text = "The config has alertRoutes, but POST /alerts is off without its token."
        fix = "Set KUBEWHY_ALERTS_TOKEN, or put it under the key token of a Secret, and name that:"
        yield Result(Level.FAILURE, text, fix, chart_values(alerts={"existingSecret": "kubewhy-alerts"}))
    elif settings.alerts_token and not any(route.receiver == "*" and not route.match for route in routes):
        text = f"{'An alert that matches none of the alertRoutes' if routes else 'Every alert'} is refused."
        values = chart_values(config={"alertRoutes": [{"channel": "CHANNEL_ID"}]})
        yield Result(Level.WARNING if routes else Level.FAILURE, text, "End them with one that takes all:", values)
    elif routes:
        yield Result(Level.OK, f"POST /alerts is on, with {counted(len(routes), 'route')}.")
