"""What cases cannot show: details, evidence, the Pods behind `logs`, bare messages and malformed objects."""

import copy
import json

import pytest

from bot.cluster.metering import Budget
from bot.cluster.scope import Scope
from bot.core.objects import condition_of, name_of
from bot.service.clusters import Cluster, open_source
from bot.service.target import find_target
from bot.systems import controller_pods
from bot.systems.crossplane.messages import explain_message
from tests.support.cases import ask, case_named


def case(name):
    return copy.deepcopy(case_named(f"crossplane/{name}"))


def detail(diagnosis, source):
    (text,) = [found.text for found in diagnosis.details if source in found.source]
    return text


async def test_the_line_at_fault_is_quoted_from_the_revision_that_runs(tmp_path):
    evidence = (await case("pinned-to-broken-revision").diagnose(tmp_path)).cause.evidence[0]
    assert (evidence.source, evidence.text) == ("CompositionRevision app-1 step render, line 1", "{{ .a }")


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("selector-label-differs", "Composition selected: no"),
        ("kcl-unset-field", "Composition selected: app, revision 1\nRenders: no"),
        ("value-rejected", "Renders: yes\nCreated: 0 of 1 resource"),
        ("no-auto-ready", "Created: 1 of 1 resource\nReports Ready: no"),
    ],
)
async def test_the_details_say_at_which_step_it_broke(name, line, tmp_path):
    assert line in detail(await case(name).diagnose(tmp_path), "step by step")


async def test_the_details_hold_what_the_provider_observed(tmp_path):
    assert detail(await case("unavailable").diagnose(tmp_path), "atProvider") == "dbInstanceStatus: storage-full"


async def test_a_composition_lists_its_revisions_and_their_users(tmp_path):
    composition, pinned = case("sound-composition"), case("pinned-and-healthy")
    composition.objects += pinned.objects
    revisions = detail(await composition.diagnose(tmp_path), "revisions")
    assert revisions == "2  app-2: unused\n1  app-1: 1 XR, team/shop (Manual)"


@pytest.mark.parametrize(
    ("name", "pods"),
    [
        ("function-pod-crashes", ["kcl-5d-x"]),
        ("provider-down-after-a-change", ["sql-5d-x"]),
        ("crossplane-crashes", ["crossplane-5d-x"]),
    ],
)
async def test_a_channel_finds_the_pods_that_serve_its_object(name, pods, tmp_path):
    asked = case(name)
    for obj in asked.objects:
        if obj["kind"] == "Provider":
            obj["status"] = {"currentRevision": "provider-sql-1"}
    reader = Cluster("test", open_source(str(asked.write(tmp_path)))).reader(asked.scope, Budget())
    target = await find_target(asked.command, reader)
    assert list(map(name_of, await controller_pods(target.obj, reader))) == pods


def objects_of(asked, kind):
    return [obj for obj in asked.objects if obj["kind"] == kind]


@pytest.mark.parametrize(
    ("name", "platform", "found"),
    [
        ("provider-down-after-a-change", ("kube-system", "infra-xp"), True),
        ("crossplane-crashes", ("infra-xp",), True),
        ("function-pod-crashes", ("infra-*",), True),
        ("function-pod-crashes", ("crossplane-system",), False),
    ],
)
async def test_a_channel_finds_crossplane_in_its_platform_namespaces_only(name, platform, found, tmp_path):
    asked = case(name)
    for revision in objects_of(asked, "FunctionRevision"):
        revision["status"] = revision["status"] | {"endpoint": "dns:///function-kcl.crossplane-system:9443"}
    asked.objects, asked.logs = json.loads(
        json.dumps([asked.objects, asked.logs]).replace("crossplane-system", "infra-xp")
    )
    scope = Scope(("team",), cluster_scoped=False, platform_namespaces=platform)
    cause = (await ask(open_source(str(asked.write(tmp_path))), asked.ask, scope)).cause
    assert (cause.object.kind, cause.object.namespace) == (("Pod", "infra-xp") if found else ("Function", ""))


async def test_a_change_to_a_package_s_pod_is_made_in_its_runtime_config(tmp_path):
    asked = case("provider-down-after-a-change")
    (pod,) = objects_of(asked, "Pod")
    pod["spec"]["containers"][0]["resources"] = {"limits": {"memory": "128Mi"}}
    pod["status"]["containerStatuses"][0]["lastState"]["terminated"] = {"exitCode": 137, "reason": "OOMKilled"}
    fix = (await asked.diagnose(tmp_path)).cause.fixes[0]
    assert "memory limit" in fix.text
    assert "in DeploymentRuntimeConfig small" in fix.text
    assert fix.command == "kubectl edit deploymentruntimeconfig.pkg.crossplane.io small"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("aws-access-denied", "rds:CreateDBInstance"),
        ("immutable-field", "storageEncrypted"),
        ("create-unconfirmed", "external-create-pending"),
        ("kcl-unset-field", "line 3 of its KCL: it reads cidr from spec.network"),
        ("template-nil-pointer", "tls is not set"),
        ("map-key-missing-after-patch-set", 'no key "asia"'),
        ("duplicate-name", "Bucket and Role"),
        ("function-not-installed", "Function function-kcl"),
        ("function-times-out", "times out"),
        ("no-composition-for-kind", "compositionSelector"),
        ("field-not-declared", "spec.replica"),
        ("provider-not-installed", "Bucket"),
        ("config-missing", "ProviderConfig default"),
        ("secret-missing", "aws-login"),
        ("selector-matches-nothing", "VPCID is unresolved: no resources matched selector"),
    ],
)
def test_a_bare_message_gets_the_rule_that_its_object_would(name, words):
    known = case(name)
    cause = explain_message("Warning  ReconcileError  4m  " + condition_of(known.objects[0], "Synced").message)
    assert cause.rule == known.expect["rule"]
    assert words in cause.problem
    assert cause.fixes


def test_a_kcl_error_pasted_as_one_line_keeps_its_line_and_reason():
    message = " ".join(condition_of(case("kcl-name-undefined").objects[0], "Synced").message.split())
    assert "line 2 of its KCL: name '_buckt' is not defined" in explain_message(message).problem


async def test_an_xr_on_an_old_revision_says_nothing_of_the_composition(tmp_path):
    composition = case("sound-composition")
    composition.objects += case("pinned-to-broken-revision").objects
    assert (await composition.diagnose(tmp_path)).findings == ()


@pytest.mark.parametrize("text", ["", "hello", "NullPointerException: quota is null", "create failed: it broke"])
def test_other_text_is_not_claimed(text):
    assert explain_message(text) is None


@pytest.mark.parametrize("filler", ["a", "a.", '"', " ", "| ", "Aa", "--> x.k:1 ", "1 | ", "create failed: "])
def test_a_huge_message_is_still_explained(filler):
    message = f'pipeline step "s" returned a fatal result: failed to run kcl function pipelines: {filler * 500_000}'
    assert len(explain_message(message).problem) < 300


def fields_of(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from fields_of(value[key])


@pytest.mark.parametrize("name", ["value-rejected", "selector-matches-nothing", "wrong-key", "nested-composite"])
async def test_a_field_of_the_wrong_type_breaks_no_rule(name, tmp_path):
    asked = case(name)
    sections = [obj[key] for obj in asked.objects for key in ("spec", "status") if key in obj]
    for holder, key in list(fields_of(sections))[1:]:
        original, holder[key] = holder[key], [7] if isinstance(holder[key], str) else "text"
        diagnosis = await asked.diagnose(tmp_path)
        assert [gap for gap in diagnosis.unchecked if "could not make sense" in gap.why] == [], key
        holder[key] = original


@pytest.mark.parametrize(("composed", "shown"), [(False, True), (True, False)])
async def test_a_config_that_a_tenant_may_have_filled_in_opens_no_platform_secret(composed, shown, tmp_path):
    asked = case("wrong-key")
    (config,), (secret,) = objects_of(asked, "ClusterProviderConfig"), objects_of(asked, "Secret")
    secret["stringData"] = {"another-teams-key": "fake-cloud-key"}
    if composed:
        owner = {"apiVersion": "example.org/v1", "kind": "XAccount", "name": "team", "uid": "xr", "controller": True}
        config["metadata"] = config["metadata"] | {"ownerReferences": [owner]}
    assert ("another-teams-key" in str(await asked.diagnose(tmp_path))) is shown
