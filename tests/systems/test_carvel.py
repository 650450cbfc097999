"""What Carvel's cases cannot say: bare stderr, version order, details, and objects of the wrong shape."""

from copy import deepcopy

import pytest

from bot.cluster.files.snapshot import Snapshot
from bot.cluster.metering import Budget
from bot.cluster.scope import Scope
from bot.core.ref import Ref
from bot.core.versions import newest_first, satisfies
from bot.service.clusters import Cluster
from bot.service.diagnose import diagnose
from bot.service.target import find_target
from bot.systems import known_kinds
from bot.systems.carvel.errors import explain_stderr
from tests.support.cases import ask, case_named, cases_of

PASTE = Ref("", "Text", "pasted")
VENDIR = "vendir: Error: Syncing directory '0':\n  Syncing directory '.' with imgpkgBundle contents:\n    "


def explained(stderr):
    return explain_stderr(stderr, PASTE, Cluster("test", Snapshot([], known_kinds())).reader(Scope(), Budget()))


@pytest.mark.parametrize(
    ("stderr", "rule", "says"),
    [
        (
            VENDIR + "GET https://reg.example/v2/a/b/manifests/v9: MANIFEST_UNKNOWN: manifest unknown",
            "source.not-found",
            "imgpkg cannot fetch its source: the registry has no tag v9, so reg.example/a/b:v9 does not exist.",
        ),
        (
            'imgpkg: Error: Get "https://reg.example/v2/": x509: certificate signed by unknown authority',
            "network.certificate",
            "reg.example",
        ),
        (
            "$ kapp deploy -a web -f .\nkapp: Error: Expected to find kind 'batch/v1beta1/CronJob', but did not:",
            "api.version-not-served",
            "it has batch/v1",
        ),
        (
            "kapp: Error: waiting on reconcile job/migrate (batch/v1) namespace: db:\n"
            "  Finished unsuccessfully (Failed with reason BackoffLimitExceeded)",
            "carvel.resource-not-ready",
            "Job migrate failed: Failed with reason BackoffLimitExceeded.",
        ),
        (
            "kapp: Error: Validation errors:\n"
            "- Expected 'metadata.name' on resource 'secret/ (v1) namespace: db' to be non-empty (stdin doc 5)",
            "carvel.manifests-invalid",
            "metadata.name is missing",
        ),
        (
            'kapp: Error: Listing schema.GroupVersionResource{Group:"data.packaging.carvel.dev", Version:"v1alpha1", '
            'Resource:"packages"}, namespaced: true: the server is currently unable to handle the request',
            "api.unavailable",
            "v1alpha1.data.packaging.carvel.dev",
        ),
        ('Preparing template values: secrets "values" not found', "carvel.secret-missing", "Secret values"),
        (
            'ytt: Error: One or more data values were invalid:\n- "port" (schema.yml:12) requires "a value >= 1"; fail',
            "carvel.value-invalid",
            "port (schema.yml line 12)",
        ),
        (
            "ytt: Error:\n- undefined: data\n    config.yml:3 | name: #@ data.values.name",
            "carvel.value-undefined",
            "config.yml line 3 uses data",
        ),
        (
            "ytt: Error: Overlaying (in following order: o.yml): Document on line o.yml:2: "
            "Expected number of matched nodes to be 1, but was 3 (lines: a.yml:1, b.yml:1, c.yml:1)",
            "carvel.overlay-mismatch",
            "o.yml line 2 matches 3 nodes",
        ),
        (
            "ytt: Error: Compiling YAML template 'a.yml': Non-ytt comment at line a.yml:7: '# x'",
            "carvel.yaml-invalid",
            "a.yml line 7",
        ),
        (
            'Error: template: web/templates/a.yaml:5:8: executing "web/templates/a.yaml" at <include "web.image" .>: '
            'error calling include: template: web/templates/_h.tpl:9:14: executing "web.image" at <.Values.image.tag>: '
            "nil pointer evaluating interface {}.tag",
            "carvel.value-undefined",
            "_h.tpl line 9 uses .Values.image.tag",
        ),
        (
            "ytt: Error:\n- undefined: overlay\n    a.yml:5 | #@overlay/match by=overlay.all",
            "carvel.value-undefined",
            "that module is not loaded",
        ),
        (
            'ytt: Error:\n- unknown binary op: string + NoneType\n    a.yml:2 | host: #@ "a." + data.values.domain',
            "carvel.value-undefined",
            "uses data.values.domain, which is null",
        ),
        (
            "ytt: Error:\n- library.eval: Evaluating library 'a':\n    reason:\n     values.yml:\n         |\n"
            "       4 | port: x\n         |\n\n         = found: string\n         = expected: integer (by s.yml:6)",
            "carvel.value-wrong-type",
            "port (values.yml line 4)",
        ),
        (
            "ytt: Error: Unmarshaling YAML data values file '/tmp/kapp-controller-template-values12/values.yml': "
            "yaml: line 4: mapping values are not allowed in this context",
            "carvel.yaml-invalid",
            ": values.yml line 4",
        ),
        (
            'Error: template: a/s.yaml:7:32: executing "a/s.yaml" at <b64enc>: invalid value; expected string',
            "carvel.value-wrong-type",
            "the value given to b64enc is unset",
        ),
        (
            "vendir: Error: Filtering paths in directory '.': Expected to find at least one file within directory",
            "carvel.path-missing",
            "includePaths",
        ),
        (
            "vendir: Error: Username/password authentication is only supported for https remotes",
            "carvel.secret-keys-wrong",
            "only with an https URL",
        ),
        (
            "Preparing kapp: Expected to find one service account token secret, but found none",
            "carvel.identity-missing",
            "has no token Secret",
        ),
        ("kapp: Error: timed out waiting for the condition", "carvel.resource-not-ready", "it timed out waiting for"),
        ("Error: execution error at (web/templates/a.yaml:6:8): host is required", "carvel.value-invalid", "host is"),
        (
            "Error: values don't meet the specifications of the schema(s) in the following chart(s):\nweb:\n"
            "- at '': missing property 'host'\n- at '/replicas': got string, want integer",
            "carvel.value-invalid",
            "missing property 'host'; at '/replicas'",
        ),
        ('Error: parse error at (web/templates/a.yaml:1): function "foo" not defined', "carvel.template-error", "foo"),
        (
            "Error: YAML parse error on web/templates/a.yaml: error converting YAML to JSON: yaml: line 2: no key",
            "carvel.yaml-invalid",
            "web/templates/a.yaml line 2",
        ),
        (
            "Error: chart requires kubeVersion: >=1.25.0-0 which is incompatible with Kubernetes v1.20.0",
            "carvel.kubernetes-version",
            ">=1.25.0-0",
        ),
        (
            'Error: chart "redis" version "9" not found in https://charts.example repository',
            "source.not-found",
            "redis",
        ),
    ],
)
async def test_bare_stderr_is_explained(stderr, rule, says):
    finding = await explained(stderr)
    assert finding.rule == rule
    assert says in finding.summary
    assert finding.evidence
    assert finding.fixes


@pytest.mark.parametrize("stderr", ["", "hello", "kapp: Error: something new", "Error: something new"])
async def test_unknown_stderr_is_left_alone(stderr):
    assert await explained(stderr) is None


@pytest.mark.parametrize(
    ("version", "constraints", "met"),
    [
        ("1.2.3", "1.2.3", True),
        ("v1.2.3", "=1.2.3", True),
        ("1.2.3+corp.1", "1.2.3", False),
        ("1.2.3+corp.1", ">1.2.3", True),
        ("1.2.3", ">= 1.0.0 <1.2.3", False),
        ("1.2.3", "<1.0.0 || 1.2.x", True),
        ("1.2.3", ">1.x", False),
        ("1.2.3", "1.x !1.2.3", False),
        ("2.0.0-rc.1", ">=2.0.0", False),
        ("1.2.3", "^1.0.0", False),
        ("1.2.3", ">=", False),
        ("1.2.3", "", True),
    ],
)
def test_constraints(version, constraints, met):
    assert satisfies(version, constraints) is met


def test_build_metadata_ranks_above_its_release():
    ordered = ["1.10.0", "1.9.0+corp.10", "1.9.0+corp.9", "1.9.0", "1.9.0-rc.1"]
    assert newest_first([*sorted(ordered), "latest"]) == ordered


@pytest.mark.parametrize("namespace", ["shop", "kapp-controller-packaging-global"])
async def test_a_template_failure_shows_the_packages_template(namespace, tmp_path):
    case = deepcopy(case_named("carvel/values-secret-misspelt"))
    case.channel = ["shop"]
    app = next(obj for obj in case.objects if obj["kind"] == "App")
    app["metadata"]["annotations"] = {
        "packaging.carvel.dev/package-ref-name": "web.example",
        "packaging.carvel.dev/package-version": "1.0.0",
    }
    template = {"fetch": [{"inline": {"paths": {"a.yml": "private: text"}}}], "template": [{"ytt": {"paths": ["c"]}}]}
    metadata = {"name": "web.example.1.0.0", "namespace": namespace}
    package = {"apiVersion": "data.packaging.carvel.dev/v1alpha1", "kind": "Package", "metadata": metadata}
    case.objects.append(package | {"spec": {"template": {"spec": template}}})
    details = [detail.text for detail in (await case.diagnose(tmp_path)).details]
    assert 'fetch inline: a.yml\ntemplate ytt: {"paths": ["c"]}' in details


@pytest.mark.parametrize(("failures", "details"), [(1, []), (12, ["12"])])
async def test_the_count_of_failures_is_shown_once_there_are_several(failures, details, tmp_path):
    case = deepcopy(case_named("carvel/service-account-missing"))
    case.objects[-1]["status"]["consecutiveReconcileFailures"] = failures
    assert [detail.text for detail in (await case.diagnose(tmp_path)).details] == details


async def test_a_missing_service_account_takes_eight_reads():
    case = case_named("carvel/service-account-missing")
    source = Snapshot(case.objects, known_kinds(), {"complete": True})
    reader = Cluster("test", source).reader(Scope(), Budget())
    await diagnose(await find_target(case.command, reader), reader)
    # Four find the cause: the install, its App, the ServiceAccount and the names near it. The rest are for the fix.
    assert reader.session.requests == 8


def misshapen(value, junk):
    """Each variant has one field, at any depth, of the wrong type."""
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            for replacement in (junk, *misshapen(item, junk)):
                variant = value.copy()
                variant[key] = replacement
                yield variant


@pytest.mark.sweep
@pytest.mark.parametrize("junk", [7, ["x"]], ids=repr)
async def test_a_field_of_the_wrong_type_never_breaks_the_analysis(junk):
    for case in cases_of("carvel"):
        *others, last = case.objects
        for part in {"spec", "status"} & set(last):
            for variant in misshapen(last[part], junk):
                source = Snapshot([*others, last | {part: variant}], known_kinds(), {"complete": True})
                gaps = (await ask(source, case.ask)).unchecked
                assert not [gap for gap in gaps if "could not make sense" in gap.why], (case.id, variant)
