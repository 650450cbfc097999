"""The interval is an hour, so each check happens only when a test makes it due."""

import asyncio
from datetime import datetime, timedelta

import pytest

from bot.core.rewriting import rewritten
from bot.service.incidents.desk import boards_of
from tests.support.bots import config_for
from tests.support.slack_people import CHANNEL


@pytest.fixture
def replica(start_bot, gadgets):
    async def start(config=None, **settings):
        defaults = {"subscription_interval_seconds": 3600, "settling_seconds": 0, "deadline_seconds": 60}
        return await start_bot(config or config_for(namespaces=[gadgets.namespace]), **defaults | settings)

    return start


@pytest.fixture
def check(slack):
    """Lets all the replicas try at once, and returns what they sent."""

    async def check(*replicas):
        store, before = replicas[0].bot.responder.service.store, len(slack.sent)
        await store.delete("checked:prod")
        await asyncio.gather(*(people.bot.announcer.check_due() for people in replicas))
        return [sent for sent in slack.sent[before:] if sent.payload["text"] != "Details"]

    return check


@pytest.fixture
def later():
    """As if that much time had passed since all that the channel was told."""

    async def later(people, **span):
        boards, key = boards_of(people.bot.responder.service), f"prod:{CHANNEL}"
        await boards.put(key, rewritten(await boards.get(key), datetime, lambda at: at - timedelta(**span)), 3600)

    return later
