"""kubewhy is the same user on the same cluster as the real kubectl, or says why not."""

import asyncio
import base64
import json
import os
import shutil
import subprocess
from contextlib import nullcontext
from unittest.mock import Mock

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot.cli import main
from bot.cluster.live.connection import Connection
from bot.cluster.live.kubeconfig import read_context
from bot.cluster.live.login import log_in
from bot.cluster.live.renewals import Renewals
from bot.cluster.source import Unreadable
from bot.core.errors import NoAnswer
from bot.settings import load_config
from tests.support.binaries import binary

READ_PODS = [{"apiGroups": [""], "resources": ["pods"], "verbs": ["get"]}]
EXEC = {"apiVersion": "client.authentication.k8s.io/v1", "command": "./login", "interactiveMode": "Never"}


@pytest.fixture
def kubeconfig(api_server, tmp_path, monkeypatch):
    """Adds a file, in a folder of its own, to KUBECONFIG. Each user has a context of the same name."""

    def add(current="", **users):
        (folder := tmp_path / str(len(list(tmp_path.iterdir())))).mkdir()
        shutil.copy(api_server.certificate, folder / "ca.crt")
        config = {
            "current-context": current,
            "clusters": [{"name": "c", "cluster": {"server": api_server.url, "certificate-authority": "ca.crt"}}],
            "users": [{"name": name, "user": user} for name, user in users.items()],
            "contexts": [{"name": name, "context": {"cluster": "c", "user": name}} for name in users],
        }
        (folder / "config").write_text(json.dumps(config))
        monkeypatch.setenv("KUBECONFIG", f"{os.environ['KUBECONFIG']}:{folder / 'config'}")
        return folder

    return add


@pytest.fixture
async def connection():
    made = Connection()
    yield made
    await made.close()


async def identity(connection):
    review = {"apiVersion": "authentication.k8s.io/v1", "kind": "SelfSubjectReview"}
    answer = await connection.read("/apis/authentication.k8s.io/v1/selfsubjectreviews", "a rule", review)
    return answer["status"]["userInfo"]


def kubectls_identity():
    ran = subprocess.run([binary("kubectl"), "auth", "whoami", "-o", "json"], input=b"", capture_output=True)
    return None if ran.returncode else json.loads(ran.stdout)["status"]["userInfo"]


def write_plugin(folder, script):
    (folder / "login").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "login").chmod(0o700)


def printing(**status):
    return f"printf %s '{json.dumps({'apiVersion': EXEC['apiVersion'], 'kind': 'ExecCredential', 'status': status})}'"


async def test_the_first_file_wins_and_paths_are_its_own(api_server, kubeconfig, connection):
    user, token = api_server.account(READ_PODS)
    kubeconfig()
    (kubeconfig("a", a={"tokenFile": "token"}) / "token").write_text(token + "\n")
    kubeconfig("b", a={"token": api_server.token}, b={"token": api_server.token})

    assert await identity(connection) == kubectls_identity()
    assert (await identity(connection))["username"] == user


async def test_impersonation_is_whole(api_server, kubeconfig, connection):
    extra = {"corp.example/team": ["a", "b"]}
    acting = {"as": "sam", "as-uid": "7", "as-groups": ["dev", "ops"], "as-user-extra": extra}
    kubeconfig("a", a={"token": api_server.token} | acting)

    assert await identity(connection) == kubectls_identity()
    assert (await identity(connection))["extra"] == extra
    with pytest.raises(Unreadable, match="sam, whom the kubeconfig impersonates, lacks"):
        await connection.read("/api/v1/pods", "a rule")


async def test_forbidden_impersonation_is_named(api_server, kubeconfig, connection):
    kubeconfig("a", a={"token": api_server.account(READ_PODS)[1], "as": "admin"})

    assert kubectls_identity() is None
    with pytest.raises(Unreadable, match="may not impersonate admin"):
        await identity(connection)


@pytest.mark.parametrize(
    ("user", "says"),
    [
        ({}, "has no credentials"),
        ({"auth-provider": {"name": "azure"}}, "auth-provider azure"),
        ({"exec": EXEC}, "exec plugin login of context a cannot be run"),
        ({"exec": EXEC | {"command": "true"}}, "printed no token"),
        ({"exec": EXEC | {"interactiveMode": "Always"}}, "interactiveMode"),
        ({"tokenFile": "absent"}, "No such file"),
        ({"token": "fake\r\nImpersonate-User: admin"}, "line break"),
        ({"client-certificate-data": "bm8=", "client-key-data": "bm8="}, "kubeconfig cannot be used: .*certificate"),
        ({"token": "fake", "as-groups": ["dev"]}, "no user under as"),
    ],
)
async def test_what_kubectl_cannot_use_is_refused_by_name(kubeconfig, connection, user, says):
    kubeconfig("a", a=user)

    assert kubectls_identity() is None
    with pytest.raises(Unreadable, match=says):
        await identity(connection)


async def test_a_failed_plugin_is_named_and_tried_again(api_server, kubeconfig, connection):
    folder = kubeconfig("a", a={"exec": EXEC})
    write_plugin(folder, "echo 'session expired, password=fakeAA7pw1029x' >&2; exit 3")
    with pytest.raises(Unreadable, match=r"login of context a failed with exit code 3\. session expired") as failure:
        await identity(connection)
    assert "fakeAA7pw1029x" not in str(failure.value)

    write_plugin(folder, f"echo >>{folder}/runs; {printing(token=api_server.token)}")
    identities = await asyncio.gather(*(identity(connection) for _ in range(5)))
    assert (folder / "runs").read_text() == "\n"
    assert identities == [kubectls_identity()] * 5


async def test_a_plugin_may_give_a_client_certificate(api_server, kubeconfig, connection):
    folder = kubeconfig("a", a={"exec": EXEC})
    certificate, key = api_server.client_certificate.read_text(), api_server.client_key.read_text()
    write_plugin(folder, printing(clientCertificateData=certificate))
    with pytest.raises(Unreadable, match="no certificate with its key"):
        await identity(connection)

    write_plugin(folder, printing(clientCertificateData=certificate, clientKeyData=key))
    assert await identity(connection) == kubectls_identity()
    assert (await identity(connection))["username"] == "certified"


@pytest.mark.parametrize("provided", [True, False])
@pytest.mark.parametrize("config", [None, {"audience": "lab"}])
async def test_a_plugin_is_told_what_kubectl_tells_it(api_server, kubeconfig, connection, provided, config):
    folder = kubeconfig("a", a={"exec": EXEC | {"provideClusterInfo": provided}})
    if config:
        written = json.loads((folder / "config").read_text())
        extensions = [{"name": "client.authentication.k8s.io/exec", "extension": config}]
        written["clusters"][0]["cluster"] |= {"extensions": extensions, "disable-compression": True}
        (folder / "config").write_text(json.dumps(written))
    write_plugin(folder, f"printenv KUBERNETES_EXEC_INFO >>{folder}/told; {printing(token=api_server.token)}")

    assert await identity(connection) == kubectls_identity()

    ours, kubectls = map(json.loads, (folder / "told").read_text().replace("\n\n", "\n").splitlines())
    assert ours == kubectls
    assert ("cluster" in ours["spec"]) == provided


async def test_renewal_keeps_the_context(api_server, kubeconfig, connection):
    folder = kubeconfig("a", a={"exec": EXEC}, b={"token": api_server.account(READ_PODS)[1]})
    write_plugin(folder, printing(token="fake-expired"))
    with pytest.raises(Unreadable, match="401"):
        await identity(connection)

    (folder / "config").write_text((folder / "config").read_text().replace('-context": "a"', '-context": "b"'))
    write_plugin(folder, printing(token=api_server.token))
    assert (await identity(connection))["username"] == "admin"


async def test_a_slow_plugin_is_named(kubeconfig, connection, monkeypatch):
    monkeypatch.setattr("bot.cluster.live.connection._LOGIN_SECONDS", 0.05)
    write_plugin(kubeconfig("a", a={"exec": EXEC}), "exec tail -f /dev/null")
    with pytest.raises(Unreadable, match="exec plugin or auth-provider gave no credentials"):
        await identity(connection)


def test_commands_name_the_context_that_was_given(api_server, kubeconfig, capsys):
    kubeconfig("a", a={}, b={"token": api_server.token})
    namespace = api_server.namespace()
    spec = {"selector": {"app": "absent"}, "ports": [{"port": 80}]}
    api_server.apply(
        {"apiVersion": "v1", "kind": "Service", "metadata": {"name": "web", "namespace": namespace}, "spec": spec}
    )
    main(["debug", "service", "web", "-n", namespace, "--context", "b"])
    assert f"kubectl --context b -n {namespace} " in capsys.readouterr().out


def test_two_names_for_one_context_are_refused(tmp_path, monkeypatch):
    (tmp_path / "kubeconfig").write_text("current-context: lab")
    monkeypatch.setenv("KUBECONFIG", str(tmp_path / "kubeconfig"))

    def loaded(clusters):
        (tmp_path / "config.yaml").write_text(f"clusters: {clusters}")
        return load_config(tmp_path / "config.yaml")

    with pytest.raises(NoAnswer) as both_implicit:
        loaded("{a: {}, b: null}")
    assert "a and b name no context" in both_implicit.value.snippet
    with pytest.raises(NoAnswer, match="the current context, lab, is that of cluster b"):
        loaded("{a: {}, b: {context: lab}}")
    assert loaded("{a: {}, b: {context: other}}").command_context("a") == "lab"

    monkeypatch.delenv("KUBECONFIG")
    monkeypatch.setenv("KUBERNETES_SERVICE_HOST", "127.0.0.1")
    assert loaded("{a: {}, b: {context: lab}}").command_context("a") == "a"


async def test_a_replaced_ca_and_client_certificate_are_used(api_server, kubeconfig, connection):
    folder = kubeconfig("a", a={"token": api_server.token})
    shutil.copy(api_server.client_certificate, folder / "ca.crt")
    with pytest.raises(Unreadable, match="certificate"):
        await identity(connection)

    shutil.copy(api_server.certificate, folder / "ca.crt")
    assert (await identity(connection))["username"] != "certified"

    config = json.loads((folder / "config").read_text())
    user = {"client-certificate": str(api_server.client_certificate), "client-key": str(api_server.client_key)}
    (folder / "config").write_text(json.dumps(config | {"users": [{"name": "a", "user": user}]}))
    assert (await identity(connection))["username"] == "certified"


async def test_thirty_reads_at_expiry_run_the_plugin_once(api_server, kubeconfig, connection):
    folder = kubeconfig("a", a={"exec": EXEC})
    write_plugin(folder, printing(token="expired"))
    with pytest.raises(Unreadable):
        await identity(connection)
    write_plugin(folder, f"echo >>{folder}/runs; {printing(token=api_server.token)}")

    await asyncio.gather(*(identity(connection) for _ in range(30)))

    assert (folder / "runs").read_text() == "\n"


async def test_a_pods_own_token_is_read_again_when_it_rotates(api_server, connection, tmp_path, monkeypatch):
    monkeypatch.delenv("KUBECONFIG")
    monkeypatch.setenv("KUBERNETES_SERVICE_HOST", "127.0.0.1")
    monkeypatch.setenv("KUBERNETES_SERVICE_PORT", str(api_server.port))
    monkeypatch.setattr("bot.cluster.live.login._ACCOUNT", tmp_path)
    shutil.copy(api_server.certificate, tmp_path / "ca.crt")

    for user, token in (api_server.account(READ_PODS), ("admin", api_server.token)):
        (tmp_path / "token").write_text(token)
        assert (await identity(connection))["username"] == user


@pytest.mark.parametrize(
    ("cluster", "works"),
    [
        ({"certificate-authority-data": "CA"}, True),
        ({"certificate-authority-data": "CA", "tls-server-name": "kubernetes.default"}, True),
        ({"certificate-authority-data": "CA", "tls-server-name": "other.example"}, False),
        ({"insecure-skip-tls-verify": True}, True),
        ({}, False),
    ],
)
async def test_a_server_is_trusted_where_kubectl_trusts_it(api_server, kubeconfig, connection, cluster, works):
    path = kubeconfig("a", a={"token": api_server.token}) / "config"
    authority = base64.b64encode(api_server.certificate.read_bytes()).decode()
    entry = {"server": api_server.url} | {key: authority if value == "CA" else value for key, value in cluster.items()}
    path.write_text(json.dumps(json.loads(path.read_text()) | {"clusters": [{"name": "c", "cluster": entry}]}))

    assert bool(kubectls_identity()) == works
    with nullcontext() if works else pytest.raises(Unreadable, match="certificate"):
        assert (await identity(connection))["username"] == "admin"


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [
        ({"id_token": "new"}, nullcontext()),
        ({"error": "invalid_grant"}, pytest.raises(NoAnswer, match="invalid_grant")),
        ({}, pytest.raises(NoAnswer, match=r"did not renew the token \(200\)")),
    ],
)
async def test_a_provider_may_keep_the_refresh_token_or_refuse_it(kubeconfig, answer, outcome):
    async def provider(request):
        return web.json_response(answer if request.method == "POST" else {"token_endpoint": str(request.url)})

    async with RawTestServer(provider) as issuer:
        oidc = {"client-id": "k", "client-secret": "s", "idp-issuer-url": str(issuer.make_url(""))}
        folder = kubeconfig("a", a={"auth-provider": {"name": "oidc", "config": oidc | {"refresh-token": "refresh-0"}}})
        with outcome:
            assert ("Authorization", "Bearer new") in (await log_in(read_context(), Renewals())).headers

    assert "refresh-0" in (folder / "config").read_text()


@pytest.mark.parametrize("is_writable", [True, False])
async def test_a_rotated_refresh_token_is_kept(api_server, kubeconfig, monkeypatch, is_writable):
    spent, expired = [], f"e30.{base64.b64encode(json.dumps({'exp': 1}).encode()).decode()}."

    async def provider(request):
        if request.method == "GET":
            return web.json_response({"token_endpoint": str(request.url.with_path("/token"))})
        spent.append((await request.post())["refresh_token"])
        return web.json_response({"id_token": expired + str(len(spent)), "refresh_token": f"refresh-{len(spent)}"})

    async with RawTestServer(provider) as issuer:
        oidc = {"client-id": "k", "idp-issuer-url": str(issuer.make_url("")), "id-token": expired + "0"}
        folder = kubeconfig("a", a={"auth-provider": {"name": "oidc", "config": oidc | {"refresh-token": "refresh-0"}}})
        if not is_writable:
            monkeypatch.setattr("bot.cluster.live.renewals.TemporaryDirectory", Mock(side_effect=PermissionError))
        renewals = Renewals()
        for _ in range(3):
            await log_in(read_context(), renewals)

    assert spent == ["refresh-0", "refresh-1", "refresh-2"]
    assert ("refresh-3" if is_writable else "refresh-0") in (folder / "config").read_text()
