"""Following an object to its manager: what confirms one, and what a channel sees of one outside its namespaces."""

from datetime import UTC, datetime

import pytest

from bot.cli.files import save
from bot.cluster.files.snapshot import Snapshot
from bot.cluster.managers import UNCONFIRMED, find_manager
from bot.cluster.metering import Budget
from bot.cluster.scope import Scope
from bot.commands.grammar import parse
from bot.core.management import Hint, is_projection
from bot.core.objects import dig
from bot.core.reader import Read
from bot.core.ref import Ref
from bot.service.clusters import Cluster, open_source
from bot.service.diagnose import diagnose
from bot.service.stored.records import Saved
from bot.service.target import find_target
from bot.service.verbs.export import snapshot
from bot.systems import known_kinds, systems
from bot.systems.carvel.kinds import APP, INSTALL
from bot.systems.carvel.management import MANAGEMENT
from tests.support.cases import ask, channel_scope
from tests.support.deployers import GIT, WEB_ID, app, deployment, install, reader_of
from tests.support.loading import loaded

SHOP = channel_scope("shop")
WEB = deployment()
ERROR = "kapp: Error: cannot update the payroll"
PRIVATE = ("inline-value", "values-name", "private-note", "private-output", "team-b", "Payroll")
PINNED = {"ref": "9fceb02d0ae598e95dc970b74767f19372d61af8", "subPath": "apps/team a"}
INVENTORY = "status.deploy.kapp.associatedResources"


def platform_app(*destinations, **more):
    """With something private in every place where an App can hold it."""
    values = {
        "inline": {"paths": {"v.yml": "size: inline-value"}},
        "valuesFrom": [{"secretRef": {"name": "values-name"}}],
    }
    fetch = [{"git": GIT | {"secretRef": {"name": "values-name"}}}]
    made = app("platform", destinations, fetch=fetch, template=[{"ytt": values}], **more)
    made["metadata"]["annotations"] = {"note": "private-note"}
    made["status"] |= {
        "conditions": [{"type": "ReconcileFailed", "status": "True", "message": ERROR}],
        "usefulErrorMessage": ERROR,
    }
    made["status"]["deploy"]["stdout"] = "private-output"
    dig(made, INVENTORY)["groupKinds"] = [{"group": "hr.example", "kind": "Payroll"}]
    return made


async def manager_of(obj, *others, scope=SHOP):
    return await reader_of(obj, *others, scope=scope).manager_of(obj)


async def test_an_object_with_no_marks_has_no_manager_and_costs_no_request():
    plain = deployment(app_id=None)
    reader = reader_of(plain, app())
    assert (await reader.manager_of(plain), reader.session.requests) == (Read(), 0)


async def test_a_manager_in_the_channels_namespaces_is_seen_whole():
    assert (await manager_of(WEB, app())).obj["spec"] == app()["spec"]


@pytest.mark.parametrize(
    "others",
    [
        pytest.param([], id="absent"),
        pytest.param([platform_app("team-b")], id="the label of an App that deploys elsewhere"),
        pytest.param([platform_app("shop", app_id="99")], id="an App that deploys here under another label"),
        pytest.param([platform_app("shop", cluster={"namespace": "shop"})], id="an App of another cluster"),
    ],
)
async def test_a_forged_manager_and_an_absent_one_give_the_same_gap(others):
    reader = reader_of(WEB, *others, scope=SHOP)
    assert await reader.manager_of(WEB) == Read(gap=UNCONFIRMED)
    assert (reader.unchecked, reader.needed_scope.narrowest(systems()).namespaces) == (set(), ("shop",))


async def test_a_manager_in_an_excluded_namespace_is_not_even_projected():
    scope = channel_scope("*", "!platform")
    assert await manager_of(WEB, platform_app("shop"), scope=scope) == Read(gap=UNCONFIRMED)


async def test_an_object_of_the_platform_opens_no_door():
    theirs = deployment("platform")
    assert await manager_of(theirs, platform_app("platform", "shop")) == Read(gap=UNCONFIRMED)


async def test_a_destination_alone_admits_only_the_status():
    reader, hint = reader_of(platform_app("shop", app_id="99")), Hint(APP, "platform", "web")
    admitted = await find_manager(WEB, hint, APP, MANAGEMENT, reader.session, SHOP)
    assert admitted.manager["status"] == {"conditions": [{"type": "ReconcileFailed", "status": "True"}]}
    assert "spec" not in admitted.manager


async def test_a_projection_has_the_source_but_no_values_and_no_other_teams_inventory():
    seen = (await manager_of(WEB, platform_app("shop", "team-b", "(cluster)"))).obj
    assert is_projection(seen)
    assert seen["spec"] == {"fetch": [{"git": GIT}]}
    assert dig(seen, INVENTORY) == {"label": f"kapp.k14s.io/app={WEB_ID}", "namespaces": ["shop"]}
    assert [word for word in PRIVATE if word in str(seen)] == []


async def test_a_projection_has_no_login_of_a_url():
    url = "https://robot:FAKE-pw-4711@git.example/apps?private_token=FAKE-token-4711"
    assert "FAKE" not in str(await manager_of(WEB, app("platform", ["shop"], fetch=[{"git": {"url": url}}])))


@pytest.mark.parametrize(
    ("destinations", "scope", "is_shown"),
    [
        (["shop"], SHOP, True),
        (["shop", "edge"], channel_scope("shop", "edge"), True),
        (["shop", "edge"], SHOP, False),
        (["shop", "(cluster)"], Scope(("shop",), cluster_scoped=True), False),
    ],
)
async def test_errors_appear_only_when_every_destination_is_permitted(destinations, scope, is_shown):
    seen = (await manager_of(WEB, platform_app(*destinations), scope=scope)).obj
    assert seen["status"]["conditions"][0]["type"] == "ReconcileFailed"
    assert (ERROR in str(seen)) is is_shown


async def test_the_chain_goes_on_through_projections_on_a_real_server(api_server, connect):
    objects = [
        WEB,
        platform_app("shop", installed=True),
        install("platform", app_id="5", values=[{"secretRef": {"name": "values-name"}}]),
        app("gitops", ["platform", "team-b"], name="root", app_id="5"),
    ]
    with loaded(api_server, objects) as stored:
        reader, chain = Cluster("", await connect()).reader(SHOP, Budget(seconds=120)), []
        obj = next(obj for obj in stored if obj["kind"] == "Deployment")
        while obj := (await reader.manager_of(obj)).obj:
            chain.append(obj)
    assert [*map(Ref.of, chain)] == [
        APP.ref("web", "platform"),
        INSTALL.ref("web", "platform"),
        APP.ref("root", "gitops"),
    ]
    assert [word for word in PRIVATE if word in str(chain)] == []


def misspelt_tenant():
    """An App whose fix is an edit of itself, and which the platform's App deploys."""
    tenant = app(name="orders", app_id="3", serviceAccountName="deployr")
    tenant["metadata"]["labels"] = WEB["metadata"]["labels"]
    return [
        tenant,
        {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": "deployer", "namespace": "shop"}},
    ]


QUESTION = ["app", "orders", "-n", "shop"]


@pytest.mark.parametrize(
    ("asked_with", "is_shown"), [(["shop"], True), (["shop", "edge"], False), (["shop", "platform"], False)]
)
async def test_a_cached_answer_needs_the_namespaces_that_admitted_its_manager(asked_with, is_shown):
    scope = channel_scope(*asked_with)
    reader = reader_of(*misspelt_tenant(), platform_app("shop", "edge"), scope=scope)
    found = await diagnose(await find_target(parse(QUESTION), reader), reader)
    saved = Saved("id", "", found, datetime.now(UTC), scope, reader.needed_scope.narrowest(systems()))

    assert found.cause.fixes[0].source.repository == GIT["url"]
    assert set(saved.footprint.namespaces) == set(asked_with)
    assert saved.is_visible_to(channel_scope("shop", "other")) is is_shown


@pytest.mark.parametrize(
    "managers",
    [
        [platform_app("shop", "team-b")],
        [
            platform_app("shop", installed=True),
            install("platform", app_id="5"),
            app("gitops", ["platform", "team-b"], name="root", app_id="5", fetch=[{"git": GIT | PINNED}]),
        ],
    ],
    ids=["an App", "a chain"],
)
async def test_an_export_holds_the_projection_and_replays(managers, tmp_path):
    source = Snapshot([*misspelt_tenant(), *managers], known_kinds(), {"complete": True})
    export = await snapshot(parse(QUESTION), Cluster("", source).reader(SHOP, Budget(seconds=120)))

    replayed = await ask(
        open_source(str(save("export", export.attachment.content, str(tmp_path / "export")))), export.ask
    )

    assert str(Ref.of(managers[-1])) in replayed.cause.fixes[0].text
    assert replayed.findings == export.diagnosis.findings
    assert [word for word in PRIVATE if word in str(export.attachment.content)] == []
