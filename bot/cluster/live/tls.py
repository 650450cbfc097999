"""TLS as a kubeconfig's entries describe it."""

import ssl
from base64 import b64decode
from pathlib import Path
from tempfile import NamedTemporaryFile

from bot.core.objects import Obj


def tls_for(entries: Obj, authority: str = "certificate-authority") -> ssl.SSLContext:
    tls = ssl.create_default_context(cadata=_pem(entries, authority).decode("ascii", "ignore") or None)
    tls.verify_flags &= ~ssl.VERIFY_X509_STRICT  # Python 3.13 rejects older EKS CAs, which Go takes.
    if entries.get("insecure-skip-tls-verify") is True:
        tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
    if certificate := _pem(entries, "client-certificate"):
        with NamedTemporaryFile(buffering=0) as pair:  # `ssl` takes a key only from a file.
            pair.write(b"\n".join((certificate, _pem(entries, "client-key"))))
            tls.load_cert_chain(pair.name)
    return tls


def _pem(entries: Obj, key: str) -> bytes:
    if data := entries.get(f"{key}-data"):
        return b64decode(data)
    return Path(entries[key]).read_bytes() if key in entries else b""
