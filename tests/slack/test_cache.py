"""A cached answer goes only to others, and only while it holds."""

import pytest

from tests.support.bots import ANSWER, QUESTION, config_for
from tests.support.cases import case_named
from tests.support.gadgets import DNS
from tests.support.loading import loaded


@pytest.fixture
async def live(start_bot, gadgets):
    return await start_bot(config_for(namespaces=[gadgets.namespace, "bar"]), cache_seconds=3600)


async def ask(people, question, user):
    answer, *_ = await people.command(question, user=user)
    return answer.text


async def test_whoever_asks_again_reads_afresh(people):
    answers = [await ask(people, QUESTION, user) for user in ("U0A", "U0A", "U0B", "U0B")]

    assert ["· checked" in answer for answer in answers] == [False, False, True, False]


async def test_a_watch_reads_afresh(people):
    await people.command(QUESTION)

    assert "· checked" not in await ask(people, f"watch {QUESTION}", "U0B")


async def test_a_change_to_the_target_ends_its_cached_answer(live, gadgets):
    question = gadgets.set("db")
    assert "is healthy" in await ask(live, question, "U0A")
    assert "· checked" in await ask(live, question, "U0B")

    gadgets.set("db", DNS)
    assert "is failing" in await ask(live, question, "U0C")
    gadgets.set("db")
    assert "is healthy" in await ask(live, question, "U0D")


async def test_so_does_creating_what_was_missing(live, api_server):
    account = {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": "foo-sa", "namespace": "bar"}}
    with loaded(api_server, case_named("carvel/service-account-missing").objects):
        await ask(live, QUESTION, "U0A")
        cached = await ask(live, QUESTION, "U0B")
        with loaded(api_server, [account]):
            mended = await ask(live, QUESTION, "U0C")

    assert (ANSWER in cached, "· checked" in cached) == (True, True)
    assert (ANSWER in mended, "· checked" in mended) == (False, False)
