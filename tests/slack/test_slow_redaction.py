"""However long redaction takes, other people are acknowledged and answered."""

import asyncio
import json
import threading

import pytest

from bot.redaction import text
from tests.support.bots import config_for
from tests.support.processes import PATIENCE
from tests.support.slack_people import People

LONG = "kapp: Error: password=fake " * 1000


@pytest.mark.parametrize("place", ["mention", "status"])
async def test_it_holds_up_no_ack(start_bot, slack, tmp_path, monkeypatch, place):
    failed = {"conditions": [{"type": "Ready", "status": "False", "message": LONG}]}
    obj = {"apiVersion": "a.example/v1", "kind": "Store", "metadata": {"name": "a", "namespace": "bar"}}
    (tmp_path / "in.json").write_text(json.dumps(obj | {"status": failed}))
    await start_bot(config_for(tmp_path / "in.json"))
    people, loop = People(slack), asyncio.get_running_loop()
    begun, released, find = asyncio.Event(), threading.Event(), text._finders_for
    held_the_loop = []

    def stalling(long):
        if len(long) >= text.LONG_TEXT:
            held_the_loop.append(threading.current_thread() is threading.main_thread())
            loop.call_soon_threadsafe(begun.set)
            if not held_the_loop[-1]:
                released.wait(PATIENCE)
        return find(long)

    monkeypatch.setattr(text, "_finders_for", stalling)
    try:
        await (people.mention(LONG) if place == "mention" else people.command("store a -n bar"))
        await asyncio.wait_for(begun.wait(), PATIENCE)
        await people.command("help", user="U0OTHER")
        await slack.until(lambda: [sent for sent in slack.sent if sent.only_for == "U0OTHER"])
    finally:
        released.set()

    await slack.until(lambda: [sent for sent in slack.sent if "password=[redacted]" in sent.text])
    assert not any(held_the_loop)
