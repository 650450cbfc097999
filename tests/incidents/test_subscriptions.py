"""What a channel hears, from the real API server and through real Redis."""

import asyncio
import json
from contextlib import asynccontextmanager

import pytest
import redis

from bot.cli import main
from bot.cluster.source import Unreadable
from bot.core.reader import Obstacle
from tests.support.bots import DM, OTHER_TEAM, PASTE_ONLY, bot_in_process, config_for
from tests.support.gadgets import CERTIFICATE, DNS, GADGET
from tests.support.slack_people import CHANNEL, USER


@pytest.fixture
async def people(replica):
    people = await replica()
    await people.command("subscribe")
    return people


@asynccontextmanager
async def unreadable(people, monkeypatch, method):
    def refuse(*_, **__):
        raise Unreadable(Obstacle.UNREACHABLE, "The API server answered 503.")

    async def pages(query):
        yield refuse() if query.kind.key == GADGET.key else []

    with monkeypatch.context() as patch:
        patch.setattr(
            people.bot.responder.service.clusters["prod"].source, method, pages if method == "pages" else refuse
        )
        yield


async def test_without_a_subscription_nothing_is_read_or_said(replica, check, gadgets, monkeypatch):
    people = await replica()
    monkeypatch.setattr(people.bot.responder.service, "reading", lambda *_, **__: pytest.fail("it read"))
    gadgets.set("db", DNS)

    assert await check(people) == []


async def test_one_message_for_a_cause_that_spreads_and_clears_on_two_replicas(replica, people, check, later, gadgets):
    other = await replica()
    gadgets.set("db", DNS)
    (top,) = await check(people, other)
    assert await check(people, other) == []

    gadgets.set("queue", DNS)
    (spread,) = await check(other, people)
    gadgets.set("db")
    (shrunk,) = await check(people, other)
    await later(people, minutes=12)
    gadgets.set("queue")
    closing, final = await check(other)

    assert (top.channel, top.thread_ts, "does not resolve" in top.text) == (CHANNEL, "", True)
    assert {(sent.via, sent.ts) for sent in (spread, shrunk, final)} == {("update", top.ts)}
    assert ("2 × Gadget" in spread.text, "/queue is failing" in shrunk.text) == (True, True)
    assert (closing.thread_ts, "Cleared after 1" in closing.text) == (top.ts, True)
    assert await check(people, other) == []


async def test_a_restart_in_the_middle_of_an_incident(replica, check, gadgets, slack, redis_server):
    settings = {"redis_url": redis_server.url, "subscription_interval_seconds": 3600, "settling_seconds": 0}
    async with bot_in_process(slack, config_for(namespaces=[gadgets.namespace]), **settings) as first:
        await first.command("subscribe")
        gadgets.set("db", DNS)
        (top,) = await check(first)

    second = await replica()
    assert await check(second) == []
    gadgets.set("db")
    closing, _ = await check(second)

    assert closing.thread_ts == top.ts


async def test_what_was_broken_comes_as_one_summary_until_it_spreads(replica, check, gadgets):
    gadgets.set("db", DNS), gadgets.set("web", CERTIFICATE)
    people = await replica()

    _, summary, *_ = await people.command("subscribe -A")
    assert await check(people) == []
    gadgets.set("web")
    (closing,) = await check(people)
    gadgets.set("queue", DNS)
    (own,) = await check(people)

    assert ("2 failing from 2 causes" in summary.text, "subscription starts" in summary.text) == (True, True)
    assert (closing.thread_ts, "certificate" in closing.text) == (summary.ts, True)
    assert (own.thread_ts, "2 × Gadget" in own.text) == ("", True)


async def test_a_fault_and_a_recovery_must_each_outlast_the_settling_time(replica, check, later, gadgets):
    people = await replica(settling_seconds=600)
    await people.command("subscribe")

    async def after(minutes, error):
        await later(people, minutes=minutes)
        gadgets.set("db", error)
        return [sent.via for sent in await check(people)]

    assert [await after(*step) for step in ((0, DNS), (5, ""), (11, ""), (1, DNS), (5, DNS))] == [[]] * 5
    assert await after(6, DNS) == ["post"]
    assert [await after(*step) for step in ((1, ""), (5, DNS), (6, ""), (5, ""))] == [[]] * 4
    assert await after(6, "") == ["post", "update"]


async def test_a_flapping_fault_stays_one_thread_and_then_falls_silent(people, check, later, gadgets):
    said = []
    for error in (DNS, "") * 6:
        gadgets.set("db", error)
        said += await check(people)
    await later(people, hours=2)
    await check(people)
    gadgets.set("db", DNS)
    (new,) = await check(people)

    top, *posts = [sent for sent in said if sent.via == "post"]
    assert [sent.thread_ts for sent in posts] == [top.ts] * 6
    assert ("It is flapping" in posts[-1].text, "come back 5 times" in said[-1].text) == (True, True)
    assert (new.via, new.thread_ts) == ("post", "")


async def test_many_new_causes_at_once_are_one_message(people, check, gadgets):
    for number in range(7):
        gadgets.set(f"db-{number}", DNS.replace("db.", f"db{number}."))

    (summary,) = await check(people)

    assert ("7 failing from 7 causes" in summary.text, await check(people)) == (True, [])


async def test_another_fault_a_retry_or_a_deletion_is_not_called_health(people, check, gadgets, api_server):
    gadgets.set("db", DNS)
    await check(people)
    gadgets.set("db", status={"phase": "Reconciling"})
    assert await check(people) == []

    gadgets.set("db", CERTIFICATE)
    closing, _, new = await check(people)
    api_server.call("DELETE", f"/apis/{GADGET.api_version}/namespaces/{gadgets.namespace}/gadgets/db")
    gone, _ = await check(people)

    assert ("Still failing, for another reason" in closing.text, "certificate" in new.text) == (True, True)
    assert ("Deleted: Gadget" in gone.text, "✓" in closing.text + gone.text) == (True, False)


@pytest.mark.parametrize(("method", "says"), [("catalog", "check cluster prod"), ("pages", "check gadgets.")])
async def test_what_cannot_be_read_is_said_once_and_is_no_recovery(people, check, gadgets, monkeypatch, method, says):
    gadgets.set("db", DNS)
    (top,) = await check(people)

    async with unreadable(people, monkeypatch, method):
        (trouble,), again = await check(people), await check(people)
    back = await check(people)

    assert (says in trouble.text, "503" in trouble.text, again) == (True, True, [])
    assert [sent.thread_ts for sent in back] == [trouble.ts] * (method == "catalog")
    gadgets.set("db")
    assert (await check(people))[0].thread_ts == top.ts


async def test_a_mute_has_a_duration(people, check, later, gadgets):
    assert "takes a time" in (await people.command("mute"))[0].text
    assert "7 days at most" in (await people.command("mute 9d"))[0].text
    assert "muted until" in (await people.mention("mute 2h"))[0].text
    gadgets.set("db", DNS)
    assert await check(people) == []
    assert "Muted until" in (await people.command("subscriptions"))[0].text
    await people.command("unmute")
    (top,) = await check(people)

    assert "Muted until" in (await people.click(top, "Mute 1 hour"))[0].text
    for error in ("", DNS):
        gadgets.set("db", error)
        assert [sent.via for sent in await check(people)] == ["update"]
    await later(people, minutes=61)
    gadgets.set("db")
    assert [sent.via for sent in await check(people)] == ["post", "update"]


async def test_the_message_takes_follow_ups_like_any_diagnosis(people, check, gadgets):
    gadgets.set("db", DNS)
    (top,) = await check(people)

    reply, *_ = await people.mention("how do I fix it?", thread_ts=top.ts)

    assert (reply.thread_ts, "db.corp.example" in reply.text) == (top.ts, True)


async def test_channels_share_the_reads_and_each_hears_only_of_its_own(
    replica, check, gadgets, api_server, monkeypatch
):
    theirs, (account, token) = (
        type(gadgets)(api_server),
        api_server.account([{"apiGroups": ["*"], "resources": ["*"], "verbs": ["get", "list"]}]),
    )
    monkeypatch.setenv("KUBECONFIG", str(api_server.kubeconfig(token)))
    config = config_for(namespaces=[gadgets.namespace])
    config["channels"][OTHER_TEAM]["namespaces"] = [theirs.namespace]
    people = await replica(config)
    for channel in (CHANNEL, OTHER_TEAM):
        await people.command("subscribe", channel=channel)
    gadgets.set("mine", DNS), theirs.set("theirs", DNS)

    texts = {sent.channel: sent.text for sent in await check(people)}
    before = len(api_server.requests_by(account))
    await check(people)

    assert ("mine" in texts[CHANNEL], theirs.namespace in texts[CHANNEL]) == (True, False)
    assert ("theirs" in texts[OTHER_TEAM], gadgets.namespace in texts[OTHER_TEAM]) == (True, False)
    assert sum("/gadgets?" in request for request in api_server.requests_by(account)[before:]) == 1


async def test_every_check_is_authorised_again(replica, check, gadgets):
    await (await replica()).command(f"subscribe -n {gadgets.namespace}")
    gadgets.set("db", DNS)
    narrowed = await replica(config_for(namespaces=["elsewhere"]))

    (ended,) = await check(narrowed)

    assert ("no longer access" in ended.text, await check(narrowed)) == (True, [])


async def test_a_channel_that_is_shared_hears_nothing_and_a_failed_look_up_only_delays(
    replica, people, check, gadgets, slack
):
    gadgets.set("db", DNS)
    restarted = await replica()
    slack.failures["conversations.info"].append("internal_error")
    assert await check(restarted) == []
    assert len(await check(restarted)) == 1

    gadgets.set("web", CERTIFICATE)
    slack.ext_shared.add(CHANNEL)
    (ended,) = await check(await replica())
    assert "no longer access" in ended.text


async def test_what_slack_did_not_take_is_still_news(people, check, gadgets, slack):
    gadgets.set("db", DNS)
    slack.failures["chat.postMessage"].append("internal_error")

    assert [len(await check(people)) for _ in range(3)] == [0, 1, 0]


async def test_subscriptions_are_listed_and_ended(people, check, gadgets, redis_server, monkeypatch, capsys):
    assert "hears of that already" in (await people.command(f"subscribe -n {gadgets.namespace}"))[0].text
    (listing,) = await people.command("subscriptions")
    id_ = listing.buttons("Unsubscribe")[0]["value"]
    assert "no such subscription" in (await people.command(f"unsubscribe {id_}", channel=OTHER_TEAM))[0].text
    monkeypatch.setenv("REDIS_URL", redis_server.url)
    await asyncio.to_thread(main, ["subscriptions", "-o", "json"])
    assert json.loads(capsys.readouterr().out)["subscriptions"][0]["id"] == id_

    assert "Ended 1 subscription" in (await people.click(listing, "Unsubscribe"))[0].text
    gadgets.set("db", DNS)

    assert (await check(people), main(["subscribe"])) == ([], 2)


async def test_what_cannot_be_subscribed_to_says_why(replica, gadgets, slack):
    people = await replica(config_for(namespaces=[f"{gadgets.namespace}*"]))
    slack.not_joined.add(OTHER_TEAM)

    for text, channel, says in (
        ("subscribe -n payroll", CHANNEL, "no access to namespace payroll"),
        (f"subscribe -n {gadgets.namespace}x", CHANNEL, f"Did you mean {gadgets.namespace}"),
        ("subscribe --private", CHANNEL, "Leave out --private"),
        ("subscribe", PASTE_ONLY, "only pasted text"),
        ("subscribe", OTHER_TEAM, "Invite me"),
    ):
        (refusal,) = await people.command(text, channel=channel)
        assert (refusal.only_for, says in refusal.text) == (USER, True), refusal.text
    assert await people.bot.responder.service.subscriptions.at() == []
    assert "now subscribes" in (await people.command("subscribe", channel=DM))[0].text


async def test_the_config_declares_one(replica, check, gadgets, slack):
    config = config_for(namespaces=[gadgets.namespace], subscriptions=[{"channel": CHANNEL}])
    people, other = await replica(config), await replica(config)
    await check(people, other)
    gadgets.set("db", DNS)
    await check(people, other)

    assert [sent.text[:1] for sent in slack.sent if not sent.thread_ts] == ["✓", "✗"]
    assert "from the config" in (await other.command("subscriptions"))[0].text
    assert "config declares it" in (await other.command("unsubscribe"))[0].text


async def test_a_flushed_redis_gets_its_subscriptions_back(people, check, gadgets, redis_server):
    gadgets.set("db", DNS)
    with redis.Redis.from_url(redis_server.url) as client:
        client.flushall()

    (summary,) = await check(people)

    assert "1 failing from 1 cause" in summary.text


async def test_without_redis_the_channel_is_told_that_it_ends(gadgets, slack):
    async with bot_in_process(slack, config_for(namespaces=[gadgets.namespace])) as people:
        assert "ends when I restart" in (await people.command("subscribe"))[0].text

    assert "your subscriptions end" in slack.sent[-1].text


async def test_what_may_be_listed_but_not_read_by_itself_is_still_told(
    replica, check, later, gadgets, api_server, monkeypatch
):
    _, token = api_server.account([{"apiGroups": [GADGET.group], "resources": ["*"], "verbs": ["list"]}])
    monkeypatch.setenv("KUBECONFIG", str(api_server.kubeconfig(token)))
    people = await replica()
    await people.command("subscribe")
    gadgets.set("db", DNS)
    await check(people)
    await later(people, hours=2)

    (told,) = await check(people)

    assert "does not resolve" in told.text
