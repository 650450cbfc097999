"""What a triage says about a cluster."""

import json
import re
from contextlib import suppress

import pytest

from benchmarks import fleet
from benchmarks.shapes import bundle, installed, owned_by, reconciled, shaped
from bot.cli import main
from bot.cluster.files.snapshot import Snapshot
from bot.cluster.metering import Budget
from bot.cluster.scope import Scope
from bot.commands.command import Command, Verb
from bot.core import kinds
from bot.core.errors import NoAnswer
from bot.core.ref import Kind, Ref
from bot.render.formats import formatted
from bot.service.clusters import Cluster
from bot.service.diagnose import debug
from bot.service.target import OutsideScope
from bot.service.verbs.triage import triage
from bot.systems import known_kinds
from tests.support.cases import CASES, case_named, cases_of, channel_scope

WIDGET = Kind("example.dev", "v1", "Widget", "widgets")
NO_ACCOUNT = 'Preparing kapp: Getting service account: serviceaccounts "installer" not found'


def snapshot(*objects, complete=True):
    manifest = {"complete": complete, "capturedAt": "2026-01-01T12:00:00Z"}
    return Snapshot(objects, known_kinds(), manifest)


async def run(source, namespace="", scope=None, progress=lambda text: None):
    reader = Cluster("test", source).reader(scope or Scope(), Budget(), bulk=True)
    return await triage(Command(Verb.TRIAGE, namespace=namespace), reader, progress)


def lacking_account(namespace, count):
    names = [f"web-{number}" for number in range(count)]
    return [obj for name in names for obj in installed(namespace, name, bundle(name), reconciled(NO_ACCOUNT))]


def widget(name, ready="True", message="", **metadata):
    condition = {"type": "Ready", "status": ready, "reason": "Failed" if message else "Ready", "message": message}
    return shaped(WIDGET, "bar", name, metadata, status={"conditions": [condition]})


def deployment(name, replicas=1, ready=1, **spec):
    spec |= {"replicas": replicas, "selector": {"matchLabels": {"app": name}}}
    status = {"observedGeneration": 1, "replicas": replicas, "updatedReplicas": replicas, "availableReplicas": ready}
    return shaped(kinds.DEPLOYMENT, "bar", name, spec=spec, status=status)


def job(name, outcome, created, **metadata):
    condition = {"type": outcome, "status": "True", "reason": "BackoffLimitExceeded" if outcome == "Failed" else ""}
    status = {"conditions": [condition], "startTime": created}
    return shaped(kinds.JOB, "bar", name, {"creationTimestamp": created, **metadata}, spec={}, status=status)


def names(groups):
    return [[ref.name for ref in group.objects] for group in groups]


async def test_installs_with_one_cause_are_one_line_and_the_widest_comes_first():
    found = await run(snapshot(*lacking_account("few", 2), *lacking_account("many", 40)))

    assert found.verdict == "failing"
    assert [(str(group.cause.object), group.census, len(group.parts)) for group in found.groups] == [
        ("ServiceAccount many/installer", [("PackageInstall", 40)], 40),
        ("ServiceAccount few/installer", [("PackageInstall", 2)], 2),
    ]
    text = formatted(found, "text")
    assert text.startswith("✗ 42 failing from 2 causes")
    assert text.count("kubectl -n many create serviceaccount installer") == 1


async def test_the_benchmarks_fleet_has_five_causes_and_the_culprit_speaks_for_its_group():
    found = await run(snapshot(*fleet.shared_objects(), *(obj for family in fleet.installs(200) for obj in family)))

    assert [len(group.objects) for group in found.groups] == [5, 4, 4, 4, 4]
    assert found.groups[0].example.kind == "PackageRepository"
    assert not (found.unknown or found.progressing or found.harmless)


async def test_a_child_with_a_cause_of_its_own_is_not_hidden_behind_its_parents():
    owner = owned_by(WIDGET, "bar", "parent")
    parts = [widget(name, "False", f"{name} exploded", **owner) for name in ("left", "right")]

    found = await run(snapshot(widget("parent", "False", "its parts are not ready"), *parts))

    assert sorted(group.cause.object.name for group in found.groups) == ["left", "right"]
    assert sorted(names(found.groups)) == [["parent"], ["right"]]


async def test_objects_that_own_each_other_are_still_reported():
    pair = [widget(name, "False", "it exploded", **owned_by(WIDGET, "bar", other)) for name, other in ("ab", "ba")]

    found = await run(snapshot(*pair))

    assert {ref.name for group in found.groups for ref in (*group.objects, *group.parts)} == {"a", "b"}


async def test_a_chain_longer_than_the_stack_still_gets_an_answer():
    owners = (owned_by(WIDGET, "bar", f"link-{number - 1:03}") for number in range(300))
    chain = [widget(f"link-{number:03}", "False", "it exploded", **owner) for number, owner in enumerate(owners)]

    found = await run(snapshot(*chain))

    assert sum(len(group.objects) + len(group.parts) for group in (*found.groups, *found.unknown)) == 300


async def test_what_is_paused_or_under_way_is_set_apart():
    found = await run(snapshot(deployment("held", paused=True), deployment("rolling", 3, 2), deployment("fine")))

    assert (names(found.groups), names(found.paused), names(found.progressing)) == ([], [["held"]], [["rolling"]])
    assert found.verdict == "progressing"
    assert "Set apart: 1 in progress, 1 paused" in formatted(found, "text")


async def test_a_pause_alone_leaves_the_verdict_healthy():
    found = await run(snapshot(deployment("held", paused=True), deployment("fine")))

    assert (found.verdict, found.checked, names(found.paused)) == ("healthy", 2, [["held"]])


async def test_a_failed_run_that_a_good_one_followed_is_set_apart():
    owner = owned_by(kinds.CRON_JOB, "bar", "nightly")
    runs = [
        job("old", "Failed", "2025-12-31T02:00:00Z", **owner),
        job("new", "Complete", "2026-01-01T02:00:00Z", **owner),
    ]
    nightly = shaped(kinds.CRON_JOB, "bar", "nightly", spec={"schedule": "0 2 * * *"}, status={})

    found = await run(snapshot(nightly, *runs, job("alone", "Failed", "2026-01-01T03:00:00Z")))

    assert (names(found.groups), names(found.harmless)) == ([["alone"]], [["old"]])


async def test_a_stale_lcs_record_is_set_apart():
    found = await run(snapshot(*case_named("carvel/lcs-stale").objects))

    assert (found.verdict, found.groups) == ("healthy", ())
    assert [group.cause.rule for group in found.harmless] == ["carvel.last-change-stale"]


async def test_kapps_record_counts_with_its_app():
    spec = {"labelKey": "kapp.k14s.io/app", "labelValue": "1", "lastChange": {"successful": False}, "usedGKs": []}
    labelled = {"labels": {"kapp.k14s.io/is-app": ""}}
    record = shaped(kinds.CONFIG_MAP, "bar", "web-0.app", labelled, data={"spec": json.dumps(spec)})

    (group,) = (await run(snapshot(record, *lacking_account("bar", 1)))).groups

    assert ([ref.kind for ref in group.objects], {ref.kind for ref in group.parts}) == (
        ["PackageInstall"],
        {"App", "ConfigMap"},
    )


async def test_a_partial_snapshot_is_never_all_healthy():
    found = await run(snapshot(widget("fine"), complete=False))

    assert found.verdict == "unknown"
    assert "Not in the snapshot" in formatted(found, "text").split("\n")[1]


async def test_a_channel_sees_only_its_namespaces():
    source = snapshot(*lacking_account("team-a", 1), *lacking_account("secret-project", 3))

    found = await run(source, scope=channel_scope("team-a"))

    assert (names(found.groups), found.unread) == ([["web-0"]], ())
    assert "secret-project" not in formatted(found, "json")
    with pytest.raises(OutsideScope):
        await run(source, "secret-project", channel_scope("team-a"))


async def test_a_mistyped_namespace_does_not_pass_for_a_healthy_one():
    source = snapshot(shaped(kinds.NAMESPACE, "", "payments"), *lacking_account("payments", 1))

    with pytest.raises(NoAnswer, match=r"in namespace paymnets\. Did you mean payments\?"):
        await run(source, "paymnets")


async def test_a_long_run_reports_its_progress():
    reports = []

    await run(snapshot(*lacking_account("bar", 125)), progress=reports.append)

    assert reports[0].startswith("listed 1 of ")
    assert reports[-3:] == [f"checked {done} of 250 objects" for done in (100, 200, 250)]


def test_the_terminal_prints_json_and_exits_by_the_verdict(broken_install, capsys):
    status = main(["triage", "--from", str(broken_install), "-o", "json"])

    answer = json.loads(capsys.readouterr().out)
    (group,) = answer["groups"]
    assert (status, answer["schema"], answer["verdict"]) == (1, 1, "failing")
    assert group["cause"]["rule"] == "carvel.service-account-missing"
    assert [(ref["kind"], ref["name"]) for ref in group["objects"]] == [("PackageInstall", "foo")]


async def causes_checked_against_debug(source, scope):
    """Every failing object that triage names, with the cause of its line."""
    found = await run(source, scope=scope)
    causes = {ref: group.cause for group in found.groups for ref in (*group.objects, *group.parts)}
    for ref, cause in causes.items():
        alone = await debug(Command.about(ref), Cluster("test", source).reader(scope, Budget()))
        assert (alone.verdict, alone.diagnosis.cause.identity) == ("failing", cause.identity), ref
    assert formatted(found, "slack")
    return causes


async def test_all_carvel_cases_merged_into_one_cluster_keep_the_causes_that_debug_gives():
    """Each case gets a namespace of its own."""
    texts = (
        re.sub(r"\b(shop|bar)\b", rf"\1-{n}", json.dumps(case.objects)) for n, case in enumerate(cases_of("carvel"))
    )
    objects = [obj for text in texts for obj in json.loads(text)]
    source = snapshot(*objects)

    causes = await causes_checked_against_debug(source, Scope())

    reconciled_kinds = ("App", "PackageInstall", "PackageRepository")
    left_out = {Ref.of(obj) for obj in objects if obj["kind"] in reconciled_kinds} - set(causes)
    for ref in left_out:
        alone = await debug(Command.about(ref), Cluster("test", source).reader(Scope(), Budget()))
        assert alone.verdict != "failing", ref
    assert len({cause.rule for cause in causes.values()}) > 20


@pytest.mark.sweep
@pytest.mark.parametrize("system", sorted(folder.name for folder in CASES.iterdir()))
async def test_each_failing_object_gets_the_cause_that_debug_gives_it(system, tmp_path):
    compared = 0
    for case in cases_of(system):
        source = case.source(tmp_path / case.id)
        with suppress(NoAnswer):  # The case holds only kinds that triage does not start from.
            compared += len(await causes_checked_against_debug(source, case.scope))

    assert compared


async def test_what_is_down_comes_before_what_is_wider_and_each_line_has_its_age():
    blocked = [installed("bar", name, bundle(name), reconciled(NO_ACCOUNT)) for name in "abc"]
    rollout = case_named("workloads/new-revision-crashes-while-the-old-one-serves").objects
    down = [obj | {"status": {}} if obj["metadata"]["name"] == "web-old" else obj for obj in rollout]
    down[0] = down[0] | {"status": down[0]["status"] | {"readyReplicas": 0, "availableReplicas": 0}}

    found = await run(snapshot(*down, *(obj for family in blocked for obj in family)))

    assert [(group.impact.level, len(group.objects)) for group in found.groups] == [("down", 1), ("never-ran", 3)]
    assert "Deployment shop/web · down · for 20 minutes" in formatted(found, "text")


async def test_the_controllers_own_store_of_packages_is_no_root():
    stored = Kind("internal.packaging.carvel.dev", "v1alpha1", "InternalPackage", "internalpackages")

    found = await run(
        snapshot(*case_named("carvel/sound-with-a-global-package").objects, shaped(stored, "shop", "web"))
    )

    assert (found.verdict, found.unknown) == ("healthy", ())


async def test_what_a_deletion_orphaned_is_reported():
    found = await run(snapshot(*case_named("carvel/app-deleted-without-its-clean-up").objects))

    assert [group.cause.rule for group in found.harmless] == ["carvel.orphaned"]
