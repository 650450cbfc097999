"""TLS as a kubeconfig's entries describe it."""

import ssl
from base64 import b64decode
from pathlib import Path

import pycurl

from bot.cluster.live.client import Options
from bot.core.objects import Obj


def tls_for(entries: Obj, authority: str = "certificate-authority") -> Options:
    """An https:// proxy is trusted as the server is."""
    own, system = _pem(entries, authority), ssl.get_default_verify_paths()
    file, folder = (None, None) if own else (system.cafile, system.capath)
    tls: Options = {pycurl.CAINFO: file, pycurl.PROXY_CAINFO: file, pycurl.CAPATH: folder, pycurl.PROXY_CAPATH: folder}
    if own:
        tls |= {pycurl.CAINFO_BLOB: own, pycurl.PROXY_CAINFO_BLOB: own}
    if entries.get("insecure-skip-tls-verify") is True:
        checks = pycurl.SSL_VERIFYPEER, pycurl.SSL_VERIFYHOST, pycurl.PROXY_SSL_VERIFYPEER, pycurl.PROXY_SSL_VERIFYHOST
        tls |= dict.fromkeys(checks, 0)
    if certificate := _pem(entries, "client-certificate"):
        tls |= {pycurl.SSLCERT_BLOB: certificate, pycurl.SSLKEY_BLOB: _pem(entries, "client-key") or certificate}
    return tls


def _pem(entries: Obj, key: str) -> bytes:
    if data := entries.get(f"{key}-data"):
        return b64decode(data)
    return Path(entries[key]).read_bytes() if key in entries else b""
