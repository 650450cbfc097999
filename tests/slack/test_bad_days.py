"""A crowded channel, and Slack Connect's files."""

import asyncio
import math

import pytest

from bot.core.errors import NoAnswer
from bot.settings import Settings
from bot.slack.client import check_credentials
from bot.slack.queues import ChannelQueues
from tests.support.bots import ANSWER, QUESTION, bot_in_process, config_for
from tests.support.slack_api import SlackApi
from tests.support.slack_people import People


async def test_in_a_crowd_everyone_hears_and_the_details_are_posted_once(slack, broken_install):
    askers = [f"U0CROWD{number}" for number in range(100)]
    async with bot_in_process(slack, config_for(broken_install), progress_seconds=0.05) as people:
        slack.posts_left = 0
        await asyncio.gather(*(People(slack).mention(QUESTION, user=user) for user in askers))
        await slack.until(lambda: {sent.only_for for sent in slack.sent if "in the queue" in sent.text} == {*askers})
        slack.posts_left = math.inf
        await people.bot.responder.drain(60)

    answer, *details = [sent for sent in slack.sent if not sent.only_for]
    assert ANSWER in answer.text
    assert [sent.thread_ts for sent in details] == [answer.thread_ts]
    assert len({sent.only_for for sent in slack.sent if ANSWER in sent.text and "see that thread" in sent.text}) == 99


async def test_answers_go_before_details():
    queues, posted, free = ChannelQueues(), [], asyncio.Event()

    async def post(name):
        await free.wait()
        posted.append(name)

    async def release():
        free.set()

    turns = [(queues.answer, "first"), (queues.detail, "detail"), (queues.answer, "second")]
    await asyncio.gather(*(turn("C1", lambda name=name: post(name)) for turn, name in turns), release())
    assert posted == ["first", "second", "detail"]


@pytest.mark.parametrize("is_described", [True, False])
async def test_a_command_with_a_screenshot_that_comes_as_a_stub(slack, broken_install, monkeypatch, is_described):
    picture = {"id": "F1", "mimetype": "image/png", "url_private": f"{slack.url}/files/a"}
    monkeypatch.setattr(SlackApi, "_files_info", lambda api, body: {"file": picture}, raising=False)
    slack.failures["files.info"].extend([] if is_described else ["file_not_found"])
    async with bot_in_process(slack, config_for(broken_install)) as people:
        answer, *_ = await people.mention(f"debug {QUESTION}", files=[{"id": "F1", "file_access": "check_file_info"}])
    assert ANSWER in answer.text


def test_a_rotating_token_is_refused_by_name():
    with pytest.raises(NoAnswer, match="rotating token"):
        check_credentials(Settings(slack_bot_token="xoxe.xoxb-1-a", slack_signing_secret="s"))
