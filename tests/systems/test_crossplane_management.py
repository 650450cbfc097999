"""A change to what Crossplane writes is moved to where Crossplane reads it from."""

import pytest

from bot.cluster.metering import Budget
from bot.cluster.scope import Scope
from bot.core.findings import Finding
from bot.core.ref import Ref
from bot.fixes.plans import edit
from bot.service.clusters import Cluster, open_source
from bot.systems import with_lasting_fixes
from tests.support.cases import Case, channel_scope

API = "example.org/v1"
MEMORY = {"containers": [{"name": "web", "resources": {"limits": {"memory": "1Gi"}}}]}
PATCHES = [
    {"fromFieldPath": "spec.copies", "toFieldPath": "spec.replicas"},
    {"fromFieldPath": "spec.memory", "toFieldPath": "spec.template.spec.containers[1].resources.limits.memory"},
    {"fromFieldPath": "spec.size", "toFieldPath": "spec.minReadySeconds", "transforms": [{"type": "map"}]},
]
BY_PATCHES = {"apiVersion": "pt.fn.crossplane.io/v1beta1", "resources": [{"name": "server", "patches": PATCHES}]}
BY_CODE = {"apiVersion": "krm.kcl.dev/v1alpha1", "spec": {"source": 'name = "server"'}}


def cluster(step_input):
    chosen = {"compositionRef": {"name": "app"}}
    claim = {"apiVersion": API, "kind": "App", "name": "shop", "namespace": "team"}
    xr = {"apiVersion": API, "kind": "XApp", "name": "shop-x"}
    return [
        {
            "apiVersion": "apps/v1",
            "kind": "Deployment",
            "metadata": {
                "name": "web",
                "namespace": "team",
                "annotations": {"crossplane.io/composition-resource-name": "server"},
                "ownerReferences": [xr | {"controller": True}],
            },
            "spec": {"template": {"spec": {"containers": [{"name": "proxy"}, {"name": "web"}]}}},
        },
        xr | {"metadata": {"name": "shop-x"}, "spec": chosen | {"claimRef": claim}},
        claim | {"metadata": {"name": "shop", "namespace": "team"}, "spec": chosen | {"resourceRef": xr}},
        {
            "apiVersion": "apiextensions.crossplane.io/v1",
            "kind": "Composition",
            "metadata": {"name": "app"},
            "spec": {"pipeline": [{"step": "render", "input": step_input}]},
        },
    ]


@pytest.mark.parametrize("scope", [Scope(), channel_scope("team")])
@pytest.mark.parametrize(
    ("step_input", "spec", "place", "command"),
    [
        (BY_PATCHES, {"replicas": 2}, "spec.copies of App shop", """shop --type=merge -p '{"spec":{"copies":2}}'"""),
        (BY_PATCHES, {"template": {"spec": MEMORY}}, "spec.memory of App shop", """'{"spec":{"memory":"1Gi"}}'"""),
        (BY_PATCHES, {"minReadySeconds": 5}, "spec.size of App shop", "-n team edit app.example.org shop"),
        (BY_PATCHES, {"paused": False}, "resource server in step render of Composition app", "edit composition"),
        (BY_CODE, {"replicas": 2}, "App shop or step render of Composition app", "-n team edit app.example.org shop"),
    ],
)
async def test_a_change_to_a_composed_resource_goes_where_it_lasts(scope, step_input, spec, place, command, tmp_path):
    objects = cluster(step_input)
    reader = Cluster("test", open_source(str(Case("", "", "", {}, objects).write(tmp_path)))).reader(scope, Budget())
    target = Ref.of(objects[0])
    finding = Finding("rule", target, "It fails.", fixes=[edit(target, "Change it", {"spec": spec})])

    ((fix,),) = (found.fixes for found in await with_lasting_fixes([finding], reader))

    assert fix.text == f"Change it in {place}. An edit of Deployment web would be undone."
    assert command in fix.command
