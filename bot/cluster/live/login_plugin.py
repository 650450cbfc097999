"""A kubeconfig's `exec` plugin."""

import asyncio
import base64
import json
import os
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE

from bot.cluster.live.kubeconfig import Context
from bot.core.errors import NoAnswer
from bot.core.objects import Obj, dig, map_at, maps_at, text_at
from bot.core.wording import clip_middle, one_line
from bot.redaction.text import redact

# Long enough for a person to log in with a browser.
_SECONDS = 120
_CLUSTER_KEYS = (
    "server",
    "tls-server-name",
    "insecure-skip-tls-verify",
    "certificate-authority-data",
    "proxy-url",
    "disable-compression",
)


async def plugin_credentials(context: Context) -> Obj:
    """What the plugin gives, as the keys of a kubeconfig's user."""
    plugin = map_at(context.user, "exec")
    who = f"The exec plugin {Path(text_at(plugin, 'command')).name} of context {context.name}"
    if plugin.get("interactiveMode") == "Always":
        raise NoAnswer(f"{who} has interactiveMode: Always, and kubewhy cannot pass it a keyboard.")
    try:
        code, output, errors = await _run(plugin, _request(plugin, context.cluster))
    except TimeoutError:
        raise NoAnswer(f"{who} did not finish in {_SECONDS} seconds.") from None
    except OSError as error:
        raise NoAnswer(f"{who} cannot be run: {error.strerror}. {one_line(text_at(plugin, 'installHint'))}") from None
    if code:
        said = clip_middle(one_line(redact(errors.decode(errors="replace"))), 300)
        raise NoAnswer(f"{who} failed with exit code {code}. {said}")
    with suppress(ValueError):
        status = map_at(json.loads(output), "status")
        credentials = {"token": text_at(status, "token")}
        certificate, key = text_at(status, "clientCertificateData"), text_at(status, "clientKeyData")
        if certificate and key:
            credentials["client-certificate-data"] = base64.b64encode(certificate.encode()).decode()
            credentials["client-key-data"] = base64.b64encode(key.encode()).decode()
        if any(credentials.values()):
            return credentials
    raise NoAnswer(f"{who} printed no token, and no certificate with its key.")


def _request(plugin: Obj, cluster: Obj) -> str:
    spec: dict[str, object] = {"interactive": False}
    if plugin.get("provideClusterInfo"):
        info = {key: cluster[key] for key in _CLUSTER_KEYS if key in cluster}
        if path := cluster.get("certificate-authority"):
            info["certificate-authority-data"] = base64.b64encode(Path(path).read_bytes()).decode()
        extensions = {text_at(entry, "name"): entry.get("extension") for entry in maps_at(cluster, "extensions")}
        spec["cluster"] = info | {"config": extensions.get("client.authentication.k8s.io/exec")}
    return json.dumps({"apiVersion": plugin.get("apiVersion"), "kind": "ExecCredential", "spec": spec})


async def _run(plugin: Obj, request: str) -> tuple[int | None, bytes, bytes]:
    own = {text_at(entry, "name"): text_at(entry, "value") for entry in maps_at(plugin, "env")}
    process = await asyncio.create_subprocess_exec(
        text_at(plugin, "command"),
        *map(str, dig(plugin, "args") or ()),
        env=os.environ | own | {"KUBERNETES_EXEC_INFO": request},
        stdin=DEVNULL,
        stdout=PIPE,
        stderr=PIPE,
    )
    try:
        output, errors = await asyncio.wait_for(process.communicate(), _SECONDS)
    finally:
        with suppress(ProcessLookupError, TimeoutError):
            process.kill()
            await asyncio.wait_for(process.wait(), 1)  # A child of the plugin may keep its pipes open.
    return process.returncode, output, errors
