"""The Web API client, and who the bot is."""

from urllib.request import getproxies_environment

import aiohttp
from slack_sdk.http_retry.builtin_async_handlers import AsyncRateLimitErrorRetryHandler
from slack_sdk.web.async_client import AsyncWebClient

from bot.cluster.live.proxies import proxy_for
from bot.core.errors import NoAnswer
from bot.settings import Settings
from bot.slack.origin import SLACK_ERRORS, Workspace, reason_of

_TIMEOUT = aiohttp.ClientTimeout(total=30)


def check_credentials(settings: Settings) -> None:
    if settings.slack_bot_token is None:
        raise NoAnswer("SLACK_BOT_TOKEN is not set. It is the app's Bot User OAuth Token, and starts with xoxb-.")
    if settings.slack_bot_token.get_secret_value().startswith("xoxe"):
        raise NoAnswer(
            "SLACK_BOT_TOKEN is a rotating token, which ends after 12 hours, and kubewhy does not renew it. "
            "Slack cannot turn rotation off again, so create the app anew from kubewhy manifest."
        )
    if settings.slack_app_token is None and settings.slack_signing_secret is None:
        raise NoAnswer("Set SLACK_APP_TOKEN for Socket Mode, or SLACK_SIGNING_SECRET for HTTP mode.")
    if settings.slack_app_token and not settings.slack_app_token.get_secret_value().startswith("xapp-"):
        raise NoAnswer("SLACK_APP_TOKEN must be an app-level token, which starts with xapp-.")


def http_session(*middlewares: aiohttp.ClientMiddlewareType) -> aiohttp.ClientSession:
    variables = getproxies_environment()

    async def through_proxy(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
        if proxy := proxy_for(request.url, variables):
            request.update_proxy(proxy, None, None)
        return await send(request)

    return aiohttp.ClientSession(timeout=_TIMEOUT, middlewares=(*middlewares, through_proxy))


def web_client(settings: Settings, session: aiohttp.ClientSession) -> AsyncWebClient:
    """It waits out a 429. It does not retry a broken connection, as the SDK would, since that can post twice."""
    token = settings.slack_bot_token.get_secret_value() if settings.slack_bot_token else None
    retries = AsyncRateLimitErrorRetryHandler(max_retry_count=5)
    client = AsyncWebClient(token, settings.slack_api_base, session=session, retry_handlers=[retries])
    client.proxy = None  # The session reads the proxy variables, and unlike the SDK it honours NO_PROXY.
    return client


async def identify(client: AsyncWebClient) -> Workspace:
    try:
        identity = await client.auth_test()
    except SLACK_ERRORS as error:
        raise NoAnswer(f"Slack at {client.base_url} did not accept SLACK_BOT_TOKEN: {reason_of(error)}.") from None
    url = identity.get("url") or "https://slack.com/"
    return Workspace(identity["team_id"], identity["user_id"], url, identity.get("enterprise_id") or "")
