"""Whether Slack takes the tokens, and has granted the scopes that the enabled features need."""

import asyncio
from collections.abc import AsyncIterator, Iterator

from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient

from bot.cli.checks.result import Level, Result, chart_values
from bot.core.errors import NoAnswer
from bot.core.wording import listed
from bot.settings import Config, Settings
from bot.slack.audience import is_shared
from bot.slack.client import check_credentials, http_session, web_client
from bot.slack.manifest import LOOK_UP_SCOPES, needed_scopes
from bot.slack.origin import SLACK_ERRORS, reason_of

# Not needed, but of use: they let it know colleagues from a sister workspace, and post without being invited.
_USEFUL_SCOPES = {*(scope.name for scope in LOOK_UP_SCOPES), "chat:write.public"}
# Slack allows about 50 look-ups a minute, and the running bot needs some of them.
_MOST_CHANNELS = 30
_FIXES = {
    "SLACK_BOT_TOKEN": "In the Slack app's settings, copy the Bot User OAuth Token (xoxb-…) from OAuth & Permissions.",
    "SLACK_APP_TOKEN": "In the Slack app's settings, turn on Socket Mode, and under Basic Information generate an "
    "app-level token (xapp-…) with the scope connections:write.",
}


async def check_slack(settings: Settings, config: Config | None) -> AsyncIterator[Result]:
    try:
        check_credentials(settings)
    except NoAnswer as error:
        fix = "Set it in the environment. The chart takes it from the Secret that slack.existingSecret names."
        yield Result(Level.FAILURE, error.message, fix)
        return
    async with http_session() as session:
        client = web_client(settings, session)
        client.retry_handlers = []  # A rate limit is a result here, and waiting it out can take minutes.
        bot, transport = await asyncio.gather(_bot_token(client, settings, config), _transport(client, settings))
    for result in dict.fromkeys([*bot, transport]):
        yield result


async def _bot_token(client: AsyncWebClient, settings: Settings, config: Config | None) -> list[Result]:
    try:
        identity = await asyncio.wait_for(client.auth_test(), settings.deadline_seconds)
    except SLACK_ERRORS as error:
        return [_unconfirmed("SLACK_BOT_TOKEN", error, settings)]
    if not identity.get("bot_id"):
        return [Result(Level.FAILURE, "SLACK_BOT_TOKEN is not a bot's token.", _FIXES["SLACK_BOT_TOKEN"])]
    granted = set(identity.headers.get("X-OAuth-Scopes", "").replace(",", " ").split())
    accepted = Result(Level.OK, f"SLACK_BOT_TOKEN is accepted in the workspace {identity.get('team')}.")
    scopes = list(_scopes(granted, settings, config))
    if identity.get("enterprise_id") and "users:read" not in granted:
        text = "Without the scope users:read, staff of a sister workspace count as outsiders in a shared channel."
        scopes.append(Result(Level.WARNING, text, "Add it under OAuth & Permissions, and reinstall the app."))
    guarded = [name for name in config.channels if name != "*" and config.depends_on_sharing(name)] if config else []
    told = (
        [one.channel for one in config.subscriptions] + [one.channel for one in config.alert_routes] if config else []
    )
    names = [*dict.fromkeys((*told, *guarded))][:_MOST_CHANNELS]
    channels = await asyncio.gather(
        *(_channel(client, name, settings, name in guarded, name in told) for name in names)
    )
    return [accepted, *scopes, *filter(None, channels)]


async def _channel(
    client: AsyncWebClient, name: str, settings: Settings, is_guarded: bool, is_told: bool
) -> Result | None:
    """What keeps a listed channel from getting its answers, or what it is to be told unasked."""
    uninvited = Result(
        Level.FAILURE, f"It is not in the channel {name}, so no alert or incident can be posted there.", "Invite it."
    )
    try:
        info = await asyncio.wait_for(client.conversations_info(channel=name), settings.deadline_seconds)
    except SLACK_ERRORS as error:
        text = f"It cannot see the channel {name}, so there it answers only the person who asks."
        fix = "Invite the bot to the channel, or correct the ID in the config."
        unseen = uninvited if is_told else Result(Level.WARNING, text, fix)
        return unseen if reason_of(error) == "channel_not_found" else None
    if is_told and info["channel"].get("is_member") is False:
        return uninvited
    text = f"The channel {name} is shared with another organisation, so it gets no cluster data."
    fix = f"If they may read the answers, set channels.{name}.externallyShared to true in the config."
    return Result(Level.WARNING, text, fix) if is_guarded and is_shared(info["channel"]) else None


def _scopes(granted: set[str], settings: Settings, config: Config | None) -> Iterator[Result]:
    needed = needed_scopes(settings, config)
    missing = [scope for scope in needed if scope.name not in granted]
    for scope in missing:
        fix = f"In the Slack app's settings, add {scope.name} under OAuth & Permissions, and reinstall the app."
        values = ""
        if scope.feature:
            disabled = sorted(feature.value for feature in {*settings.disable, scope.feature})
            fix += f" Or do without, with KUBEWHY_DISABLE={','.join(disabled)} or these chart values:"
            values = chart_values(slack={"disable": disabled})
        yield Result(Level.FAILURE, f"The app lacks the scope {scope.name}, so it cannot {scope.purpose}.", fix, values)
    if not missing:
        yield Result(Level.OK, f"The app has the {len(needed)} scopes that it needs.")
    if surplus := sorted(granted - _USEFUL_SCOPES - {scope.name for scope in needed}):
        fix = "Replace the app's manifest with what `kubewhy manifest` prints, revoke its tokens, and reinstall it."
        yield Result(Level.WARNING, f"The app has scopes that it does not use: {listed(surplus, 20)}.", fix)


async def _transport(client: AsyncWebClient, settings: Settings) -> Result:
    if settings.slack_app_token is None:
        return Result(Level.OK, "HTTP mode: SLACK_SIGNING_SECRET is set. Only a request from Slack can prove it right.")
    try:
        # This only issues an address. Connecting to it would take commands away from the running bot.
        opening = client.apps_connections_open(app_token=settings.slack_app_token.get_secret_value())
        await asyncio.wait_for(opening, settings.deadline_seconds)
    except SLACK_ERRORS as error:
        return _unconfirmed("SLACK_APP_TOKEN", error, settings)
    return Result(Level.OK, "Socket Mode: SLACK_APP_TOKEN is accepted.")


def _unconfirmed(variable: str, error: Exception, settings: Settings) -> Result:
    reason = reason_of(error)
    if reason == "ratelimited":
        return Result(Level.WARNING, f"{variable} is unchecked: Slack is rate limiting.", "Try again in a minute.")
    if isinstance(error, SlackApiError) and getattr(error.response, "status_code", None) == 200:
        return Result(Level.FAILURE, f"Slack rejects {variable} ({reason}).", _FIXES[variable])
    why = "something else answers there" if isinstance(error, SlackApiError) else reason
    fix = "Check KUBEWHY_SLACK_API_URL and that the bot may connect out. Behind a proxy, set HTTPS_PROXY (extraEnv)."
    return Result(Level.FAILURE, f"Slack at {settings.slack_api_base} is unreachable: {why}.", fix)
