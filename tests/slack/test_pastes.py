"""Pasted output, with no cluster: in a mention, in a snippet, and through the shortcut."""

import base64
import logging
import re

import pytest
import redis
import yaml
from aiohttp import test_utils, web

from bot.slack.snippets import file_host
from tests.support.bots import ANSWER, PASTE_ONLY, config_for
from tests.support.cases import case_named
from tests.support.slack_api import SlackApi
from tests.support.slack_messages import AUTHOR, as_slack_sends, diagnose_this, direct_message, snippet
from tests.support.slack_people import CHANNEL, USER

INSTALL = yaml.safe_dump(case_named("carvel/service-account-missing").objects[0])
PASSWORD = "fake-Tr0ub4dor-77x"
LEAKY = (
    "vendir: Error: Syncing directory '0':\n  Syncing directory '.' with git contents:\n"
    f"    fatal: unable to access 'https://ci:{PASSWORD}@git.corp.invalid/x.git/': "
    "Could not resolve host: git.corp.invalid"
)
CRASHING_POD = """
apiVersion: v1
kind: Pod
metadata: {name: web-1, namespace: shop}
spec: {nodeName: node-1, containers: [{name: app, image: web}]}
status:
  phase: Running
  containerStatuses:
  - name: app
    restartCount: 7
    state: {waiting: {reason: CrashLoopBackOff}}
    lastState: {terminated: {exitCode: 1}}
"""


def fenced(text):
    return as_slack_sends(f"why does this fail?\n```$ kubectl get it -o yaml\n{text}```\nThanks!")


async def paste(people, text, **fields):
    return await people.mention(fenced(text), **{"channel": PASTE_ONLY} | fields)


async def test_an_object_is_diagnosed_with_one_command_to_paste_next(people):
    (answer,) = await paste(people, INSTALL, ts="1700000001.000001")

    assert answer.text.startswith(f"✗ PackageInstall bar/foo is failing\n{ANSWER}")
    assert (
        "paste its output here with a mention of me.\nkubectl -n bar get serviceaccount foo-sa -o yaml" in answer.text
    )
    assert (answer.thread_ts, answer.only_for, answer.buttons()) == ("1700000001.000001", "", [])


async def test_each_paste_in_a_thread_adds_to_the_last(people):
    thread = {"thread_ts": "1700000001.000001"}

    (of_row,) = await paste(people, "shop   web-1   0/1   CrashLoopBackOff   7 (2m ago)   14m\n", **thread)
    (of_pod,) = await paste(people, CRASHING_POD, **thread)
    (of_log,) = await paste(people, "starting\nDATABASE_URL is not set\n", **thread)

    assert "kubectl -n shop get pod web-1 -o yaml" in of_row.text
    assert "kubectl -n shop logs pod/web-1 --container=app --tail=40 --previous" in of_pod.text
    assert "container app exits with code 1: DATABASE_URL is not set" in of_log.text


DESCRIBED = """Name:         foo
Namespace:    bar
API Version:  packaging.carvel.dev/v1alpha1
Kind:         PackageInstall
Status:
  Conditions:
    Message:  Error (see .status.usefulErrorMessage for details)
    Status:   True
    Type:     ReconcileFailed
  Useful Error Message:  Preparing kapp: Getting service account: serviceaccounts "foo-sa" not found
Events:  <none>
"""
STATUS = yaml.safe_dump({"status": yaml.safe_load(INSTALL)["status"]})
KCTRL = "Name       foo\nNamespace  bar\nStatus     Reconcile failed\n\nkctrl: Error: Reconciling app: Deploy failed\n"
COMMAND = "$ kctrl package installed update -i foo -n bar\nkctrl: Error: Reconciling: it did not work\n"


@pytest.mark.parametrize("text", [INSTALL, DESCRIBED, STATUS, KCTRL, COMMAND])
async def test_a_paste_that_names_an_object_is_diagnosed_live(people, text):
    live, _ = await people.mention(as_slack_sends(f"```{text}```"))

    assert live.text.startswith(f"✗ PackageInstall bar/foo is failing\n{ANSWER}")
    assert live.buttons("Refresh")


@pytest.mark.parametrize(("text", "says"), [(DESCRIBED, "foo-sa does not exist"), (COMMAND, "in pkgi foo")])
async def test_with_no_cluster_its_kind_and_name_are_kept(people, text, says):
    (answer,) = await people.mention(as_slack_sends(f"```{text}```"), channel=PASTE_ONLY)

    assert says in answer.text
    assert re.search(r"kubectl -n bar get (packageinstall\S+|pkgi) foo -o yaml", answer.text)


async def test_a_namesake_or_what_is_out_of_scope_is_answered_from_the_text(people):
    elsewhere = yaml.safe_load(INSTALL)
    elsewhere["metadata"]["uid"] = "0a1b2c3d-0000-4000-8000-000000000001"

    (namesake,) = await paste(people, yaml.safe_dump(elsewhere), channel=CHANNEL)
    (out_of_scope,) = await paste(people, CRASHING_POD, channel=CHANNEL)
    live, _ = await people.click(namesake, "Check in prod")

    assert "no cluster was read" in namesake.text
    assert live.buttons("Refresh")
    assert out_of_scope.buttons() == []


async def test_a_live_answer_that_is_better_than_the_paste_says_so(start_bot, gadgets):
    people = await start_bot(config_for(namespaces=[gadgets.namespace]))
    gadgets.set("db")
    row = f"$ kubectl get gadget -n {gadgets.namespace}\nNAME   READY   MESSAGE\ndb     False   it exploded\n"

    live, _ = await people.mention(as_slack_sends(f"```{row}```"))

    assert "is healthy" in live.text
    assert "The paste says otherwise" in live.text


async def test_an_outsider_may_paste_but_gets_no_button_to_the_cluster(people, slack):
    slack.ext_shared.add(CHANNEL)

    (answer,) = await paste(people, INSTALL, channel=CHANNEL, user="U0GUEST", user_team="T0ELSEWHERE")

    assert ANSWER in answer.text
    assert answer.buttons() == []


async def test_a_dm_takes_a_snippet(people, slack):
    answer, _ = await direct_message(people, "", subtype="file_share", files=[snippet(slack, INSTALL)])

    assert ANSWER in answer.text


async def test_a_channel_with_no_entry_is_refused_before_any_download(people, slack):
    (reply,) = await people.mention("", channel="C0UNLISTED1", files=[snippet(slack, INSTALL)])

    assert "This channel has no access" in reply.text
    assert slack.calls["download"] == 0


async def test_pastes_are_rate_limited_and_audited(start_bot, broken_install, caplog):
    people = await start_bot(config_for(broken_install), user_asks_per_minute=1)
    caplog.set_level(logging.INFO, "kubewhy.audit")

    await paste(people, INSTALL)
    (reply,) = await paste(people, INSTALL)

    assert "reached the limit" in reply.text
    lines = [record.fields for record in caplog.records if record.name == "kubewhy.audit"]
    assert [(line["verb"], line["outcome"]) for line in lines] == [("paste", "answered"), ("paste", "busy")]


async def test_a_credential_is_hidden_everywhere_and_its_author_told(people, redis_server, caplog):
    caplog.set_level(logging.DEBUG, "kubewhy")
    caplog.set_level(logging.DEBUG, "bot")
    encoded = base64.b64encode(PASSWORD.encode()).decode()
    secret = f"apiVersion: v1\nkind: Secret\nmetadata: {{name: git, namespace: bar}}\ndata: {{k: {encoded}}}\n"

    warning, answer = await paste(people, f"{INSTALL}  deploy: {{stderr: 'password={PASSWORD}'}}\n---\n{secret}")

    assert (warning.only_for, answer.only_for) == (USER, "")
    assert "the data of Secret git" in warning.text
    assert ANSWER in answer.text
    with redis.Redis.from_url(redis_server.url) as store:
        stored = b"".join(store.get(key) for key in store.scan_iter(_type="string")).decode()
    assert "foo-sa" in stored
    kept = stored + caplog.text + str([record.__dict__ for record in caplog.records]) + str([warning, answer])
    assert PASSWORD not in kept
    assert encoded not in kept


async def test_a_credential_beside_a_command_is_not_audited(people, caplog):
    caplog.set_level(logging.INFO, "kubewhy.audit")
    token = "ghp_" + "aB3" * 12

    warning, reply = await people.mention(f"pkgi {token}")

    assert "seems to hold a credential" in warning.text
    assert token.lower() not in (reply.text + str([record.__dict__ for record in caplog.records])).lower()


async def test_the_shortcut_answers_in_the_thread_and_warns_the_author_once(people):
    message = {"user": AUTHOR, "text": as_slack_sends(LEAKY)}

    warning, answer = await diagnose_this(people, message, channel=PASTE_ONLY)
    (second,) = await diagnose_this(people, message, channel=PASTE_ONLY)

    assert (warning.via, warning.channel) == ("post", AUTHOR)
    assert "seems to hold a credential" in warning.text
    assert "git.corp.invalid does not resolve" in answer.text
    assert answer.thread_ts == second.thread_ts == message["ts"]
    assert PASSWORD not in str([warning, answer])


async def test_an_author_who_takes_no_dm_is_warned_in_the_channel(people, slack):
    slack.not_joined.add(AUTHOR)

    warning, _ = await diagnose_this(people, {"user": AUTHOR, "text": LEAKY}, channel=PASTE_ONLY)

    assert (warning.channel, warning.only_for) == (PASTE_ONLY, AUTHOR)


async def test_the_shortcut_reads_the_messages_snippet(people, slack):
    (answer,) = await diagnose_this(people, {"user": AUTHOR, "files": [snippet(slack, INSTALL)]}, channel=PASTE_ONLY)

    assert ANSWER in answer.text


async def test_a_shared_channels_file_is_looked_up_first(people, slack, monkeypatch):
    file = snippet(slack, INSTALL)
    monkeypatch.setattr(SlackApi, "_files_info", lambda api, body: {"file": file}, raising=False)

    answer, _ = await people.mention("", files=[{"id": file["id"], "file_access": "check_file_info"}])

    assert ANSWER in answer.text


async def test_without_the_scope_it_says_so(people, slack):
    slack.scopes.remove("files:read")

    (reply,) = await people.mention("", files=[snippet(slack, INSTALL)])

    assert reply.only_for == USER
    assert "lacks the files:read scope" in reply.text


@pytest.mark.parametrize(
    ("settings", "file", "says", "downloads"),
    [
        ({"paste_bytes": 100}, {}, "larger than the limit of 100 bytes", 0),
        ({"paste_bytes": 100}, {"size": 1}, "larger than the limit of 100 bytes", 1),
        ({"disable": "snippets"}, {}, "snippets are turned off", 0),
        ({}, {"mode": "hosted", "mimetype": "image/png"}, "cannot read pictures", 0),
        ({}, {"url_private": "http://[bad"}, "I cannot read the file", 0),
    ],
)
async def test_a_file_that_is_not_read_gets_the_reason(
    start_bot, broken_install, slack, settings, file, says, downloads
):
    people = await start_bot(config_for(broken_install), **settings)

    (reply,) = await people.mention("", files=[snippet(slack, INSTALL, **file)])

    assert says in reply.text
    assert slack.calls["download"] == downloads


@pytest.fixture
async def elsewhere():
    """A server that is not Slack's, and that notes every request."""
    requests = []

    async def note(request):
        requests.append(request)
        return web.Response(text=INSTALL)

    async with test_utils.RawTestServer(note) as server:
        server.requests = requests
        yield server


@pytest.fixture
def redirects(monkeypatch):
    """By file name, where Slack's file host sends the request on to."""
    places, download = {}, SlackApi._download

    async def redirecting(api, request):
        if place := places.get(request.match_info["name"]):
            raise web.HTTPFound(place)
        return await download(api, request)

    monkeypatch.setattr(SlackApi, "_download", redirecting)
    return places


async def test_the_token_goes_only_to_slacks_file_host(redirects, people, slack, elsewhere):
    foreign = str(elsewhere.make_url("/file"))
    leaving, staying = snippet(slack, ""), snippet(slack, "")
    redirects |= {leaving["id"]: foreign, staying["id"]: snippet(slack, INSTALL)["url_private"]}

    (direct,) = await people.mention("", files=[snippet(slack, "", url_private=foreign)])
    (redirected,) = await people.mention("", files=[leaving])
    followed, _ = await people.mention("", files=[staying])

    assert "it is not stored in Slack" in direct.text
    assert "Slack sent me elsewhere" in redirected.text
    assert ANSWER in followed.text
    assert elsewhere.requests == []


@pytest.mark.parametrize(
    ("api", "host"),
    [
        ("https://slack.com/api/", "https://files.slack.com"),
        ("https://slack-gov.com/api/", "https://files.slack-gov.com"),
        ("http://127.0.0.1:8/api/", "http://127.0.0.1:8"),
    ],
)
def test_the_file_host_follows_the_api_url(api, host):
    assert str(file_host(api)) == host
