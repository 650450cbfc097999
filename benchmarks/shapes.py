"""Carvel's objects with the fields, and about the size, that kapp-controller gives them."""

from uuid import NAMESPACE_URL, uuid5

from bot.core.objects import Obj
from bot.core.ref import Kind
from bot.systems.carvel.kinds import APP, INSTALL

THEN = "2026-01-01T11:00:00Z"
SEE_ERROR = "Error (see .status.usefulErrorMessage for details)"


def shaped(kind: Kind, namespace: str, name: str, metadata: Obj | None = None, **fields: object) -> Obj:
    place = {"namespace": namespace} if namespace else {}
    named = {"name": name, **place, "uid": _uid(kind, namespace, name), **(metadata or {})}
    return {"apiVersion": kind.api_version, "kind": kind.kind, "metadata": named, **fields}


def pointer(kind: Kind, namespace: str, name: str) -> Obj:
    return {"apiVersion": kind.api_version, "kind": kind.kind, "name": name, "uid": _uid(kind, namespace, name)}


def owned_by(kind: Kind, namespace: str, name: str) -> Obj:
    return {"ownerReferences": [pointer(kind, namespace, name) | {"controller": True}]}


def _uid(kind: Kind, namespace: str, name: str) -> str:
    return str(uuid5(NAMESPACE_URL, str(kind.ref(name, namespace))))


def reconciled(error: str = "", stage: str = "") -> Obj:
    """The status fields that Apps, installs and repositories share."""
    if not error:
        conditions = [{"type": "ReconcileSucceeded", "status": "True"}]
        return {"conditions": conditions, "friendlyDescription": "Reconcile succeeded", "observedGeneration": 1}
    message = f"{stage}: {SEE_ERROR}" if stage else SEE_ERROR
    return {
        "conditions": [{"type": "ReconcileFailed", "status": "True", "message": message}],
        "friendlyDescription": f"Reconcile failed: {message}",
        "observedGeneration": 1,
        "usefulErrorMessage": error,
    }


def step(stdout: str = "", error: str = "") -> Obj:
    outcome = {"exitCode": 1, "error": SEE_ERROR, "stderr": error} if error else {"exitCode": 0}
    return {"startedAt": THEN, "updatedAt": THEN, **({"stdout": stdout} if stdout else {}), **outcome}


def install(namespace: str, name: str, package: str, status: Obj) -> Obj:
    reference = {"refName": package, "versionSelection": {"constraints": "1.0.0"}}
    metadata = {"finalizers": ["finalizers.packageinstall.packaging.carvel.dev/delete"]}
    spec = {"packageRef": reference, "serviceAccountName": "installer"}
    return shaped(INSTALL, namespace, name, metadata, spec=spec, status=status)


def installed(namespace: str, name: str, fetch: Obj, status: Obj, package: str = "") -> list[Obj]:
    """An install, and its App with this status."""
    package = package or f"{name}.corp.example"
    annotations = {"packaging.carvel.dev/package-ref-name": package, "packaging.carvel.dev/package-version": "1.0.0"}
    metadata = {"annotations": annotations, "finalizers": ["finalizers.kapp-ctrl.k14s.io/delete"]}
    spec = {
        "serviceAccountName": "installer",
        "syncPeriod": "10m0s",
        "fetch": [fetch],
        "template": [{"ytt": {"paths": ["config/"]}}, {"kbld": {"paths": ["-", ".imgpkg/images.yml"]}}],
        "deploy": [{"kapp": {}}],
    }
    echo = reconciled(status.get("usefulErrorMessage", "")) | {"version": "1.0.0", "lastAttemptedVersion": "1.0.0"}
    app = shaped(APP, namespace, name, metadata | owned_by(INSTALL, namespace, name), spec=spec, status=status)
    return [install(namespace, name, package, echo), app]


def bundle(name: str, host: str = "registry.corp.example") -> Obj:
    return {"imgpkgBundle": {"image": f"{host}/packages/{name}:1.0.0"}}


def deployed(namespace: str, name: str, label: str, kind: Kind, error: str = "") -> Obj:
    """The status of an App that got as far as kapp."""
    resource = f"{kind.kind.lower()}/{name} ({kind.api_version}) namespace: {namespace}"
    kapp_output = f"""Target cluster 'https://10.96.0.1:443'
Changes
Namespace  Name  Kind  Age  Op  Op st.  Wait to  Rs  Ri
{namespace}  {name}  {kind.kind}  -  create  -  reconcile  -  -
Op:      1 create, 0 delete, 0 update, 0 noop, 0 exists
Wait to: 1 reconcile, 0 delete, 0 noop
11:00:00AM: ---- applying 1 changes [0/1 done] ----
11:00:00AM: create {resource}
11:00:00AM: ---- waiting on 1 changes [0/1 done] ----
11:00:00AM: ongoing: reconcile {resource}
"""
    ending = f"""11:00:03AM: ok: reconcile {resource}
11:00:03AM: ---- applying complete [1/1 done] ----
11:00:03AM: ---- waiting complete [1/1 done] ----
Succeeded"""
    lock = f"""apiVersion: vendir.k14s.io/v1alpha1
directories:
- contents:
  - imgpkgBundle:
      image: registry.corp.example/packages/{name}@sha256:{"5f3c9a1e" * 8}
    path: .
  path: "0"
kind: LockConfig
"""
    resources = {"label": label, "namespaces": [namespace], "groupKinds": [{"group": kind.group, "kind": kind.kind}]}
    deploy = step(kapp_output if error else kapp_output + ending, error)
    return reconciled(error, "Deploying") | {
        "consecutiveReconcileFailures" if error else "consecutiveReconcileSuccesses": 3,
        "fetch": step(lock),
        "template": step(),
        "deploy": deploy | {"finished": True, "kapp": {"associatedResources": resources}},
    }
