"""The Ansible operator on the real API server, and the manager's log as evidence."""

import json
from dataclasses import replace

import pytest

from bot.cluster.batching import NARROW_READS
from bot.systems.ansible.kinds import API_GROUP, MANAGER_NAMESPACE
from tests.support.cases import ask, case_named
from tests.support.loading import loaded

OPERATOR_KINDS = {"apiGroups": [API_GROUP], "resources": ["*"], "verbs": ["get", "list"]}
SECRETS = {"apiGroups": [""], "resources": ["secrets"], "verbs": ["get", "list"]}


@pytest.fixture(scope="module")
def accounts(api_server):
    return {
        "with Secrets": api_server.account([OPERATOR_KINDS, SECRETS]),
        "without Secrets": api_server.account([OPERATOR_KINDS]),
    }


@pytest.mark.parametrize(
    ("name", "only_with_access", "without_access"),
    [
        ("key-secret-missing", "Did you mean logins?", "Secret login does not exist"),
        ("key-under-another-name", "under ssh-privatekey", "Secret login has no ssh_key key, or it is empty"),
        ("key-is-public", "public key", "ssh_key in Secret login is not a valid private key"),
        ("key-encrypted", "encrypted-private-key", "Secret login is protected by a passphrase"),
    ],
)
async def test_a_host_with_and_without_secret_access(
    api_server, connect, accounts, name, only_with_access, without_access
):
    case = case_named(f"ansible/{name}")
    with loaded(api_server, case.objects):
        seeing = await ask(await connect(accounts["with Secrets"][1]), case.ask)
        blind = await ask(await connect(accounts["without Secrets"][1]), case.ask)

    case.check(seeing)
    assert only_with_access in repr(seeing.cause)
    assert seeing.unchecked == ()

    assert (blind.verdict, blind.cause.rule, blind.cause.object) == ("failing", seeing.cause.rule, seeing.cause.object)
    assert without_access in blind.cause.summary
    assert only_with_access not in repr(blind.cause)
    assert [gap.what for gap in blind.unchecked] == ["Secret ops/login"]


async def test_healthy_hosts_do_not_each_ask_for_a_forbidden_secret(api_server, connect):
    group, host, _ = case_named("ansible/group-healthy").objects
    names = [f"web-{number}" for number in range(20)]
    hosts = [
        host | {"metadata": {"name": name, "namespace": "ops"}, "spec": {"ssh": {"sshKeySecretRef": {"name": name}}}}
        for name in names
    ]
    user, token = api_server.account([OPERATOR_KINDS])
    with loaded(api_server, [group | {"spec": {"hosts": [{"name": name} for name in names]}}, *hosts]):
        diagnosis = await ask(await connect(token), "ansiblegroup web -n ops")
    assert (diagnosis.verdict, diagnosis.unchecked) == ("healthy", ())
    # RBAC may grant single names, so the first few are asked for, and then one list is refused.
    assert sum("/secrets" in request for request in api_server.requests_by(user)) <= NARROW_READS + 1


def manager_line(level, message, kind="AnsibleHost", namespace="ops", **more):
    fields = {"controllerKind": kind, "namespace": namespace, "name": "web-1", **more}
    return f"2026-01-01T11:59:00Z\t{level}\t{message}\t{json.dumps(fields)}"


@pytest.mark.parametrize("channel", [None, ["ops"]])
async def test_only_manager_lines_that_add_to_the_conditions_are_evidence(tmp_path, channel):
    case = case_named("ansible/host-unknown-error")
    labels = {"app.kubernetes.io/name": "ansible-operator", "control-plane": "controller-manager"}
    pod = {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"name": "m", "namespace": MANAGER_NAMESPACE, "labels": labels},
        "spec": {"containers": [{"name": "manager"}]},
    }
    lines = [
        manager_line("INFO", "Reconciling AnsibleHost"),
        manager_line("ERROR", "Reconciler error", error="reconcile failed: the moon is full"),
        *[manager_line("ERROR", "AnsibleHost status update failed.", error="etcd is slow")] * 2,
        "sigs.k8s.io/controller-runtime/pkg/internal/controller.(*Controller).Start",
        manager_line("ERROR", "unable to fetch cronjob matching reconcileJob", error="not found"),
        manager_line("ERROR", "Reconciler error", kind="AnsibleGroup", error="a namesake's"),
        manager_line("ERROR", "Reconciler error", namespace="bank", error="another team's"),
    ]
    logs = {f"{MANAGER_NAMESPACE}/m/manager.log": "\n".join(lines)}
    diagnosis = await replace(case, objects=[*case.objects, pod], logs=logs, channel=channel).diagnose(tmp_path)
    assert [seen.text for seen in diagnosis.cause.evidence] == [
        "the moon is full",
        "AnsibleHost status update failed: etcd is slow",
    ]
