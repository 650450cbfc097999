"""Putting a case's objects into the real API server, and taking them out again."""

import json
from contextlib import contextmanager

from bot.core.kinds import BUILT_IN
from bot.core.ref import Kind, Ref
from bot.systems import known_kinds
from tests.support.processes import eventually

SERVER_FIELDS = ("uid", "resourceVersion", "generation", "creationTimestamp", "managedFields", "deletionTimestamp")
MERGE = "application/merge-patch+json"


def crd_for(kind):
    """A schemaless CRD. It also stands in for an aggregated API."""
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    names = {"kind": kind.kind, "plural": kind.plural, "shortNames": kind.short_names, "categories": kind.categories}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": kind.resource, "annotations": {"api-approved.kubernetes.io": "unapproved, a test"}},
        "spec": {
            "group": kind.group,
            "names": names,
            "scope": "Namespaced" if kind.namespaced else "Cluster",
            "versions": [{"name": kind.version, "served": True, "storage": True, "schema": schema}],
        },
    }


def install_kinds(server, kinds, define=crd_for):
    for kind in kinds:
        server.apply(define(kind))
    for kind in kinds:
        server.resource_of(kind.api_version, kind.kind)
        eventually(lambda kind=kind: _is_discoverable(server, kind), f"{kind.kind} to be discovered")


@contextmanager
def loaded(server, objects, logs=None):
    """Owners go first, since the server gives out new UIDs. APIServices stay out: the server would dial them."""
    objects = [obj for obj in objects if obj["kind"] != "APIService"]
    install_kinds(server, _custom_kinds(objects))
    for namespace in {obj["metadata"].get("namespace") for obj in objects} - {None, ""}:
        server.namespace(namespace)
    uids, stored = {}, []
    try:
        for obj in _owners_first([obj for obj in objects if obj["kind"] != "CustomResourceDefinition"]):
            stored.append(_create(server, obj, uids))
        server.kubelet.logs.update(logs or {})
        yield stored
    finally:
        server.kubelet.logs.clear()
        for obj in stored:
            remove(server, obj)


def _custom_kinds(objects):
    kinds = {}
    known = {kind.key: kind for kind in known_kinds()}
    for obj in objects:
        ref = Ref.of(obj)
        guessed = Kind.guess(ref.group, ref.kind, namespaced=bool(ref.namespace))
        kinds[guessed.key] = known.get(guessed.key, guessed)._replace(version=ref.version)
    for spec in (obj["spec"] for obj in objects if obj["kind"] == "CustomResourceDefinition"):
        names = spec["names"]
        extras = (tuple(names.get("shortNames", ())), tuple(names.get("categories", ())))
        version, namespaced = spec["versions"][0]["name"], spec["scope"] == "Namespaced"
        kind = Kind(spec["group"], version, names["kind"], names["plural"], namespaced, *extras)
        kinds[kind.key] = kind
    built_in = {kind.group for kind in BUILT_IN}
    return [kind for kind in kinds.values() if kind.group not in built_in]


def _is_discoverable(server, kind):
    accept = {"Accept": "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList"}
    groups = server.http.get(f"{server.url}/apis", headers=accept).json()["items"]
    versions = [version for group in groups if group["metadata"]["name"] == kind.group for version in group["versions"]]
    return any(found["resource"] == kind.plural for version in versions for found in version.get("resources", []))


def _owners_first(objects):
    by_uid = {obj["metadata"]["uid"]: obj for obj in objects if "uid" in obj["metadata"]}

    def depth(obj):
        owners = [by_uid.get(owner.get("uid")) for owner in obj["metadata"].get("ownerReferences", [])]
        return max((1 + depth(owner) for owner in owners if owner), default=0)

    return sorted(objects, key=lambda obj: (obj["kind"] == "Event", depth(obj)))


def _create(server, original, uids):
    def remapped(fields):
        return {key: uids.get(value, value) if key == "uid" else value for key, value in fields.items()}

    obj = json.loads(json.dumps(original), object_hook=remapped)
    obj["metadata"] = {key: value for key, value in obj["metadata"].items() if key not in SERVER_FIELDS}
    if obj["kind"] == "Node":
        obj["status"] = obj.get("status", {}) | server.kubelet.node_status
    if obj["kind"] == "Service" and obj["spec"].get("clusterIP") != "None":
        obj["spec"] = {key: value for key, value in obj["spec"].items() if not key.startswith("clusterIP")}
    if "observedGeneration" in obj.get("status", {}):  # A new object is at generation 1; keep any lag.
        obj["status"]["observedGeneration"] = int(
            obj["status"]["observedGeneration"] >= original["metadata"].get("generation", 1)
        )
    stored = server.apply(obj)
    if "uid" in original["metadata"]:
        uids[original["metadata"]["uid"]] = stored["metadata"]["uid"]
    if "deletionTimestamp" in original["metadata"]:
        server.delete(stored)
    return stored


def remove(server, obj):
    if obj["kind"] != "Namespace":  # With no controller, a deleted namespace would stay Terminating.
        path = server.path_of(obj)
        if obj["metadata"].get("finalizers"):
            server.call("PATCH", path, {"metadata": {"finalizers": None}}, content_type=MERGE, allow=[404])
        server.call("DELETE", f"{path}?gracePeriodSeconds=0&propagationPolicy=Background", allow=[404])
