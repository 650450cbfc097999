"""A fix is moved to the outermost object that decides its field, here along Carvel's chain."""

import pytest

from bot.core.changes import Op, Risk, Source
from bot.core.findings import Finding
from bot.core.ref import Ref
from bot.fixes.plans import edit, nested, patch, plan
from bot.systems import with_lasting_fixes
from bot.systems.carvel.kinds import APP
from bot.systems.carvel.overlays import overlay_for
from tests.support.cases import channel_scope
from tests.support.deployers import GIT, app, deployment, install, reader_of

WEB = deployment()
REF = Ref.of(WEB)
LIMIT = nested("spec.template.spec.containers", [{"name": "web", "resources": {"limits": {"memory": "1Gi"}}}])
RAISE = edit(REF, "Raise the limit", LIMIT, Risk.DISRUPTIVE)
OVERLAY = "ext.packaging.carvel.dev/ytt-paths-from-secret-name"
VALUES = [{"secretRef": {"name": "first"}}, {"secretRef": {"name": "last"}}]


async def moved(*objects, fix=RAISE, scope=None):
    (finding,) = await with_lasting_fixes([Finding("rule", REF, "", fixes=[fix])], reader_of(*objects, scope=scope))
    return finding.fixes


def steps(fix):
    return [(change.op, change.target.brief) for change in fix.changes]


async def test_an_install_gets_an_overlay_beside_those_that_it_has():
    owner = install()
    owner["metadata"]["annotations"] = {f"{OVERLAY}.0": "theirs"}
    (fix,) = await moved(WEB, app(installed=True), owner)
    assert fix.text == "Raise the limit in an overlay on PackageInstall web. An edit of Deployment web would be undone."
    assert steps(fix) == [(Op.CREATE, "Secret web-overlay-1"), (Op.PATCH, "PackageInstall web")]
    assert fix.command.endswith(f"{OVERLAY}.1=web-overlay-1")
    assert fix.risk is Risk.DISRUPTIVE


@pytest.mark.parametrize(
    ("template", "fix"), [([{"helmTemplate": {}}], RAISE), ([{"ytt": {}}], edit(REF, "Correct the probe"))]
)
async def test_what_no_overlay_can_carry_goes_to_the_values(template, fix):
    (fix,) = await moved(WEB, app(installed=True, template=template), install(values=VALUES), fix=fix)
    assert steps(fix) == [(Op.CREATE, "Secret web-values-1"), (Op.PATCH, "PackageInstall web")]
    assert [blank.name for blank in fix.inputs] == ["VALUES_FILE"]
    assert "comes from" not in fix.text


async def test_a_chain_that_ends_in_git_names_the_source_and_then_a_stop_gap():
    root = app("gitops", name="root", app_id="5", fetch=[{"git": GIT}])
    in_git, stop_gap = await moved(WEB, app(installed=True), install(app_id="5"), root)
    assert (in_git.source, in_git.changes) == (Source(*GIT.values()), ())
    assert steps(stop_gap) == [(Op.CREATE, "Secret web-overlay-0"), (Op.PATCH, "App root")]
    assert stop_gap.text.startswith("As a stop-gap")


async def test_a_lone_app_gets_the_overlay_as_its_last_step():
    (fix,) = await moved(WEB, app())
    ((step,),) = [change.body for change in fix.changes]
    assert (step["op"], step["path"], step["value"]["ytt"]["paths"]) == ("add", "/spec/template/-", ["-"])


async def test_a_field_that_an_install_hands_to_its_app_is_set_on_the_install():
    rename = edit(APP.ref("web", "shop"), "Correct the name", nested("spec.serviceAccountName", "deployer"))
    (fix,) = await moved(app(installed=True), install(), fix=rename)
    assert [(change.target.kind, change.body) for change in fix.changes] == [("PackageInstall", rename.changes[0].body)]


async def test_no_command_is_written_for_another_teams_manager():
    ask, stop_gap = await moved(WEB, app("platform", installed=True), install("platform"), scope=channel_scope("shop"))
    assert ("PackageInstall platform/web (ask the team" in ask.text, ask.command) == (True, "")
    assert stop_gap.changes == RAISE.changes


async def test_a_label_that_no_app_confirms_only_words_the_fix():
    look, stop_gap = await moved(WEB)
    assert "may be undone" in look.text
    assert stop_gap.changes == RAISE.changes


@pytest.mark.parametrize(
    ("managed", "fix"),
    [
        (deployment(app_id=None), RAISE),
        (WEB, plan("Remove them.", None, patch(REF, nested("metadata.finalizers", None), direct=True))),
        (WEB | {"metadata": WEB["metadata"] | {"deletionTimestamp": "2026-01-01T11:00:00Z"}}, RAISE),
    ],
    ids=["unmanaged", "direct", "being deleted"],
)
async def test_what_no_manager_decides_is_left_alone(managed, fix):
    assert await moved(managed, app(), fix=fix) == (fix,)


def test_an_overlay_merges_containers_by_name_and_replaces_other_lists():
    body = {"spec": {"paused": None, "containers": [{"name": "web", "args": ["b"]}]}}
    assert overlay_for(patch(REF, body), by_namespace=False).splitlines() == [
        '#@ load("@ytt:overlay", "overlay")',
        '#@overlay/match by=overlay.subset({"kind": "Deployment", "metadata": {"name": "web"}})',
        "#@overlay/match-child-defaults missing_ok=True",
        "---",
        '"spec":',
        "  #@overlay/remove",
        '  "paused": null',
        '  "containers":',
        '  #@overlay/match by="name", missing_ok=True',
        "  -",
        '    "name": "web"',
        "    #@overlay/replace or_add=True",
        '    "args": ["b"]',
    ]
