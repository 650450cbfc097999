"""The config file: what loads, and how a mistake is named."""

import pytest

from bot.core.errors import NoAnswer
from bot.settings import Feature, load_config, load_settings

EXAMPLE = """
clusters:
  prod: {}
  staging: {context: staging}
  incident: {snapshot: ./dump}
channels:
  C0123ABCD: {clusters: [prod], namespaces: ["team-a-*"], defaultNamespace: team-a-web}
  C0456EFGH: {clusters: [prod, staging], namespaces: ["*"], clusterScoped: true}
  "*": {clusters: []}
users:
  U0123ABCD: {clusters: [staging], namespaces: ["*"]}
"""


@pytest.mark.parametrize("text", [EXAMPLE, "version: 1" + EXAMPLE, "\ufeff" + EXAMPLE.replace("\n", "\r\n")])
def test_a_version_1_file_loads(tmp_path, text):
    (path := tmp_path / "config.yaml").write_text(text)

    config = load_config(path)

    assert config.clusters["incident"].snapshot == str(tmp_path / "dump")
    assert config.channels["C0123ABCD"].default_namespace == "team-a-web"
    assert config.channels["C0456EFGH"].cluster_scoped
    assert config.users["U0123ABCD"].clusters == ("staging",)


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("clusterScoped", "clusterscoped", "channels.C0456EFGH.clusterscoped: Extra inputs"),
        ("[staging]", "[stage]", "users.U0123ABCD names the cluster stage"),
        ("team-a-web", "team-b", "defaultNamespace team-b is not among"),
        ('["*"]}', '["*", "!pay!roll"]}', 'users.U0123ABCD.namespaces: "!pay!roll" can match no namespace'),
        ('["*"]}', '["*", "!Pay_Roll"]}', '"!Pay_Roll" can match no namespace'),
        ('["*"]}', '["!payroll"]}', "exclusions alone leave no namespace"),
        ('["*"]}', '["*", !payroll ]}', "line 11"),
        ('["team-a-*"]', '["team-a-*", "!*-web"]', "defaultNamespace team-a-web is not among"),
        ("context: staging", "platformNamespaces: [infra-]", '"infra-" can match no namespace'),
        ("{clusters: []}", "{clusters: [], externallyShared: true}", "only for a channel's own entry"),
        ("C0123ABCD", "team-a", "channels.team-a must be a Slack ID"),
        ("U0123ABCD", '"*"', "users.* must be a Slack ID"),
        ("C0456EFGH", "C0123ABCD", "C0123ABCD is given twice"),
        ("{clusters: []}", "{clusters: [prod]}", "no namespaces"),
        ("context: staging", "context: a, snapshot: b", "not both"),
        ("\nusers:", "\nsubscriptions: [{channel: C0NONE}]\nusers:", "subscriptions: C0NONE needs an entry"),
        ("\nusers:", "\nsubscriptions: [{channel: C0123ABCD, namespace: b}]\nusers:", "no access to namespace b"),
        ("\nusers:", "\nalertRoutes: [{channel: C0123ABCD, cluster: staging}]\nusers:", "no access to cluster staging"),
        ("\nclusters:", "\nversion: 2\nclusters:", "version: Input should be 1"),
        ('["*"]}', "[*]}", "not valid YAML at line 11"),
    ],
)
def test_a_mistake_is_named(tmp_path, old, new, says):
    (path := tmp_path / "config.yaml").write_text(EXAMPLE.replace(old, new))

    with pytest.raises(NoAnswer) as error:
        load_config(path)

    assert says in f"{error.value.message} {error.value.snippet}"


def test_the_environment(monkeypatch):
    monkeypatch.setenv("SLACK_BOT_TOKEN", "xoxb-test\n")
    monkeypatch.setenv("KUBEWHY_DISABLE", "home, dms")

    settings = load_settings()

    assert settings.slack_bot_token.get_secret_value() == "xoxb-test"
    assert [settings.enables(feature) for feature in (Feature.HOME, Feature.DMS, Feature.UPLOADS)] == [
        False,
        False,
        True,
    ]
