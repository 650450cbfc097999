"""`kubewhy manifest`."""

import json

import pytest
import yaml

from bot.cli import main
from bot.settings import Feature
from tests.support import chart

EVENTS = "https://bot.example.com/slack/events"


@pytest.fixture
def manifest(capsys, monkeypatch, tmp_path):
    def printed(*words, channels=None, **variables):
        if channels is not None:
            (tmp_path / "config.yaml").write_text(yaml.safe_dump({"clusters": {"prod": {}}, "channels": channels}))
            variables["KUBEWHY_CONFIG"] = str(tmp_path / "config.yaml")
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        assert main(["manifest", *words]) == 0
        return yaml.safe_load(capsys.readouterr().out)

    return printed


def scopes(app):
    return set(app["oauth_config"]["scopes"]["bot"])


def events(app):
    return set(app["settings"]["event_subscriptions"]["bot_events"])


def test_the_shipped_manifest_is_current(manifest):
    assert yaml.safe_load(chart.SLACK_MANIFEST.read_text()) == manifest(), "run `make manifests`"


def test_socket_mode_has_no_url(manifest):
    app = manifest("--name", "why", KUBEWHY_COMMAND="/why")

    assert app["settings"]["socket_mode_enabled"] is True
    assert "url" not in json.dumps(app)
    assert events(app) == {"app_mention", "message.im", "app_home_opened"}
    assert [command["command"] for command in app["features"]["slash_commands"]] == ["/why"]
    assert [shortcut["callback_id"] for shortcut in app["features"]["shortcuts"]] == ["diagnose_this"]
    assert app["features"]["bot_user"]["display_name"] == "why"


@pytest.mark.parametrize("url", ["https://bot.example.com", "https://bot.example.com/", EVENTS])
def test_http_mode_sends_everything_to_one_url(url, manifest):
    app = manifest("--url", url, "-o", "json")

    assert app["settings"]["socket_mode_enabled"] is False
    assert app["features"]["slash_commands"][0]["url"] == EVENTS
    assert app["settings"]["interactivity"]["request_url"] == EVENTS
    assert app["settings"]["event_subscriptions"]["request_url"] == EVENTS


@pytest.mark.parametrize(
    ("feature", "scope", "event"),
    [
        ("mentions", {"app_mentions:read"}, {"app_mention"}),
        ("dms", {"im:history"}, {"message.im"}),
        ("snippets", {"files:read"}, set()),
        ("uploads", {"files:write"}, set()),
        ("home", set(), {"app_home_opened"}),
    ],
)
def test_a_disabled_feature_costs_nothing(feature, scope, event, manifest):
    full, less = manifest(), manifest(KUBEWHY_DISABLE=feature)

    assert (scopes(full) - scopes(less), events(full) - events(less)) == (scope, event)


def test_the_least_is_two_scopes_and_no_events(manifest):
    app = manifest(channels={"C0TEAM": {"clusters": []}}, KUBEWHY_DISABLE=",".join(Feature))

    assert scopes(app) == {"commands", "chat:write"}
    assert "event_subscriptions" not in app["settings"]
    assert not any(app["features"]["app_home"].values())


def test_look_ups_are_needed_only_where_access_depends_on_them(manifest):
    unknown, grant = manifest(), {"clusters": ["prod"], "namespaces": ["a"]}
    entries = ({"C0TEAM": grant | {"externallyShared": True}}, {"C0TEAM": grant}, {"*": grant})
    opted_in, listed, catch_all = (scopes(manifest(channels=channels)) for channels in entries)

    assert (listed - opted_in, catch_all - listed) == ({"channels:read", "groups:read"}, {"users:read"})
    assert scopes(unknown) == catch_all


@pytest.mark.parametrize(
    ("words", "why"),
    [
        (["--url", "http://bot.example.com"], "https://"),
        (["--url", "bot"], "https://"),
        (["--name", "A b"], "lower-case"),
    ],
)
def test_what_slack_would_refuse_is_refused(words, why, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["manifest", *words])

    assert why in capsys.readouterr().err


def test_settings_for_http_mode_never_get_a_socket_mode_manifest(monkeypatch, capsys):
    monkeypatch.setenv("SLACK_SIGNING_SECRET", "secret")

    assert main(["manifest"]) == 2
    assert "--url" in capsys.readouterr().err
