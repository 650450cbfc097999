"""The channel is the inner limit."""

import pytest
import yaml

from tests.support.bots import ANSWER, DM, OTHER_TEAM, PASTE_ONLY, PLATFORM, QUESTION, config_for
from tests.support.slack_people import CHANNEL, USER

ANYWHERE = {"*": {"clusters": ["prod"], "namespaces": ["bar"]}}
UNLISTED = "C0UNLISTED1"


@pytest.mark.parametrize(
    ("channel", "user", "question"),
    [
        (OTHER_TEAM, USER, QUESTION),
        (UNLISTED, USER, QUESTION),
        (PASTE_ONLY, USER, QUESTION),
        (DM, "U0STRANGER", QUESTION),
        (CHANNEL, USER, "node node-1"),
    ],
)
async def test_a_refusal_gives_the_config_lines_that_lift_it(start_bot, broken_install, channel, user, question):
    config = config_for(broken_install)
    (refusal,) = await (await start_bot(config)).command(question, channel=channel, user=user)
    assert refusal.only_for == user
    assert "foo-sa" not in refusal.text

    for section, entries in yaml.safe_load(refusal.text.partition("config:\n")[2]).items():
        config[section] |= entries
    answer, *_ = await (await start_bot(config)).command(question, channel=channel, user=user)

    assert ANSWER in answer.text or "no Node called node-1" in answer.text


@pytest.mark.parametrize("verb", ["trace", "logs", "report", "snapshot", "extract", "watch"])
async def test_every_verb_obeys_the_scope(people, slack, verb):
    (refusal,) = await people.command(f"{verb} {QUESTION}", channel=OTHER_TEAM)

    assert "no access to namespace bar" in refusal.text
    assert slack.uploads == []


async def test_neither_the_cache_nor_a_suggestion_crosses_scopes(people):
    await people.command("pkgi foo")

    (reply,) = await people.command("pkgi foo", channel=OTHER_TEAM)

    assert reply.text == "There is no PackageInstall called foo."


async def test_the_wildcard_covers_only_channels_known_to_be_internal(start_bot, broken_install, slack):
    people = await start_bot(config_for(broken_install, channels=ANYWHERE, users={}))
    slack.ext_shared.add("C0SHARED001")
    slack.not_joined.add("C0PRIVATE01")
    slack.private.add("C0PRIVATE01")

    replies = {
        name: (await people.command(QUESTION, channel=name))[0] for name in (UNLISTED, "C0SHARED001", "C0PRIVATE01", DM)
    }

    assert [name for name, reply in replies.items() if ANSWER in reply.text] == [UNLISTED]


@pytest.mark.parametrize("button", ["Refresh", "Details", "Logs", "Watch", "Report"])
async def test_an_outsiders_click_gets_no_cluster_data(people, slack, button):
    answer, _ = await people.command(QUESTION)
    slack.ext_shared.add(CHANNEL)

    (refusal,) = await people.click(answer, button, user="U0GUEST", team="T0ELSEWHERE")

    assert (refusal.only_for, "only for members of this organisation" in refusal.text) == ("U0GUEST", True)


async def test_a_colleague_from_another_workspace_may_click(people):
    answer, _ = await people.command(QUESTION)

    (details,) = await people.click(answer, "Details", user="U0COLLEAGUE", team="T0SISTER")

    assert "App foo" in details.text


@pytest.mark.parametrize("button", ["Refresh", "Details", "Logs", "Watch", "Report"])
async def test_a_click_is_authorised_again(people, start_bot, broken_install, button):
    answer, _ = await people.command(QUESTION)
    narrowed = await start_bot(config_for(broken_install, namespaces=["other"]))

    (refusal,) = await narrowed.click(answer, button)

    assert "outside the namespaces permitted here" in refusal.text


@pytest.mark.parametrize(
    ("limit", "users", "says"),
    [
        ("user_asks_per_minute", "AAA", "You have reached"),
        ("channel_asks_per_minute", "ABC", "This channel has reached"),
    ],
)
async def test_rate_limits_hold_across_replicas(start_bot, broken_install, limit, users, says):
    replicas = [await start_bot(config_for(broken_install), http=True, **{limit: 2}) for _ in range(3)]

    replies = [(await replica.command(QUESTION, user=user))[0] for replica, user in zip(replicas, users, strict=True)]

    assert [says in reply.text for reply in replies] == [False, False, True]


async def test_a_refused_click_is_audited(people, slack, caplog):
    answer, _ = await people.command(QUESTION)
    slack.ext_shared.add(CHANNEL)

    with caplog.at_level("INFO", "kubewhy.audit"):
        await people.click(answer, "Logs", user="U0GUEST", team="T0ELSEWHERE")

    assert [(line.fields["user"], line.fields["outcome"]) for line in caplog.records] == [("U0GUEST", "refused")]


async def test_a_users_entry_holds_in_a_dm_whatever_their_workspace(people):
    answer, _ = await people.command(QUESTION, channel=DM)

    assert "App foo" in (await people.click(answer, "Details", team="T0SISTER"))[0].text


@pytest.mark.parametrize(
    "question", [QUESTION, "pkgi foo", "pkgi fop", "pkgi -A", "triage -A", "triage -n bar", "show"]
)
async def test_an_excluded_namespace_stays_out_of_every_answer(start_bot, broken_install, question):
    people = await start_bot(config_for(broken_install, namespaces=["*", "!b*"]))
    answer, _ = await people.command(QUESTION, channel=PLATFORM)

    (reply,) = await people.command(question.replace("show", f"show {answer.buttons()[0]['value']}"))

    assert [word for word in ("foo-sa", "bar/foo", "Did you mean", "went wrong") if word in reply.text] == []
    assert ("excludes it, with !b*" in reply.text) == ("-n bar" in question)


async def test_a_served_manifest_is_in_the_namespace_of_each_question(start_bot, tmp_path):
    (tmp_path / "in.yaml").write_text("{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}")
    people = await start_bot(config_for(tmp_path / "in.yaml", namespaces=["shop", "lab"]))

    for namespace in ("shop", "lab"):
        answer, *_ = await people.command(f"deploy web -n {namespace}")
        assert f"{namespace}/web" in answer.text
