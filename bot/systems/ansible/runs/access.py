"""Why a run could not get onto a machine: the network, its host key, the login or sudo."""

import re
import shlex
from typing import NamedTuple, Self

from bot.causes.cause import Cause
from bot.causes.signatures import Sighting, investigate, recognise
from bot.core.changes import Risk
from bot.core.findings import Evidence, Finding, Fix
from bot.core.kinds import SECRET
from bot.core.objects import Obj, created_at, dig, int_at, map_at, namespace_of, text_at
from bot.core.reader import KeyShape, Reader
from bot.core.ref import Ref
from bot.core.wording import clip, clip_middle
from bot.fixes.plans import delete, edit, nested, plan, set_field
from bot.systems.ansible.conditions import nudge
from bot.systems.ansible.kinds import SIGNATURES
from bot.systems.ansible.private_key import key_secret
from bot.systems.ansible.runs.latest import Crash
from bot.systems.ansible.runs.output import Failure

_IGNORE, _BECOME = "spec.ssh.ignoreHostKey", "spec.privilege.become"


class Endpoint(NamedTuple):
    address: str
    port: int

    @classmethod
    def of(cls, host: Obj | None, error: str) -> Self:
        """What the error says was tried, else what the AnsibleHost says."""
        if tried := re.search(r"(?:connect to|key from) (?:host )?(\S{1,255}?)(?: port |:)(\d{1,5}): ", error):
            return cls(tried[1], int(tried[2]))
        named = re.search(r"resolve hostname ([^\s:]{1,255})", error)
        address = named[1] if named else text_at(host, "spec.connection.host")
        return cls(address or "its address", int_at(host, "spec.connection.port", 22))


class Machine(NamedTuple):
    """A host that failed in a run, with its AnsibleHost if that can be read."""

    failure: Failure
    host: Obj | None
    crash: Crash
    reader: Reader

    @property
    def label(self) -> str:
        name, ref = self.failure.host, Ref.of(self.host or {})
        return f"host {name}" if ref.name in ("", name) else f"host {name} ({ref.brief})"

    @property
    def user(self) -> str:
        return f"user {text_at(self.host, 'spec.connection.user') or 'root'}" if self.host else "the SSH user"

    @property
    def key(self) -> str:
        return f"the key in {key_secret(self.host).brief}" if self.host else "the key"

    @property
    def evidence(self) -> Evidence:
        host, task, error, unreachable = self.failure
        error = re.sub(r"@{5,}\s*|@ {4}| {5}@|\r", "", error) or ("unreachable" if unreachable else "failed")
        return self.crash.evidence(f"{host}, task {task}: {error}" if task else f"{host}: {error}")


async def denied_access(machine: Machine) -> Finding | None:
    """None for a failure of the task itself, which may well be about some other SSH connection or sudo."""
    name, task, error, unreachable = machine.failure
    ref = Ref.of(machine.host) if machine.host else machine.crash.pod
    if cause := recognise(SIGNATURES, ["become"], error, machine):
        lead = f"Privilege escalation (become) fails on {machine.label}" + (task and f' at task "{clip(task, 60)}"')
        cause = cause._replace(fixes=_sudo_fixes(machine.host, ref))
    elif not (unreachable or "connect to the host via ssh" in error):
        return None
    elif cause := await investigate(SIGNATURES, ["login"], error, machine):
        lead = f"SSH login to {machine.label} failed"
    else:
        lead = f"The run found {machine.label} unreachable over SSH"
        quote = clip_middle(error.rpartition("via ssh: ")[2].rstrip("."), 150) or "the log no longer says why"
        fix = Fix("Try the same login yourself, and read the whole result.", machine.crash.log_command)
        cause = recognise(SIGNATURES, ["connection"], error, Endpoint.of(machine.host, error))
        cause = cause or Cause("ansible.host-unreachable", quote, [fix])
    return cause._replace(key=f"{ref.namespace}/{name}").finding(ref, lead, machine.evidence)


def _sudo_fixes(host: Obj | None, ref: Ref) -> list[Fix]:
    user = (text_at(host, "spec.connection.user") or "root") if host else "USER"
    grant = f"Give {user} passwordless sudo on that machine, which makes this key as good as root's."
    off = edit(ref, "Or, if no task needs root, turn become off", nested(_BECOME, False), Risk.SAFE)
    return [Fix(f"{grant} With visudo, add: {user} ALL=(ALL) NOPASSWD: ALL"), *[off] * (dig(host, _BECOME) is True)]


async def untrusted(seen: Sighting) -> Cause:
    """Off port 22, OpenSSH says the same of a changed key as of an unknown one, so the Secret decides."""
    failure, host, crash, reader = seen.it
    unknown = "host key is known" in failure.error
    if host is None:
        cause = seen.cause(pin="its host-key Secret")
        return (
            cause._replace(rule="ansible.host-key-unknown", problem="no host key is pinned for it")
            if unknown
            else cause
        )
    ref, secret = Ref.of(host), SECRET.ref(text_at(host, "spec.ssh.sshHostKeySecretRef.name"), namespace_of(host))
    read, ignored = await reader.get(secret), dig(host, _IGNORE) is True
    if read.obj and (created := created_at(read.obj)) and created > crash.began:
        return Cause("ansible.stale-status", f"its host key has been pinned anew in {secret.brief}", [], mended=True)
    address, port = Endpoint.of(host, failure.error)
    look = shlex.join(["ssh-keyscan", "-p", str(port), "--", address]) + " | ssh-keygen -lf -"
    trust = f"Then delete {secret.brief}. The operator scans again, and trusts whichever key it is shown."
    # Deleting the Secret pins anew; emptying it does not. A host does not watch a Secret that it does not own.
    again = set_field(ref, _IGNORE, False) if ignored else nudge(ref, reader.now)
    rescan = [again] if read.absent else [delete(secret), again]
    fixes = [
        Fix("First make sure that it is your machine: its console must show the same fingerprint.", look),
        plan("Then let the operator scan it." if read.absent else trust, Risk.DESTRUCTIVE, *rescan),
    ]
    pinned, may_be_unpinned = map_at(read.obj, "keys").get("host_keys"), "HAS CHANGED" not in failure.error
    if may_be_unpinned and ignored and pinned in (None, KeyShape.EMPTY):
        why = "ignoreHostKey only skips the operator's scan, so no host key is pinned, yet runs still verify it"
        return Cause("ansible.host-key-unknown", why, fixes)
    if may_be_unpinned and (pinned == KeyShape.EMPTY or read.absent or unknown):
        why = "is empty, and emptying it starts no scan" if pinned == KeyShape.EMPTY else "pins no key for it"
        return Cause(
            "ansible.host-key-unknown", f"its host key is unknown, as {secret.brief} {why}", fixes, blame=secret
        )
    return seen.cause(pin=secret.brief)._replace(fixes=fixes, blame=secret)
