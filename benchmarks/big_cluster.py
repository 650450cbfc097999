"""A cluster with many kinds, many workloads, and one namespace full of Events and large ConfigMaps."""

import json
from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from itertools import islice

import requests

from benchmarks.shapes import THEN, owned_by, pointer, shaped
from bot.core import kinds
from bot.core.objects import Obj
from bot.core.ref import Kind
from tests.support.apiserver import ApiServer
from tests.support.loading import crd_for, install_kinds

BUSY = "team-0"
MISSING = "settings-missing"
_PER_NAMESPACE = 30
_BROKEN_EVERY = 100
_PLURALS = {kind.kind: kind.plural for kind in kinds.BUILT_IN}


def custom_kinds(share: float) -> list[Kind]:
    numbers = range(int(600 * share))
    return [
        Kind(f"service{number // 6}.cloud.example", "v1", f"Thing{number}", f"thing{number}s") for number in numbers
    ]


def fill(server: ApiServer, share: float) -> None:
    """Objects go straight into etcd, which takes seconds where the API server takes minutes."""
    install_kinds(server, custom_kinds(share), _large_crd)
    for number in range(0, int(3000 * share), _PER_NAMESPACE):
        server.namespace(_namespace(number))
    _store(server, workloads(int(3000 * share)), 60)
    _store(server, _events(int(20_000 * share)), 120)
    _store(server, _config_maps(int(300 * share)), 3)
    _store(server, iter([_mounting_pod()]), 1)


def workloads(count: int) -> Iterator[Obj]:
    """Each Deployment has three ReplicaSets, of which two are at zero, and two Pods."""
    for number in range(count):
        namespace, name, is_up = _namespace(number), f"svc-{number}", number % _BROKEN_EVERY > 0
        counts = {"observedGeneration": 1, "replicas": 2, "readyReplicas": 2 * is_up, "availableReplicas": 2 * is_up}
        status = counts | {"updatedReplicas": 2, "conditions": [_condition("Available", is_up)]}
        revision = {"annotations": {"deployment.kubernetes.io/revision": "3"}}
        yield _managed(shaped(kinds.DEPLOYMENT, namespace, name, revision, spec=_spec(name, 3, {}), status=status))
        for version in (1, 2, 3):
            hashed = {"pod-template-hash": _digest(f"{name}{version}")[:10]}
            replica_set, labels = f"{name}-{hashed['pod-template-hash']}", {"labels": {"app": name, **hashed}}
            revision = {"annotations": {"deployment.kubernetes.io/revision": str(version)}}
            metadata = labels | revision | owned_by(kinds.DEPLOYMENT, namespace, name)
            status = counts if version == 3 else {"observedGeneration": 1, "replicas": 0}
            spec = _spec(name, version, hashed)
            yield _managed(shaped(kinds.REPLICA_SET, namespace, replica_set, metadata, spec=spec, status=status))
        for suffix in ("abcde", "fghjk"):
            metadata = labels | owned_by(kinds.REPLICA_SET, namespace, replica_set)
            fields = {"spec": _pod_spec(name, 3) | {"nodeName": "node-1"}, "status": _pod_status(name, is_up)}
            yield _managed(shaped(kinds.POD, namespace, f"{replica_set}-{suffix}", metadata, **fields))


def _namespace(number: int) -> str:
    return f"team-{number // _PER_NAMESPACE}"


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def _condition(type_: str, is_true: bool) -> Obj:
    return {"type": type_, "status": str(is_true), "lastTransitionTime": THEN}


def _spec(name: str, version: int, hashed: Obj) -> Obj:
    labels = {"app": name, **hashed}
    template = {"metadata": {"labels": labels}, "spec": _pod_spec(name, version)}
    return {"replicas": 2 * (version == 3), "selector": {"matchLabels": labels}, "template": template}


def _pod_spec(name: str, version: int) -> Obj:
    env = [
        {"name": f"UPSTREAM_{number}_URL", "value": f"http://{name}-part-{number}.mesh.svc:8080"}
        for number in range(55)
    ]
    probe = {"httpGet": {"path": "/healthz", "port": 8080}}
    resources = {"requests": {"cpu": "100m", "memory": "128Mi"}, "limits": {"memory": "256Mi"}}
    container = {"name": "app", "image": f"registry.corp.example/{name}:1.{version}", "env": env}
    return {"containers": [container | {"resources": resources, "readinessProbe": probe, "livenessProbe": probe}]}


def _pod_status(name: str, is_up: bool) -> Obj:
    image = f"registry.corp.example/{name}:1.3"
    pull = {"reason": "ErrImagePull", "message": f'failed to pull and unpack image "{image}": {image}: not found'}
    state = {"running": {"startedAt": THEN}} if is_up else {"waiting": pull}
    container = {"name": "app", "image": image, "ready": is_up, "restartCount": 0, "state": state}
    conditions = [_condition("PodScheduled", True), _condition("ContainersReady", is_up), _condition("Ready", is_up)]
    return {"phase": "Running" if is_up else "Pending", "conditions": conditions, "containerStatuses": [container]}


def _managed(obj: Obj) -> Obj:
    def fields(value: object) -> Obj:
        if isinstance(value, list):
            return {f'k:{{"name":"{item.get("name") or item["type"]}"}}': {".": {}} | fields(item) for item in value}
        return {f"f:{key}": fields(item) for key, item in value.items()} if isinstance(value, dict) else {}

    entry = {"operation": "Update", "apiVersion": obj["apiVersion"], "time": THEN, "fieldsType": "FieldsV1"}
    entries = [entry | {"manager": part, "fieldsV1": fields({part: obj[part]})} for part in ("spec", "status")]
    obj["metadata"] |= {"managedFields": entries, "generation": 1, "creationTimestamp": THEN}
    return obj


def _events(count: int) -> Iterator[Obj]:
    for number in range(count):
        about = pointer(kinds.POD, BUSY, f"batch-{number}") | {"namespace": BUSY}
        said = {"type": "Normal", "reason": "Pulled", "message": f"Successfully pulled image batch:{number} in 1.2s"}
        yield shaped(kinds.EVENT, BUSY, f"batch-{number}.1", involvedObject=about, lastTimestamp=THEN, count=1, **said)


def _config_maps(count: int) -> Iterator[Obj]:
    for number in range(count):
        rows = "".join(f"route {number}-{row} goes to backend-{row % 97}\n" for row in range(9000))
        yield shaped(kinds.CONFIG_MAP, BUSY, f"settings-{number}", data={"routes.conf": rows[:300_000]})


def _mounting_pod() -> Obj:
    names = ["settings-0", "settings-1", "settings-2", MISSING]
    spec = _pod_spec("mounter", 1) | {"volumes": [{"name": name, "configMap": {"name": name}} for name in names]}
    waiting = {"name": "app", "ready": False, "restartCount": 0, "state": {"waiting": {"reason": "ContainerCreating"}}}
    status = {"phase": "Pending", "conditions": [_condition("PodScheduled", True)], "containerStatuses": [waiting]}
    return shaped(
        kinds.POD, BUSY, "mounter", {"creationTimestamp": THEN}, spec=spec | {"nodeName": "node-1"}, status=status
    )


def _large_crd(kind: Kind) -> Obj:
    crd, described = crd_for(kind), {"type": "string", "description": "What the cloud's API says of this field. " * 12}
    spec = {"type": "object", "properties": {f"field{number}": described for number in range(100)}}
    crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"] = {"spec": spec}
    return crd


def _store(server: ApiServer, objects: Iterator[Obj], at_once: int) -> None:
    def put(obj: Obj) -> Obj:
        key = f"/registry/{_PLURALS[obj['kind']]}/{obj['metadata']['namespace']}/{obj['metadata']['name']}"
        return {
            "requestPut": {
                "key": b64encode(key.encode()).decode(),
                "value": b64encode(json.dumps(obj).encode()).decode(),
            }
        }

    with requests.Session() as etcd:
        while batch := [put(obj) for obj in islice(objects, at_once)]:
            etcd.post(f"{server.etcd_url}/v3/kv/txn", json={"success": batch}, timeout=60).raise_for_status()
