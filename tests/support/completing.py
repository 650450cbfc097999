"""A case holds only the fields that its rule reads. This adds what else the API server insists on."""

from copy import deepcopy

from bot.core.objects import maps_at, merged

_CLAIM = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}


def completed(obj):
    kind, spec = obj["kind"], deepcopy(obj.get("spec") or {})
    metadata = {key: value for key, value in obj["metadata"].items() if key != "ownerReferences" and value}
    if "finalizers" not in metadata:
        metadata.pop("deletionTimestamp", None)
    if "." in obj["apiVersion"]:
        spec = {"template": [{"ytt": {}}]} | spec if obj["apiVersion"].startswith("kappctrl") else spec
        for path in (path for rule in maps_at(spec, "rules") for path in maps_at(rule, "http.paths")):
            path.setdefault("pathType", "Prefix")
    elif kind == "Pod":
        spec = _pod(spec) | {"nodeName": ""}  # Its deletion would wait for a kubelet.
    elif kind in ("Deployment", "StatefulSet", "DaemonSet", "ReplicaSet"):
        spec = _workload(spec)
    elif kind == "Job":
        spec = _job(spec)
    elif kind == "CronJob":
        spec = spec | {
            "schedule": "0 3 * * *",
            "jobTemplate": {"spec": _job(spec.get("jobTemplate", {}).get("spec", {}))},
        }
    elif kind == "Service":
        spec = {"ports": [{"port": 80}]} | spec
    elif kind == "PersistentVolumeClaim":
        spec = _CLAIM | spec
    whole = {key: value for key, value in obj.items() if key != "status"}
    return whole | {"metadata": metadata} | ({"spec": spec} if spec else {})


def _pod(spec):
    containers = spec.get("containers") or [{"name": "app"}]
    return spec | {"containers": [{"image": "web:1"} | container for container in containers]}


def _workload(spec):
    template = spec.get("template", {})
    labels = spec.get("selector", {}).get("matchLabels") or {"app": "web"}
    template = merged(template, {"metadata": {"labels": labels}}) | {"spec": _pod(template.get("spec", {}))}
    return spec | {"selector": {"matchLabels": labels}, "template": template}


def _job(spec):
    pod = {"restartPolicy": "Never"} | _pod(spec.get("template", {}).get("spec", {}))
    return {key: value for key, value in spec.items() if key != "selector"} | {"template": {"spec": pod}}
