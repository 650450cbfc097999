"""Questions in plain words."""

import pytest

from bot.service.metrics import CLUSTER_REQUESTS
from tests.support.bots import ANSWER, OTHER_TEAM, PASTE_ONLY, PLATFORM, config_for
from tests.support.cases import Case, case_named
from tests.support.loading import loaded
from tests.support.slack_messages import AUTHOR, diagnose_this
from tests.support.slack_people import CHANNEL, USER


def thing(api_version, kind, name, namespace):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name, "namespace": namespace}}


def deployment(name, namespace):
    return thing("apps/v1", "Deployment", name, namespace)


@pytest.fixture
def cluster_with(tmp_path):
    """The broken install, among other objects."""

    def write(*objects):
        return Case("", "", "", {}, [case_named("carvel/service-account-missing").objects, *objects]).write(tmp_path)

    return write


@pytest.mark.parametrize(
    "text",
    [
        "why is pkgi foo in bar failing?",
        "what’s wrong with foo",
        "foo",
        "foo -n bar",
        "hey, the `foo` PackageInstall in the bar namespace is stuck — any idea?",
        "Why won't bar/foo reconcile?!",
        "help, foo is in trouble",
        "can you check my foo deploy",
        "why won't foo's pods start",
        "why is foo failing\nin bar since lunch",
    ],
)
async def test_plain_words_find_the_object(people, text):
    answer, _ = await people.mention(text)

    assert answer.text.startswith(f"✗ PackageInstall bar/foo is failing\n{ANSWER}")


async def test_a_verb_may_lead_the_question(people):
    assert "Watching PackageInstall bar/foo" in (await people.mention("please watch foo for me"))[-1].text


@pytest.mark.parametrize(
    ("text", "says"),
    [("which pkgi are failing in bar?", "1 failing"), ("what's broken?", "foo-sa"), ("triage bar", "foo-sa")],
)
async def test_with_no_name_it_looks_at_everything(people, text, says):
    assert says in (await people.mention(text))[0].text


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("why is the web deployment in baz down", "Deployment baz/web"),
        ("is baz web ok", "Deployment baz/web"),
        ("why is deploy foo in bar failing", "Deployment bar/foo"),
        ("why is app foo failing", "App bar/foo"),
        ("what's wrong with deploy status in bar", "Deployment bar/status"),
        ("why is foo in baz failing", "Deployment baz/foo"),
        ("why is baz in baz failing", "Deployment baz/baz"),
        ("baz -n baz", "Deployment baz/baz"),
    ],
)
async def test_the_kind_and_the_namespace_pick_among_namesakes(start_bot, cluster_with, text, target):
    places = [("web", "bar"), ("web", "baz"), ("foo", "bar"), ("foo", "baz"), ("status", "bar"), ("baz", "baz")]
    people = await start_bot(
        config_for(cluster_with(*(deployment(*place) for place in places)), namespaces=["bar", "baz"])
    )

    assert target in (await people.mention(text))[0].text.splitlines()[0]


async def test_when_unsure_it_offers_buttons_that_any_replica_serves(start_bot, cluster_with):
    config = config_for(
        cluster_with(deployment("foo", "baz"), deployment("foo", "secret-team")), namespaces=["bar", "baz"]
    )
    one, other = [await start_bot(config, http=True) for _ in range(2)]

    (offer,) = await one.mention("what's wrong with foo")
    labels = [line for line in offer.text.splitlines() if line.endswith("Diagnose")]
    answer, _ = await other.click(offer, "Diagnose", index=labels.index("PackageInstall bar/foo Diagnose"))

    assert sorted(labels) == ["Deployment baz/foo Diagnose", "PackageInstall bar/foo Diagnose"]
    assert ANSWER in answer.text
    assert answer.thread_ts == offer.thread_ts


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("why is pkgi fooo failing?", "no object of exactly that name"),
        ("why is foo in shop failing?", "no such object in shop"),
    ],
)
async def test_a_near_miss_is_offered_and_not_assumed(people, text, says):
    (offer,) = await people.mention(text)

    assert says in offer.text
    assert "PackageInstall bar/foo" in offer.text
    assert len(offer.buttons()) == 1


async def test_many_candidates_are_counted(start_bot, cluster_with):
    people = await start_bot(config_for(cluster_with(*(deployment("web", f"team-{n}") for n in range(30)))))

    (offer,) = await people.mention("why is web down", channel=PLATFORM)

    assert len(offer.buttons()) == 8
    assert "22 more" in offer.text


@pytest.mark.parametrize(
    ("channel", "text", "says"),
    [
        (OTHER_TEAM, "what's wrong with foo", 'no object called "foo" in the namespaces permitted here'),
        (OTHER_TEAM, "what's wrong with fooo", 'no object called "fooo"'),
        (OTHER_TEAM, "why is pkgi foo in bar failing?", "no access to namespace bar"),
        (PASTE_ONLY, "why is pkgi foo in bar failing?", "I can read what you paste"),
        ("C0UNLISTED1", "what's wrong with foo", "This channel has no access"),
        (CHANNEL, "thanks!", "I can't tell that"),
    ],
)
async def test_what_is_out_of_scope_or_absent_is_not_revealed(people, channel, text, says):
    (reply,) = await people.mention(text, channel=channel)

    assert reply.only_for == USER
    assert says in reply.text
    assert "PackageInstall" not in reply.text


async def test_words_may_name_the_cluster(start_bot, broken_install):
    clusters = {name: {"snapshot": str(broken_install)} for name in ("prod", "staging", "vault")}
    entry = {"clusters": ["prod", "staging"], "namespaces": ["bar"]}
    people = await start_bot(config_for(clusters=clusters, channels={CHANNEL: entry}, users={}))

    assert "staging · " in (await people.mention("why is foo failing in staging?"))[0].text
    assert "no access to cluster vault" in (await people.mention("why is foo failing on vault?"))[0].text


async def test_requests_are_bounded_however_many_kinds_there_are(start_bot, cluster_with):
    kinds = (thing("corp.example/v1", f"Widget{n}", "w", "bar") for n in range(300))
    people = await start_bot(config_for(cluster_with(*kinds)))
    counter = CLUSTER_REQUESTS.labels("prod")._value
    before = counter.get()

    (reply,) = await people.mention("what's wrong with gizmo")

    assert "too many kinds" in reply.text
    assert counter.get() - before <= 64


async def test_the_shortcut_reads_a_colleagues_question_but_obeys_no_verb_in_it(people):
    message = {"user": AUTHOR, "text": "watch foo in bar --private"}

    answer, _ = await diagnose_this(people, message)

    assert ANSWER in answer.text
    assert (answer.thread_ts, answer.only_for) == (message["ts"], "")


async def test_a_live_cluster_is_only_read_and_a_kind_that_cannot_be_listed_is_said(api_server, start_bot, monkeypatch):
    carvel = {"apiGroups": ["packaging.carvel.dev", "kappctrl.k14s.io"], "resources": ["*"], "verbs": ["get", "list"]}
    account, token = api_server.account([carvel])
    monkeypatch.setenv("KUBECONFIG", str(api_server.kubeconfig(token)))
    with loaded(api_server, case_named("carvel/service-account-missing").objects):
        people = await start_bot(config_for())

        answer, _ = await people.mention("what's wrong with foo")
        (unfound,) = await people.mention("what's wrong with gizmo")

    assert answer.text.startswith("✗ PackageInstall bar/foo is failing")
    assert "I could not list every kind" in unfound.text
    assert {request.split()[0] for request in api_server.requests_by(account)} <= {"get", "list"}
