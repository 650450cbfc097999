"""`kubewhy manifest`."""

import argparse
import json
import re
from collections.abc import Sequence

from bot.core.errors import NoAnswer
from bot.core.yaml_writer import to_yaml
from bot.settings import load_config, load_settings
from bot.slack.manifest import EVENTS_PATH, manifest


def main(words: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        "kubewhy manifest",
        description="Prints the Slack app's manifest. It follows KUBEWHY_COMMAND, KUBEWHY_DISABLE and KUBEWHY_CONFIG.",
    )
    parser.add_argument("--url", type=_request_url, help="where Slack reaches the bot, for HTTP mode (default: none)")
    parser.add_argument("--name", type=_bot_name, default="kubewhy", help="what people mention (default: kubewhy)")
    parser.add_argument("-o", "--output", choices=("yaml", "json"), default="yaml")
    options = parser.parse_args(words)
    settings = load_settings()
    if settings.slack_signing_secret and not settings.slack_app_token and not options.url:
        raise NoAnswer("SLACK_SIGNING_SECRET without SLACK_APP_TOKEN means HTTP mode, so give --url https://HOST.")
    app = manifest(settings, load_config(settings.config) if settings.config else None, options.name, options.url or "")
    print(json.dumps(app, indent=2) if options.output == "json" else to_yaml(app).rstrip())
    return 0


def _request_url(url: str) -> str:
    if not re.fullmatch(r"https://[^\s/?#@]+(/[^\s?#]*)?", url):
        raise argparse.ArgumentTypeError(
            "Slack needs an https:// address with no query, such as https://bot.example.com"
        )
    return url.rstrip("/").removesuffix(EVENTS_PATH) + EVENTS_PATH


def _bot_name(name: str) -> str:
    if not re.fullmatch(r"[a-z0-9._-]{1,35}", name):
        raise argparse.ArgumentTypeError(
            "Slack takes up to 35 lower-case letters, digits, dots, dashes and underscores"
        )
    return name
