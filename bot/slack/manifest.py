"""The Slack app's manifest, with no scope or subscription that the installation would not use."""

from typing import Any, NamedTuple

from bot.settings import Config, Feature, Settings

SHORTCUT = "diagnose_this"
EVENTS_PATH = "/slack/events"

_EVENTS = {Feature.MENTIONS: "app_mention", Feature.DMS: "message.im", Feature.HOME: "app_home_opened"}


class Scope(NamedTuple):
    name: str
    purpose: str
    feature: Feature | None = None


_SCOPES = (
    Scope("commands", "take the slash command and the message shortcut"),
    Scope("chat:write", "post answers, and what subscriptions and alerts find"),
    Scope("app_mentions:read", "hear mentions", Feature.MENTIONS),
    Scope("im:history", "hear direct messages", Feature.DMS),
    Scope("files:read", "read attached snippets", Feature.SNIPPETS),
    Scope("files:write", "upload reports and snapshots", Feature.UPLOADS),
)
_SHARING = (
    Scope("channels:read", "tell whether a public channel is shared with another organisation"),
    Scope("groups:read", "tell whether a private channel is shared with another organisation"),
)
_GUESTS = Scope("users:read", 'tell staff from guests, for the "*" entry')
LOOK_UP_SCOPES = (*_SHARING, _GUESTS)


def needed_scopes(settings: Settings, config: Config | None) -> list[Scope]:
    """With no config to tell by, all the look-ups are assumed."""
    scopes = [scope for scope in _SCOPES if scope.feature is None or settings.enables(scope.feature)]
    if config is None:
        return [*scopes, *LOOK_UP_SCOPES]
    sharing = _SHARING if any(map(config.depends_on_sharing, config.channels)) else ()
    return [*scopes, *sharing, *([_GUESTS] if config.bars_guests("*") else [])]


def manifest(settings: Settings, config: Config | None, name: str, request_url: str = "") -> dict[str, Any]:
    """For HTTP mode if there is a URL, and otherwise for Socket Mode."""
    endpoint = {"request_url": request_url} if request_url else {}
    events = [event for feature, event in _EVENTS.items() if settings.enables(feature)]
    return {
        "display_information": {"name": name, "description": "Tells you why a Kubernetes resource is broken"},
        "features": _features(settings, name, request_url),
        "oauth_config": {"scopes": {"bot": [scope.name for scope in needed_scopes(settings, config)]}},
        "settings": {
            "socket_mode_enabled": not request_url,
            "interactivity": {"is_enabled": True, **endpoint},
            **({"event_subscriptions": {"bot_events": events, **endpoint}} if events else {}),
        },
    }


def _features(settings: Settings, name: str, request_url: str) -> dict[str, Any]:
    command = {
        "command": settings.command,
        "description": "Find out why a Kubernetes resource is broken",
        "usage_hint": "KIND NAME -n NAMESPACE, triage, subscribe, or help",
        "should_escape": False,
        **({"url": request_url} if request_url else {}),
    }
    shortcut = {
        "name": "Diagnose this",
        "type": "message",
        "callback_id": SHORTCUT,
        "description": "Explain the alert, error or kubectl output in this message",
    }
    return {
        "bot_user": {"display_name": name},
        "app_home": {
            "home_tab_enabled": settings.enables(Feature.HOME),
            "messages_tab_enabled": settings.enables(Feature.DMS),
            "messages_tab_read_only_enabled": False,
        },
        "slash_commands": [command],
        "shortcuts": [shortcut],
    }
