"""Each sort of change, written as a command and pasted against the real API server."""

import base64

import pytest

from bot.causes.missing import creation_fix, missing_key
from bot.core.changes import Input, Risk
from bot.core.kinds import CONFIG_MAP, DEPLOYMENT, REPLICA_SET, SECRET, SERVICE_ACCOUNT
from bot.fixes.grants import Access, grant
from bot.fixes.plans import annotate, create, delete, edit_lines, holding, patch, plan, set_field
from tests.support.completing import completed
from tests.support.pasting import paste

HOSTILE = "a'b\"c $(touch pwned) `id` \\n;\n| & é"


@pytest.fixture
def namespace(api_server):
    return api_server.namespace()


def read(api_server, ref):
    identity = {"apiVersion": ref.api_version, "kind": ref.kind}
    path = api_server.path_of(identity | {"metadata": {"name": ref.name, "namespace": ref.namespace}})
    return api_server.call("GET", path, allow=[404])


def pasted(api_server, *changes):
    paste(plan("Do it.", Risk.SAFE, *changes), api_server)


def test_hostile_text_arrives_as_it_is(api_server, namespace):
    short, whole = CONFIG_MAP.ref("short", namespace), CONFIG_MAP.ref("whole", namespace)

    pasted(
        api_server,
        create(short, holding(short, {"a": HOSTILE, "gone": "x"})),
        create(whole, holding(whole, {"a": HOSTILE}) | {"metadata": {"labels": {"team": "y"}}}),
        set_field(short, "data.b", HOSTILE),
        patch(short, [{"op": "remove", "path": "/data/gone"}]),
        annotate(short, "note.example/a", HOSTILE),
        annotate(whole, "note.example/a", ""),
        annotate(whole, "note.example/a", None),
    )

    first, second = read(api_server, short), read(api_server, whole)
    assert first["data"] == {"a": HOSTILE, "b": HOSTILE}
    assert first["metadata"]["annotations"] == {"note.example/a": HOSTILE}
    assert (second["data"], second["metadata"]["labels"]) == ({"a": HOSTILE}, {"team": "y"})
    assert "note.example/a" not in second["metadata"]["annotations"]
    pasted(api_server, delete(short))
    assert read(api_server, short) is None


def test_a_patch_of_one_container_keeps_the_others(api_server, namespace):
    web, labels = DEPLOYMENT.ref("web", namespace), {"app": "web"}
    containers = [{"name": "web", "image": "web:1"}, {"name": "proxy", "image": "proxy:1"}]
    template = {"metadata": {"labels": labels}, "spec": {"containers": containers}}

    pasted(
        api_server,
        create(web, {"spec": {"replicas": 0, "selector": {"matchLabels": labels}, "template": template}}),
        set_field(web, "spec.template.spec.containers", [{"name": "web", "image": "web:2"}]),
        set_field(web, "spec.replicas", 1),
    )

    spec = read(api_server, web)["spec"]
    assert (spec["replicas"], [one["image"] for one in spec["template"]["spec"]["containers"]]) == (
        1,
        ["web:2", "proxy:1"],
    )


def test_a_blank_never_shares_its_name_with_a_key(api_server, namespace, tmp_path):
    secret, value = SECRET.ref("login", namespace), tmp_path / "value"
    value.write_text(HOSTILE)

    created = creation_fix(secret, ["FILE"])
    assert [(blank.name, blank.secret) for blank in created.inputs] == [("YOUR_FILE", True)]
    paste(created, api_server, YOUR_FILE=value)
    paste(missing_key("rule", secret, "token", None, {}, "spec").fixes[0], api_server, FILE=value)

    data = read(api_server, secret)["data"]
    assert {key: base64.b64decode(text).decode() for key, text in data.items()} == {"FILE": HOSTILE, "token": HOSTILE}


def test_a_registry_login(api_server, namespace):
    secret, user = SECRET.ref("pull", namespace), Input("USER", "The user")
    login = {"server": "registry.example", "username": user.blank, "password": "fake"}

    paste(plan("Log in.", Risk.SAFE, create(secret, {"registryLogin": login}), inputs=[user]), api_server, USER="ci")

    assert '"username":"ci"' in base64.b64decode(read(api_server, secret)["data"][".dockerconfigjson"]).decode()


def test_namesakes_are_granted_what_each_asks_for_and_no_more(api_server, namespace):
    other = api_server.namespace()
    mine, theirs = (f"system:serviceaccount:{home}:deployer" for home in (namespace, other))
    wanted = [Access("apps", "deployments/scale", ["get"], namespace), Access("", "pods", ["list"], namespace)]

    pasted(
        api_server,
        create(SERVICE_ACCOUNT.ref("deployer", namespace)),
        *grant(mine, [*wanted, Access("", "nodes", ["get"])], "deploy"),
        *grant(theirs, [Access("", "services", ["get"], namespace), Access("", "namespaces", ["get"])], "deploy"),
    )

    assert api_server.allows(mine, "get", "apps", "deployments/scale", namespace)
    assert api_server.allows(mine, "get", "", "nodes")
    assert api_server.allows(theirs, "get", "", "services", namespace)
    assert not api_server.allows(theirs, "list", "", "pods", namespace)
    assert not api_server.allows(mine, "get", "", "namespaces")


def test_no_command_writes_a_redacted_value():
    fix = plan("Correct it.", Risk.SAFE, set_field(CONFIG_MAP.ref("a", "b"), "data.url", "https://me:[redacted]@host"))

    assert (fix.command, fix.changes) == ("", ())


@pytest.mark.parametrize(
    ("edit", "after"),
    [
        ({"line": 3, "name": "replicas"}, "#@data/values\npassword: p&ss|word\nreplicas: two\n"),
        ({"line": 3, "value": "a&b|c\\1"}, "#@data/values\npassword: p&ss|word\nreplcas: a&b|c\\1\n"),
        ({}, "password: p&ss|word\nreplcas: two\n"),
    ],
)
def test_a_line_of_a_secret_is_edited_without_showing_the_rest(api_server, namespace, edit, after):
    secret = SECRET.ref("values", namespace)
    data = {"values.yml": "#@data/values\npassword: p&ss|word\nreplcas: two\n", "other": "kept"}
    api_server.apply(secret.stub | {"stringData": data})

    pasted(api_server, patch(secret, edit_lines("values.yml", **edit)))

    data = {key: base64.b64decode(text).decode() for key, text in read(api_server, secret)["data"].items()}
    assert data == {"values.yml": after, "other": "kept"}


def test_a_rollback_restores_that_revisions_template(api_server, namespace):
    web = DEPLOYMENT.ref("web", namespace)
    stored = api_server.apply(
        completed(web.stub | {"spec": {"template": {"spec": {"containers": [{"name": "web", "image": "web:2"}]}}}})
    )
    earlier = completed(REPLICA_SET.ref("web-old", namespace).stub)
    owner = {
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "name": "web",
        "uid": stored["metadata"]["uid"],
        "controller": True,
    }
    marks = {
        "labels": {"app": "web"},
        "annotations": {"deployment.kubernetes.io/revision": "9"},
        "ownerReferences": [owner],
    }
    api_server.apply(earlier | {"metadata": earlier["metadata"] | marks})

    pasted(api_server, patch(web, {"toRevision": 9}))

    assert [one["image"] for one in read(api_server, web)["spec"]["template"]["spec"]["containers"]] == ["web:1"]


def test_a_secret_is_copied_without_passing_through_kubewhy(api_server, namespace):
    original, copy = SECRET.ref("login", api_server.namespace()), SECRET.ref("login", namespace)
    api_server.apply(original.stub | {"stringData": {"token": HOSTILE}})

    pasted(api_server, create(copy, {"copyFrom": original.namespace}))

    assert read(api_server, copy)["data"] == read(api_server, original)["data"]
