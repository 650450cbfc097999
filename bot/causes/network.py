"""What the signatures of proxies, DNS, TLS and SSH add to their wording: commands, and the system's own fixes."""

import shlex

from bot.causes.cause import Cause
from bot.causes.signatures import Sighting
from bot.core.findings import Fix
from bot.core.wording import clip, kubectl


def with_proxy_setting(seen: Sighting) -> Cause:
    return seen.cause().offering(seen.it.transfer.set_proxy)


def with_dns_pods(seen: Sighting) -> Cause:
    return seen.cause().showing(kubectl("kube-system", "get", "pods", "-l", "k8s-app=kube-dns"))


def with_certificate(seen: Sighting) -> Cause:
    return seen.cause(names=clip(seen("names"), 70)).showing(_show_certificate(seen.it.peer))


def untrusted(seen: Sighting) -> Cause:
    cause, show = seen.cause(), _show_certificate(seen.it.peer)
    trust = seen.it.transfer.trust_ca or cause.fixes[0]
    return cause._replace(fixes=[trust]).offering(Fix("See who issued it.", show) if show else None)


def host_key(seen: Sighting) -> Cause:
    (name, _, port), login = seen.it.peer.partition(":"), seen.it.transfer.login
    cause = seen.cause(
        name=name or "the server", known=f"the known hosts in {login.brief}" if login else "the known hosts"
    )
    scan = shlex.join(["ssh-keyscan", *(("-p", port) if port else ()), "--", name]) if name else ""
    return cause.showing(scan)._replace(blame=login)


def _show_certificate(host: str) -> str:
    connect = shlex.join(["openssl", "s_client", "-connect", host if ":" in host else f"{host}:443"])
    return f"{connect} </dev/null | openssl x509 -noout -issuer -dates -ext subjectAltName" if host else ""
