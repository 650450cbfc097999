"""Where a request came from."""

from typing import NamedTuple

import aiohttp
from slack_sdk.errors import SlackApiError

from bot.cluster.live.proxies import UnsupportedProxy

SLACK_ERRORS = (SlackApiError, aiohttp.ClientError, UnsupportedProxy, TimeoutError)


class Origin(NamedTuple):
    user: str
    channel: str
    """Empty on the Home tab."""
    team: str = ""
    """The user's own workspace or enterprise. Empty where it is not known, and so not trusted."""
    thread_ts: str = ""
    response_url: str = ""
    shared: bool = False
    """The payload itself says that the channel is shared with another organisation."""

    @property
    def direct(self) -> bool:
        return self.channel[:1] in ("", "D")


class Workspace(NamedTuple):
    team: str
    bot_user: str
    url: str
    enterprise: str = ""
    """On Enterprise Grid, the organisation's ID."""

    def link(self, channel: str, ts: str) -> str:
        return f"{self.url.rstrip('/')}/archives/{channel}/p{ts.replace('.', '')}"


def reason_of(error: Exception) -> str:
    """Slack's error code. The exception's own text quotes the request."""
    if isinstance(error, SlackApiError) and isinstance(data := getattr(error.response, "data", None), dict):
        return str(data.get("error"))
    return str(error) if isinstance(error, UnsupportedProxy) else type(error).__name__
