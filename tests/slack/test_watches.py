"""Watches. The interval is an hour, so each check happens only when a test makes it due."""

import asyncio

import pytest

from benchmarks.shapes import reconciled, shaped
from bot.core.kinds import SERVICE_ACCOUNT
from bot.slack.watcher import Watcher
from bot.systems.carvel.kinds import APP
from tests.support.bots import OTHER_TEAM, config_for
from tests.support.gadgets import CERTIFICATE, DNS, GADGET
from tests.support.loading import MERGE, loaded
from tests.support.slack_people import CHANNEL, USER

NOTHING = {"associatedResources": {"label": "kapp.k14s.io/app=17", "groupKinds": [{"group": "", "kind": "ConfigMap"}]}}


@pytest.fixture
def replica(start_bot, gadgets):
    async def start(namespace=gadgets.namespace, **settings):
        return await start_bot(config_for(namespaces=[namespace]), watch_interval_seconds=3600, **settings)

    return start


async def check(*replicas):
    """Makes every watch due, lets all the replicas try at once, and returns what they sent."""
    service, slack = replicas[0].bot.responder.service, replicas[0].slack
    before, ids = len(slack.sent), await service.watches.ids()
    for id_ in ids:
        await service.store.delete(f"watch-turn:{id_}")
    await asyncio.gather(*(Watcher(people.bot.responder).check(id_) for people in replicas for id_ in ids))
    return slack.sent[before:]


async def test_a_watch_speaks_only_when_the_cause_changes_or_clears_and_on_one_replica(replica, gadgets):
    other, people = await replica(), await replica()
    top, _, started = await people.command("watch " + gadgets.set("db", DNS))
    assert (started.thread_ts, "Watching" in started.text) == (top.ts, True)
    assert await check(people, other) == []

    gadgets.set("db", CERTIFICATE)
    update, news = await check(people, other)
    assert (update.via, update.ts, news.thread_ts) == ("update", top.ts, top.ts)
    assert "certificate" in update.text
    assert "New cause" in news.text
    assert await check(people, other) == []

    gadgets.set("db")
    update, news = await check(other)
    assert "is healthy" in update.text
    assert "The watch has ended" in news.text
    assert "None is running" in (await people.command("watches"))[0].text


async def test_watches_are_capped_listed_and_stopped(replica, gadgets):
    people = await replica(watches_per_channel=1)
    first, _ = await people.command(gadgets.set("one", DNS))
    second, _ = await people.command(gadgets.set("two", DNS))
    await people.click(first, "Watch")

    assert "already being watched" in (await people.click(first, "Watch"))[0].text
    assert "limit of 1 watch" in (await people.click(second, "Watch"))[0].text
    (listing,) = await people.command("watches")
    id_ = listing.buttons("Stop")[0]["value"]
    assert "There is no watch" in (await people.command(f"unwatch {id_}", channel=OTHER_TEAM, user="U0ELSE"))[0].text
    assert "Stopped watch" in (await people.click(listing, "Stop"))[0].text
    assert "Watching" in (await people.click(second, "Watch"))[0].text


async def test_a_watch_ends_at_its_time_limit(replica, gadgets):
    people = await replica(watch_minutes=1e-9)
    await people.command("watch " + gadgets.set("db", DNS))

    (ended,) = await check(people)

    assert "reached its time limit" in ended.text
    assert await check(people) == []


async def test_every_check_is_authorised_again(replica, gadgets):
    await (await replica()).command("watch " + gadgets.set("db", DNS))
    gadgets.set("db", CERTIFICATE)

    (ended,) = await check(await replica("elsewhere"))

    assert "no longer access" in ended.text
    assert "certificate" not in ended.text


async def test_an_object_that_vanishes_is_said_once_and_never_called_healthy(replica, gadgets, api_server):
    people = await replica()
    await people.command("watch " + gadgets.set("db", DNS))
    api_server.call("DELETE", f"/apis/{GADGET.api_version}/namespaces/{gadgets.namespace}/gadgets/db")

    (trouble,) = await check(people)

    assert "There is no Gadget called db" in trouble.text
    assert await check(people) == []


async def test_what_cannot_be_watched_says_why(replica, gadgets, slack):
    people = await replica()

    assert "nothing to watch for" in (await people.command("watch " + gadgets.set("fine")))[-1].text
    assert "Leave out --private" in (await people.command("watch --private " + gadgets.set("db", DNS)))[-1].text
    slack.not_joined.add(CHANNEL)
    refusal = (await people.command("watch " + gadgets.set("db", DNS)))[-1]
    assert (refusal.only_for, "Invite me" in refusal.text) == (USER, True)


async def test_one_failed_look_up_of_the_channel_does_not_end_a_watch(start_bot, gadgets, slack):
    config = config_for(channels={"*": {"clusters": ["prod"], "namespaces": [gadgets.namespace]}})
    await (await start_bot(config, watch_interval_seconds=3600)).command("watch " + gadgets.set("db", DNS))
    restarted = await start_bot(config, watch_interval_seconds=3600)
    slack.failures["conversations.info"].append("internal_error")
    gadgets.set("db")

    assert await check(restarted) == []
    assert "The watch has ended" in (await check(restarted))[-1].text


async def test_a_watch_ends_without_news_once_its_channel_is_shared(replica, gadgets, slack):
    await (await replica()).command("watch " + gadgets.set("db", DNS))
    gadgets.set("db", CERTIFICATE)
    slack.ext_shared.add(CHANNEL)

    (ended,) = await check(await replica())

    assert "no longer access" in ended.text


async def test_the_button_watches_the_object_as_it_is_now(replica, gadgets):
    people = await replica()
    answer, _ = await people.command(gadgets.set("db", DNS))
    gadgets.set("db")

    update, refusal = await people.click(answer, "Watch")

    assert (update.ts, "is healthy" in update.text) == (answer.ts, True)
    assert "nothing to watch for" in refusal.text


def sync(api_server, app, minute, error=""):
    """As kapp-controller writes an App's status."""
    status = reconciled(error) | {
        "deploy": {"startedAt": f"2026-01-01T11:{minute}:00Z", "finished": True, "kapp": NOTHING}
    }
    status["observedGeneration"] = api_server.call("GET", api_server.path_of(app))["metadata"]["generation"] + 1
    api_server.call("PATCH", api_server.path_of(app), {"status": status}, content_type=MERGE)


@pytest.mark.parametrize(
    ("error", "says"), [("", "stayed healthy through a sync of App web"), (DNS, "is failing again")]
)
async def test_a_fix_counts_only_after_the_next_sync(replica, gadgets, api_server, error, says):
    app = shaped(APP, gadgets.namespace, "web", spec={"serviceAccountName": "installer"}, status=reconciled(DNS))
    with loaded(api_server, [app, shaped(SERVICE_ACCOUNT, gadgets.namespace, "installer")]):
        people = await replica()
        await people.command(f"watch app.kappctrl.k14s.io web -n {gadgets.namespace}")

        sync(api_server, app, 10)
        _, hope = await check(people)
        quiet = await check(people)
        sync(api_server, app, 20, error)
        *_, outcome = await check(people)

    assert "I keep watching until App web has synced again" in hope.text
    assert quiet == []
    assert says in outcome.text
    assert len(await people.bot.responder.service.watches.ids()) == bool(error)
