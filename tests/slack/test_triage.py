"""`/debug triage`, through the Slack stand-in."""

import pytest
import yaml

from benchmarks.shapes import bundle, installed, reconciled
from bot.cluster.files.snapshot import Snapshot
from bot.service.verbs.triage.answer import MOST_OFFERS
from tests.support.bots import ANSWER, OTHER_TEAM, PLATFORM, config_for
from tests.support.slack_people import USER

NO_ACCOUNT = 'Preparing kapp: Getting service account: serviceaccounts "installer" not found'


@pytest.fixture
def many_causes(tmp_path):
    """Sixty namespaces, each without its ServiceAccount. team-59 has two installs."""
    places = [(f"team-{number:02}", "web") for number in range(60)] + [("team-59", "api")]
    objects = [obj for place in places for obj in installed(*place, bundle("web"), reconciled(NO_ACCOUNT))]
    (tmp_path / "cluster.yaml").write_text(yaml.dump_all(objects, Dumper=yaml.CSafeDumper))
    (tmp_path / "snapshot.yaml").write_text("complete: true")
    return tmp_path


async def test_a_line_has_its_fix_and_a_button_for_the_full_diagnosis(people):
    message, *_ = await people.command("triage")
    diagnosis, *_ = await people.click(message, "Diagnose")

    assert "1 failing from 1 cause in bar" in message.text
    assert "kubectl -n bar create serviceaccount foo-sa" in message.text
    assert (diagnosis.thread_ts, ANSWER in diagnosis.text) == (message.ts, True)
    assert diagnosis.buttons("Refresh")


async def test_another_teams_namespace_is_refused_and_left_out(people):
    (refusal,) = await people.command("triage -n bar", channel=OTHER_TEAM)
    (nothing,) = await people.command("triage -A", channel=OTHER_TEAM)

    assert (refusal.only_for, "no access to namespace bar" in refusal.text) == (USER, True)
    assert "Found no workloads" in nothing.text


async def test_many_causes_fill_one_screen_and_go_on_in_the_thread(start_bot, many_causes):
    people = await start_bot(config_for(many_causes))

    message, *thread = await people.command("triage -A", channel=PLATFORM)
    diagnosis, *_ = await people.click(thread[0], "Diagnose")

    assert "61 failing from 60 causes" in message.text
    assert message.text.index("2 × PackageInstall in team-59") < message.text.index("team-00/web")
    assert (len(message.buttons()), "55 more causes" in message.text) == (5, True)
    assert {reply.thread_ts for reply in thread} == {message.ts}
    assert sum(len(sent.buttons()) for sent in (message, *thread)) == MOST_OFFERS
    assert "and 40 more" in "".join(reply.text for reply in thread)
    assert "PackageInstall team-04/web is failing" in diagnosis.text


async def test_a_long_run_shows_progress_that_the_answer_replaces(start_bot, broken_install, slack, monkeypatch):
    pages = Snapshot.pages

    async def held_until_progress_shows(source, query):
        if query.kind.kind == "App":
            await slack.message_with("Working: listed")
        async for page in pages(source, query):
            yield page

    monkeypatch.setattr(Snapshot, "pages", held_until_progress_shows)
    people = await start_bot(config_for(broken_install), progress_seconds=0.01)

    progress, *later = await people.command("triage")

    answer = next(sent for sent in later if ANSWER in sent.text)
    assert (answer.via, answer.ts) == ("update", progress.ts)
