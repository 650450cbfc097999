"""A real kube-apiserver on a real etcd, with RBAC and an audit log. No controller runs unless a test starts one."""

import json
import secrets
import subprocess
from uuid import uuid4

import requests
import yaml

from tests.support.binaries import binary
from tests.support.kubelet import Kubelet
from tests.support.processes import Process, eventually, free_port

AUDIT_POLICY = {
    "apiVersion": "audit.k8s.io/v1",
    "kind": "Policy",
    "omitStages": ["ResponseStarted", "ResponseComplete"],
    "rules": [{"level": "Metadata", "userGroups": ["system:serviceaccounts"]}],
}
# Cases hold objects that a controller made long ago, so admission must not second-guess or complete them.
ADMISSION_OFF = (
    "ServiceAccount,MutatingAdmissionWebhook,ValidatingAdmissionWebhook,PodSecurity,ResourceQuota,LimitRanger,"
    "Priority,DefaultStorageClass,TaintNodesByCondition,StorageObjectInUseProtection,RuntimeClass"
)


def _client_identity(folder):
    """The user `certified`. Its certificate signs itself, and so is also the CA that the server trusts."""
    certificate, key = folder / "client.crt", folder / "client.key"
    request = [
        "req",
        "-x509",
        "-nodes",
        "-newkey",
        "ec",
        "-pkeyopt",
        "ec_paramgen_curve:P-256",
        "-subj",
        "/CN=certified",
    ]
    subprocess.run(["openssl", *request, "-out", certificate, "-keyout", key], check=True, capture_output=True)
    return certificate, key


class ApiServer:
    def __init__(self, folder, *, admission_off=ADMISSION_OFF):
        self.folder = folder
        self.port = free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        self.token = secrets.token_hex()
        self.certificate = folder / "apiserver.crt"
        self.client_certificate, self.client_key = _client_identity(folder)
        self._admission_off = admission_off
        self._resources = {}
        self.etcd_url = f"http://127.0.0.1:{free_port()}"
        self._others = [self._start_etcd()]
        self.http = requests.Session()
        self.http.trust_env = False
        self.http.verify = str(self.certificate)
        self.http.headers["Authorization"] = f"Bearer {self.token}"
        self.start()
        self.kubelet = Kubelet(self.certificate, folder / "apiserver.key")

    def start(self):
        (self.folder / "tokens.csv").write_text(f"{self.token},admin,admin,system:masters\n")
        (self.folder / "audit.yaml").write_text(yaml.safe_dump(AUDIT_POLICY))
        key = self.folder / "apiserver.key"  # It writes this for TLS before it reads it for signing tokens.
        flags = {
            "etcd-servers": self.etcd_url,
            "cert-dir": self.folder,
            "bind-address": "127.0.0.1",
            "advertise-address": "127.0.0.1",
            "endpoint-reconciler-type": "none",
            "secure-port": self.port,
            "service-cluster-ip-range": "127.1.0.0/16",
            "token-auth-file": self.folder / "tokens.csv",
            "client-ca-file": self.client_certificate,
            "authorization-mode": "RBAC",
            "service-account-issuer": self.url,
            "service-account-key-file": key,
            "service-account-signing-key-file": key,
            "disable-admission-plugins": self._admission_off,
            "kubelet-preferred-address-types": "InternalIP",
            "audit-policy-file": self.folder / "audit.yaml",
            "audit-log-path": self.folder / "audit.log",
        }
        self.process = Process([binary("kube-apiserver"), *(f"--{flag}={value}" for flag, value in flags.items())])
        self.process.wait_for_line("Serving securely")
        eventually(lambda: self.http.get(f"{self.url}/readyz").ok, "the API server")
        eventually(lambda: self.http.get(f"{self.url}/api/v1/namespaces/default").ok, "the default namespace")

    def start_controllers(self):
        """The real controller manager and scheduler."""
        shared = [f"--kubeconfig={self.kubeconfig()}", "--leader-elect=false", "--secure-port=0"]
        manager = [binary("kube-controller-manager"), *shared, "--controllers=*,-node-lifecycle-controller"]
        self._others += [Process(manager), Process([binary("kube-scheduler"), *shared])]

    def stop(self):
        for process in (self.process, *self._others):
            process.kill()
        self.kubelet.stop()
        self.http.close()

    def call(self, method, path, body=None, *, content_type="application/json", allow=()):
        response = self.http.request(method, self.url + path, json=body, headers={"Content-Type": content_type})
        assert response.ok or response.status_code in allow, f"{method} {path}: {response.text}"
        return response.json() if response.ok else None

    def path_of(self, obj, *, named=True):
        api_version, metadata = obj["apiVersion"], obj["metadata"]
        root = f"/apis/{api_version}" if "/" in api_version else f"/api/{api_version}"
        resource = self.resource_of(api_version, obj["kind"])
        place = f"/namespaces/{metadata.get('namespace', 'default')}" if resource["namespaced"] else ""
        return f"{root}{place}/{resource['name']}" + (f"/{metadata['name']}" if named else "")

    def resource_of(self, api_version, kind):
        def discovered():
            root = f"/apis/{api_version}" if "/" in api_version else f"/api/{api_version}"
            resources = (self.call("GET", root, allow=[404, 503]) or {}).get("resources", [])
            return next((found for found in resources if found["kind"] == kind and "/" not in found["name"]), None)

        if (api_version, kind) not in self._resources:
            self._resources[api_version, kind] = eventually(discovered, f"{kind} to be served")
        return self._resources[api_version, kind]

    def apply(self, obj):
        """Creates or updates an object, and then its status."""
        path, kind = self.path_of(obj), "application/apply-patch+yaml"
        stored = self.call("PATCH", f"{path}?fieldManager=tests&force=true", obj, content_type=kind)
        if obj.get("status") and stored.get("status") != obj["status"]:
            patch, kind = {"status": obj["status"]}, "application/merge-patch+json"
            stored = self.call("PATCH", f"{path}/status", patch, content_type=kind, allow=[404]) or stored
        return stored

    def delete(self, obj):
        self.call("DELETE", self.path_of(obj), allow=[404])

    def namespace(self, name=None):
        name = name or f"test-{uuid4().hex[:8]}"
        self.apply({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}})
        return name

    def account(self, rules):
        """A new ServiceAccount with these cluster-wide rules: its user name and its token."""
        name, rbac = f"bot-{uuid4().hex[:8]}", "rbac.authorization.k8s.io"
        self.apply({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": name, "namespace": "default"}})
        common = {"apiVersion": f"{rbac}/v1", "metadata": {"name": name}}
        self.apply(common | {"kind": "ClusterRole", "rules": rules})
        subjects = [{"kind": "ServiceAccount", "name": name, "namespace": "default"}]
        role = {"apiGroup": rbac, "kind": "ClusterRole", "name": name}
        self.apply(common | {"kind": "ClusterRoleBinding", "subjects": subjects, "roleRef": role})
        user = f"system:serviceaccount:default:{name}"
        granted = [rules[0][field][0] for field in ("verbs", "apiGroups", "resources")]
        eventually(lambda: self.allows(user, *granted), "the binding to take effect")
        return user, self.token_for("default", name)

    def token_for(self, namespace, account):
        path = f"/api/v1/namespaces/{namespace}/serviceaccounts/{account}/token"
        return self.call("POST", path, {"spec": {}})["status"]["token"]

    def allows(self, user, verb, group, resource, namespace=""):
        resource, _, subresource = resource.partition("/")
        asked = {"verb": verb, "group": group, "resource": resource, "subresource": subresource, "namespace": namespace}
        review = {"spec": {"user": user, "resourceAttributes": asked}}
        return self.call("POST", "/apis/authorization.k8s.io/v1/subjectaccessreviews", review)["status"]["allowed"]

    def requests_by(self, user):
        """What a ServiceAccount has asked so far, from the audit log, which is written before each answer."""
        entries = map(json.loads, (self.folder / "audit.log").read_text().splitlines())
        return [f"{entry['verb']} {entry['requestURI']}" for entry in entries if entry["user"]["username"] == user]

    def kubeconfig(self, token=None, url=None, compressed=True):
        cluster = {"server": url or self.url, "certificate-authority": str(self.certificate)}
        cluster |= {} if compressed else {"disable-compression": True}
        config = {
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": "test",
            "clusters": [{"name": "test", "cluster": cluster}],
            "users": [{"name": "test", "user": {"token": token or self.token}}],
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
        }
        path = self.folder / f"kubeconfig-{uuid4().hex[:8]}"
        path.write_text(yaml.safe_dump(config))
        return path

    def _start_etcd(self):
        peer = f"http://127.0.0.1:{free_port()}"
        flags = {
            "data-dir": self.folder / "etcd",
            "listen-client-urls": self.etcd_url,
            "advertise-client-urls": self.etcd_url,
            "listen-peer-urls": peer,
            "initial-advertise-peer-urls": peer,
            "initial-cluster": f"default={peer}",
            "unsafe-no-fsync": "true",
        }
        etcd = Process([binary("etcd"), *(f"--{flag}={value}" for flag, value in flags.items())])
        etcd.wait_for_line("ready to serve client requests")
        return etcd
