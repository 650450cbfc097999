"""Shared channels, guests and Enterprise Grid."""

import pytest
import yaml

from tests.support.bots import ANSWER, QUESTION, config_for
from tests.support.slack_api import TEAM
from tests.support.slack_people import CHANNEL, USER

BAR = {"clusters": ["prod"], "namespaces": ["bar"]}


@pytest.fixture
async def opted_in(start_bot, broken_install, slack):
    slack.ext_shared.add(CHANNEL)
    slack.enterprise = "E0OURS"
    return await start_bot(config_for(broken_install, channels={CHANNEL: BAR | {"externallyShared": True}}))


async def test_a_listed_channel_that_becomes_shared_is_refused_every_way(people, start_bot, broken_install, slack):
    answer, _ = await people.command(QUESTION)
    slack.ext_shared.add(CHANNEL)
    later = await start_bot(config_for(broken_install))
    shortcut = {
        "type": "message_action",
        "callback_id": "diagnose_this",
        "user": {"id": USER, "team_id": TEAM},
        "channel": {"id": CHANNEL},
        "message": {"ts": slack.new_ts(), "user": USER, "text": "why is foo failing?"},
        "response_url": slack.response_url(CHANNEL, USER),
    }

    replies = [
        *[await later.command(f"{verb} {QUESTION}") for verb in ("", "report", "snapshot", "watch", "logs")],
        *[await later.mention(text) for text in (QUESTION, "why is foo failing?")],
        *[await later.click(answer, button) for button in ("Refresh", "Details", "Logs", "Watch", "Report")],
        await later.deliver("interactive", shortcut),
    ]

    assert {(reply.only_for, "shared with another organisation" in reply.text) for (reply,) in replies} == {
        (USER, True)
    }
    assert slack.uploads == []
    lines = yaml.safe_load(replies[0][0].text.partition("config:\n")[2])
    assert ANSWER in (await (await start_bot(config_for(broken_install, **lines))).command(QUESTION))[0].text


async def test_a_channel_is_looked_up_once_for_many_answers(people, slack):
    for user in ("U0A", "U0B", "U0C"):
        await people.command(QUESTION, user=user)

    assert (slack.calls["conversations.info"], slack.calls["users.info"]) == (1, 0)


async def test_where_slack_cannot_say_only_the_asker_is_answered(people, slack):
    slack.private.add(CHANNEL)
    slack.not_joined.add(CHANNEL)

    answer, *_, why = await people.command(QUESTION)
    refusals = [*await people.click(answer, "Post to channel"), *await people.command(f"report {QUESTION}")]

    assert ANSWER in answer.text
    assert ["Invite me" in message.text for message in (why, *refusals)] == [True] * 3
    assert {message.only_for for message in slack.sent} == {USER}
    slack.not_joined.clear()
    assert (await people.command(QUESTION))[0].only_for == ""


async def test_without_the_scope_nothing_reaches_the_channel(people, start_bot, broken_install, slack):
    answer, _ = await people.command(QUESTION)
    slack.scopes.remove("channels:read")
    later, before = await start_bot(config_for(broken_install)), len(slack.sent)

    await later.mention("why is foo failing?")
    await later.mention("again", thread_ts=answer.ts)
    for button in ("Refresh", "Logs", "Watch", "Report"):
        await later.click(answer, button)

    assert ({message.only_for for message in slack.sent[before:]}, slack.uploads) == ({USER}, [])


@pytest.mark.parametrize(
    ("team", "enterprise", "answered"),
    [
        (TEAM, "", True),
        ("E0OURS", "", True),
        ("T0SISTER", "E0OURS", True),
        ("T0ELSEWHERE", "E0THEIRS", False),
        ("E0THEIRS", "", False),
        (None, "", False),
    ],
)
async def test_in_a_shared_channel_only_staff_may_ask(opted_in, slack, team, enterprise, answered):
    slack.users[USER] = {"enterprise_user": {"enterprise_id": enterprise}}

    reply, *_ = await opted_in.mention(QUESTION, team=team)

    assert (ANSWER in reply.text) is answered


async def test_a_message_with_no_team_is_answered_in_a_channel_that_is_not_shared(people):
    assert ANSWER in (await people.mention(QUESTION, team=None))[0].text


@pytest.mark.parametrize("flag", ["is_restricted", "is_ultra_restricted"])
async def test_a_guest_gets_cluster_data_only_in_a_listed_channel(start_bot, broken_install, slack, flag):
    people = await start_bot(config_for(broken_install, channels={"*": BAR, CHANNEL: BAR}))
    slack.users[USER] = {flag: True}

    (refusal,) = await people.command(QUESTION, channel="C0UNLISTED1")

    assert "not guests" in refusal.text
    assert ANSWER in (await people.command(QUESTION))[0].text


async def test_someone_who_cannot_be_looked_up_is_refused_under_the_wildcard(start_bot, broken_install, slack):
    people = await start_bot(config_for(broken_install, channels={"*": BAR}))
    slack.scopes.remove("users:read")

    (refusal,) = await people.command(QUESTION)

    assert "Slack did not confirm" in refusal.text
