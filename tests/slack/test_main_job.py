"""`kubewhy serve` as a real process, with a read-only token, a real API server and real Redis."""

import json

import pytest

from tests.support.bots import ANSWER, OTHER_TEAM, QUESTION, bot_as_process, config_for
from tests.support.cases import case_named
from tests.support.loading import loaded
from tests.support.slack_people import CHANNEL, USER

READ_ONLY = [
    {"apiGroups": ["packaging.carvel.dev", "kappctrl.k14s.io", "apps"], "resources": ["*"], "verbs": ["get", "list"]},
    {"apiGroups": [""], "resources": ["serviceaccounts", "pods", "events"], "verbs": ["get", "list"]},
]


@pytest.mark.parametrize("http", [False, True], ids=["socket-mode", "http"])
async def test_answers_caches_and_refuses(http, api_server, redis_server, slack, tmp_path):
    account, token = api_server.account(READ_ONLY)
    settings = {"kubeconfig": api_server.kubeconfig(token), "redis_url": redis_server.url, "cache_seconds": 3600}
    with loaded(api_server, case_named("carvel/service-account-missing").objects):
        async with bot_as_process(slack, config_for(), tmp_path, http=http, **settings) as people:
            await people.command(QUESTION)
            answer = await slack.message_with(ANSWER)
            details = await slack.message_with("Objects")
            requests = api_server.requests_by(account)

            await people.command("pkgi/foo --namespace=bar", user="U0SECOND")
            again = await slack.message_with("ago")
            await people.command(QUESTION, channel=OTHER_TEAM)
            refusal = await slack.message_with("no access")

    assert (answer.via, answer.channel, answer.thread_ts) == ("post", CHANNEL, "")
    assert "kubectl -n bar create serviceaccount foo-sa" in answer.text
    assert details.thread_ts == answer.ts
    assert {request.split()[0] for request in requests} <= {"get", "list"}
    assert ANSWER in again.text
    rechecked = api_server.requests_by(account)[len(requests) :]
    assert {request.split()[0] for request in rechecked} == {"get"}
    assert len(rechecked) <= 3
    assert refusal.only_for == USER
    assert "namespaces: [other, bar]" in refusal.text
    audit = [line for line in map(json.loads, people.process.lines) if line["logger"] == "kubewhy.audit"]
    assert [(line["user"], line["channel"], line["name"]) for line in audit[:2]] == [
        (user, CHANNEL, "foo") for user in (USER, "U0SECOND")
    ]
