import base64
import json
from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.redaction.known import Known
from bot.redaction.objects import redact_object
from bot.redaction.repeats import Repeats
from bot.redaction.secrets import reduce_secret
from bot.redaction.text import REDACTED

SECRET = "fake-Xq7Zk29v"


def custom(**fields):
    return {"apiVersion": "example.com/v1", "kind": "Thing", "metadata": {"name": "a"}, **fields}


def filled(shape, value):
    return json.loads(json.dumps(shape).replace("SECRET!", value))


@pytest.mark.parametrize(
    "spec",
    [
        {"adminPassword": "SECRET!", "user": "app"},
        {"auth": {"token": "SECRET!"}},
        {"secret": "SECRET!"},
        {"apiKeys": ["SECRET!"]},
        {"password": {"value": "SECRET!"}},
        {"properties": {"password": {"type": "string", "default": "SECRET!"}}},
        {"env": [{"name": "DB_PASS", "value": "SECRET!"}, {"name": "PORT", "value": "80"}]},
        {"vars": [{"key": "github_token", "value": "SECRET!"}]},
        {"args": ["--password", "SECRET!", "--token", "--verbose", "--api-key=SECRET!"]},
        {"manifest": {"kind": "Secret", "data": {"any": "SECRET!"}, "stringData": {"other": "SECRET!"}}},
        {"values": "release: 2\nvault_db_password: SECRET!\n"},
        {"name": "https://ci:SECRET!@git.example/a", "selector": {"url": "https://ci:SECRET!@git.example/a"}},
    ],
    ids=lambda spec: next(iter(spec)),
)
def test_only_the_secret_goes(spec):
    assert redact_object(custom(spec=filled(spec, SECRET))) == custom(spec=filled(spec, REDACTED))


@pytest.mark.parametrize(
    "spec",
    [
        {"secretRef": {"name": "db-7f9c4", "key": "password"}, "secretName": "S3cret"},
        {"password": {"secretKeyRef": {"name": "db", "key": "password"}}},
        {"credentials": {"source": "Secret"}, "secret": "db-login", "credentialsSecret": "aws-creds-2"},
        {"secretKey": "AWS_SECRET_ACCESS_KEY", "fromConnectionSecretKey": "attribute.secret", "existingSecret": "pg15"},
        {"automountServiceAccountToken": False, "token": None, "password": "", "tokenTTL": 60},
        {"env": [{"name": "PASSWORD_FILE", "value": "/run/pw"}, {"name": "TOKEN", "value": "$(OTHER)"}]},
        {"selector": {"token": "a1B2c3"}, "topologyKey": "topology.kubernetes.io/zone"},
        {"service.binding/password": "path={.status.secret},objectType=Secret,sourceKey=password"},
        {"manifest": {"kind": "ConfigMap", "data": {"level": "info"}}},
    ],
    ids=lambda spec: next(iter(spec)),
)
def test_references_are_kept(spec):
    assert redact_object(custom(spec=spec)) == custom(spec=spec)


@pytest.mark.parametrize("spec", [{"password": SECRET}, {"url": f"https://ci:{SECRET}@git.example"}])
def test_a_secret_known_from_one_field_goes_from_the_others(spec):
    encoded = base64.b64encode(SECRET.encode()).decode().rstrip("=")
    clean = redact_object(custom(status={"message": f"{SECRET} was refused, and so was {encoded}"}, spec=spec))
    assert clean["status"]["message"] == f"{REDACTED} was refused, and so was {REDACTED}"


def test_a_password_that_is_a_word_takes_no_other_word_with_it():
    clean = redact_object(custom(spec={"password": "postgres", "image": "postgres:16"}))
    assert clean["spec"] == {"password": REDACTED, "image": "postgres:16"}


def test_annotations_are_redacted_and_copies_dropped():
    annotations = {"kubectl.kubernetes.io/last-applied-configuration": SECRET, "example.com/token": SECRET, "a": "b"}
    clean = redact_object(custom() | {"metadata": {"name": "a", "annotations": annotations}})
    assert clean["metadata"]["annotations"] == {"example.com/token": REDACTED, "a": "b"}


def secret(**values):
    data = {key: base64.b64encode(value.encode()).decode() for key, value in values.items()}
    metadata = {"name": "db", "labels": {"a": "b"}, "annotations": {"note": SECRET}}
    return {"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "type": "Opaque", "data": data}


def test_a_secret_keeps_only_its_outline():
    clean = redact_object(secret(password=SECRET) | {"stringData": {"token": SECRET}, "extra": SECRET})
    assert clean == {
        "apiVersion": "v1",
        "kind": "Secret",
        "metadata": {"name": "db", "labels": {"a": "b"}, "annotations": {"note": ""}},
        "type": "Opaque",
        "keys": {"password": "opaque", "token": "opaque"},
    }
    assert redact_object(clean) == clean


def openssh(cipher):
    body = base64.b64encode(b"openssh-key-v1\0" + len(cipher).to_bytes(4) + cipher + bytes(40)).decode()
    return f"-----BEGIN OPENSSH PRIVATE KEY-----\n{body}\n"


@pytest.mark.parametrize(
    ("value", "shape"),
    [
        ("\n", "empty"),
        ("ssh-ed25519 AAAAfake", "public-key"),
        ("-----BEGIN PRIVATE KEY-----\nfake", "private-key"),
        ("-----BEGIN ENCRYPTED PRIVATE KEY-----\nfake", "encrypted-private-key"),
        ("-----BEGIN RSA PRIVATE KEY-----\r\nProc-Type: 4,ENCRYPTED\r\n", "encrypted-private-key"),
        (openssh(b"none"), "private-key"),
        (openssh(b"aes256-ctr"), "encrypted-private-key"),
    ],
)
def test_the_shape_of_a_key(value, shape):
    assert reduce_secret(secret(key=value))["keys"] == {"key": shape}


KEYS = st.sampled_from(["password", "name", "value", "key", "kind", "data", "stringData", "args", "labels", "url"])
LEAVES = st.sampled_from([None, True, 7, "Secret", "--token", "DB_PASS", SECRET, f"token={SECRET}"]) | st.text()
TREES = st.recursive(LEAVES, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner, max_size=4))


@given(TREES)
def test_any_object_is_left_untouched_and_redacting_twice_changes_nothing(spec):
    obj = custom(spec=spec)
    before = deepcopy(obj)
    clean = redact_object(obj)
    assert obj == before
    assert redact_object(clean) == clean


@given(st.lists(KEYS.filter(lambda key: key != "labels"), max_size=5), TREES)
def test_a_password_goes_at_any_depth(path, beside):
    spec = {"dbPassword": "Zq7x9Kw-deep", "other": beside}
    for key in path:
        spec = {key: [spec]}
    assert "Zq7x9Kw" not in json.dumps(redact_object(custom(spec=spec)))


def test_ansible_variables_and_literal_bindings_keep_only_their_names():
    annotations = {"service.binding/url": "fake-literal", "service.binding/user": "path={.spec.user}"}
    spec = {
        "hostVars": "greeting: fake-plain\nusers:\n  - fake-nested\ndb_password: fake-Zq8-x71\n",
        "note": "fake-Zq8-x71",
    }
    host = {"apiVersion": "example.com/v1", "kind": "Host", "metadata": {"annotations": annotations}, "spec": spec}

    clean = redact_object(host)

    assert clean["spec"]["hostVars"] == "greeting: [redacted]\nusers: [redacted]\ndb_password: [redacted]\n"
    assert clean["metadata"]["annotations"]["service.binding/user"] == "path={.spec.user}"
    assert "fake-" not in str(clean)
    assert redact_object(clean) == clean


async def test_repeated_parts_are_held_once_and_those_with_a_secret_are_read_each_time():
    def pod(name):
        container = {
            "name": "app",
            "ports": [{"containerPort": 80}],
            "env": [{"name": "PASSWORD", "value": "hunter2xyz"}],
        }
        metadata = {"name": name, "annotations": {"note": "it is hunter2xyz"}}
        return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": {"containers": [container]}}

    repeats = Repeats(Known())
    first, second = [await repeats.redacted(pod(name)) for name in "ab"]

    assert [first, second] == [redact_object(pod(name)) for name in "ab"]
    assert "hunter2" not in str(second)
    assert first["spec"]["containers"][0]["ports"] is second["spec"]["containers"][0]["ports"]
