"""Commands as mentions and in DMs, and follow-ups in a diagnosis's thread."""

import pytest

from tests.support.bots import ANSWER, DM, OTHER_TEAM, QUESTION, config_for
from tests.support.slack_api import BOT_USER, TEAM
from tests.support.slack_messages import direct_message
from tests.support.slack_people import CHANNEL, USER

TS, THREAD = "1700000001.000001", "1700000000.999999"


async def test_the_answer_goes_under_the_mention(people):
    answer, details = await people.mention(QUESTION, ts=TS)

    assert ANSWER in answer.text
    assert (answer.via, answer.thread_ts, details.thread_ts) == ("post", TS, TS)


async def test_in_a_thread_the_answer_stays_there(people):
    assert {sent.thread_ts for sent in await people.mention(QUESTION, thread_ts=THREAD)} == {THREAD}


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "/debug triage"),
        ("help", "/debug triage"),
        ("history", "Recent diagnoses"),
        ("watches", "None is running"),
        ("list my watches please", "None is running"),
        (f"{QUESTION} --private", ANSWER),
        ("show zzzzzzzz", "answers expire"),
        ("unwatch", "takes one ID"),
        (f"{QUESTION} --from /etc", "only in the terminal"),
        ("kubectl delete pkgi foo", "I only read"),
    ],
)
async def test_a_private_reply_is_not_hidden_in_a_thread_that_has_not_begun(people, text, says):
    reply, *_ = await people.mention(text)

    assert (reply.only_for, reply.thread_ts) == (USER, "")
    assert says in reply.text


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("debug pkgi/foo -n bar", ANSWER),
        ("```kubectl describe pkgi foo -n bar```", ANSWER),
        ("pkgi -n bar", "1 failing"),
        ("trace pkgi foo -n bar", "App foo"),
        ("triage -n bar", "foo-sa"),
        ("watch pkgi foo -n bar", "Watching PackageInstall bar/foo"),
    ],
)
async def test_verbs_answer_under_the_mention(people, text, says):
    sent = await people.mention(text, ts=TS)

    assert says in "\n".join(message.text for message in sent)
    assert {(message.only_for, message.thread_ts) for message in sent} == {("", TS)}


@pytest.mark.parametrize("verb", ["report", "snapshot"])
async def test_a_file_goes_to_the_mentions_thread(people, slack, verb):
    await people.mention(f"{verb} {QUESTION}", ts=TS)

    assert [upload.thread_ts for upload in slack.uploads] == [TS]


async def test_retries_and_edits_answer_once_across_replicas(start_bot, broken_install):
    one, other = [await start_bot(config_for(broken_install), http=True) for _ in range(2)]

    assert ANSWER in (await one.mention(QUESTION, ts=TS))[0].text
    assert await other.mention(QUESTION, ts=TS) == []
    assert await one.mention("pkgi foo", ts=TS, edited={"user": USER, "ts": "1700000009.000000"}) == []


async def test_a_mention_that_an_edit_adds_is_answered(people):
    assert ANSWER in (await people.mention(QUESTION, edited={"user": USER}))[0].text


async def test_bots_are_ignored(people):
    assert await people.mention(QUESTION, bot_id="B0OTHER") == []
    assert await direct_message(people, QUESTION, user=BOT_USER, bot_id="B0BOT") == []


async def test_a_dm_is_answered_once_under_the_users_entry(people):
    answer, _ = await direct_message(people, f"<@{BOT_USER}> {QUESTION}", ts=TS)
    (refusal,) = await direct_message(people, QUESTION, user="U0STRANGER")

    assert (answer.channel, answer.thread_ts) == (DM, "")
    assert ANSWER in answer.text
    assert "You have no access to kubewhy in a DM" in refusal.text
    assert await people.mention(QUESTION, channel=DM, ts=TS) == []


async def test_other_message_events_are_ignored(people):
    edit = {"type": "message", "subtype": "message_changed", "channel_type": "im", "channel": DM, "ts": TS}

    assert await people.event(edit | {"message": {"user": USER, "text": QUESTION}}) == []
    assert await direct_message(people, QUESTION, channel=CHANNEL, channel_type="channel") == []


@pytest.mark.parametrize(("feature", "answers"), [("mentions", [False, True]), ("dms", [True, False])])
async def test_each_can_be_turned_off(start_bot, broken_install, feature, answers):
    people = await start_bot(config_for(broken_install), disable=feature)

    assert [bool(await people.mention(QUESTION)), bool(await direct_message(people, QUESTION))] == answers


@pytest.mark.parametrize("text", [QUESTION, "what's wrong with foo", "again", "[FIRING:1] Down bar (foo)"])
async def test_an_outsider_gets_no_cluster_data(people, slack, text):
    answer, _ = await people.command(QUESTION)
    slack.ext_shared.add(CHANNEL)

    (reply,) = await people.mention(text, user="U0GUEST", user_team="T0ELSEWHERE", thread_ts=answer.ts)

    assert reply.only_for == "U0GUEST"
    assert "foo" not in reply.text


async def test_the_star_entry_does_not_cover_a_channel_that_the_event_calls_shared(start_bot, broken_install):
    people = await start_bot(config_for(broken_install, channels={"*": {"clusters": ["prod"], "namespaces": ["bar"]}}))
    event = {"type": "app_mention", "user": USER, "channel": CHANNEL, "text": QUESTION, "ts": TS}

    (reply,) = await people.event(event | {"team": TEAM}, is_ext_shared_channel=True)

    assert "no entry of its own" in reply.text


async def test_a_mention_that_slack_takes_no_answer_to_harms_nothing(people, slack, caplog):
    slack.not_joined.add(CHANNEL)
    texts = (QUESTION, "what's wrong with fooo", "kapp: Error: no luck", "help", f"watch {QUESTION}")

    assert [await people.mention(text) for text in texts] == [[]] * len(texts)
    assert "answering failed" not in caplog.text


@pytest.mark.parametrize("text", ["again", "is it fixed now?", "why is it still failing?", "debug"])
async def test_again_checks_the_threads_object_afresh(start_bot, broken_install, text):
    people = await start_bot(config_for(broken_install), cache_seconds=3600)
    first, _ = await people.command(QUESTION)

    second, *_ = await people.mention(text, thread_ts=first.ts)

    assert second.thread_ts == first.ts
    assert ANSWER in second.text
    assert "No change since" in second.text
    assert second.buttons()[0]["value"] != first.buttons()[0]["value"]


@pytest.mark.parametrize(
    ("text", "verb"), [("logs", "logs"), ("show logs", "logs"), ("get me its logs please", "logs"), ("trace", "trace")]
)
async def test_a_bare_verb_is_about_the_threads_object(people, text, verb):
    await people.mention(QUESTION, ts=TS)
    spelt_out, *_ = await people.mention(f"{verb} {QUESTION}")

    reply, *_ = await people.mention(text, thread_ts=TS)

    assert (reply.thread_ts, reply.only_for) == (TS, "")
    assert reply.text.splitlines()[0] == spelt_out.text.splitlines()[0]


async def test_a_bare_verb_elsewhere_says_what_it_lacks(people):
    await people.mention(QUESTION, ts=TS)

    (reply,) = await people.mention("logs", thread_ts=TS, channel=OTHER_TEAM)

    assert "in the thread of a diagnosis" in reply.text


async def test_a_follow_up_is_authorised_again(start_bot, broken_install):
    before = await start_bot(config_for(broken_install), http=True)
    after = await start_bot(config_for(broken_install, namespaces=["other"]), http=True)
    await before.mention(QUESTION, ts=TS)

    (reply,) = await after.mention("trace", thread_ts=TS)

    assert "outside the namespaces permitted here" in reply.text
