"""Teams in the config, and `kubewhy config`."""

import pytest
import yaml

from bot.cli import main
from bot.core.errors import NoAnswer
from bot.service.access import Asker
from bot.service.policy import Policy
from bot.settings import load_config

CONFIG = """
clusters: {prod: {context: p}, staging: {context: s}}
teams:
  shop: {clusters: [prod, staging], namespaces: {prod: [shop], staging: ["shop-*"]}, defaultNamespace: shop}
channels:
  C1: {team: shop}
  C2: {team: shop, clusters: [prod], externallyShared: true}
  "*": {clusters: [staging], namespaces: ["*", "!shop-pay"]}
users:
  U1: {team: shop}
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "config.yaml").write_text(CONFIG)
    return tmp_path / "config.yaml"


def test_each_cluster_has_its_own_namespaces(path):
    policy, asker = Policy(load_config(path)), Asker("U", "C1")
    prod, staging = policy.permit(asker), policy.permit(asker, "staging")

    assert [permit.scope.permits(name) for permit in (prod, staging) for name in ("shop", "shop-a")] == [1, 0, 0, 1]
    assert (prod.default_namespace, staging.default_namespace) == ("shop", "")
    with pytest.raises(NoAnswer, match="no access to cluster staging"):
        policy.permit(Asker("U", "C2"), "staging")


def test_a_refusal_gives_lines_that_open_only_that_cluster(path):
    asker, config = Asker("U", "C1"), yaml.safe_load(CONFIG)
    lines = Policy(load_config(path)).outside_scope(asker, "mail", "staging").snippet
    path.write_text(yaml.safe_dump(config | yaml.safe_load(lines)))

    assert [Policy(load_config(path)).permit(asker, name).scope.permits("mail") for name in config["clusters"]] == [
        0,
        1,
    ]


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("C1: {team: shop}", "C1: {team: shpo}", "C1 names the team shpo"),
        ("{prod: [shop],", "{prd: [shop],", "namespaces for prd"),
        ("{prod: [shop], ", "{", "no namespaces for prod"),
        ("[shop],", "[Shop_],", "teams.shop.namespaces.prod: "),
        ("defaultNamespace: shop", "externallyShared: true", "teams.shop.externallyShared"),
    ],
)
def test_check_names_the_fault(path, capsys, old, new, says):
    assert main(["config", "check", str(path)]) == 0
    path.write_text(CONFIG.replace(old, new))
    assert main(["config", "check", str(path)]) == 2
    assert says in capsys.readouterr().err


def test_who(path, capsys):
    main(["config", "who", "shop-pay", str(path)])
    assert capsys.readouterr().out.splitlines() == [
        "In cluster prod, shop-pay can be seen by nobody.",
        "In cluster staging, shop-pay can be seen by:",
        "  channel C1 (team shop)",
        "  user U1 (team shop)",
    ]
