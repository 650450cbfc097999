"""The design of the inner limit, row by row: what a team's channel can and cannot reach."""

import pytest

from bot.cluster.files.snapshot import Snapshot
from bot.cluster.metering import Budget
from bot.cluster.scope import Scope
from bot.cluster.source import Log
from bot.core.kinds import CONFIG_MAP, NAMESPACE, NODE, POD, SECRET, VOLUME
from bot.core.reader import Obstacle
from bot.core.ref import Kind, Ref
from bot.service.clusters import Cluster
from bot.systems import systems

TEAM = Scope(("team-a-*",), cluster_scoped=False, platform_namespaces=("platform",))
CLOUD = Kind("example.com", "v1", "Cloud", "clouds", namespaced=False)
CONFIG = Kind("aws.upbound.io", "v1", "ProviderConfig", "providerconfigs", namespaced=False)


def make(kind, name, namespace="", owner=None, **fields):
    metadata = {"name": name, "namespace": namespace, "uid": f"uid-{name}"}
    metadata |= {"ownerReferences": [{"uid": f"uid-{owner}"}]} if owner else {}
    return {"apiVersion": kind.api_version, "kind": kind.kind, "metadata": metadata, **fields}


def event(name, uid):
    involved = {"kind": "PersistentVolume", "name": "ours", "uid": uid}
    return {
        "apiVersion": "v1",
        "kind": "Event",
        "metadata": {"name": name, "namespace": "default"},
        "involvedObject": involved,
    }


MINE = make(POD, "web", "team-a-web")
CONTROLLER = make(
    POD,
    "controller",
    "platform",
    spec={"containers": [{"name": "main", "env": [{"name": "REGION", "value": "internal-detail"}]}]},
    status={"containerStatuses": [{"name": "main", "lastState": {"terminated": {"exitCode": 1}}}]},
)
OBJECTS = [
    make(CLOUD, "unowned"),
    MINE,
    CONTROLLER,
    make(POD, "theirs", "team-b"),
    make(NAMESPACE, "team-b"),
    make(NODE, "node-1"),
    make(VOLUME, "ours", spec={"claimRef": {"namespace": "team-a-web"}}),
    make(VOLUME, "not-ours", spec={"claimRef": {"namespace": "team-b"}}),
    make(CLOUD, "owned", owner="ours"),
    make(CLOUD, "foreign", owner="not-ours"),
    make(SECRET, "login", "platform", data={"password": "aHVudGVyMg=="}),
    make(CONFIG_MAP, "settings", "platform", data={"region": "internal-detail"}),
    make(CONFIG, "default"),
    make(CONFIG, "team-b", owner="not-ours"),
    event("about-ours", "uid-ours"),
    event("about-a-namesake", "uid-other"),
]


def reader_for(scope, logs=None):
    return Cluster("", Snapshot(OBJECTS, manifest={"complete": True}, logs=logs)).reader(scope, Budget())


def names(listing):
    return [obj["metadata"]["name"] for obj in listing.items]


@pytest.mark.parametrize(
    "ref",
    [
        POD.ref("theirs", "team-b"),
        POD.ref("no-such-pod", "team-b"),
        POD.ref("controller", "platform"),
        VOLUME.ref("not-ours"),
        CLOUD.ref("foreign"),
        NAMESPACE.ref("team-b"),
        NAMESPACE.ref("no-such-team"),
    ],
    ids=str,
)
async def test_what_is_outside_is_unread_and_unnamed(ref):
    reader = reader_for(TEAM)

    assert (await reader.get(ref)).gap.obstacle is Obstacle.OUT_OF_SCOPE
    (gap,) = reader.unchecked
    assert "outside this channel's namespaces" in gap.why
    assert ref.name not in gap.what


async def test_a_cluster_scoped_object_must_point_back():
    reader = reader_for(TEAM)
    assert (await reader.get(CLOUD.ref("owned"))).obj is None

    volume = (await reader.get(VOLUME.ref("ours"))).obj

    assert reader.is_own(volume)
    assert names(await reader.list(CLOUD)) == ["owned"]
    assert [found["metadata"]["name"] for found in await reader.events(volume)] == ["about-ours"]


async def test_shared_machinery_is_readable_but_not_the_channels_own():
    reader = reader_for(TEAM)

    assert not reader.is_own((await reader.get(NODE.ref("node-1"))).obj)


async def test_another_tenants_provider_config_is_never_offered():
    assert await reader_for(TEAM).names(CONFIG) == ["default"]


async def test_a_list_of_all_namespaces_holds_only_the_channels_and_proves_nothing_absent():
    listing = await reader_for(TEAM).list(POD)

    assert (names(listing), listing.complete) == (["web"], False)


async def test_the_platform_shows_no_settings_and_no_list_of_its_secrets():
    view = reader_for(TEAM).serving(MINE)
    refs = (POD.ref("controller", "platform"), CONFIG_MAP.ref("settings", "platform"), SECRET.ref("login", "platform"))
    pod, settings, secret = [(await view.get(ref)).obj for ref in refs]

    assert "internal-detail" not in str([pod, settings])
    assert (list(settings["data"]), secret["keys"]) == (["region"], {"password": "opaque"})
    assert await view.names(SECRET, "platform") == []
    assert (await view.get(POD.ref("theirs", "team-b"))).obj is None


async def test_a_platform_log_is_cut_to_the_object_and_a_crashs_last_error():
    ours, theirs = '{"namespace":"team-a-web","name":"web"}', '{"namespace":"team-b","name":"web"}'
    log = Log(f"{ours}\n{theirs}\npanic: out of luck\n")
    logs = {f"platform/controller/{name}": lambda: log for name in ("main.log", "main.previous.log")}
    view = reader_for(TEAM, logs).serving(MINE)

    assert await view.log(CONTROLLER, "main") == ours
    assert await view.log(CONTROLLER, "main", previous=True) == f"{ours}\npanic: out of luck"


@pytest.mark.parametrize(
    ("refs", "footprint"),
    [
        ([Ref.of(MINE), NODE.ref("node-1"), VOLUME.ref("ours")], Scope(("team-a-web",), False)),
        ([Ref.of(MINE), POD.ref("absent", "team-b")], Scope(("team-a-web", "team-b"), False)),
        ([Ref.of(MINE), VOLUME.ref("not-ours")], Scope(("team-a-web", "team-b"), False)),
        ([Ref.of(MINE), CLOUD.ref("unowned")], Scope(("team-a-web",), True)),
    ],
)
async def test_the_footprint_is_the_narrowest_scope_that_sees_the_same(refs, footprint):
    reader = reader_for(Scope())
    for ref in refs:
        await reader.get(ref)

    assert reader.needed_scope.narrowest(systems()) == footprint


@pytest.mark.parametrize(
    ("wide", "narrow", "covers"),
    [("*", "a-*", True), ("a-*", "a-b*", True), ("a-*", "a-b", True), ("a-b*", "a-*", False), ("a-?", "a-*", False)],
)
def test_one_scope_covers_another(wide, narrow, covers):
    assert Scope((wide,)).covers(Scope((narrow,))) is covers


async def test_an_exclusion_hides_a_namespace_and_what_is_claimed_from_it():
    claimed = make(VOLUME, "salaries", spec={"claimRef": {"namespace": "payroll"}})
    objects = [MINE, make(POD, "pay", "payroll"), make(NAMESPACE, "payroll"), claimed, make(VOLUME, "spare")]
    reader = Cluster("", Snapshot(objects)).reader(Scope(("*", "!pay*")), Budget())

    shown = [obj for kind in (POD, NAMESPACE, VOLUME) for obj in (await reader.list(kind)).items]

    assert [obj["metadata"]["name"] for obj in shown] == ["web", "spare"]
    assert [(await reader.get(Ref.of(obj))).gap.obstacle for obj in objects[1:4]] == [Obstacle.OUT_OF_SCOPE] * 3
