"""Installs with their Apps and a Service, fifty to a namespace. Every tenth fails, from one of five causes in turn."""

from collections.abc import Iterator

from benchmarks.shapes import bundle, deployed, install, installed, reconciled, shaped, step
from bot.core.kinds import SERVICE, SERVICE_ACCOUNT
from bot.core.objects import Obj
from bot.systems.carvel.kinds import GLOBAL_NAMESPACES, PACKAGE, REPOSITORY

_PER_NAMESPACE = 50
_PACKAGE = "runtime.corp.example"
_LABEL = "kapp.k14s.io/app"
_ALIAS = {"type": "ExternalName", "externalName": "backend.corp.example"}
_VENDIR = "vendir: Error: Syncing directory '0':\n  Syncing directory '.' with {} contents:\n    {}\n"


def shared_objects() -> list[Obj]:
    refused = "GET https://vendor.example/v2/packages/catalog/manifests/1.0.0:\n UNAUTHORIZED: authentication required"
    status = _unfetched(_VENDIR.format("imgpkgBundle", f"Fetching image:\n {refused}"))
    spec = {"fetch": bundle("catalog", "vendor.example")}
    package = shaped(PACKAGE, GLOBAL_NAMESPACES[0], f"{_PACKAGE}.1.0.0", spec={"refName": _PACKAGE, "version": "1.0.0"})
    return [shaped(REPOSITORY, GLOBAL_NAMESPACES[0], "vendor", spec=spec, status=status), package]


def installs(count: int) -> Iterator[list[Obj]]:
    for number in range(count):
        namespace, name = f"team-{number // _PER_NAMESPACE}", f"service-{number}"
        if number % _PER_NAMESPACE == 0:
            yield [shaped(SERVICE_ACCOUNT, namespace, "installer")]
        if number % 10 == 0:
            yield _FAULTS[number // 10 % CAUSES](namespace, name)
        else:
            app_id = str(1767265200000000000 + number)
            status = deployed(namespace, name, f"{_LABEL}={app_id}", SERVICE)
            service = shaped(SERVICE, namespace, name, {"labels": {_LABEL: app_id}}, spec=_ALIAS)
            yield [*installed(namespace, name, bundle(name), status, _PACKAGE), service]


def _repository_login(namespace: str, name: str) -> list[Obj]:
    """With no Package to install, there is no App."""
    message = f"Package {name}.vendor.example not found"
    status = {
        "conditions": [{"type": "ReconcileFailed", "status": "True", "message": message}],
        "friendlyDescription": f"Reconcile failed: {message}",
        "observedGeneration": 1,
    }
    return [install(namespace, name, f"{name}.vendor.example", status)]


def _service_account(namespace: str, name: str) -> list[Obj]:
    """One cause can be only one namespace's account."""
    error = 'Preparing kapp: Getting service account: serviceaccounts "installer" not found'
    return installed("legacy", name, bundle(name), reconciled(error))


def _git_host(namespace: str, name: str) -> list[Obj]:
    url = f"https://git.old.example/apps/{name}"
    said = f"Git [fetch origin]: exit status 128 (stderr: fatal: unable to access '{url}/': Could not resolve host: git.old.example\n)"  # noqa: E501
    fetch = {"git": {"url": url, "ref": "origin/main"}}
    return installed(namespace, name, fetch, _unfetched(_VENDIR.format("git", f"Fetching git repository: {said}")))


def _certificate(namespace: str, name: str) -> list[Obj]:
    said = 'Get "https://mirror.example/v2/": tls: failed to verify certificate: x509: certificate signed by unknown authority'  # noqa: E501
    status = _unfetched(_VENDIR.format("imgpkgBundle", f"Fetching image:\n {said}"))
    return installed(namespace, name, bundle(name, "mirror.example"), status)


def _webhook(namespace: str, name: str) -> list[Obj]:
    error = (
        f"kapp: Error: create service/{name} (v1) namespace: {namespace}:\n"
        f"  Creating resource service/{name} (v1) namespace: {namespace}:\n    API server says:\n"
        '      Internal error occurred: failed calling webhook "check.policy.example": failed to call webhook: '
        'Post "https://policy.policy-system.svc:443/check?timeout=10s": service "policy" not found'
    )
    status = deployed(namespace, name, "kapp.k14s.io/app=1767265100000000000", SERVICE, error)
    return installed(namespace, name, bundle(name), status)


def _unfetched(error: str) -> Obj:
    return reconciled(error, "Fetching resources") | {"consecutiveReconcileFailures": 3, "fetch": step(error=error)}


_FAULTS = (_repository_login, _service_account, _git_host, _certificate, _webhook)
CAUSES = len(_FAULTS)
