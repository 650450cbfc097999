"""Carvel's cases on the real API server, where a CRD stands in for the Package API."""

import pytest

from bot.render.formats import formatted
from bot.service.answers import Debug
from bot.systems.carvel import SYSTEM
from tests.support.cases import ask, case_named, channel_scope
from tests.support.loading import install_kinds, loaded

GROUPS = ["apps", "kappctrl.k14s.io", "packaging.carvel.dev", "data.packaging.carvel.dev", "apiregistration.k8s.io"]
WITHOUT_SECRETS = [
    {"apiGroups": GROUPS, "resources": ["*"], "verbs": ["get", "list"]},
    {"apiGroups": [""], "resources": ["configmaps", "serviceaccounts", "namespaces", "pods"], "verbs": ["get", "list"]},
]


@pytest.fixture(scope="module", autouse=True)
def carvel_kinds(api_server):
    install_kinds(api_server, SYSTEM.kinds)


@pytest.mark.parametrize(
    "name",
    [
        "carvel/package-misspelt",  # Selection
        "carvel/version-unmet",
        "carvel/global-repository-fails",
        "carvel/every-missing-reference",  # Fetch
        "causes/certificate-untrusted",
        "causes/ssh-key-rejected",
        "carvel/value-misspelt",  # Template
        "carvel/values-secret-misspelt",
        "causes/kbld-rate-limit",
        "carvel/service-account-missing",  # Deploy
        "causes/rbac-several",
        "causes/api-version-removed",
        "causes/webhook-gone-behind-reconciling",
        "carvel/ownership-by-label",
        "carvel/timeout-explained",  # What was deployed
        "carvel/nested-install",
        "carvel/lcs-stale",
        "carvel/deletion-without-account",  # Delete
    ],
)
async def test_a_cluster_gives_the_cause_that_its_snapshot_does(name, api_server, connect, tmp_path):
    case = case_named(name)
    saved = await case.diagnose(tmp_path)
    with loaded(api_server, case.objects):
        live = await ask(await connect(), case.ask, case.scope)
    case.check(live)
    assert (live.cause.rule, live.cause.object) == (saved.cause.rule, saved.cause.object)


async def test_a_channel_never_learns_of_another_teams_package(api_server, connect):
    case = case_named("carvel/package-in-other-namespace")
    with loaded(api_server, case.objects):
        source = await connect()
        everywhere, in_channel = await ask(source, case.ask), await ask(source, case.ask, channel_scope("shop"))
    assert "team-green" in everywhere.cause.summary
    assert in_channel.cause.rule == "carvel.package-unknown"
    assert "team-green" not in repr(in_channel)
    assert "team-green" not in "".join(formatted(Debug(in_channel), form) for form in ("text", "json", "slack"))


async def test_a_global_package_counts_once_when_the_list_relabels_it(api_server, connect):
    case = case_named("carvel/version-unmet")
    shared = next(obj for obj in case.objects if obj["metadata"]["namespace"].endswith("-global"))
    relabelled = shared | {"metadata": shared["metadata"] | {"namespace": "shop"}}
    with loaded(api_server, [*case.objects, relabelled]):
        diagnosis = await ask(await connect(), case.ask, case.scope)
    assert diagnosis.cause.summary.endswith("available: 1.10.0 and 1.9.0.")


async def test_a_missing_secret_is_named_without_access_to_secrets(api_server, connect):
    case = case_named("carvel/values-secret-misspelt")
    with loaded(api_server, case.objects):
        _, token = api_server.account(WITHOUT_SECRETS)
        diagnosis = await ask(await connect(token), case.ask)
    assert diagnosis.cause.summary.startswith("Secret web-values does not exist")
    assert "Secret shop/web-values" in [gap.what for gap in diagnosis.unchecked]


@pytest.mark.parametrize(("groups", "verdict"), [(GROUPS, "healthy"), (GROUPS[1:], "unknown")])
async def test_an_install_is_healthy_only_if_its_workloads_can_be_read(groups, verdict, api_server, connect):
    case = case_named("carvel/healthy")
    with loaded(api_server, case.objects):
        _, token = api_server.account([WITHOUT_SECRETS[0] | {"apiGroups": groups}, WITHOUT_SECRETS[1]])
        assert (await ask(await connect(token), case.ask)).verdict == verdict


async def test_a_sound_install_stays_healthy_without_access_to_secrets(api_server, connect):
    case = case_named("carvel/values-gone-after-success")
    with loaded(api_server, case.objects):
        _, token = api_server.account(WITHOUT_SECRETS)
        diagnosis = await ask(await connect(token), case.ask)
    assert diagnosis.verdict == "healthy"
    assert "Secret shop/web-values" in [gap.what for gap in diagnosis.unchecked]
