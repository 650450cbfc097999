"""What an App or a repository fetches, and how kapp-controller is given logins, CAs and proxies for it."""

import shlex
from typing import NamedTuple

from bot.causes.addresses import host_of, public
from bot.causes.messages import captured
from bot.causes.transfer import Transfer, Via
from bot.core.changes import Input, Risk
from bot.core.findings import Fix
from bot.core.kinds import SECRET
from bot.core.objects import Obj, map_at, maps_at, name_of, namespace_of, text_at
from bot.fixes.plans import PASSWORD, USER, annotate, create, patch, plan, replacing
from bot.systems.carvel.kinds import EXTENSION_PREFIX, INSTALL, in_charge_of
from bot.systems.carvel.status import Failure

_CONFIG = "Secret kapp-controller-config, in kapp-controller's namespace"
CONTROLLER_SETTINGS = Transfer(
    trust_ca=Fix(f"Add the CA's certificate to the key caCerts of {_CONFIG}. Create the Secret if there is none."),
    set_proxy=Fix(f"kapp-controller takes its proxy from httpProxy, httpsProxy and noProxy in {_CONFIG}."),
)
_ADDRESS_FIELDS = {"git": "url", "http": "url", "image": "url", "imgpkgBundle": "image", "helmChart": "repository.url"}
_VIA = {
    "git": Via.GIT,
    "http": Via.HTTP,
    "image": Via.REGISTRY,
    "imgpkgBundle": Via.REGISTRY,
    "helmChart": Via.CHART_REPOSITORY,
}
LOGIN = {"username": USER.blank, "password": PASSWORD.blank}
_KEY = Input("KEY_FILE", "A file that holds the private SSH key", secret=True)
_HOSTS = Input("HOSTS_FILE", "A known_hosts file that has the server's key")


class Source(NamedTuple):
    """One entry of `spec.fetch`."""

    type: str = ""
    spec: Obj = {}  # noqa: RUF012
    position: int = 0
    field: str = "spec.fetch"

    @property
    def address(self) -> str:
        address = text_at(self.spec, self.address_field)
        if self.type == "helmChart" and address.startswith("oci://"):
            return f"{address.rstrip('/')}/{text_at(self.spec, 'name')}:{text_at(self.spec, 'version')}".rstrip(":")
        return address

    @property
    def address_field(self) -> str:
        return _ADDRESS_FIELDS.get(self.type, "")

    @property
    def login_field(self) -> str:
        return "repository.secretRef.name" if self.type == "helmChart" else "secretRef.name"

    @property
    def is_image(self) -> bool:
        return self.type in ("image", "imgpkgBundle")

    def inspection(self) -> list[Fix]:
        """How to see the files, where they come in an image."""
        if not (self.is_image and self.address):
            return []
        flag = "--bundle" if self.type == "imgpkgBundle" else "--image"
        command = shlex.join(["imgpkg", "pull", f"{flag}={public(self.address)}", "--output=pulled-bundle"])
        return [Fix("Look at the files in the bundle. This replaces the folder pulled-bundle.", command)]


def sources_of(obj: Obj) -> list[Source]:
    """An App has a list, and a repository just one."""
    entries = {f"spec.fetch[{index}]": entry for index, entry in enumerate(maps_at(obj, "spec.fetch"))}
    return [
        Source(type_, map_at(entry, type_), index, f"{field}.{type_}")
        for index, (field, entry) in enumerate((entries or {"spec.fetch": map_at(obj, "spec.fetch")}).items())
        for type_ in entry
        if map_at(entry, type_)
    ]


def failing_source(failure: Failure) -> Source:
    """vendir names its directories after the entries' paths, or else their positions."""
    sources, directory = sources_of(failure.obj), captured(r"Syncing directory '([^']{1,200})'", failure.text)
    paths = [text_at(entry, "path") for entry in maps_at(failure.obj, "spec.fetch")]
    position = str(paths.index(directory)) if directory and directory in paths else directory
    named = (source for source in sources if str(source.position) == position)
    return next(named, sources[0] if len(sources) == 1 else Source())


def transfer_of(failure: Failure, source: Source) -> Transfer:
    obj, name = failure.obj, text_at(source.spec, source.login_field)
    # The controller's empty placeholder, which proves nothing about credentials.
    given = name and name != f"{name_of(obj)}-fetch-{source.position}"
    # vendir names the type too, for an install whose App is out of sight.
    type_ = source.type or captured(r"with (git|image|imgpkgBundle) contents", failure.flat)
    return CONTROLLER_SETTINGS._replace(
        address=source.address,
        revision=text_at(source.spec, "ref") or text_at(source.spec, "version"),
        login=SECRET.ref(name, namespace_of(obj)) if given else None,
        add_login=_add_login(obj, source) if source.address else None,
        via=Via.REGISTRY if source.address.startswith("oci://") else _VIA.get(type_),
    )


def _add_login(obj: Obj, source: Source) -> Fix:
    ref, secret = in_charge_of(obj), SECRET.ref(f"{name_of(obj)}-login", namespace_of(obj))
    inputs, login = (USER, PASSWORD), LOGIN
    body: Obj = {"type": "kubernetes.io/basic-auth", "stringData": login}
    if source.is_image:
        body = {"registryLogin": {"server": host_of(source.address), **login}}
    elif not source.address.startswith(("http", "oci")):
        inputs, login = (_KEY, _HOSTS), {"ssh-privatekey": _KEY.blank, "ssh-knownhosts": _HOSTS.blank}
        body = {"type": "kubernetes.io/ssh-auth", "stringData": login}
    changes, place = [create(secret, body)], f"in {source.field}.{source.login_field} of {ref.brief}."
    if ref.kind == INSTALL.kind:
        changes.append(annotate(ref, f"{EXTENSION_PREFIX}fetch-{source.position}-secret-name", secret.name))
        shared = " If a SecretExport should supply the login, check that it covers this namespace." * source.is_image
        place = f"on {ref.brief}.{shared}"
    else:
        field = f"{source.field}.{source.login_field}".removesuffix(".name")
        changes.append(patch(ref, replacing(field, {"name": secret.name})))
    return plan(f"Put a login in a Secret, and name it {place}", Risk.SAFE, *changes, inputs=inputs)
