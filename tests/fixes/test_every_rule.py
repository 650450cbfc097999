"""Every rule's commands, from its cases, pasted against the real API server with hostile values in their blanks."""

import base64
import json
import re
from functools import cache

import pytest

from bot.core.changes import Op
from bot.core.fieldpath import assignments, leaves, value_at
from bot.core.kinds import BUILT_IN, CRON_JOB, SECRET
from bot.core.objects import dig
from bot.core.ref import Kind, Ref
from bot.fixes.filling import filled
from bot.fixes.plans import plan
from bot.systems import known_kinds
from tests.fixes.test_commands import HOSTILE, read
from tests.support.apiserver import ApiServer
from tests.support.cases import all_cases
from tests.support.completing import completed
from tests.support.loading import crd_for, install_kinds, loaded, remove
from tests.support.pasting import paste
from tests.support.processes import eventually

KINDS = {kind.key: kind for kind in (*BUILT_IN, *known_kinds())}
# The API server checks these fields of its own kinds.
PLAIN = {"IMAGE": "web:2", "AMOUNT": "250m", "URL_PATH": "/ready?a='b'&c=$d", "VALUE": "blue"}


@cache
def cases_by_rule():
    found = {}
    for case in all_cases():
        if case.expect["verdict"] != "unknown" and "rule" in case.expect:
            found.setdefault(case.expect["rule"], []).append(case)
    return found


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its own, since commands name fixed namespaces, roles and kinds."""
    own = ApiServer(tmp_path_factory.mktemp("pasted-fixes"))
    yield own
    own.stop()


@pytest.mark.parametrize("rule", sorted(cases_by_rule()))
async def test_a_command_makes_the_changes_that_it_announces(rule, server, tmp_path):
    tried = set()
    for case in cases_by_rule()[rule]:
        fixes = (await case.diagnose(tmp_path / case.id)).cause.fixes
        assert all(fix.risk for fix in fixes if fix.is_ready)
        assert all(re.search(rf"\b{blank.name}\b", fix.command) for fix in fixes for blank in fix.inputs)
        for fix in fixes:
            if fix.is_ready and (shape := shape_of(fix)) not in tried and not is_tried_elsewhere(fix):
                tried.add(shape)
                carry_out(filled(without_waits(fix), values_for(fix, tmp_path)), case, server)


def without_waits(fix):
    """No controller runs here that would end them."""
    changes = [one for one in fix.changes if not dig(one.body, "waitFor")]
    return plan(fix.text, fix.risk, *changes, inputs=fix.inputs)


def shape_of(fix):
    return tuple((one.op, one.target.key, re.sub(r'": "[^"]*"', "", json.dumps(one.body))) for one in fix.changes)


def is_tried_elsewhere(fix):
    """test_commands.py has rollbacks and edits of a line. An API would change the server itself."""
    return any(one.target.kind in ("APIService", "CustomResourceDefinition") for one in fix.changes) or any(
        isinstance(one.body, dict) and {"toRevision", "editLines"} & one.body.keys() for one in fix.changes
    )


def values_for(fix, folder):
    file = folder / "a file's $(name)"
    file.write_text(HOSTILE)

    def value(blank):
        holders = [one.target for one in fix.changes if blank.name in json.dumps(one.body)]
        if blank.name.endswith("FILE"):
            return str(file)
        if blank.name.endswith("KEY"):
            return "a.key"
        if blank.number:
            return blank.default or "8080"
        if all(is_free_form(ref) for ref in holders):
            return HOSTILE.replace("\n", "")
        return blank.default or next(iter(blank.choices), PLAIN.get(blank.name, "plain"))

    return {blank.name: value(blank) for blank in fix.inputs}


def is_free_form(ref):
    return ref.kind in ("Secret", "ConfigMap") or ref.group not in {kind.group for kind in BUILT_IN}


def carry_out(fix, case, server):
    known = {
        Ref.of(obj): obj for obj in case.objects if obj["apiVersion"] != "apps/v1" or dig(obj, "spec.template.spec")
    }
    made = {change.target for change in fix.changes if change.op is Op.CREATE}
    needed = {ref for change in fix.changes for ref in needed_by(change) if ref not in made and ref.name}
    objects = [completed(known.get(ref) or implied(versioned(ref), case)) for ref in needed]
    objects = [obj | {"apiVersion": versioned(Ref.of(obj)).api_version} for obj in objects]
    for namespace in {change.target.namespace for change in fix.changes} - {
        "",
        *(ref.name for ref in made if ref.kind == "Namespace"),
    }:
        server.namespace(namespace)
    install_kinds(server, [kind_of(ref) for ref in made if is_free_form(ref) and ref.group])
    with loaded(server, objects) as stored:
        before = {Ref.of(obj): obj for obj in stored}
        for kind in {kind_of(change.target) for change in fix.changes if change.subresource}:
            serve_status_apart(server, kind)
        try:
            paste(fix, server)
            for change in {change.target: change for change in fix.changes if change.target.name}.values():
                check(change, before.get(change.target), read(server, versioned(change.target)))
        finally:
            for ref in made:
                remove(server, versioned(ref).stub)


def serve_status_apart(server, kind):
    crd = crd_for(kind)
    crd["spec"]["versions"][0]["subresources"] = {"status": {}}
    server.apply(crd)
    path = f"/apis/{kind.api_version}"
    eventually(lambda: f"{kind.plural}/status" in str(server.call("GET", path)), "the status subresource")


def implied(ref, case):
    """A case often leaves out an object whose spec another one repeats."""
    revisions = [obj["spec"] for obj in case.objects if obj["kind"] == f"{ref.kind}Revision"]
    pods = [
        {"template": {"spec": obj.get("spec", {})}}
        for obj in case.objects
        if obj["kind"] == "Pod" and ref.group == "apps"
    ]
    return ref.stub | {"spec": next(iter(revisions or pods), {})} if revisions or pods else ref.stub


def needed_by(change):
    body, target = change.body if isinstance(change.body, dict) else {}, change.target
    yield target
    if "copyFrom" in body:
        yield Ref(target.group, target.kind, target.name, body["copyFrom"], target.version)
    if "fromCronJob" in body:
        yield CRON_JOB.ref(body["fromCronJob"], target.namespace)


def kind_of(ref):
    """A custom kind has one version on this server, whichever a case gives it."""
    return KINDS.get(ref.key) or Kind.guess(ref.group, ref.kind, "v1", namespaced=bool(ref.namespace))


def versioned(ref):
    return kind_of(ref).ref(ref.name, ref.namespace)


def check(change, before, after):
    body = change.body or {}
    if change.op is Op.DELETE:
        assert after is None or after["metadata"]["deletionTimestamp"]
    elif after is None:
        assert before["metadata"]["finalizers"], "only what waited for a finalizer may go"
    elif moves := [step for step in body if isinstance(step, dict) and step["op"] == "move"]:
        assert after["metadata"]["resourceVersion"] != before["metadata"]["resourceVersion"]
        assert sorted(map(str, dict(leaves(after.get("data") or after["spec"])).values())) == sorted(
            map(str, dict(leaves(before.get("data") or before["spec"])).values())
        ), moves
    elif "substitute" in body:
        text = json.dumps(after)
        assert any(json.dumps(one["new"])[1:-1] in text for one in body["substitute"])
    elif "registryLogin" in body:
        login = json.loads(base64.b64decode(after["data"][".dockerconfigjson"]))["auths"]
        assert login[body["registryLogin"]["server"]]["password"] == body["registryLogin"]["password"]
    elif "copyFrom" not in body and "fromCronJob" not in body:
        assert change.op is Op.CREATE or (before["metadata"]["uid"] != after["metadata"]["uid"]) == change.replaces
        for path, value in assignments(body, before) if body else ():
            assert_holds(after, path, value)


def assert_holds(obj, path, value):
    """The server adds defaults beside what was set, and a file stands for its content."""
    if (obj["kind"], path.partition(".")[0].partition("[")[0]) == (SECRET.kind, "stringData"):
        obj = {"stringData": {key: base64.b64decode(text).decode() for key, text in obj["data"].items()}}
    found = value_at(obj, path.removesuffix(".-"))
    if isinstance(value, str) and value.endswith("$(name)"):
        value = HOSTILE
    held = [item for _, item in leaves(found)]
    assert [item for _, item in leaves(value) if item not in held and (item or (found and item is value))] == [], path
