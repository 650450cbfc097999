"""`POST /alerts`."""

import asyncio
import json
from unittest.mock import ANY

import aiohttp
import pytest

from bot.service.metrics import ALERTS
from tests.support.alertmanager import Alertmanager
from tests.support.binaries import debian_binary
from tests.support.bots import OTHER_TEAM, PASTE_ONLY, config_for
from tests.support.cases import case_named
from tests.support.gadgets import DNS
from tests.support.processes import eventually
from tests.support.slack_people import CHANNEL

TOKEN = "fake-alerts-token"


@pytest.fixture
def receiver(replica, gadgets):
    async def start(routes=({"channel": CHANNEL},), config=None, **settings):
        config = (config or config_for(namespaces=[gadgets.namespace])) | {"alertRoutes": routes}
        return await replica(config, **{"alerts_token": TOKEN} | settings)

    return start


@pytest.fixture
def about(gadgets):
    def about(name, alertname="GadgetNotReady", status="firing", **labels):
        named = {"alertname": alertname, "customresource_kind": "Gadget", "name": name, "namespace": gadgets.namespace}
        return {"status": status, "labels": named | labels, "startsAt": "2026-01-01T11:00:00Z"}

    return about


async def post(people, body, token=TOKEN):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    url = f"http://127.0.0.1:{people.bot.port}/alerts"
    async with aiohttp.request("POST", url, data=body, headers=headers) as response:
        return response.status, await response.text()


async def send(people, *alerts, status=200):
    before = len(people.slack.sent)
    answered, text = await post(people, json.dumps({"receiver": "kubewhy", "alerts": alerts}))
    assert answered == status, text
    return [sent for sent in people.slack.sent[before:] if sent.payload["text"] != "Details"]


async def test_the_route_is_guarded(receiver, slack):
    off, on = await receiver(alerts_token=None), await receiver(alerts_bytes=1000)
    empty = '{"alerts": []}'

    assert [(await post(off, empty))[0], (await post(on, empty))[0]] == [404, 200]
    assert [(await post(on, empty, token))[0] for token in ("", "wrong", "wröng")] == [401] * 3
    assert [(await post(on, body))[0] for body in ("", "[]", "[" * 900, '{"alerts": [{}]}', b"\xff")] == [400] * 5
    assert (await post(on, empty.ljust(1000)))[0] == 200
    assert await post(on, empty.ljust(1002)) == (413, ANY)
    assert slack.sent == []


async def test_alerts_with_one_cause_share_a_thread_and_a_repeat_posts_nothing(receiver, about, gadgets, slack):
    people, other = await receiver(), await receiver(http=True)
    for name in ("db", "queue", "web"):
        gadgets.set(name, DNS)

    await asyncio.gather(*(send(one, about("db"), about("queue")) for one in (people, other)))
    (top,) = [sent for sent in slack.sent if not sent.thread_ts]
    update, joined = await send(other, about("db"), about("web", "WebDown"))

    assert ("does not resolve" in top.text, "2 × Gadget" in top.text, "GadgetNotReady" in top.text) == (True,) * 3
    assert (update.ts, "3 × Gadget" in update.text) == (top.ts, True)
    assert (joined.thread_ts, "WebDown" in joined.text) == (top.ts, True)
    assert await send(people, about("db"), about("queue"), about("web", "WebDown")) == []


@pytest.mark.parametrize("alert_comes_first", [True, False])
async def test_an_alert_shares_the_subscriptions_thread(receiver, about, check, gadgets, alert_comes_first):
    people = await receiver()
    await people.command("subscribe")
    gadgets.set("db", DNS)

    said = [
        *(await check(people) if not alert_comes_first else ()),
        *await send(people, about("db")),
        *await check(people),
    ]

    assert len([sent for sent in said if sent.via == "post" and not sent.thread_ts]) == 1


async def test_a_resolved_alert_is_checked_and_followed_up_across_a_restart(receiver, about, check, gadgets):
    people = await receiver()
    gadgets.set("db", DNS)
    (top,) = await send(people, about("db"))

    _, doubt = await send(people, about("db", status="resolved"))
    assert await send(people, about("db", status="resolved")) == []
    restarted = await receiver()
    assert await check(restarted) == []
    gadgets.set("db")
    closing, _ = await check(restarted)

    assert (doubt.thread_ts, "the fault is still there" in doubt.text) == (top.ts, True)
    assert (closing.thread_ts, "Cleared after" in closing.text) == (top.ts, True)


async def test_a_true_recovery_closes_at_once_and_a_return_keeps_the_thread(receiver, about, gadgets):
    people = await receiver(settling_seconds=3600)
    gadgets.set("db", DNS)
    (top,) = await send(people, about("db"))

    gadgets.set("db")
    closing, _ = await send(people, about("db", status="resolved"))
    gadgets.set("db", DNS)
    _, again = await send(people, about("db"))

    assert [(sent.thread_ts, sent.text[:9]) for sent in (closing, again)] == [
        (top.ts, "✓ Cleared"),
        (top.ts, "It is fai"),
    ]


@pytest.mark.parametrize(
    ("labels", "says"),
    [
        ({"name": "absent"}, "nothing that I can read"),
        ({"customresource_kind": ""}, "nothing that I can read"),
        ({"namespace": "payroll"}, "nothing that I can read"),
        ({"cluster": "another"}, "nothing that I can read"),
        ({"name": "fine"}, "no fault that explains it"),
    ],
)
async def test_an_alert_that_leads_to_no_cause_is_passed_on_redacted(
    receiver, about, gadgets, redis_server, labels, says
):
    people = await receiver()
    gadgets.set("db", DNS), gadgets.set("fine")
    alert = about("db") | {"annotations": {"description": "<!channel> postgres://app:fakeQw81zzk2@db is slow"}}
    alert["labels"] |= labels | {"password": "fakeRt55mmq7"}

    (top,) = await send(people, alert)
    stored = await people.bot.responder.service.store.get(f"board:{'' if 'cluster' in labels else 'prod'}:{CHANNEL}")
    closing, _ = await send(people, alert | {"status": "resolved"})

    assert (says in top.text, "is slow" in top.text, "does not resolve" in top.text) == (True, True, False)
    assert [word for word in ("fakeQw81zzk2", "fakeRt55mmq7") if word in f"{top.payload} {stored}"] == []
    assert "<!channel>" not in top.payload["text"]
    assert (closing.thread_ts, "alert's own word" in closing.text) == (top.ts, True)


async def test_the_first_route_that_matches_and_does_not_exclude_wins(receiver, about):
    routes = [
        {"channel": OTHER_TEAM, "match": {"team": "oth*"}},
        {"channel": PASTE_ONLY, "receiver": "another"},
        {"channel": CHANNEL, "match": {"severity": "*"}},
        {"channel": PASTE_ONLY, "match": {"severity": "page"}},
    ]
    people = await receiver(routes, config_for(namespaces=["*", "!payroll"]))
    alerts = [about("a", team="other"), about("b", severity="page"), about("c", severity="page", namespace="payroll")]

    said = await send(people, *alerts, about("unrouted"), status=422)

    assert {sent.channel: sent.text.partition("\nname: ")[2][0] for sent in said} == {
        OTHER_TEAM: "a",
        CHANNEL: "b",
        PASTE_ONLY: "c",
    }


async def test_what_slack_did_not_take_is_asked_for_again(receiver, about, gadgets, slack):
    people = await receiver()
    gadgets.set("db", DNS)
    slack.failures["chat.postMessage"].append("internal_error")

    assert await send(people, about("db"), status=503) == []
    assert "GadgetNotReady" in (await send(people, about("db")))[0].text


async def test_a_channel_that_is_shared_gets_no_alert(receiver, about, slack):
    slack.ext_shared.add(CHANNEL)

    assert await send(await receiver(), about("db"), status=422) == []


async def test_grafanas_alert_about_a_pod_is_answered_for_its_deployment(receiver, tmp_path):
    case = case_named("workloads/rollout-stuck-behind-old-pods")
    pod = next(obj["metadata"] for obj in case.objects if obj["kind"] == "Pod")
    people = await receiver(config=config_for(case.write(tmp_path), namespaces=[pod["namespace"]]))
    labels = {"alertname": "Restarts", "namespace": pod["namespace"], "pod": pod["name"]}
    extras = {"annotations": None, "values": {"B": 44.2}, "silenceURL": "", "fingerprint": "c6eadffa33fcdf37"}

    (top,) = await send(people, {"status": "firing", "labels": labels, **extras})

    assert top.text.startswith("✗ Deployment")


async def test_with_a_real_alertmanager(receiver, about, gadgets, slack, tmp_path):
    if not await asyncio.to_thread(debian_binary, "prometheus-alertmanager"):
        pytest.skip("needs prometheus-alertmanager on PATH, or apt")
    people, labels = await receiver(), about("db")["labels"]
    gadgets.set("db", DNS)
    sender = await asyncio.to_thread(Alertmanager, tmp_path, f"http://127.0.0.1:{people.bot.port}/alerts", TOKEN)
    try:
        await asyncio.to_thread(sender.send, labels)
        top = await slack.message_with("does not resolve")
        taken = ALERTS.labels("taken")._value
        so_far = taken.get()
        await asyncio.to_thread(eventually, lambda: taken.get() > so_far + 2, "repeats")
        gadgets.set("db")
        await asyncio.to_thread(sender.send, labels, resolved=True)
        closing = await slack.message_with("Cleared after")
    finally:
        sender.process.kill()

    assert closing.thread_ts == top.ts
    assert [sent for sent in slack.sent if sent.via == "post" and not sent.thread_ts] == [top]
