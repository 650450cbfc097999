"""The next questions: as verbs, as plain words in a thread, and as buttons."""

import pytest

from benchmarks.shapes import bundle, installed, reconciled, shaped
from bot.core.kinds import CONFIG_MAP, SERVICE_ACCOUNT
from tests.support.bots import OTHER_TEAM, PASTE_ONLY, QUESTION, config_for
from tests.support.cases import Case, case_named
from tests.support.gadgets import DNS
from tests.support.slack_people import USER

NO_ACCOUNT = 'Preparing kapp: Getting service account: serviceaccounts "installer" not found'
ROLLOUT = "workloads/new-revision-crashes-while-the-old-one-serves"


@pytest.fixture
def asked(start_bot, tmp_path):
    """People whose channel has a case's cluster, and the answer to its question."""

    async def ask(case, namespaces=("shop",)):
        case = case_named(case) if isinstance(case, str) else case
        people = await start_bot(config_for(case.write(tmp_path / "case"), namespaces=namespaces))
        return people, (await people.command(case.ask))[0]

    return ask


@pytest.mark.parametrize(
    ("sentence", "verb", "says"),
    [
        ("can we roll back?", "fix", "rollout undo deployment web --to-revision=9"),
        ("since when?", "changes", "It began at 11:40 UTC"),
        ("who changed it, and was that wise?", "changes", "WORKERS went from 2 to 8"),
        ("is it still serving?", "impact", "Previous version serves."),
        ("which versions are available?", "versions", "revision 9"),
        ("what's the fix for that nonsense", "fix", "Fix 1"),
        ("how do I fix such nonsense", "fix", "Fix 1"),
    ],
)
async def test_a_follow_up_is_its_verb_about_the_threads_object(asked, sentence, verb, says):
    people, answer = await asked(ROLLOUT)

    reply, *_ = await people.mention(sentence, thread_ts=answer.ts)
    spelt_out, *_ = await people.command(f"{verb} deploy web -n shop")

    assert (reply.thread_ts, reply.only_for) == (answer.ts, "")
    assert says in reply.text
    assert says in spelt_out.text


async def test_values_are_named_and_never_shown(asked):
    web = case_named("workloads/deployment-alone").objects[0]
    container = {
        "name": "app",
        "env": [{"name": "MODE", "value": "quiet-heron"}],
        "envFrom": [{"configMapRef": {"name": "settings"}}],
    }
    web = web | {"spec": web["spec"] | {"template": {"spec": {"containers": [container]}}}}
    settings = shaped(CONFIG_MAP, "shop", "settings", data={"greeting": "loud-marten"})
    people, answer = await asked(Case("", "deploy web -n shop", "", {}, [web, settings]))

    (reply,) = await people.mention("show me the values", thread_ts=answer.ts)

    assert all(name in reply.text for name in ("MODE", "ConfigMap settings", "greeting"))
    assert "heron" not in reply.text
    assert "marten" not in reply.text


@pytest.fixture
async def installs(asked):
    failing = [
        installed("shop", name, bundle(name), reconciled(NO_ACCOUNT), "web.corp.example") for name in ("web", "api")
    ]
    theirs = installed("other", "theirs", bundle("web"), reconciled(), "web.corp.example")
    packages = case_named("carvel/sound-with-a-global-package").objects[-1]
    objects = [failing, theirs, shaped(SERVICE_ACCOUNT, "other", "installer"), packages]
    return await asked(Case("", "pkgi web -n shop", "", {}, objects))


async def test_what_else_is_affected(installs):
    people, answer = installs

    (reply,) = await people.mention("what else is affected?", thread_ts=answer.ts)

    assert "takes down 1 other object: PackageInstall shop/api." in reply.text


async def test_versions_name_only_the_channels_own_users(installs):
    people, _ = installs

    (reply,) = await people.mention("which teams are on web 1.0.0?")

    assert "1.2.0" in reply.text
    assert "PackageInstall shop/web" in reply.text
    assert "theirs" not in reply.text


async def test_a_namespaces_timeline_says_what_broke_after_each_change(asked):
    people, _ = await asked(ROLLOUT)

    (lately,) = await people.mention("what changed in the last hour?")
    (just_now,) = await people.command("changes -n shop --since 5m")
    (refusal,) = await people.command("changes -n shop", channel=OTHER_TEAM)

    assert "WORKERS went from 2 to 8.\n↳ 11:40 UTC, ✗ Deployment shop/web began to fail." in lately.text
    assert "None that I can see" in just_now.text
    assert "no access to namespace shop" in refusal.text


@pytest.mark.parametrize(
    ("sentence", "says"),
    [
        ("what does Lcs false mean", "carvel.last-change-stale"),
        ("what is ApplicationNotFound", "names a workload that does not exist"),
        ("what does reconcile failed mean?", "usefulErrorMessage"),
        ("explain stuck finalizers", "skips the clean-up"),
        ("explain rbac.denied", "To check:"),
        ("how do I render a Composition locally?", "crossplane composition render"),
        ("how can I debug my composition's KCL", "kcl run"),
        ("how do I look inside a repository's bundle", "imgpkg pull"),
        ("what is a flibbertigibbet", "I can't tell what"),
    ],
)
async def test_explaining_needs_no_cluster(people, sentence, says):
    (reply,) = await people.mention(sentence, channel=PASTE_ONLY)

    assert says in reply.text


async def test_why_do_you_think_so_gives_the_rule_and_its_evidence(people):
    answer, _ = await people.command(QUESTION)

    (reply,) = await people.mention("why do you think so?", thread_ts=answer.ts)

    assert "carvel.service-account-missing" in reply.text
    assert 'serviceaccounts "foo-sa" not found' in reply.text


@pytest.mark.parametrize(
    "sentence", ["write me a haiku about foo", "can you delete it for me", "who is on call in payroll"]
)
async def test_what_is_not_understood_is_never_searched_for(people, sentence):
    answer, _ = await people.command(QUESTION)

    (in_thread,) = await people.mention(sentence, thread_ts=answer.ts)
    (outside,) = await people.mention(sentence)

    assert in_thread.text.startswith("I can't tell that")
    assert ("how do I fix it?" in in_thread.text, "how do I fix it?" in outside.text) == (True, False)
    assert outside.only_for == USER


async def test_another_name_in_a_thread_is_another_object(installs):
    people, answer = installs

    reply, *_ = await people.mention("how do I fix api?", thread_ts=answer.ts)

    assert reply.text.startswith("✗ PackageInstall shop/api")


@pytest.mark.parametrize("sentence", ["web deploy failed, whats up", "what's wrong with web"])
async def test_a_bare_name_is_the_outermost_object(asked, sentence):
    people, _ = await asked("carvel/upgrade-half-applied")

    assert (await people.mention(sentence))[0].text.startswith("✗ App shop/web is failing")


async def test_a_healthy_answer_mentions_its_failing_manager(asked):
    people, _ = await asked("carvel/upgrade-half-applied")

    answer, _ = await people.mention("is deployment web ok?")

    assert answer.text.startswith("✓ Deployment shop/web is healthy")
    assert "But App shop/web, which deploys it, is failing." in answer.text


async def test_report_on_an_old_message_is_of_the_incident(start_bot, gadgets, slack):
    people = await start_bot(config_for(namespaces=[gadgets.namespace]))
    answer, _ = await people.command(gadgets.set("db", DNS))
    await people.click(answer, "Report")
    gadgets.set("db")

    await people.click(answer, "Report")
    (refreshed,) = await people.click(answer, "Refresh")
    await people.click(refreshed, "Report")
    await people.mention("write this up for the postmortem", thread_ts=answer.ts)

    during, *afterwards = (upload.content.decode() for upload in slack.uploads)
    assert ("kind: Gadget" in during, "it is healthy" in during) == (True, False)
    assert len(afterwards) == 3
    for report in afterwards:
        assert "does not resolve" in report
        assert "it is healthy" in report.partition("## Timeline")[2]


async def test_other_fixes_are_those_of_the_message(asked):
    people, answer = await asked(ROLLOUT)

    (fixes,) = await people.click(answer, "Other fixes")

    assert fixes.thread_ts == answer.ts
    assert "Fix 2" in fixes.text
    assert "Watching" in (await people.click(fixes, "Watch"))[0].text


async def test_a_form_offers_the_choices_and_posts_the_finished_command(asked, slack):
    people, answer = await asked("workloads/no-default-storage-class")

    assert await people.click(answer, "Fill in") == []
    (finished,) = await people.submit(slack.forms[0], CLASS="standard")

    assert (finished.thread_ts, finished.only_for) == (answer.ts, "")
    assert '{"storageClassName":"standard"}' in finished.text
    assert (finished.buttons("Fill in"), len(finished.buttons("Watch"))) == ([], 1)


async def test_any_value_is_quoted_and_a_wrong_one_is_refused(asked, slack):
    people, answer = await asked("workloads/autoscaler-at-its-maximum")
    await people.click(answer, "Fill in")

    (refusal,) = await people.submit(slack.forms[0], REPLICAS="8; rm -rf ~")
    (unknown,) = await people.command("fix hpa web -n shop --set COUNT=9")
    (finished,) = await people.command("fix hpa web -n shop --set REPLICAS=“9”")

    assert (refusal.only_for, refusal.text) == (USER, "REPLICAS must be a number.")
    assert "has a blank called COUNT. They have REPLICAS." in unknown.text
    assert '{"maxReplicas":9}' in finished.text


async def test_a_secret_is_never_asked_for_or_taken(asked, slack):
    people, answer = await asked("workloads/pull-secret-missing-unread")
    await people.click(answer, "Fill in")

    (finished,) = await people.submit(slack.forms[0], USER="ci bot")
    (refusal,) = await people.command(
        f"fix {case_named('workloads/pull-secret-missing-unread').ask} --set PASSWORD=plain"
    )

    assert [block["block_id"] for block in slack.forms[0]["blocks"] if block["type"] == "input"] == ["USER"]
    assert "'--docker-username=ci bot' --docker-password=PASSWORD" in finished.text
    assert "I take no secret in Slack" in refusal.text


async def test_a_form_is_authorised_again(start_bot, tmp_path, slack):
    cluster = case_named("workloads/no-default-storage-class").write(tmp_path)
    before, after = [await start_bot(config_for(cluster, namespaces=[name]), http=True) for name in ("shop", "other")]
    await before.click((await before.command("pvc data -n shop"))[0], "Fill in")

    (refusal,) = await after.submit(slack.forms[0], CLASS="standard")

    assert "outside the namespaces permitted here" in refusal.text


@pytest.mark.parametrize(("length", "is_a_file"), [(4000, False), (12_000, True)])
async def test_a_long_command_arrives_whole(asked, slack, length, is_a_file):
    people, _ = await asked("workloads/no-default-storage-class")
    value = "ab-" * (length // 3)

    first, *thread = await people.command(f"fix pvc data -n shop --set CLASS={value}")

    assert "follows whole" in first.text
    (whole,) = [upload.content.decode() for upload in slack.uploads] if is_a_file else [sent.text for sent in thread]
    assert whole.endswith(f"""{value}"}}}}'""")
