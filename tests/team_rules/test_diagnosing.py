"""What a team's rules do to a diagnosis."""

import json

import pytest
import yaml

from bot.render.formats import formatted
from tests.support.block_limits import parts_of
from tests.support.cases import case_named, channel_scope

ASK = "backup nightly -n shop"
KIND = {"apiVersion": "backups.example/v1", "kind": "Backup"}
VAULT = {"apiVersion": "backups.example/v1", "kind": "Vault", "metadata": {"name": "offsite", "namespace": "shop"}}
VAULT["status"] = {"phase": "Ready"}
SEALED = "cannot write: vault offsite is sealed"


def backup(name="nightly", spec=None, **status):
    metadata = {"name": name, "namespace": "shop", "generation": 2}
    return KIND | {"metadata": metadata, "spec": spec or {"vault": "offsite"}, "status": status}


def ready(status, type_="Ready"):
    return [{"type": type_, "status": status}]


@pytest.mark.parametrize(
    ("status", "verdict"),
    [
        ({"step": "Stored"}, "healthy"),
        ({"step": "Stored", "lastError": "long ago"}, "healthy"),
        ({"step": "Stored", "observedGeneration": 1}, "progressing"),
        ({"step": "Writing", "trouble": "slow"}, "progressing"),
        ({"step": "Stored", "trouble": "out of tape"}, "failing"),
        ({"step": "Other", "conditions": ready("True")}, "progressing"),
        ({"step": "Other", "phase": "Failed"}, "failing"),
    ],
)
async def test_expressions_judge_in_fluxs_order(answer, status, verdict):
    found = (await answer(ASK, [backup(**status), VAULT])).diagnosis

    assert found.verdict == verdict
    assert "out of tape" in found.cause.summary if status.get("trouble") == "out of tape" else len(found.findings) <= 1


@pytest.mark.parametrize(
    "current",
    [
        "status.conditions.filter(e, e.type == 'Sealed').all(e, e.status == 'False')",
        "status.?missing.orValue('x') == 'x' && metadata.name.upperAscii().matches('^NIGHT')",
        "sets.contains(status.conditions.map(c, c.type), ['Sealed']) && !sets.intersects([1], [2])",
        "string(base64.decode('YQ==')) == 'a' && metadata.generation < 2.5 && extra.deep",
    ],
)
async def test_what_flux_accepts_works(answer, current):
    obj = backup(conditions=ready("False", "Sealed")) | {"extra": {"deep": True}}

    found = (await answer(ASK, [obj], healthCheckExprs=[KIND | {"current": current}])).diagnosis

    assert (found.verdict, found.unchecked) == ("healthy", ())


@pytest.mark.parametrize(
    ("current", "says"),
    [
        ("status.absent == 1", "Key not found"),
        ("status.phase", "not true or false"),
        ("spec.many.all(a, spec.many.all(b, spec.many.all(c, true)))", "budget"),
    ],
)
async def test_a_rule_that_fails_on_an_object_costs_that_rule_alone(answer, current, says):
    objects = [backup(spec={"many": [*range(500)]}, phase="Ready"), backup("weekly", phase="Failed", message=SEALED)]
    error = {"id": "a.sealed", "pattern": "is sealed", "cause": "it is sealed", "fix": "Unseal it."}
    sections = {"healthCheckExprs": [KIND | {"current": current}], "errors": [error]}

    found, triage = await answer(ASK, objects, **sections), await answer("triage -A", objects, **sections)

    assert (found.verdict, says in str(found.diagnosis.unchecked)) == ("healthy", True)
    assert [group.cause.rule for group in triage.groups] == ["a.sealed"]


async def test_for_a_kind_that_kubewhy_knows_the_graver_verdict_stands(answer):
    case, install = case_named("carvel/service-account-missing"), {"apiVersion": "packaging.carvel.dev/v1alpha1"}
    service = {"apiVersion": "v1", "kind": "Service", "metadata": {"name": "web", "namespace": "shop"}}
    check = {"apiVersion": "v1", "kind": "Service", "failed": "spec.type == 'ExternalName'"}

    kept = await answer(case.ask, case.objects, healthCheckExprs=[install | {"current": "true"}])
    raised = await answer("svc web -n shop", [service | {"spec": {"type": "ExternalName"}}], healthCheckExprs=[check])

    assert (kept.diagnosis.cause.rule, raised.verdict) == ("carvel.service-account-missing", "failing")


async def test_references_and_children_are_followed_from_a_healthy_object(answer):
    metadata = {"name": "copy", "namespace": "shop", "labels": {"backups.example/name": "nightly"}}
    failed = {"conditions": [{"type": "Failed", "status": "True", "reason": "DeadlineExceeded"}]}
    job = {"apiVersion": "batch/v1", "kind": "Job", "metadata": metadata, "status": failed}

    misspelt = (await answer(ASK, [backup(spec={"vault": "ofsite"}, step="Stored"), VAULT])).diagnosis
    below = (await answer(ASK, [backup(step="Stored"), VAULT, job])).diagnosis

    assert (misspelt.cause.rule, "Did you mean offsite" in misspelt.cause.summary) == (
        "generic.reference-missing",
        True,
    )
    assert (below.verdict, below.cause.object.name) == ("failing", "copy")


async def test_a_reference_stays_within_the_channels_scope(answer):
    theirs = VAULT | {"metadata": {"name": "v", "namespace": "payroll"}, "status": {"error": "payroll is late"}}
    objects = [backup(spec={"targets": [{"name": "v", "namespace": "payroll"}]}, phase="Ready"), theirs]
    follow = [
        KIND | {"references": [{"field": "spec.targets[*].name", "apiVersion": VAULT["apiVersion"], "kind": "Vault"}]}
    ]

    everyone, team = [await answer(ASK, objects, scope, follow=follow) for scope in (None, channel_scope("shop"))]

    assert "payroll is late" in formatted(everyone, "json")
    assert "payroll is late" not in formatted(team, "json")
    assert "outside this channel" in formatted(team, "json")


async def test_an_error_becomes_one_cause_with_its_fix_runbook_and_owner(answer):
    objects = [VAULT, *(backup(name, step="Held", trouble=SEALED) for name in ("nightly", "weekly"))]

    found, (group,) = await answer(ASK, objects), (await answer("triage -A", objects)).groups

    (cause,) = json.loads(formatted(found, "json"))["findings"]
    assert cause["summary"] == "Backup nightly is failing: Vault offsite is sealed, so nothing can be written to it."
    assert cause["fixes"][0]["command"] == "kubectl -n shop annotate vault offsite backups.example/unseal=now"
    assert (cause["runbook"], cause["owner"]["name"]) == ("https://wiki.example/unsealing", "Storage")
    assert (len(group.objects), group.cause.owner.slack) == (2, "S0123ABCD")
    assert "usergroup" not in formatted(await answer("triage -A", objects), "slack")
    assert "Owner: Storage · Runbook: https://wiki.example/unsealing" in formatted(found, "text")


@pytest.mark.parametrize("name", ["$(reboot)", "a';reboot;'", "--all", '<!here>"', "<@U0123ABCD>"])
async def test_text_from_the_cluster_is_never_a_command_or_a_mention(answer, name):
    found = await answer(ASK, [VAULT, backup(step="Held", trouble=f"vault {name} is sealed, password=fakeHq7w91kk")])

    payload = json.loads(formatted(found, "slack"))
    assert (found.diagnosis.cause.rule, found.diagnosis.cause.fixes[0].command) == ("backups.vault-sealed", "")
    assert [part for part in parts_of(payload) if part.get("type") in ("user", "usergroup", "broadcast")] == [
        {"type": "usergroup", "usergroup_id": "S0123ABCD"}
    ]
    assert "fakeHq7w91kk" not in str(payload)


async def test_a_contact_goes_on_a_rule_of_kubewhys(answer):
    case = case_named("carvel/service-account-missing")
    contacts = [{"namespace": "other", "owner": "No"}, {"rule": "carvel.*", "runbook": "https://wiki.example/carvel"}]
    contacts.append({"kind": "PackageInstall.packaging.carvel.dev", "namespace": "b*", "owner": "Bar"})

    cause = (await answer(case.ask, case.objects, contacts=contacts)).diagnosis.cause

    assert (cause.runbook, cause.owner.name) == ("https://wiki.example/carvel", "Bar")


async def test_a_pattern_that_would_backtrack_for_ever_ends(answer):
    errors = [{"id": "a.b", "pattern": "(a+)+b", "cause": "b", "fix": "B."}]

    found = await answer(ASK, [backup(phase="Failed", message="a" * 1500 + "!")], errors=errors)

    assert found.diagnosis.cause.rule == "generic.failing"


@pytest.mark.parametrize(
    "status",
    [
        {"phase": "Zorp"},
        {"mood": "Amber", "observedGeneration": 2},
        {"conditions": ready("True"), "lastError": 'it said "no"'},
        {"conditions": ready("True", "Zorp")},
    ],
)
@pytest.mark.parametrize(("key", "verdict"), [("current", "healthy"), ("failed", "failing")])
async def test_the_rule_that_an_unknown_answer_shows_settles_it(answer, status, key, verdict):
    unknown = await answer(ASK, [backup(**status)], errors=[])
    rule = unknown.diagnosis.cause.rule_to_write

    settled = await answer(ASK, [backup(**status)], **yaml.safe_load(rule.replace("current:", f"{key}:")))

    assert (unknown.verdict, settled.verdict) == ("unknown", verdict)
    assert "healthCheckExprs" in formatted(unknown, "text")
