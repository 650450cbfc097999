"""What the chart renders, what it refuses, and that Kubernetes, Redis and the bot take the result."""

import json
import os
import re
import subprocess
import tomllib

import pytest
import redis
import yaml
from pydantic.alias_generators import to_camel

from bot.core.ref import Kind
from bot.grants import Grant, Team
from bot.listeners import AlertRoute, Declared
from bot.service.clusters import open_rules
from bot.settings import ClusterConfig, Config, Feature, Settings, load_config, load_settings
from tests.support import chart
from tests.support.binaries import binary
from tests.support.chart import CHART, ROOT, Refused, helm, one, pod_of, render
from tests.support.loading import install_kinds
from tests.support.processes import Process, free_port

SCHEMA = json.loads((CHART / "values.schema.json").read_text())
CONFIG = {
    "teams": {"shop": {"clusters": ["prod"], "namespaces": {"prod": ["shop"]}}},
    "clusters": {"prod": {}, "staging": {"context": "staging", "platformNamespaces": ["infra"]}},
    "channels": {
        "C0SHOP": {"team": "shop"},
        "C0TEAM": {
            "clusters": ["prod", "staging"],
            "namespaces": ["team-*", "!team-[x-z]"],
            "defaultNamespace": "team-a",
        },
        "*": {"clusters": []},
    },
    "users": {"U0ADMIN": {"clusters": ["prod"], "clusterScoped": True}},
}
PROMETHEUS = {"namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": "monitoring"}}}
EVERYTHING = {
    "image": {"repository": "example/kubewhy", "digest": "sha256:" + "0" * 64},
    "imagePullSecrets": [{"name": "pull"}],
    "replicaCount": 8,
    "slack": {"mode": "http", "command": "/why", "disable": ["dms", "home"], "apiUrl": "https://slack.example/api/"},
    "config": CONFIG,
    "kubeconfig": {"existingSecret": "clusters", "key": "kubeconfig"},
    "settings": {"pasteBytes": 4_000_000, "cacheSeconds": 0, "logLevel": "debug", "shutdownSeconds": 40.5},
    "templateOverrides": {"notice.xml.j2": "<text>{{ answer.text }}</text>\n"},
    "serviceAccount": {"name": "reader", "annotations": {"example.com/role": "reader"}},
    "rbac": {"aggregate": ["rbac.crossplane.io/aggregate-to-view"], "secretNamespaces": ["default"]},
    "redis": {"existingSecret": "kubewhy-redis", "persistence": {"enabled": True, "storageClass": "fast"}},
    "service": {"port": 80, "annotations": {"example.com/internal": "true"}},
    "ingress": {"enabled": True, "host": "bot.example.com", "className": "edge", "tlsSecret": "tls"},
    "networkPolicy": {"enabled": True, "ingressFrom": [PROMETHEUS], "extraEgress": [{"ports": [{"port": 3128}]}]},
    "serviceMonitor": {"enabled": True, "labels": {"release": "prometheus"}},
    "podDisruptionBudget": {"maxUnavailable": "25%"},
    "extraEnv": [{"name": "TZ", "value": "UTC"}],
    "extraVolumes": [{"name": "ca", "configMap": {"name": "ca"}}],
    "extraVolumeMounts": [{"name": "ca", "mountPath": "/etc/ca"}],
    "podAnnotations": {"example.com/team": "platform"},
    "podLabels": {"team": "platform"},
    "priorityClassName": "high",
    "nodeSelector": {"kubernetes.io/os": "linux"},
    "tolerations": [{"operator": "Exists"}],
}


def environment_of(pod, secrets):
    """As the kubelet builds it: `$(NAME)` stands for an earlier variable."""
    variables = {}
    for entry in pod["containers"][0]["env"]:
        if reference := entry.get("valueFrom", {}).get("secretKeyRef"):
            variables[entry["name"]] = secrets[f"{reference['name']}/{reference['key']}"]
        else:
            variables[entry["name"]] = expanded(entry["value"], variables)
    return variables


def expanded(text, variables):
    return re.sub(r"\$\((\w+)\)", lambda found: variables[found[1]], text)


@pytest.fixture
def settings_in(monkeypatch, tmp_path):
    def loaded(values, secrets):
        secrets = {"kubewhy-slack/SLACK_BOT_TOKEN": "xoxb-1", "kubewhy-slack/SLACK_APP_TOKEN": "xapp-1", **secrets}
        variables = environment_of(pod_of(render(values)), secrets)
        for name, value in variables.items():
            monkeypatch.setenv(name, str(tmp_path) if name == "KUBEWHY_TEMPLATES" else value)
        return load_settings()

    return loaded


@pytest.mark.parametrize("values", [{}, EVERYTHING], ids=["defaults", "everything"])
def test_it_passes_lint_validation_and_restricted_pod_security(values, api_server):
    helm("lint", "--strict", CHART, values=values)
    install_kinds(api_server, [Kind("monitoring.coreos.com", "v1", "ServiceMonitor", "servicemonitors")])
    namespace = api_server.namespace()
    labels = {"pod-security.kubernetes.io/enforce": "restricted"}
    api_server.apply({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": namespace, "labels": labels}})

    stored = [api_server.apply(obj) for obj in render(values, namespace=namespace)]

    for deployment in (obj for obj in stored if obj["kind"] == "Deployment"):
        pod = {"metadata": {"name": "trial"}, "spec": deployment["spec"]["template"]["spec"]}
        admitted = api_server.call("POST", f"/api/v1/namespaces/{namespace}/pods?dryRun=All", pod)
        (container,) = admitted["spec"]["containers"]
        assert container["securityContext"]["readOnlyRootFilesystem"]
        assert {"livenessProbe", "readinessProbe"} <= container.keys()
        assert container["resources"]["limits"]["memory"]


def test_the_defaults_are_socket_mode_on_every_interface(settings_in):
    settings = settings_in({}, {})

    assert (settings.host, settings.slack_signing_secret) == ("*", None)
    assert settings.slack_app_token.get_secret_value() == "xapp-1"
    assert settings.port == pod_of(render())["containers"][0]["ports"][0]["containerPort"]


def test_values_reach_the_bot(settings_in):
    settings = settings_in(EVERYTHING, {"kubewhy-slack/SLACK_SIGNING_SECRET": "s", "kubewhy-redis/password": "pw"})

    assert settings.slack_app_token is None
    assert settings.redis_url.get_secret_value() == "redis://:pw@kubewhy-redis:6379/0"
    assert (settings.command, settings.disable) == ("/why", {Feature.DMS, Feature.HOME})
    assert (settings.paste_bytes, settings.cache_seconds, settings.log_level) == (4_000_000, 0, "DEBUG")
    assert settings.slack_api_base == "https://slack.example/api/"


@pytest.mark.parametrize("external", [{"url": "redis://cache:6379/2"}, {"existingSecret": "cache", "urlKey": "url"}])
def test_an_external_redis_allows_replicas(external, settings_in):
    settings = settings_in({"replicaCount": 3, "externalRedis": external}, {"cache/url": "redis://cache:6379/2"})

    assert settings.redis_url.get_secret_value() == "redis://cache:6379/2"


def test_the_config_arrives_unchanged_where_the_bot_looks_for_it():
    objects = render(EVERYTHING)
    (container,) = pod_of(objects)["containers"]
    variables = {entry["name"]: entry.get("value") for entry in container["env"]}
    mounts = {mount["name"]: mount["mountPath"] for mount in container["volumeMounts"]}

    assert yaml.safe_load(one(objects, "ConfigMap")["data"]["config.yaml"]) == CONFIG
    assert variables["KUBEWHY_CONFIG"] == f"{mounts['config']}/config.yaml"
    assert variables["KUBEWHY_TEMPLATES"] == mounts["templates"]
    assert one(objects, "ConfigMap", "kubewhy-templates")["data"] == EVERYTHING["templateOverrides"]
    # With KUBECONFIG set, prod would be the kubeconfig's current context instead of the Pod's own cluster.
    assert "KUBECONFIG" not in variables
    assert mounts["kubeconfig"] == f"{variables['HOME']}/.kube"


def test_with_no_clusters_there_is_the_one_it_runs_in():
    config = Config.model_validate(yaml.safe_load(one(render(), "ConfigMap")["data"]["config.yaml"]))

    assert config.clusters == {"local": ClusterConfig()}


def test_the_pods_roll_when_the_config_or_a_template_changes_and_not_otherwise():
    def template(**values):
        return one(render({"redis": {"enabled": True}, **values}), "Deployment")["spec"]["template"]["metadata"]

    assert template() == template()
    assert template() != template(config={"channels": {"C0TEAM": {"clusters": []}}})
    assert template(templateOverrides={"a.j2": "one"}) != template(templateOverrides={"a.j2": "two"})


def test_the_grace_period_outlasts_the_shutdown():
    assert pod_of(render())["terminationGracePeriodSeconds"] == Settings().shutdown_seconds + 10
    assert pod_of(render(EVERYTHING))["terminationGracePeriodSeconds"] == 51


def test_only_slacks_path_is_exposed():
    (rule,) = one(render(EVERYTHING), "Ingress")["spec"]["rules"]

    assert [(path["path"], path["pathType"]) for path in rule["http"]["paths"]] == [("/slack/events", "Exact")]


def test_each_selector_finds_the_bot_or_redis_and_never_both():
    objects = render(EVERYTHING)
    pods = {obj["metadata"]["name"]: obj["spec"]["template"] for obj in objects if obj["kind"] == "Deployment"}
    services = {obj["metadata"]["name"]: obj for obj in objects if obj["kind"] == "Service"}
    selecting = [obj for obj in objects if {"selector", "podSelector"} & obj.get("spec", {}).keys()]

    assert len(selecting) == 8
    for obj in selecting:
        selector = obj["spec"].get("selector") or obj["spec"]["podSelector"]
        wanted = selector.get("matchLabels", selector).items()
        candidates = services if obj["kind"] == "ServiceMonitor" else pods
        found = [name for name, other in candidates.items() if wanted <= other["metadata"]["labels"].items()]
        assert found == [obj["metadata"]["name"]], obj["kind"]


@pytest.mark.parametrize(
    ("values", "callers", "ports"),
    [
        ({"redis": {"enabled": False}}, [], {53, 443, 6443}),
        ({"slack": {"mode": "http"}}, [None], {53, 443, 6443, 6379}),
        ({"externalRedis": {"url": "rediss://cache:6380/0"}}, [], {53, 443, 6443, 6380}),
        ({"externalRedis": {"existingSecret": "cache"}}, [], {53, 443, 6443, 6379}),
        (EVERYTHING, [[PROMETHEUS]], {53, 443, 6443, 6379, 3128}),
    ],
)
def test_the_network_policy_opens_what_the_values_need(values, callers, ports):
    policy = one(render({"networkPolicy": {"enabled": True}, **values}), "NetworkPolicy")["spec"]

    assert [rule.get("from") for rule in policy.get("ingress", [])] == callers
    assert {port["port"] for rule in policy["egress"] for port in rule["ports"]} == ports


@pytest.mark.parametrize(
    ("values", "why"),
    [
        ({"replicaCount": 2, "redis": {"enabled": False}}, "Set redis.enabled or externalRedis"),
        ({"replicaCount": 10, "redis": {"enabled": True}}, "Socket Mode allows 10 connections"),
        ({"externalRedis": {"url": "redis://cache", "existingSecret": "cache"}}, "Set only one of"),
        ({"externalRedis": {"url": "redis://:pw@cache"}}, "Use externalRedis.existingSecret"),
        ({"ingress": {"enabled": True, "host": "bot.example.com"}}, "needs slack.mode: http"),
        ({"ingress": {"enabled": True}, "slack": {"mode": "http"}}, "ingress.host"),
        ({"config": CONFIG}, "config.clusters.staging has a context"),
        ({"config": {"channels": {"C0TEAM": {"clusters": ["prod"], "namespaces": ["a"]}}}}, "names the cluster prod"),
        ({"config": {"users": {"U0ADMIN": {"clusters": ["local"]}}}}, "U0ADMIN has clusters but no namespaces"),
        ({"config": {"channels": {"#team-a": {"clusters": []}}}}, "#team-a"),
        ({"config": {"users": {"U0ADMIN": {"clusters": ["local"], "namespaces": ["!a", "!b"]}}}}, "exclusions alone"),
        ({"config": {"users": {"U0ADMIN": {"clusters": ["local"], "namespaces": ["team-"]}}}}, "namespaces"),
        ({"config": {"channels": {"C0TEAM": {"team": "shop"}}}}, "names the team shop"),
        ({"rbac": {"namespaces": ["!payroll"]}}, "namespaces"),
        ({"settings": {"cacheSecs": 5}}, "cacheSecs"),
        ({"rbac": {"namespace": ["team-a"]}}, "namespace"),
        ({"slack": {"disable": ["files"]}}, "disable"),
    ],
)
def test_values_that_could_not_work_fail_the_render(values, why):
    with pytest.raises(Refused, match=re.escape(why)):
        render(values)


def test_rules_subscriptions_and_alerts_reach_the_bot_in_socket_mode(settings_in, tmp_path):
    listeners = {"subscriptions": [{"channel": "C0SHOP"}], "alertRoutes": [{"channel": "C0TEAM", "match": {"a": "b"}}]}
    values = {
        "config": CONFIG | {"clusters": {"prod": {}, "staging": {"snapshot": "dump"}}} | listeners,
        "rules": (ROOT / "tests/formats/rules-v1/rules.yaml").read_text(),
        "alerts": {"existingSecret": "alerts", "ingress": True},
        "ingress": {"enabled": True, "host": "bot.example.com"},
        "networkPolicy": {"enabled": True},
    }
    objects = render(values)
    for name, text in one(objects, "ConfigMap")["data"].items():
        (tmp_path / name).write_text(text)

    config = load_config(tmp_path / "config.yaml")

    assert (config.subscriptions[0].cluster, [*open_rules(config.rules).records]) == ("prod", ["backups.vault-sealed"])
    assert settings_in(values, {"alerts/token": "t\n"}).alerts_token.get_secret_value() == "t"
    assert [path["path"] for path in one(objects, "Ingress")["spec"]["rules"][0]["http"]["paths"]] == ["/alerts"]
    assert one(objects, "NetworkPolicy")["spec"]["ingress"]
    with pytest.raises(Refused, match="C0SHOP, which needs an entry"):
        render({"config": listeners})


def test_the_schema_knows_every_setting_and_config_key():
    values, definitions = SCHEMA["properties"], SCHEMA["definitions"]
    set_otherwise = {
        "redis_url",
        "redis_password_from_token",
        "config",
        "host",
        "port",
        "command",
        "disable",
        "templates",
        "alerts_token",
    }
    tunable = [name for name in Settings.model_fields if name not in set_otherwise and not name.startswith("slack_")]

    for section, names in [
        (values["settings"], tunable),
        (values["config"], Config.model_fields),
        (definitions["cluster"], ClusterConfig.model_fields),
        (definitions["grant"], Grant.model_fields),
        (definitions["subscription"], Declared.model_fields),
        (definitions["alertRoute"], AlertRoute.model_fields),
        (definitions["team"], Team.model_fields),
    ]:
        assert set(section["properties"]) == set(map(to_camel, names))
    assert values["slack"]["properties"]["disable"]["items"]["enum"] == list(Feature)


def test_redis_starts_with_the_charts_arguments_and_demands_the_password(tmp_path):
    pod, port = pod_of(render(EVERYTHING), "kubewhy-redis"), free_port()
    variables = environment_of(pod, {"kubewhy-redis/password": "letmein"})
    arguments = [expanded(word, variables).replace("/data", str(tmp_path)) for word in pod["containers"][0]["args"]]
    server = Process([binary("redis-server"), *arguments, "--bind", "127.0.0.1", "--port", port])
    try:
        server.wait_for_line("Ready to accept connections")
        with redis.Redis("127.0.0.1", port, password="letmein") as client:
            assert client.config_get("appendonly") == {"appendonly": "yes"}
        with redis.Redis("127.0.0.1", port, retry=None) as client, pytest.raises(redis.AuthenticationError):
            client.ping()
    finally:
        server.kill()


def test_by_default_the_bot_and_its_redis_work_out_the_same_password(settings_in, tmp_path):
    token, pod, port = "xoxb-1\n", pod_of(render(), "kubewhy-redis"), free_port()
    (step,), (container,) = pod["initContainers"], pod["containers"]
    secrets = {"kubewhy-slack/SLACK_BOT_TOKEN": token}
    command, arguments = (
        [re.sub("/auth|/data", str(tmp_path), word) for word in words] for words in (step["command"], container["args"])
    )
    subprocess.run(command, env=os.environ | environment_of({"containers": [step]}, secrets), check=True)
    url = settings_in({}, secrets).redis_url.get_secret_value().replace("kubewhy-redis:6379", f"127.0.0.1:{port}")
    server = Process([binary("redis-server"), *arguments, "--bind", "127.0.0.1", "--port", port])
    try:
        server.wait_for_line("Ready to accept connections")
        with redis.Redis.from_url(url) as client:
            assert client.ping()
        with redis.Redis("127.0.0.1", port, retry=None) as client, pytest.raises(redis.AuthenticationError):
            client.ping()
    finally:
        server.kill()
    assert "xoxb" not in url
    assert "env" not in container


def test_every_render_is_the_same_and_only_the_bot_may_call_redis():
    objects = render()
    (rule,) = one(objects, "NetworkPolicy", "kubewhy-redis")["spec"]["ingress"]

    assert objects == render()
    assert "Secret" not in [obj["kind"] for obj in objects]
    assert rule["from"] == [{"podSelector": one(objects, "Deployment")["spec"]["selector"]}]


@pytest.mark.parametrize(
    "values",
    [
        {"redis": {"enabled": False}},
        {"externalRedis": {"url": "redis://cache"}},
        {"externalRedis": {"existingSecret": "cache"}},
        {"extraEnv": [{"name": "REDIS_URL", "value": "redis://cache"}]},
    ],
)
def test_it_runs_no_redis_when_told_not_to_or_given_another(values):
    assert "kubewhy-redis" not in json.dumps(render(values))


def test_the_values_in_the_manual_give_a_config_that_the_bot_takes():
    examples = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs" / "install.md").read_text(), re.DOTALL)

    assert examples
    for example in examples:
        files = one(render(yaml.safe_load(example)), "ConfigMap")["data"]
        assert Config.model_validate(yaml.safe_load(files["config.yaml"])).clusters


def test_the_chart_deploys_this_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]

    assert pod_of(render())["containers"][0]["image"] == f"kubewhy:{version}"


def test_the_plain_manifests_are_current_valid_and_hold_no_secret(api_server):
    objects = list(yaml.safe_load_all(chart.PLAIN_MANIFESTS.read_text()))
    api_server.namespace("kubewhy")

    assert objects == list(yaml.safe_load_all(chart.plain_manifests())), "run `make manifests`"
    assert "Secret" not in [api_server.apply(obj)["kind"] for obj in objects]
