"""A Deployment, and the Apps and installs that may deploy it."""

from bot.cluster.files.snapshot import Snapshot
from bot.cluster.metering import Budget
from bot.cluster.scope import Scope
from bot.service.clusters import Cluster
from bot.systems import known_kinds
from bot.systems.carvel.kinds import APP, APP_LABEL, INSTALL

WEB_ID = "1767268800123456789"
GIT = {"url": "https://git.example/apps", "ref": "origin/main", "subPath": "web"}


def _metadata(name, namespace, app_id):
    return {"name": name, "namespace": namespace, "labels": {APP_LABEL: app_id} if app_id else {}}


def deployment(namespace="shop", app_id=WEB_ID):
    containers = [{"name": "proxy", "image": "proxy"}, {"name": "web", "image": "web", "args": ["a"]}]
    template = {"metadata": {"labels": {"app": "web"}}, "spec": {"containers": containers}}
    spec = {"selector": {"matchLabels": {"app": "web"}}, "template": template}
    return {
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": _metadata("web", namespace, app_id),
        "spec": spec,
    }


def app(namespace="shop", destinations=("shop",), *, name="web", app_id=WEB_ID, installed=False, **spec):
    """`app_id` is the label of what it deploys."""
    metadata = _metadata(name, namespace, None)
    if installed:
        owner = {"apiVersion": INSTALL.api_version, "kind": INSTALL.kind, "name": name, "uid": "uid-install"}
        metadata["ownerReferences"] = [owner | {"controller": True}]
    recorded = {"label": f"{APP_LABEL}={app_id}", "namespaces": [*destinations]}
    status = {
        "conditions": [{"type": "ReconcileSucceeded", "status": "True"}],
        "deploy": {"kapp": {"associatedResources": recorded}},
    }
    spec = {"template": [{"ytt": {}}]} | spec
    return {"apiVersion": APP.api_version, "kind": APP.kind, "metadata": metadata, "spec": spec, "status": status}


def install(namespace="shop", app_id=None, **spec):
    """`app_id` is that of the App which deploys the install."""
    metadata = _metadata("web", namespace, app_id) | {"uid": "uid-install"}
    return {"apiVersion": INSTALL.api_version, "kind": INSTALL.kind, "metadata": metadata, "spec": spec}


def reader_of(*objects, scope=None):
    return Cluster("", Snapshot(objects, known_kinds(), {"complete": True})).reader(scope or Scope(), Budget())
