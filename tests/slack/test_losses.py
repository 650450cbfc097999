"""When the store loses something, people hear of it, with the true reason."""

import asyncio
import time
from types import SimpleNamespace

import pytest
import redis

from bot.service.stored import records
from bot.store.memory import MAX_BYTES
from tests.support.bots import ANSWER, QUESTION, bot_in_process, config_for
from tests.support.slack_people import USER


@pytest.fixture
def admin(redis_server):
    with redis.Redis.from_url(redis_server.url) as client:
        yield client


async def reason(people, answer, button="Refresh"):
    (reply,) = await people.click(answer, button)
    assert reply.only_for == USER
    return reply.text


@pytest.mark.parametrize("button", ["Refresh", "Details", "Logs", "Watch", "Report"])
async def test_a_button_names_a_flush(people, admin, button):
    answer, _ = await people.command(QUESTION)
    admin.flushall()

    assert ": Redis was flushed." in await reason(people, answer, button)


async def test_a_button_names_an_eviction(people, admin):
    answer, _ = await people.command(QUESTION)
    admin.config_set("maxmemory-policy", "volatile-lru", "maxmemory", 1)
    admin.dbsize()
    admin.config_set("maxmemory", 0)

    assert ": Redis was full, and evicted" in await reason(people, answer)


async def test_a_full_redis_is_still_read_and_is_not_called_unreachable(people, start_bot, broken_install, admin):
    earlier, _ = await people.command(QUESTION)
    admin.config_set("maxmemory", 1)
    later, *_, refusal = await people.command(f"watch {QUESTION}")
    other = await start_bot(config_for(broken_install))

    assert "while Redis is full" in refusal.text
    assert ANSWER in (await other.command(f"show {earlier.buttons()[0]['value']}"))[0].text
    assert ": Redis was full, and refused" in await reason(other, later)


async def test_a_button_names_a_restart_of_redis_and_an_outage(people, redis_server):
    answer, _ = await people.command(QUESTION)
    redis_server.stop()
    await asyncio.to_thread(redis_server.start)

    assert ": Redis has restarted" in await reason(people, answer)
    redis_server.stop()
    assert ": Redis is unreachable" in await reason(people, answer)


async def test_only_an_old_answer_is_said_to_have_expired(people, admin, monkeypatch):
    answer, _ = await people.command(QUESTION)
    admin.flushall()
    monkeypatch.setattr(records, "time", SimpleNamespace(time=lambda: time.time() + 8 * 86400))

    assert ": answers expire after 7 days." in await reason(people, answer)


async def test_without_redis_a_shutdown_tells_each_watch_and_buttons_name_the_restart(slack, broken_install):
    async with bot_in_process(slack, config_for(broken_install)) as people:
        answer, *_ = await people.command(f"watch {QUESTION}")

    assert (slack.sent[-1].thread_ts, "has stopped: I am shutting down" in slack.sent[-1].text) == (answer.ts, True)
    async with bot_in_process(slack, config_for(broken_install), http=True) as people:
        assert ": I have restarted" in await reason(people, answer)


async def test_with_redis_a_shutdown_ends_no_watch(slack, broken_install, redis_server):
    async with bot_in_process(slack, config_for(broken_install), redis_url=redis_server.url) as people:
        await people.command(f"watch {QUESTION}")

    assert "Watching" in slack.sent[-1].text


async def test_without_redis_a_button_names_a_full_store(start_bot, broken_install):
    people = await start_bot(config_for(broken_install), redis_url=None)
    answer, _ = await people.command(QUESTION)
    for number in range(5):
        await people.bot.responder.service.store.put(str(number), bytes(MAX_BYTES // 4), 3600)

    assert ": my memory is full" in await reason(people, answer)


async def test_a_watch_that_redis_loses_is_told_so(start_bot, broken_install, admin, slack):
    people = await start_bot(config_for(broken_install), watch_interval_seconds=0.2)
    answer, *_ = await people.command(f"watch {QUESTION}")
    admin.flushall()

    assert (await slack.message_with("has stopped: Redis was flushed")).thread_ts == answer.ts


async def test_a_watch_that_was_stopped_is_not_called_lost(people, start_bot, broken_install):
    await people.command(f"watch {QUESTION}")
    watches = people.bot.responder.service.watches
    (id_,) = await watches.ids()

    await (await start_bot(config_for(broken_install))).command(f"unwatch {id_}")

    assert await watches.end_lost() == []
