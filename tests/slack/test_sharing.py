"""IDs, history, buttons and files."""

import io
import zipfile

import pytest
import redis

from bot.service.clusters import open_source
from tests.support.bots import ANSWER, DM, OTHER_TEAM, PLATFORM, QUESTION, config_for
from tests.support.cases import ask
from tests.support.gadgets import DNS
from tests.support.slack_people import CHANNEL, USER


def id_of(message):
    return message.buttons("Details")[0]["value"]


async def test_show_brings_a_diagnosis_back_where_the_scope_covers_it(people):
    answer, _ = await people.command(QUESTION, channel=PLATFORM)
    assert id_of(answer) in answer.text

    shown, _ = await people.command(f"show {id_of(answer)}")
    (refused,) = await people.command(f"show {id_of(answer)}", channel=OTHER_TEAM)

    assert (shown.channel, ANSWER in shown.text) == (CHANNEL, True)
    assert "outside the namespaces" in refused.text
    assert "foo" not in refused.text


async def test_a_diagnosis_is_kept_for_the_days_set_and_nothing_for_ever(start_bot, broken_install, redis_server):
    answer, _ = await (await start_bot(config_for(broken_install), keep_days=2)).command(QUESTION)

    with redis.Redis.from_url(redis_server.url) as client:
        assert round(client.ttl(f"kubewhy:diagnosis:{id_of(answer)}") / 86400) == 2
        assert [key for key in client.scan_iter() if client.ttl(key) == -1] == []


async def test_history_lists_the_channels_public_answers(people):
    answer, _ = await people.command(QUESTION)
    await people.command("app foo -n bar --private")

    (history,), (elsewhere,) = await people.command("history"), await people.command("history", channel=PLATFORM)

    assert [button["value"] for button in history.buttons("Show")] == [id_of(answer)]
    assert "None yet" in elsewhere.text
    assert ANSWER in (await people.click(history, "Show"))[0].text


async def test_a_private_answer_can_be_posted_once(people):
    private, _ = await people.command(f"{QUESTION} --private")

    public, details, removal = await people.click(private, "Post to channel")

    assert (public.only_for, ANSWER in public.text, details.thread_ts) == ("", True, public.ts)
    assert (removal.via, removal.ts) == ("delete", private.ts)
    assert await people.click(private, "Post to channel") == []


async def test_asking_again_links_to_the_thread_while_the_cause_is_unchanged(start_bot, gadgets):
    people = await start_bot(config_for(namespaces=[gadgets.namespace]), cache_seconds=0)
    first, _ = await people.command(question := gadgets.set("db", DNS))

    (again,) = await people.command(question, user="U0SECOND")
    gadgets.set("db", "connect to 192.0.2.1:5432: connection refused")
    changed, _ = await people.command(question)

    assert f"https://test.slack.com/archives/{CHANNEL}/p{first.ts.replace('.', '')}" in str(again.payload)
    assert "same cause" not in changed.text


@pytest.mark.parametrize("private", ["", " --private"])
async def test_refresh_updates_in_place_and_says_what_changed(start_bot, gadgets, private):
    config = config_for(namespaces=[gadgets.namespace])
    answer, _ = await (await start_bot(config)).command(gadgets.set("db", DNS) + private)
    other_replica = await start_bot(config)

    (same,) = await other_replica.click(answer, "Refresh")
    gadgets.set("db")
    (mended,) = await other_replica.click(same, "Refresh")

    assert {(message.via, message.ts) for message in (same, mended)} == {("update", answer.ts)}
    assert "No change since" in same.text
    assert "is healthy" in mended.text
    assert "when it was failing" in mended.text


async def test_report_uploads_markdown_to_the_thread(people, slack):
    answer, _ = await people.command(QUESTION)

    await people.click(answer, "Report")

    (upload,) = slack.uploads
    report = upload.content.decode()
    assert (upload.name, upload.channel, upload.thread_ts) == ("report-packageinstall-foo.md", CHANNEL, answer.ts)
    assert [
        part
        for part in ("## Cause", ANSWER, "ReconcileFailed=True", "```yaml\napiVersion: packaging")
        if part not in report
    ] == []


async def test_an_uploaded_snapshot_gives_the_same_answer(people, slack, tmp_path):
    (notice,) = await people.command(f"snapshot {QUESTION}")

    zipfile.ZipFile(io.BytesIO(slack.uploads[0].content)).extractall(tmp_path)

    assert slack.uploads[0].thread_ts == notice.ts
    assert ANSWER in (await ask(open_source(str(tmp_path / "snapshot-packageinstall-foo")), QUESTION)).cause.summary


async def test_an_upload_that_is_not_possible_says_why(people, start_bot, broken_install, slack):
    async def reason(people, options=""):
        return (await people.command(f"report {QUESTION} {options}"))[-1].text

    assert "no private files" in await reason(people, "--private")
    slack.scopes.remove("files:write")
    assert "lacks the files:write scope" in await reason(people)
    slack.not_joined.add(CHANNEL)
    assert "Invite me" in await reason(people)
    assert "turned off" in await reason(await start_bot(config_for(broken_install), disable="uploads"))


async def test_home_shows_a_persons_diagnoses_and_watches(people, start_bot, broken_install, slack):
    async def home(people, user):
        await people.event({"type": "app_home_opened", "user": user, "channel": "D0HOME", "tab": "home"})
        return slack.homes[user]

    await people.command(f"watch {QUESTION}")
    mine, theirs = await home(people, USER), await home(people, "U0OTHER")

    assert [part for part in ("How to ask", "until", ANSWER) if part not in mine.text] == []
    assert "bar/foo" not in theirs.text
    await people.click(mine, "Stop")
    assert slack.homes[USER].buttons("Stop") == []
    assert "bar/foo" not in (await home(await start_bot(config_for(broken_install, namespaces=["x"])), USER)).text


async def test_nothing_is_promised_where_the_bot_cannot_post(people, slack):
    slack.not_joined |= {CHANNEL, DM}

    (refusal,) = await people.command(f"report {QUESTION}")
    private, _ = await people.command(QUESTION, channel=DM)

    assert refusal.only_for == USER
    assert "cannot post in a DM" in (await people.click(private, "Post to channel"))[0].text
