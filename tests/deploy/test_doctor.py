"""`kubewhy doctor` finds each fault, and the fix that it prints mends it."""

import asyncio
import re
import shlex
import socket
import subprocess
import textwrap

import pytest
import redis
import yaml

from bot.cli import main
from bot.cli.checks import cluster
from bot.cli.checks.account import Account, Rights
from bot.core.ref import Kind
from bot.systems import known_kinds
from tests.support.binaries import binary
from tests.support.bots import environment_for
from tests.support.chart import install
from tests.support.loading import install_kinds
from tests.support.processes import eventually, free_port
from tests.support.slack_api import SlackApi

BUCKET = Kind("s3.aws.upbound.io", "v1beta1", "Bucket", "buckets", namespaced=False, categories=("managed",))
SCALER = Kind("keda.sh", "v1alpha1", "ScaledObject", "scaledobjects")
GROUPS = {"apiGroups": [SCALER.group, BUCKET.group]}
NO_CLUSTER = {"channels": {"C0TEAM": {"clusters": []}}}
CLEAN = "0 failures, 0 warnings."


def config_with(*namespaces, **clusters):
    channel = {"clusters": ["prod"], "namespaces": list(namespaces or ["default"])}
    return {"clusters": {"prod": {}, **clusters}, "channels": {"C0TEAM": channel}}


def snippets(report):
    return [textwrap.dedent(block) for block in re.findall(r"(?:^ {12}.*\n)+", report, re.MULTILINE)]


@pytest.fixture
def doctor(slack, redis_server, tmp_path, monkeypatch, capsys):
    async def examine(config=NO_CLUSTER, *, status, **settings):
        environment = environment_for(slack, config, tmp_path, **{"redis_url": redis_server.url} | settings)
        with monkeypatch.context() as patch:
            for name, value in environment.items():
                patch.setenv(name, value)
            exited = await asyncio.to_thread(main, ["doctor"])
        report = "".join(capsys.readouterr())
        assert exited == status, report
        assert "hunter2" not in report
        return report

    return examine


@pytest.fixture(scope="module")
def server(api_server):
    install_kinds(api_server, [*known_kinds(), BUCKET, SCALER])
    return api_server


@pytest.fixture
def with_chart(server):
    return lambda **rbac: server.kubeconfig(install(server, {"rbac": rbac}).token)


async def test_a_sound_installation_passes_with_a_few_reads_and_reviews(doctor, server, slack):
    user, token = install(server, {"rbac": GROUPS})

    report = await doctor(config_with(), kubeconfig=server.kubeconfig(token), status=0)

    assert report.endswith(f"{CLEAN}\n")
    assert f"answers to {user}" in report
    requests = server.requests_by(user)
    assert len(requests) == 6
    assert all(re.fullmatch(r"(get|list) \S+|create \S+/selfsubject\w*reviews", request) for request in requests)
    assert set(slack.calls) == {"auth.test", "apps.connections.open", "conversations.info"}
    assert slack.sockets == []


async def test_it_names_unreadable_kinds_and_the_values_that_grant_them(doctor, with_chart):
    report = await doctor(config_with(), kubeconfig=with_chart(), status=0)
    (values,) = map(yaml.safe_load, snippets(report))

    assert "cannot read 2 installed kinds: scaledobjects.keda.sh and buckets.s3.aws.upbound.io" in report
    assert "rbac.aggregate: [rbac.crossplane.io/aggregate-to-view]" in report
    assert CLEAN in await doctor(config_with(), kubeconfig=with_chart(**values["rbac"]), status=0)


async def test_a_limited_account_is_checked_in_the_namespaces_that_people_ask_about(doctor, server, with_chart):
    for name in ("team-a", "team-b", "unasked", "kapp-controller"):
        server.namespace(name)
    config = config_with("team-*")

    report = await doctor(config, kubeconfig=with_chart(namespaces=["team-a"]), status=1)
    asked, platform, kinds = (yaml.safe_load(snippet)["rbac"] for snippet in snippets(report))
    mended = with_chart(namespaces=["team-a", *asked["namespaces"], *platform["namespaces"]], **kinds)

    assert (asked, platform) == ({"namespaces": ["team-b"]}, {"namespaces": ["kapp-controller"]})
    assert kinds == {"apiGroups": [SCALER.group], "clusterScoped": {"resources": [BUCKET.resource]}}
    assert CLEAN in await doctor(config, kubeconfig=mended, status=0)


async def test_it_says_what_a_limited_account_cannot_do_for_all_namespaces(doctor, with_chart, monkeypatch):
    monkeypatch.setattr(cluster, "MOST_NAMESPACES", 2)

    report = await doctor(config_with("*", "default"), kubeconfig=with_chart(namespaces=["default"]), status=0)

    assert "cannot list across namespaces" in report
    assert re.search(r"left \d+ namespaces unchecked", report)


async def test_its_commands_mend_a_role_written_by_hand(doctor, server):
    groups = sorted({kind.group for kind in known_kinds()} | {*GROUPS["apiGroups"]})
    rules = [{"apiGroups": [""], "resources": ["pods"]}, {"apiGroups": groups, "resources": ["*"]}]
    rules.append({"apiGroups": ["apps"], "resources": ["deployments"], "resourceNames": ["only-this"]})
    user, token = server.account([rule | {"verbs": ["get", "list"]} for rule in rules])

    report = await doctor(config_with(), kubeconfig=server.kubeconfig(token), status=1)
    for command in snippets(report)[0].splitlines():
        words = [binary("kubectl"), "--kubeconfig", server.kubeconfig(), *shlex.split(command)[1:]]
        await asyncio.to_thread(subprocess.run, words, check=True)
    mended = [("get", "", "pods/log"), ("list", "apps", "deployments")]
    mended.append(("create", "authorization.k8s.io", "subjectaccessreviews"))
    eventually(lambda: all(server.allows(user, *right) for right in mended), "the bindings")

    assert CLEAN in await doctor(config_with(), kubeconfig=server.kubeconfig(token), status=0)


async def test_where_rules_are_not_the_whole_story_it_asks_about_each_group(doctor, with_chart, monkeypatch):
    async def as_under_a_webhook_authorizer(self, namespace=""):
        return Rights(namespace, [], incomplete=True)

    monkeypatch.setattr(Account, "rights", as_under_a_webhook_authorizer)

    report = await doctor(config_with(), kubeconfig=with_chart(apiGroups=[BUCKET.group]), status=0)

    assert "cannot read 1 installed kind: scaledobjects.keda.sh" in report


async def test_an_account_that_may_do_too_much_is_a_warning(doctor, server, with_chart):
    report = await doctor(config_with(), kubeconfig=server.kubeconfig(), status=0)

    assert "may do more than kubewhy needs: change everything; use pods/exec" in report
    assert "read Secrets in every namespace" in report
    assert CLEAN in await doctor(config_with(), kubeconfig=with_chart(secretNamespaces=["default"], **GROUPS), status=0)


async def test_a_misspelt_namespace_gets_its_near_match(doctor, with_chart):
    assert "Did you mean default?" in await doctor(config_with("defualt"), kubeconfig=with_chart(), status=0)


async def test_each_cluster_is_judged_apart(doctor, with_chart, broken_install, tmp_path):
    others = {
        "staging": {"context": "staging"},
        "kept": {"snapshot": str(broken_install)},
        "lost": {"snapshot": "gone"},
    }

    report = await doctor(config_with(**others), kubeconfig=with_chart(**GROUPS), status=1)

    assert dict(re.findall(r"Cluster (\w+)\n +(\w+)", report)) == {
        "prod": "ok",
        "kept": "ok",
        "staging": "FAIL",
        "lost": "FAIL",
    }
    assert "Give the kubeconfig the context staging" in report
    assert "clusters.lost.snapshot" in report


async def test_a_cluster_that_is_down_hangs_or_rejects_the_token(doctor, server):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        hanging = server.kubeconfig(url=f"https://127.0.0.1:{silent.getsockname()[1]}")
        assert "did not answer within" in await doctor(
            config_with(), kubeconfig=hanging, deadline_seconds=0.5, status=1
        )
    down = server.kubeconfig(url=f"https://127.0.0.1:{free_port()}")

    assert "The API server is unreachable" in await doctor(config_with(), kubeconfig=down, status=1)
    assert "with valid credentials" in await doctor(config_with(), kubeconfig=server.kubeconfig("hunter2"), status=1)


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ({"slack_bot_token": ""}, "SLACK_BOT_TOKEN is not set"),
        ({"slack_bot_token": "xoxb-hunter2"}, "Slack rejects SLACK_BOT_TOKEN (invalid_auth)"),
        ({"slack_app_token": "xapp-hunter2"}, "with the scope connections:write"),
        ({"redis_url": "hunter2"}, "REDIS_URL is not a Redis URL"),
        ({"redis_url": "redis://:hunter2/x@127.0.0.1"}, "percent-encoded"),
    ],
)
async def test_a_bad_credential_is_named_and_not_shown(settings, says, doctor):
    assert says in await doctor(status=1, **settings)


async def test_a_persons_token_is_not_a_bots(doctor, monkeypatch):
    monkeypatch.setattr(SlackApi, "_auth_test", lambda self, body: {"user_id": "U0PERSON"})

    assert "is not a bot's token" in await doctor(status=1)


async def test_slack_out_of_reach_is_not_a_bad_token(doctor, slack):
    for url in (f"http://127.0.0.1:{free_port()}/api/", f"{slack.url}/not-the-api/"):
        report = await doctor(slack_api_url=url, status=1)
        assert report.count("is unreachable") == 1
        assert "rejects" not in report


async def test_a_rate_limit_is_not_a_failure(doctor, slack):
    slack.failures["apps.connections.open"].append("ratelimited")

    assert "SLACK_APP_TOKEN is unchecked" in await doctor(status=0)


async def test_http_mode_admits_that_the_signing_secret_is_unproven(doctor):
    assert "Only a request from Slack can prove it" in await doctor(http=True, status=0)


async def test_a_missing_scope_matters_only_to_an_enabled_feature(doctor, slack):
    slack.scopes.remove("files:write")

    report = await doctor(disable="home", status=1)

    assert "lacks the scope files:write" in report
    assert yaml.safe_load(snippets(report)[0]) == {"slack": {"disable": ["home", "uploads"]}}
    assert CLEAN in await doctor(disable="home,uploads", status=0)
    slack.scopes.remove("groups:read")
    assert "lacks the scope groups:read" in await doctor(
        {"channels": {"*": {"clusters": []}}}, disable="uploads", status=1
    )


async def test_a_listed_channel_that_is_shared_or_out_of_sight_is_a_warning(doctor, slack, broken_install):
    grant = {"clusters": ["prod"], "namespaces": ["bar"]}
    channels = {"C0SHARED": grant, "C0HIDDEN": grant, "C0MEANT": grant | {"externallyShared": True}}
    slack.ext_shared |= {"C0SHARED", "C0MEANT"}
    slack.private = slack.not_joined = {"C0HIDDEN"}

    report = await doctor({"clusters": {"prod": {"snapshot": str(broken_install)}}, "channels": channels}, status=0)

    assert "C0SHARED is shared" in report
    assert "cannot see the channel C0HIDDEN" in report
    assert "C0MEANT" not in report


async def test_an_unused_scope_is_a_warning(doctor):
    assert "scopes that it does not use: im:history" in await doctor(disable="dms", status=0)


async def test_redis_absent_full_locked_and_down(doctor, redis_server):
    assert "only one replica may run" in await doctor(redis_url="", status=0)
    with redis.Redis.from_url(redis_server.url) as client:
        client.config_set("maxmemory", 1)
        assert "Redis refuses a write" in await doctor(status=1)
        client.config_set("requirepass", "right")
    for url in (redis_server.url, redis_server.url.replace("//", "//:hunter2@")):
        assert "Redis rejects the login" in await doctor(redis_url=url, status=1)
    redis_server.stop()
    assert "Redis is unreachable" in await doctor(status=1)


async def test_a_bad_config_does_not_stop_the_other_checks(doctor):
    report = await doctor({"channels": {"C0TEAM": {"clusters": ["prod"], "namespaces": ["a"]}}}, status=1)

    assert "channels.C0TEAM names the cluster prod" in report
    assert "Redis answers" in report
    assert "every question is refused" in await doctor({}, status=0)
    assert "KUBEWHY_WORKERS" in await doctor(workers=0, status=2)


async def test_alerts_need_a_token_a_route_and_an_invitation(doctor, slack):
    config = NO_CLUSTER | {"alertRoutes": [{"channel": "C0TEAM"}]}

    assert "off without its token" in await doctor(config, status=1)
    assert "Every alert is refused" in await doctor(status=1, alerts_token="hunter2")
    assert "POST /alerts is on" in await doctor(config, status=0, alerts_token="hunter2")
    slack.not_joined.add("C0TEAM")
    assert "not in the channel C0TEAM" in await doctor(config, status=1, alerts_token="hunter2")


async def test_rules_must_load_and_name_kinds_that_exist(doctor, server, tmp_path):
    config, rules = config_with() | {"rules": "rules.yaml"}, tmp_path / "rules.yaml"
    rules.write_text("version: 1\nhealthCheckExprs:\n- {apiVersion: keda.sh/v1, kind: Scaled, current: 'a =='}")
    assert "rules.yaml:3" in await doctor(config, status=1, kubeconfig=server.kubeconfig())

    rules.write_text(rules.read_text().replace("a ==", "true"))
    assert "name Scaled.keda.sh, which" in await doctor(config, status=0, kubeconfig=server.kubeconfig())
