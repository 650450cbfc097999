"""Slash commands, from the payload to what people see."""

import pytest

from bot.slack.origin import Origin
from tests.support.bots import ANSWER, DM, QUESTION, config_for
from tests.support.slack_people import CHANNEL, USER


async def test_the_answer_is_one_public_message_with_details_in_its_thread(people):
    answer, details = await people.command(QUESTION)

    assert (answer.via, answer.only_for, answer.thread_ts) == ("post", "", "")
    assert answer.text.startswith(f"✗ PackageInstall bar/foo is failing\n{ANSWER}")
    assert [button["text"]["text"] for button in answer.buttons()] == ["Refresh", "Details", "Logs", "Watch", "Report"]
    assert details.thread_ts == answer.ts
    assert 'serviceaccounts "foo-sa" not found' in details.text
    assert "App foo" in details.text


async def test_private_answers_only_the_asker(people):
    sent = await people.command(f"--private {QUESTION}")

    assert {message.only_for for message in sent} == {USER}
    assert ANSWER in sent[0].text


async def test_where_the_bot_is_no_member_it_answers_through_the_response_url(people, slack):
    slack.not_joined.add(CHANNEL)

    answer, details = await people.command(QUESTION)

    assert (answer.via, answer.only_for) == ("response_url", "")
    assert ANSWER in answer.text
    assert details.only_for == USER


async def test_in_a_dm_with_someone_else_only_the_asker_sees_the_answer(people, slack):
    slack.not_joined.add(DM)

    sent = await people.command(QUESTION, channel=DM)

    assert {message.only_for for message in sent} == {USER}
    assert ANSWER in sent[0].text


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "/debug packageinstall foo -n bar"),
        ("help", "/debug triage"),
        ("packageinstal foo -n bar", "Did you mean packageinstall"),
        ("pkgi fooo -n bar", "pkgi foo -n bar"),
        ("pkgi foo -n", "-n needs a value"),
        ("kubectl get pkgi foo -n bar --context prod", "--context works only in the terminal"),
        ("pkgi foo -n bar --from /etc", "--from works only in the terminal"),
        ("pkgi foo -n bar --cluster nowhere", 'no cluster called "nowhere"'),
        ("show zzzzzzzz", "answers expire after 7 days"),
    ],
)
async def test_help_and_mistakes_are_private_and_name_the_cause(people, text, says):
    (reply,) = await people.command(text)

    assert reply.only_for == USER
    assert says in reply.text


async def test_without_a_namespace_the_one_permitted_that_has_the_object_is_used(people):
    assert ANSWER in (await people.command("pkgi foo"))[0].text


async def test_the_channels_default_namespace_comes_first(start_bot, broken_install):
    entry = {"clusters": ["prod"], "namespaces": ["bar", "baz"], "defaultNamespace": "baz"}
    people = await start_bot(config_for(broken_install, channels={CHANNEL: entry}))

    (reply,) = await people.command("pkgi foo")

    assert "no PackageInstall called foo in namespace baz" in reply.text
    assert "pkgi foo -n bar" in reply.text


async def test_the_commands_name_is_a_setting(start_bot, broken_install):
    people = await start_bot(config_for(broken_install), command="/why")

    assert "/why packageinstall foo" in (await people.command("help", name="/why"))[0].text


async def test_the_cache_shows_its_age_and_fresh_bypasses_it(start_bot, broken_install):
    people = await start_bot(config_for(broken_install), cache_seconds=3600)

    asks = {"U0A": QUESTION, "U0B": QUESTION, "U0C": f"{QUESTION} —fresh"}
    first, cached, fresh = [(await people.command(text, user=user))[0] for user, text in asks.items()]

    assert ["· checked" in message.text for message in (first, cached, fresh)] == [False, True, False]
    assert first.buttons()[0]["value"] == cached.buttons()[0]["value"] != fresh.buttons()[0]["value"]


async def test_the_in_process_store_serves_without_redis(start_bot, broken_install):
    people = await start_bot(config_for(broken_install), redis_url=None, cache_seconds=3600)
    await people.command(QUESTION)

    assert "· checked" in (await people.command(QUESTION, user="U0SECOND"))[0].text


async def test_with_redis_down_the_answer_still_comes(people, redis_server):
    redis_server.stop()

    assert ANSWER in (await people.command(QUESTION))[0].text


async def test_a_429_is_waited_out(people, slack):
    slack.failures["chat.postMessage"].append("ratelimited")

    answer, _ = await people.command(QUESTION)

    assert answer.via == "post"
    assert slack.calls["chat.postMessage"] == 3


async def test_a_message_that_slack_finds_too_long_is_sent_again(people, slack):
    slack.failures["chat.postMessage"].append("msg_blocks_too_long")

    answer, _ = await people.command(QUESTION)

    assert answer.via == "post"
    assert ANSWER in answer.text


async def test_a_full_pool_says_so(start_bot, broken_install):
    people = await start_bot(config_for(broken_install), workers=1, backlog=0)
    service = people.bot.responder.service
    asker = await people.bot.responder.audience.asker(Origin(USER, CHANNEL))

    async with service.reading(service.policy.permit(asker), asker):
        (busy,) = await people.command(QUESTION)

    assert "I am busy" in busy.text
    assert ANSWER in (await people.command(QUESTION))[0].text


async def test_a_bug_still_ends_in_a_reply(start_bot, broken_install, tmp_path):
    (tmp_path / "debug.xml.j2").write_text("{{ answer.no_such_field }}")
    people = await start_bot(config_for(broken_install), templates=tmp_path)

    (reply,) = await people.command(QUESTION)

    assert "Something went wrong inside kubewhy" in reply.text


@pytest.mark.parametrize("forgery", [{"secret": "wrong"}, {"timestamp": "1700000000"}, {"timestamp": "soon"}])
async def test_http_mode_checks_the_signature(start_bot, broken_install, slack, forgery):
    people = await start_bot(config_for(broken_install), http=True)

    assert await people.post("slash_commands", people.command_payload(QUESTION), **forgery) == 401
    assert [message.text for message in await people.command("help")] == [message.text for message in slack.sent]


@pytest.mark.parametrize("text", ["show {}", "{} foo", "pkgi foo --cluster {}", "triage {}"])
async def test_a_token_typed_by_mistake_is_not_echoed_even_in_part(people, text):
    (reply,) = await people.command(text.format("ghp_" + "aB3dE5fG7h" * 8))

    assert "aB3dE" not in reply.text
