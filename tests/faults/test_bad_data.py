"""What a cluster can hold that no controller meant to write."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cluster.files.snapshot import Snapshot
from bot.cluster.scope import Scope
from bot.core.errors import NoAnswer
from bot.render.formats import formatted
from bot.service.answers import Debug
from bot.systems import known_kinds
from tests.support import cases
from tests.support.gadgets import DNS, GADGET
from tests.support.loading import loaded

JUNK = st.sampled_from([None, True, 7, -1.5, "", "x", [], [None], ["x"], [[]], {}, {"name": 7}, [{"name": []}]])


def places(value, path=()):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield (*path, key)
        yield from places(item, (*path, key))


def replaced(value, path, junk):
    if not path:
        return junk
    copy = value.copy()
    copy[path[0]] = replaced(value[path[0]], path[1:], junk)
    return copy


@settings(max_examples=300)
@given(st.sampled_from(cases.all_cases()), st.data())
async def test_a_field_of_the_wrong_type_still_gets_an_answer(case, data):
    fields = [path for path in places(case.objects) if len(path) > 1 and path[1] not in ("apiVersion", "kind")]
    path = data.draw(
        st.sampled_from([path for path in fields if path[1:] not in (("metadata",), ("metadata", "name"))])
    )
    source = Snapshot(replaced(case.objects, path, data.draw(JUNK)), known_kinds(), {"complete": True})
    try:
        diagnosis = await cases.ask(source, case.ask, Scope())
    except NoAnswer as error:
        assert error.message
        return
    assert diagnosis.target.name in formatted(Debug(diagnosis), "slack")


@pytest.mark.parametrize(
    ("status", "says"),
    [
        (7, "has no status yet"),
        ({"conditions": "Ready"}, "could not be judged"),
        ({"conditions": [7, {"type": [], "status": {}}]}, "could not be judged"),
    ],
)
async def test_a_malformed_status_is_not_healthy(serve, ask, gadgets, status, says):
    assert says in (await ask(await serve(), gadgets.set("db", status=status))).text


async def test_a_reference_cycle(serve, ask, gadgets):
    for name, other in ("ab", "ba"):
        question = gadgets.set(
            name, DNS, spec={"gadgetRef": {"apiVersion": GADGET.api_version, "kind": "Gadget", "name": other}}
        )

    assert "does not resolve" in (await ask(await serve(), question)).text


async def test_a_message_of_a_megabyte(serve, ask, gadgets, slack):
    question = gadgets.set("db", "password=hunter2 " + "https://a:" * 50_000 + "token: " * 70_000)

    assert "is failing" in (await ask(await serve(), question)).text
    assert "hunter2" not in str(slack.sent)


async def test_a_log_of_fifty_megabytes_that_is_not_utf8(serve, ask, gadgets, api_server):
    crashed = {"state": {"waiting": {"reason": "CrashLoopBackOff"}}, "lastState": {"terminated": {"exitCode": 1}}}
    container = {"name": "main", "image": "web:1"}
    pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web", "namespace": gadgets.namespace}}
    pod["spec"] = {"nodeName": "node-1", "containers": [container]}
    pod["status"] = {
        "phase": "Running",
        "containerStatuses": [container | crashed | {"ready": False, "restartCount": 9}],
    }
    log = (b"\xff\xfe" + b"x" * 2**16 + b"\n") * 800 + b"fatal: caf\xe9 is closed, password=hunter2\n"
    node = {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "node-1"}}
    with loaded(api_server, [node, pod], {f"{gadgets.namespace}/web/main.previous.log": log}):
        people = await serve()
        replies = [await ask(people, f"{verb} pod web -n {gadgets.namespace}") for verb in ("debug", "logs")]

    assert all("is closed, password=[redacted]" in reply.text for reply in replies)


async def test_a_reference_into_another_namespace_is_not_followed(serve, ask, gadgets, api_server, account):
    theirs = api_server.namespace()
    spec = {
        "configMapRef": {"name": "plans", "namespace": theirs},
        "gadgetRef": {"kind": "Gadget", "name": "x", "namespace": theirs},
    }

    assert "is failing" in (await ask(await serve(), gadgets.set("db", "broken", spec=spec))).text
    assert [request for request in api_server.requests_by(account[0]) if theirs in request] == []
