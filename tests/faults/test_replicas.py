"""Replicas that start, stop, die and lose their socket."""

import asyncio
import json
import socket

import aiohttp
import pytest
import redis

from tests.support.bots import config_for
from tests.support.gadgets import DNS
from tests.support.processes import PATIENCE, eventually, free_port


async def fetch(people, path):
    async with aiohttp.request("GET", people.url + path) as response:
        return response.status, await response.text()


def hold(relay, name):
    """Holds requests for one Gadget at the relay. Returns the events `reached` and `release`."""
    reached, release = asyncio.Event(), asyncio.Event()

    async def interfere(request):
        if request.path.endswith(f"/gadgets/{name}"):
            reached.set()
            await release.wait()

    relay.interfere = interfere
    return reached, release


async def test_identical_questions_cause_one_walk_and_one_answer_each(serve, relay, gadgets, slack):
    replicas = [await serve(via=relay.url, http=True, cache_seconds=3600) for _ in range(2)]
    question, (_, release) = gadgets.set("db", DNS), hold(relay, "db")

    await asyncio.gather(*(people.command(question, user=f"U{n}") for n, people in enumerate(replicas * 5)))
    release.set()
    await slack.until(lambda: len([sent for sent in slack.sent if not sent.thread_ts]) == 10)

    assert len([path for path in relay.seen if path.endswith("/gadgets/db")]) == 10  # The walk, and nine checks.
    assert len({sent.buttons()[0]["value"] for sent in slack.sent if not sent.thread_ts}) == 1


async def test_sigterm_finishes_the_answers_in_flight(serve, said, relay, gadgets, slack):
    people, (reached, release) = await serve(via=relay.url, shutdown_seconds=PATIENCE), hold(relay, "db")
    await people.command(gadgets.set("db", DNS))
    await reached.wait()

    people.process.popen.terminate()
    await said(people, "stopping")
    await slack.until(lambda: not slack.sockets)
    release.set()

    await slack.message_with("does not resolve")
    assert await asyncio.to_thread(people.process.popen.wait) == 0


async def test_an_answer_that_outlasts_the_shutdown_is_an_apology(serve, relay, gadgets, slack):
    people, (reached, _) = await serve(via=relay.url, shutdown_seconds=0.01), hold(relay, "db")
    await people.command(gadgets.set("db", DNS))
    await reached.wait()

    people.process.popen.terminate()

    assert (await slack.message_with("Please ask again")).only_for


async def test_the_socket_dropped(serve, ask, gadgets, slack):
    people = await serve()
    assert (await fetch(people, "/readyz"))[0] == 200
    slack.accepting.clear()

    await (await slack.until(lambda: slack.sockets))[0].close()
    await slack.until(lambda: slack.calls["apps.connections.open"] > 1)
    assert [(await fetch(people, path))[0] for path in ("/readyz", "/healthz")] == [503, 200]

    slack.accepting.set()
    assert "does not resolve" in (await ask(people, gadgets.set("db", DNS))).text
    assert (await fetch(people, "/readyz"))[0] == 200


async def test_a_replica_killed_during_a_watch(serve, relay, gadgets, slack):
    settings = {"via": relay.url, "watch_interval_seconds": 0.2, "deadline_seconds": 5}
    doomed = await serve(**settings)
    await doomed.command("watch " + gadgets.set("db", DNS))
    started = await slack.message_with("Watching")
    reached, release = hold(relay, "db")
    await reached.wait()

    doomed.process.kill()
    release.set()
    gadgets.set("db")
    await serve(**settings)

    assert (await slack.message_with("The watch has ended")).thread_ts == started.thread_ts


async def test_metrics_and_json_logs(serve, ask, said, gadgets):
    people = await serve()
    await ask(people, gadgets.set("db", DNS))

    audit, (_, metrics) = json.loads(await said(people, "kubewhy.audit")), await fetch(people, "/metrics")

    assert audit | {"verb": "debug", "cluster": "prod", "name": "db", "outcome": "failing"} == audit
    assert 'kubewhy_questions_total{outcome="failing",verb="debug"} 1.0' in metrics
    assert {json.loads(line)["level"] for line in people.process.lines} == {"info"}


async def test_a_failed_handshake_gets_a_new_url_and_a_long_outage_fails_liveness(serve, ask, gadgets, slack):
    people = await serve(offline_seconds=0)
    assert (await fetch(people, "/healthz"))[0] == 200
    slack.failures["handshake"].append("refused")
    slack.accepting.clear()

    await (await slack.until(lambda: slack.sockets))[0].close()
    await slack.until(lambda: slack.calls["apps.connections.open"] > 2)
    assert (await fetch(people, "/healthz"))[0] == 503

    slack.accepting.set()
    assert "does not resolve" in (await ask(people, gadgets.set("db", DNS))).text
    assert (await fetch(people, "/healthz"))[0] == 200


@pytest.mark.parametrize("way", ["command", "mention"])
async def test_a_replica_killed_after_the_ack(serve, relay, gadgets, slack, redis_server, way):
    doomed, (reached, release) = await serve(via=relay.url), hold(relay, "db")
    question = gadgets.set("db", DNS)
    await getattr(doomed, way)(f"fix {question} --set PASSWORD=hunter2xyz" if way == "command" else question)
    await getattr(doomed, way)(question.replace("db", "db --private", 1))
    await reached.wait()
    with redis.Redis.from_url(redis_server.url) as client:
        await asyncio.to_thread(eventually, lambda: client.xlen("kubewhy:unanswered") == 2, "both to be kept")
        assert "hunter2" not in str(client.xrange("kubewhy:unanswered"))
        doomed.process.kill()
        release.set()

        heirs = [await serve(takeover_seconds=0.4, cache_seconds=0) for _ in range(2)]
        assert (await slack.message_with("does not resolve")).channel
        await asyncio.to_thread(eventually, lambda: not client.xlen("kubewhy:unanswered"), "both to be taken")
    for heir in heirs:
        heir.process.popen.terminate()
        await asyncio.to_thread(heir.process.popen.wait)
    assert sum("another replica left" in line for heir in heirs for line in heir.process.lines) == 2


async def test_the_config_is_reloaded_and_a_bad_one_keeps_the_old(serve, ask, said, gadgets, tmp_path):
    people, question = await serve(config_for(namespaces=["other"]), reload_seconds=0.05), gadgets.set("db", DNS)
    (path,) = tmp_path.glob("config-*.yaml")
    assert "no access" in (await ask(people, question)).text

    def save(text):
        """In one step: on a busy disk, a file written in place stays empty for longer than a round here."""
        (draft := tmp_path / "draft").write_text(text)
        draft.replace(path)

    save(json.dumps(config_for(namespaces=[gadgets.namespace])))
    await said(people, "reloaded the config")
    assert "does not resolve" in (await ask(people, question)).text

    save("channels: {C1: {team: nobody}}")
    assert "names the team nobody" in await said(people, "keeping the old config")
    assert "does not resolve" in (await ask(people, question)).text
    assert "kubewhy_config_rejected 1" in (await fetch(people, "/metrics"))[1]


async def test_a_rule_file_is_reloaded_and_a_bad_one_stops_a_start(serve, ask, said, gadgets, tmp_path):
    def save(text):
        (draft := tmp_path / "draft").write_text(f"version: 1\n{text}")
        draft.replace(tmp_path / "rules.yaml")

    config, question = config_for(namespaces=[gadgets.namespace], rules=["rules.yaml"]), gadgets.set("db", DNS)
    save("contacts: [{kind: Gadget, owner: Gizmos}]")
    people = await serve(config, reload_seconds=0.05)
    assert "Owner: Gizmos" in (await ask(people, question)).text

    save("contacts: [{kind: Gadget, mention: U0ONCALL}]")
    await said(people, "reloaded the config")
    save("contacts: [{kind: Gadget}]")
    assert "rules.yaml:2" in await said(people, "keeping the old config")

    assert "Owner: @U0ONCALL" in (await ask(people, question)).text
    with pytest.raises(AssertionError, match=r"rules\.yaml:2"):
        await serve(config)


async def test_a_replica_killed_in_the_middle_of_an_incident(serve, relay, gadgets, slack):
    settings = {"via": relay.url, "subscription_interval_seconds": 0.2, "settling_seconds": 0, "takeover_seconds": 3}
    doomed = await serve(**settings)
    await doomed.command("subscribe")
    await slack.message_with("subscription starts")
    gadgets.set("db", DNS)
    top = await slack.message_with("does not resolve")
    reached = asyncio.Event()

    async def die(request):
        doomed.process.kill()
        reached.set()

    relay.interfere = die  # The next read belongs to the next check, so this one's message is stored.
    await reached.wait()
    gadgets.set("db")
    await asyncio.gather(serve(**settings), serve(**settings))

    assert (await slack.message_with("Cleared after")).thread_ts == top.ts


async def test_a_star_listens_on_ipv4_and_ipv6(serve):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6")
    await serve(host="*", port=(port := free_port()))

    for host in ("127.0.0.1", "[::1]"):
        async with aiohttp.request("GET", f"http://{host}:{port}/healthz") as response:
            assert response.status == 200
