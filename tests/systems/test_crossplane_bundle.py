"""What `extract` exports."""

import json
import shlex

import pytest
import yaml
from markdown_it import MarkdownIt

from bot.cluster.metering import Budget
from bot.cluster.scope import Scope
from bot.core.errors import NoAnswer
from bot.service.clusters import Cluster, open_source
from bot.service.target import find_target
from bot.systems.crossplane.bundle import extract
from tests.support.cases import Case, case_named, channel_scope

OBJECTS = """
- apiVersion: example.org/v1
  kind: Database
  metadata: {name: orders, namespace: team}
  spec: {compositionRef: {name: db}, resourceRef: {apiVersion: example.org/v1, kind: XDatabase, name: orders-x1}}
- apiVersion: example.org/v1
  kind: XDatabase
  metadata: {name: orders-x1, uid: u1, resourceVersion: "7", generation: 3, finalizers: [f], labels: {tier: gold}}
  spec:
    password: fake-db-password
    size: 20
    claimRef: {apiVersion: example.org/v1, kind: Database, name: orders, namespace: team}
    compositionRef: {name: db}
    compositionRevisionRef: {name: db-1}
    compositionUpdatePolicy: Manual
    resourceRefs: [{apiVersion: sql.example.org/v1, kind: Server, name: s}]
  status: {conditions: [{type: Ready, status: "True"}]}
- apiVersion: apiextensions.crossplane.io/v1
  kind: CompositionRevision
  metadata: {name: db-1, labels: {crossplane.io/composition-name: db, cloud: aws}}
  spec:
    revision: 1
    compositeTypeRef: &type {apiVersion: example.org/v1beta1, kind: XDatabase}
    pipeline:
      - step: ../main step
        functionRef: {name: function-kcl}
        input:
          apiVersion: krm.kcl.dev/v1alpha1
          spec: {params: {zone: a}, source: "items = []\\n_token = \\"fake-kcl-token\\"\\n"}
      - step: remote
        functionRef: {name: function-kcl}
        input: {apiVersion: krm.kcl.dev/v1alpha1, spec: {source: "oci://registry.example/kcl/db"}}
      - step: extras
        functionRef: {name: function-go-templating}
        input: {apiVersion: gotemplating.fn.crossplane.io/v1beta1, inline: {template: "kind: {{ .private }}"}}
- apiVersion: apiextensions.crossplane.io/v1
  kind: Composition
  metadata: {name: db, uid: u2}
  spec: {compositeTypeRef: *type, pipeline: [{step: newer, functionRef: {name: function-absent}}]}
- apiVersion: apiextensions.crossplane.io/v1
  kind: CompositeResourceDefinition
  metadata: {name: xdatabases.example.org}
  spec: {group: example.org, names: {kind: XDatabase}}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: servers.sql.example.org
    ownerReferences: [{apiVersion: pkg.crossplane.io/v1, kind: Provider, name: provider-sql}]
  spec: {group: sql.example.org, scope: Cluster, names: {kind: Server, plural: servers}, versions: [{name: v1}]}
- {apiVersion: pkg.crossplane.io/v1, kind: Provider, metadata: {name: provider-sql}, spec: {package: "r.test/sql:v1"}}
- {apiVersion: pkg.crossplane.io/v1, kind: Function, metadata: {name: function-kcl}, spec: {package: "r.test/kcl:v1"}}
- apiVersion: pkg.crossplane.io/v1beta1
  kind: Function
  metadata: {name: contrib-function-go-templating}
  spec: {package: "r.test/templating:v1"}
"""


@pytest.fixture
def bundle_of(tmp_path):
    async def extracted(question, scope=None, objects=None):
        case = Case("bundle", question, "", {}, objects or yaml.safe_load(OBJECTS))
        reader = Cluster("test", open_source(str(case.write(tmp_path)))).reader(scope or Scope(), Budget())
        return await extract((await find_target(case.command, reader)).obj, reader)

    return extracted


def documents(bundle, name):
    return list(yaml.safe_load_all(bundle.files[name]))


async def test_a_claim_gives_files_that_render_accepts(bundle_of):
    bundle = await bundle_of("database orders -n team")
    (xr,), (composition,) = documents(bundle, "xr.yaml"), documents(bundle, "composition.yaml")
    assert bundle.folder == "debug-db"
    assert {key: xr[key] for key in ("apiVersion", "kind")} == composition["spec"]["compositeTypeRef"]
    assert (composition["kind"], composition["spec"]["mode"]) == ("Composition", "Pipeline")
    assert composition["metadata"] == {"name": "db", "labels": {"cloud": "aws"}}
    assert [(f["apiVersion"], f["kind"], f["metadata"], f["spec"]) for f in documents(bundle, "functions.yaml")] == [
        ("pkg.crossplane.io/v1", "Function", {"name": "function-kcl"}, {"package": "r.test/kcl:v1"}),
        (
            "pkg.crossplane.io/v1",
            "Function",
            {"name": "function-go-templating"},
            {"package": "r.test/templating:v1"},
        ),
    ]
    assert [found["kind"] for found in documents(bundle, "extensions.yaml")] == [
        "CompositeResourceDefinition",
        "Provider",
    ]


async def test_the_xr_loses_what_the_server_wrote(bundle_of):
    (xr,) = documents(await bundle_of("xdatabase orders-x1"), "xr.yaml")
    assert "status" not in xr
    assert xr["metadata"] == {"name": "orders-x1", "labels": {"tier": "gold"}}
    assert set(xr["spec"]) == {"password", "size", "claimRef", "compositionRef", "compositionUpdatePolicy"}


async def test_a_v2_xr_keeps_its_namespace_and_loses_its_references(bundle_of):
    bundle = await bundle_of("app shop -n team", objects=case_named("crossplane/no-auto-ready").objects)
    (xr,) = documents(bundle, "xr.yaml")
    assert xr["metadata"] == {"name": "shop", "namespace": "team"}
    assert xr["spec"] == {"crossplane": {"compositionRef": {"name": "app"}}}


async def test_the_composition_is_the_revision_that_runs(bundle_of):
    (composition,) = documents(await bundle_of("database orders -n team"), "composition.yaml")
    assert [step["step"] for step in composition["spec"]["pipeline"]] == ["../main step", "remote", "extras"]
    assert "revision" not in composition["spec"]


async def test_inline_sources_get_safe_files_and_commands(bundle_of):
    bundle = await bundle_of("database orders -n team")
    assert {name for name in bundle.files if name[0].isdigit()} == {
        "1-main-step.k",
        "1-main-step.params.json",
        "3-extras.gotmpl",
    }
    params = json.loads(bundle.files["1-main-step.params.json"])
    assert (params["zone"], params["oxr"]["spec"]["size"]) == ("a", 20)
    assert any("step remote is not inline" in note for note in bundle.notes)
    commands = [fix.command for fix in bundle.commands]
    assert 'kcl run 1-main-step.k -D params="$(cat 1-main-step.params.json)"' in commands
    for start in ("crossplane composition render", "crossplane render"):
        assert f"{start} xr.yaml composition.yaml functions.yaml" in commands
    named = {word for command in commands for word in shlex.split(command) if word.endswith((".yaml", ".k"))}
    assert named <= set(bundle.files)
    for words in ("resource validate extensions.yaml -", "beta validate", "render.crossplane.io/runtime: Development"):
        assert words in bundle.files["README.md"]


async def test_redacted_values_are_gone_and_listed(bundle_of):
    bundle = await bundle_of("database orders -n team")
    assert "fake-" not in repr(bundle)
    assert {"xr.yaml: spec.password", "1-main-step.k: line 2"} <= set(bundle.redacted)
    assert "composition.yaml: spec.pipeline[0].input.spec.source" in bundle.redacted


async def test_a_channel_gets_its_xr_and_nothing_of_the_shared_composition(bundle_of):
    bundle = await bundle_of("database orders -n team", channel_scope("team"))
    assert set(bundle.files) == {"xr.yaml", "README.md"}
    assert any("withheld" in note and "clusterScoped" in note for note in bundle.notes)
    assert [word for word in ("private", "main step", "r.test") if word in repr(bundle)] == []


async def test_a_composition_comes_with_one_of_its_users(bundle_of):
    bundle = await bundle_of("composition db")
    assert documents(bundle, "xr.yaml")[0]["metadata"]["name"] == "orders-x1"
    assert "Function function-absent does not exist: add it to functions.yaml." in bundle.notes


async def test_an_unused_composition_comes_with_a_skeleton(bundle_of):
    bundle = await bundle_of("composition db", objects=yaml.safe_load(OBJECTS)[2:])
    assert documents(bundle, "xr.yaml") == [
        {"apiVersion": "example.org/v1beta1", "kind": "XDatabase", "metadata": {"name": "example"}, "spec": {}}
    ]


async def test_resources_mode_is_converted_before_it_is_rendered(bundle_of):
    bundle = await bundle_of("app shop -n team", objects=case_named("crossplane/resources-mode").objects)
    assert "convert pipeline-composition" in bundle.commands[0].command
    assert any("Resources mode" in note for note in bundle.notes)


async def test_another_teams_xr_is_refused(bundle_of):
    case = case_named("crossplane/claim-points-at-another-teams-xr")
    with pytest.raises(NoAnswer, match="outside this channel") as refusal:
        await bundle_of(case.ask, case.scope, case.objects)
    assert "fake-their" not in refusal.value.message


async def test_other_kinds_are_refused(bundle_of):
    with pytest.raises(NoAnswer, match="not a Crossplane claim"):
        await bundle_of("provider provider-sql")


async def test_a_steps_name_stays_text_in_the_readme(bundle_of):
    name = json.dumps("a\n# Heading <b>bold</b> www.corp.com")
    objects = yaml.safe_load(OBJECTS.replace("../main step", name).replace("step: remote", f"step: {name}"))
    page = MarkdownIt("gfm-like").render(
        (await bundle_of("database orders -n team", objects=objects)).files["README.md"]
    )
    assert page.count("# Heading &lt;b&gt;bold") == 2
    assert page.count("<h1>") == 1
    assert "<a " not in page
