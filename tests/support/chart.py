"""The Helm chart's output. Run as a module, it writes the generated files in deploy/."""

import json
import subprocess
from pathlib import Path
from typing import NamedTuple

import yaml

from bot.settings import Settings
from bot.slack.manifest import manifest
from tests.support.binaries import binary
from tests.support.processes import eventually

ROOT = Path(__file__).parent.parent.parent
CHART = ROOT / "deploy" / "helm" / "kubewhy"
PLAIN_MANIFESTS = ROOT / "deploy" / "kubewhy.yaml"
SLACK_MANIFEST = ROOT / "deploy" / "slack-manifest.yaml"

_PLAIN_VALUES = {"replicaCount": 2}
_HELMS_OWN = ("app.kubernetes.io/managed-by", "checksum/config")
_PLAIN_HEADER = """\
# kubewhy without Helm: two replicas and a Redis, in the namespace kubewhy. `make manifests` writes this from the chart.
# In your copy, set the image and the config, and create the Secret kubewhy-slack: docs/install.md.
"""
_SLACK_HEADER = """\
# The Slack app for Socket Mode, with every feature. `make manifests` writes this from `kubewhy manifest`,
# which also prints it for HTTP mode and for fewer features.
"""


class Refused(Exception):
    pass


def helm(*words, values=None):
    command = [binary("helm"), *map(str, words), *(() if values is None else ("--values", "-"))]
    done = subprocess.run(command, input=json.dumps(values), capture_output=True, text=True, check=False)
    if done.returncode:
        raise Refused(done.stderr or done.stdout)
    return done.stdout


def render(values=None, *flags, namespace="kubewhy"):
    text = helm("template", "kubewhy", CHART, "--namespace", namespace, *flags, values=values)
    return [obj for obj in yaml.load_all(text, yaml.CSafeLoader) if obj]


def one(objects, kind, name="kubewhy"):
    (found,) = [obj for obj in objects if (obj["kind"], obj["metadata"]["name"]) == (kind, name)]
    return found


def pod_of(objects, name="kubewhy"):
    return one(objects, "Deployment", name)["spec"]["template"]["spec"]


class Release(NamedTuple):
    user: str
    token: str


def install(server, values=None):
    """Applies the chart's output in a new namespace, and waits until its bindings count."""
    namespace = server.namespace()
    for obj in render(values, namespace=namespace):
        server.apply(obj)
    user = f"system:serviceaccount:{namespace}:kubewhy"
    rbac = (values or {}).get("rbac", {})
    granted = [("nodes", ""), *(("pods", name) for name in rbac.get("namespaces") or [""])]
    granted += [("secrets", name) for name in rbac.get("secretNamespaces", [])]
    eventually(lambda: all(server.allows(user, "get", "", *what) for what in granted), "the bindings to take effect")
    return Release(user, server.token_for(namespace, "kubewhy"))


def plain_manifests():
    """Parsed and written again, so that neither Helm's formatting nor its order matters."""
    objects = json.loads(json.dumps(render(_PLAIN_VALUES)), object_hook=_without_helm)
    files = one(objects, "ConfigMap")["data"]
    files["config.yaml"] = yaml.safe_dump(yaml.safe_load(files["config.yaml"]))
    objects.sort(
        key=lambda obj: (obj["kind"] != "ConfigMap", obj["kind"] == "Deployment", obj["kind"], obj["metadata"]["name"])
    )
    return _PLAIN_HEADER + yaml.dump_all(objects, Dumper=_Dumper, sort_keys=False)


def slack_manifest():
    return _SLACK_HEADER + yaml.safe_dump(manifest(Settings.model_construct(), None, "kubewhy"), sort_keys=False)


def _without_helm(fields):
    return {
        key: value for key, value in fields.items() if key not in _HELMS_OWN and (key, value) != ("annotations", {})
    }


class _Dumper(yaml.SafeDumper):
    def represent_scalar(self, tag, value, style=None):
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)

    def represent_sequence(self, tag, sequence, flow_style=None):
        return super().represent_sequence(tag, sequence, all(isinstance(item, str) for item in sequence))


if __name__ == "__main__":
    PLAIN_MANIFESTS.write_text(plain_manifests())
    SLACK_MANIFEST.write_text(slack_manifest())
