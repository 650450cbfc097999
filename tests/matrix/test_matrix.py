"""Every system meets the same faults, and must reach the same verdict and blame the same object.

Each YAML file here gives one system's healthy cluster, and says how that system shows each fault:

    objects: [...]           # The first is asked about
    subject: {...}           # What to ask about in its place, for a kind that is derived from it
    controller: Deployment/NAMESPACE/NAME
    reference: Secret/shop/login       # An object that the first one needs
    paused: {...}            # Merged into the first object
    error: {...}             # The same, with MESSAGE where an error's text goes
    missing: {...}           # The same, for how it reports the missing reference, if it does
    waiting: {...}           # The same, for how it waits for its controller, if its status has no generation
    skip: {FAULT: why it cannot apply}
"""

import json
from copy import deepcopy
from pathlib import Path

import pytest
import yaml

from bot.core.ref import Ref
from bot.systems import systems
from tests.support.cases import Case

SYSTEMS = {path.stem: yaml.safe_load(path.read_text()) for path in sorted(Path(__file__).parent.glob("*.yaml"))}
SEVEN_MINUTES_AGO = "2026-01-01T11:53:00Z"
DENIAL = (
    'pods is forbidden: User "system:serviceaccount:shop:deployer" cannot create resource "pods" in API group "" '
    'in the namespace "shop"'
)
WEBHOOK = (
    'Internal error occurred: failed calling webhook "check.policy.example": failed to call webhook: '
    'Post "https://policy.guard.svc:443/validate?timeout=10s": service "policy" not found'
)
QUOTA = 'pods "web" is forbidden: exceeded quota: team, requested: pods=1, used: pods=10, limited: pods=10'


def path_of(ref):
    return f"{ref.kind}/{ref.namespace}/{ref.name}"


def merge(into, more):
    for key, value in more.items():
        if isinstance(value, dict) and isinstance(into.get(key), dict):
            merge(into[key], value)
        else:
            into[key] = deepcopy(value)


def healthy(system, objects):
    pass


def stale_generation(system, objects):
    objects[0]["metadata"]["generation"] += 1


def controller_down(system, objects):
    stale_generation(system, objects)
    merge(objects[0], system.get("waiting", {}))
    (controller,) = [obj for obj in objects if path_of(Ref.of(obj)) == system["controller"]]
    controller["spec"]["replicas"], controller["status"] = 0, {"observedGeneration": 1}
    home = controller["metadata"]["namespace"]
    objects[:] = [obj for obj in objects if (obj["kind"], obj["metadata"].get("namespace")) != ("Pod", home)]


def stuck_finalizer(system, objects):
    objects[0]["metadata"] |= {"deletionTimestamp": SEVEN_MINUTES_AGO, "finalizers": ["cleanup.example/hold"]}


def paused(system, objects):
    merge(objects[0], system["paused"])


def missing_reference(system, objects):
    objects.remove(next(obj for obj in objects if path_of(Ref.of(obj)) == system["reference"]))
    merge(objects[0], system.get("missing", {}))


def reporting(message):
    def fault(system, objects):
        merge(objects[0], json.loads(json.dumps(system["error"]).replace("MESSAGE", json.dumps(message)[1:-1])))

    return fault


# Each fault, its verdict, and what is blamed: the object itself, its controller or reference, or another.
FAULTS = {
    "none": (healthy, "healthy", None),
    "controller-down": (controller_down, "failing", "controller"),
    "stuck-finalizer": (stuck_finalizer, "failing", "itself"),
    "paused": (paused, "paused", "itself"),
    "stale-generation": (stale_generation, "progressing", "itself"),
    "missing-reference": (missing_reference, "failing", "reference"),
    "rbac-denial": (reporting(DENIAL), "failing", "itself"),
    "dead-webhook": (reporting(WEBHOOK), "failing", "Service/guard/policy"),
    "quota": (reporting(QUOTA), "failing", "itself"),
}
SAYS = {
    "controller-down": "scaled to zero",
    "stuck-finalizer": "cleanup.example/hold",
    "missing-reference": "does not exist",
    "rbac-denial": "RBAC",
    "dead-webhook": "check.policy.example",
    "quota": "ResourceQuota team",
}
CELLS = [(name, fault) for name, system in SYSTEMS.items() for fault in FAULTS if fault not in system.get("skip", {})]


@pytest.mark.parametrize(("name", "fault"), CELLS)
async def test_the_same_fault_gets_the_same_answer(name, fault, tmp_path):
    system, (cause, verdict, blamed) = SYSTEMS[name], FAULTS[fault]
    objects = deepcopy(system["objects"])
    subject = Ref.of(system.get("subject", objects[0]))
    cause(system, objects)
    ask = f"{subject.resource} {subject.name}" + (f" -n {subject.namespace}" if subject.namespace else "")

    found = await Case(name, ask, fault, {}, objects).diagnose(tmp_path)

    expected = path_of(subject) if blamed == "itself" else system.get(blamed, blamed)
    assert (found.verdict, found.cause and path_of(found.cause.object)) == (verdict, expected), found.findings
    assert SAYS.get(fault, "") in (found.cause.summary if found.cause else "")


def test_a_cell_is_left_out_only_with_its_reason():
    assert set(SYSTEMS) == {system.name for system in systems()}
    assert all(fault in FAULTS and why for system in SYSTEMS.values() for fault, why in system.get("skip", {}).items())
