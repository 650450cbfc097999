"""The whole bot against the Slack stand-in: inside the test's process, or as `kubewhy serve`."""

import asyncio
import json
import os
import sys
from contextlib import asynccontextmanager
from functools import partial
from uuid import uuid4

import yaml

from bot.server.bot import running
from bot.settings import Config, Settings
from tests.support.processes import PATIENCE, Process
from tests.support.slack_api import APP_TOKEN, BOT_TOKEN, SIGNING_SECRET
from tests.support.slack_people import CHANNEL, USER, People

OTHER_TEAM, PLATFORM, PASTE_ONLY, DM = "C0OTHERTEAM", "C0PLATFORM1", "C0PASTEONLY", "D0DIRECT001"
QUESTION = "packageinstall foo -n bar"
ANSWER = "ServiceAccount foo-sa does not exist"


def config_for(snapshot=None, *, namespaces=("bar",), **sections):
    """One cluster, prod: a snapshot, else the kubeconfig's. CHANNEL and USER's DM have `namespaces`."""
    team = {"clusters": ["prod"], "namespaces": list(namespaces)}
    channels = {
        CHANNEL: team,
        OTHER_TEAM: {"clusters": ["prod"], "namespaces": ["other"]},
        PLATFORM: {"clusters": ["prod"], "namespaces": ["*"], "clusterScoped": True},
        PASTE_ONLY: {"clusters": []},
    }
    cluster = {"snapshot": str(snapshot)} if snapshot else {}
    return {"clusters": {"prod": cluster}, "channels": channels, "users": {USER: team}, **sections}


def _credentials(slack, http):
    mode = {"slack_signing_secret": SIGNING_SECRET} if http else {"slack_app_token": APP_TOKEN}
    return {"slack_bot_token": BOT_TOKEN, "slack_api_url": f"{slack.url}/api/", "port": 0, **mode}


@asynccontextmanager
async def bot_in_process(slack, config, *, http=False, **settings):
    """Yields People whose actions return the bot's answers. Their `bot` is the running bot."""
    async with running(Settings(**_credentials(slack, http) | settings), Config.model_validate(config)) as bot:
        events_url = f"http://127.0.0.1:{bot.port}/slack/events" if http else None
        people = People(slack, events_url=events_url, settle=partial(bot.responder.drain, PATIENCE))
        people.bot = bot
        yield people


def environment_for(slack, config, folder, *, http=False, kubeconfig=None, **settings):
    (path := folder / f"config-{uuid4().hex[:8]}.yaml").write_text(yaml.safe_dump(config))
    plain = ("slack_bot_token", "slack_app_token", "slack_signing_secret", "redis_url")
    values = _credentials(slack, http) | {"config": path} | settings
    variables = {(name if name in plain else f"kubewhy_{name}").upper(): str(value) for name, value in values.items()}
    return os.environ | variables | ({"KUBECONFIG": str(kubeconfig)} if kubeconfig else {})


@asynccontextmanager
async def bot_as_process(slack, config, folder, *, http=False, **settings):
    """Yields People whose actions return at the acknowledgement, with the bot's `process` and `url`."""
    environment = environment_for(slack, config, folder, http=http, **settings)
    process = Process([sys.executable, "-m", "bot.cli", "serve"], environment)
    try:
        url = f"http://127.0.0.1:{json.loads(await asyncio.to_thread(process.wait_for_line, 'serving'))['port']}"
        people = People(slack, events_url=f"{url}/slack/events" if http else None)
        people.process, people.url = process, url
        yield people
    finally:
        process.kill()
