"""A team asks about an Application or a Kustomization in the platform's namespace that deploys into its own."""

import shlex
from copy import deepcopy
from datetime import UTC, datetime

import pytest

from bot.cli.files import save
from bot.cluster.files.snapshot import Snapshot
from bot.cluster.metering import Budget
from bot.cluster.scope import Scope
from bot.commands.grammar import parse
from bot.core.errors import NoAnswer
from bot.render.formats import formatted
from bot.service.answers import Debug
from bot.service.clusters import Cluster, open_source
from bot.service.diagnose import diagnose
from bot.service.engine import perform
from bot.service.stored.records import Saved
from bot.service.target import OutsideScope, find_target
from bot.service.verbs.export import snapshot
from bot.systems import known_kinds, systems
from tests.support.cases import ask, channel_scope

SHOP = channel_scope("shop")
ERROR = "the payroll cannot be updated"
PRIVATE = ("private-value", "private-event", "private-log", "team-b", "payroll")
SOURCE = "https://git.example/fleet.git"
WEB = {
    "apiVersion": "apps/v1",
    "kind": "Deployment",
    "metadata": {"name": "web", "namespace": "shop"},
    "spec": {"replicas": 1},
    "status": {"replicas": 1, "readyReplicas": 1},
}


def application(name, listed, destination="", error=""):
    resources = [{"group": "apps", "version": "v1", "kind": "Deployment", **place} for place in listed]
    source = {"repoURL": SOURCE, "path": "apps", "helm": {"valuesObject": {"size": "private-value"}}}
    status = {"sync": {"status": "Synced"}, "health": {"status": "Healthy"}, "resources": resources}
    return {
        "apiVersion": "argoproj.io/v1alpha1",
        "kind": "Application",
        "metadata": {"name": name, "namespace": "argocd", "uid": name, "annotations": {"note": "private-value"}},
        "spec": {"source": source, "destination": {"name": "in-cluster", "namespace": destination}},
        "status": status | {"conditions": [{"type": "ComparisonError", "message": error}] * bool(error)},
    }


def kustomization(name, listed, destination="", error=""):
    entries = [{"id": f"{place['namespace']}_{place['name']}_apps_Deployment"} for place in listed]
    ready = {"type": "Ready", "status": str(not error), "reason": "Done" if not error else "Failed", "message": error}
    spec = {
        "sourceRef": {"kind": "GitRepository", "name": "fleet"},
        "postBuild": {"substitute": {"a": "private-value"}},
    }
    return {
        "apiVersion": "kustomize.toolkit.fluxcd.io/v1",
        "kind": "Kustomization",
        "metadata": {"name": name, "namespace": "flux-system", "uid": name},
        "spec": spec | {"path": "apps", "targetNamespace": destination},
        "status": {"conditions": [ready], "inventory": {"entries": entries}},
    }


REPOSITORY = {
    "apiVersion": "source.toolkit.fluxcd.io/v1",
    "kind": "GitRepository",
    "metadata": {"name": "fleet", "namespace": "flux-system"},
    "spec": {"url": SOURCE},
    "status": {"conditions": [{"type": "Ready", "status": "True"}]},
}
OWN, OTHERS = {"name": "web", "namespace": "shop"}, {"name": "payroll", "namespace": "team-b"}
pytestmark = pytest.mark.parametrize("make", [application, kustomization])


def cluster(*deployers):
    events = [
        {
            "apiVersion": "v1",
            "kind": "Event",
            "metadata": {"name": one["metadata"]["name"], "namespace": one["metadata"]["namespace"]},
            "involvedObject": {"kind": one["kind"], **one["metadata"]},
            "type": "Warning",
            "message": "private-event",
        }
        for one in deployers
    ]
    others = WEB | {"metadata": OTHERS}
    return Snapshot([WEB, others, REPOSITORY, *deployers, *events], known_kinds(), {"complete": True})


def question(deployer, name="", namespace=None):
    place = deployer["metadata"]["namespace"] if namespace is None else namespace
    return f"{deployer['kind']} {name or deployer['metadata']['name']}" + f" -n {place}" * bool(place)


def leaked(text):
    return [word for word in PRIVATE if word in text]


@pytest.mark.parametrize("namespace", [None, "", "shop"], ids=["where it is", "by its bare name", "where it deploys"])
async def test_a_team_finds_what_deploys_into_its_namespace(make, namespace):
    deployer = make("store", [OWN])

    found = await ask(cluster(deployer), question(deployer, namespace=namespace), SHOP)

    assert (found.target.name, found.verdict) == ("store", "healthy")
    assert "web" in [node.ref.name for node in found.tree.walk()]
    assert leaked(formatted(Debug(found), "json")) == []


async def test_the_error_is_shown_only_if_all_that_it_deploys_is_the_teams(make):
    whole, shared = make("whole", [OWN], error="the plugin is off"), make("shared", [OWN, OTHERS], error=ERROR)

    answers = [await ask(cluster(whole, shared), question(one), SHOP) for one in (whole, shared)]

    assert [answer.verdict for answer in answers] == ["failing", "failing"]
    assert "the plugin is off" in answers[0].cause.summary
    assert leaked(formatted(Debug(answers[1]), "json")) == []


async def test_what_also_deploys_out_of_sight_is_not_called_healthy(make):
    deployer = make("shared", [OWN, OTHERS])

    found = await ask(cluster(deployer), question(deployer), SHOP)

    assert found.verdict == "unknown"
    assert leaked(formatted(Debug(found), "json")) == []


async def test_a_destination_alone_admits_only_the_status(make):
    deployer = make("new", [], "shop", ERROR)

    found = await ask(cluster(deployer), question(deployer), SHOP)

    shown = formatted(Debug(found), "json")
    assert (found.verdict, leaked(shown), SOURCE in shown) == ("failing", [], False)


async def test_no_command_is_written_for_it(make):
    deployer = make("store", [OWN], error="apps: app path does not exist")

    found = await ask(cluster(deployer), question(deployer), SHOP)

    assert found.cause.rule == "manifests.path-missing"
    assert [fix.command for fix in found.cause.fixes if fix.command] == []
    assert "Ask the team that runs" in found.cause.fixes[0].text


async def test_another_teams_reads_like_one_that_does_not_exist(make):
    theirs, refusals = make("payroll", [OTHERS], "team-b"), []
    for name in ("payroll", "nothing"):
        with pytest.raises(OutsideScope) as refusal:
            await ask(cluster(theirs), question(theirs, name), SHOP)
        refusals.append(refusal.value.message)

    assert refusals[0] == refusals[1]


async def test_an_excluded_namespace_shows_nothing(make):
    deployer = make("store", [OWN])
    scope = SHOP._replace(namespaces=("*", f"!{deployer['metadata']['namespace']}"))

    with pytest.raises(NoAnswer):
        await ask(cluster(deployer), question(deployer, namespace=""), scope)


async def test_suggestions_hold_only_the_teams_own(make):
    own, theirs = make("store-eu", [OWN]), make("store-us", [OTHERS])

    with pytest.raises(NoAnswer) as refusal:
        await ask(cluster(own, theirs), question(own, "store", ""), SHOP)

    assert ("store-eu" in refusal.value.snippet, "store-us" in refusal.value.snippet) == (True, False)


@pytest.mark.parametrize("verb", ["trace", "report", "logs", "values", "changes", "triage"])
async def test_no_other_verb_shows_more(make, verb):
    shared, theirs = make("shared", [OWN, OTHERS], error=ERROR), make("payroll", [OTHERS], error=ERROR)
    command = parse(shlex.split("triage -A" if verb == "triage" else f"{verb} {question(shared)}"))
    reader = Cluster("", cluster(shared, theirs)).reader(SHOP, Budget(), bulk=verb == "triage")

    try:
        shown = formatted(await perform(command, reader, lambda text: None), "json")
    except NoAnswer as refusal:
        shown = refusal.message

    assert ("shared" in shown, leaked(shown)) == (True, [])


async def test_a_forged_mark_opens_nothing(make):
    theirs, forged = make("payroll", [OTHERS], "team-b", ERROR), deepcopy(WEB)
    forged["metadata"] |= {
        "labels": {
            "kustomize.toolkit.fluxcd.io/name": "payroll",
            "kustomize.toolkit.fluxcd.io/namespace": "flux-system",
        },
        "annotations": {"argocd.argoproj.io/tracking-id": "payroll:apps/Deployment:shop/web"}
        if make is application
        else {},
    }
    reader = Cluster("", cluster(theirs)).reader(SHOP, Budget())

    assert (await reader.manager_of(forged)).obj is None


@pytest.mark.parametrize(("asked_with", "is_shown"), [(SHOP, True), (Scope(), False)])
async def test_a_stored_answer_is_shown_only_where_it_could_have_been_made(make, asked_with, is_shown):
    deployer = make("shared", [OWN, OTHERS], error=ERROR)
    reader = Cluster("", cluster(deployer)).reader(asked_with, Budget())
    found = await diagnose(await find_target(parse(question(deployer).split()), reader), reader)

    saved = Saved("id", "", found, datetime.now(UTC), asked_with, reader.needed_scope.narrowest(systems()))

    assert (saved.is_visible_to(SHOP), saved.is_visible_to(channel_scope("edge"))) == (is_shown, False)


async def test_an_export_holds_only_the_projection_and_replays(make, tmp_path):
    deployer = make("shared", [OWN, OTHERS], error=ERROR)
    reader = Cluster("", cluster(deployer, make("payroll", [OTHERS]))).reader(SHOP, Budget())

    export = await snapshot(parse(question(deployer).split()), reader)

    assert leaked(str(export.attachment.content)) == []
    replayed = await ask(
        open_source(str(save("export", export.attachment.content, str(tmp_path / "export")))), export.ask
    )
    assert (replayed.verdict, replayed.cause.summary) == (export.diagnosis.verdict, export.diagnosis.cause.summary)
