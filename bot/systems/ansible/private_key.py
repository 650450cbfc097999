"""A host's SSH key, judged by its Secret where that can be read, and otherwise by what was reported of it."""

from dataclasses import replace

from bot.causes.cause import Cause
from bot.causes.missing import missing_key, missing_object
from bot.causes.signatures import recognise
from bot.core.changes import Input, Risk
from bot.core.findings import Evidence, Finding, Fix
from bot.core.kinds import SECRET
from bot.core.objects import Obj, condition_of, map_at, namespace_of, text_at
from bot.core.reader import KeyShape, Reader
from bot.core.ref import Ref
from bot.fixes.plans import create, edit, holding, plan
from bot.systems.ansible.kinds import SIGNATURES

_FIELD, _ENTRY = "spec.ssh.sshKeySecretRef.name", "ssh_key"
_FILE = Input("KEY_FILE", "A file with the private key, in OpenSSH or PEM format and with no passphrase", secret=True)
_UNUSABLE = {
    KeyShape.EMPTY: ("ansible.key-entry-missing", "{} has an empty ssh_key key"),
    KeyShape.ENCRYPTED_PRIVATE_KEY: ("ansible.key-encrypted", "The SSH key in {} is protected by a passphrase"),
    KeyShape.PUBLIC_KEY: ("ansible.key-malformed", "ssh_key in {} is not a valid private key: it is a public key"),
}
_STRIP = Fix(f"First remove the passphrase from a copy of the key: `ssh-keygen -p -N '' -f {_FILE.name}`.")


def key_secret(host: Obj) -> Ref:
    return SECRET.ref(text_at(host, _FIELD), namespace_of(host))


def claimed_key_fault(host: Obj) -> Cause | None:
    ready = condition_of(host, "Ready")
    stage = ["private-key"] if ready.false and "KeySecret" in ready.reason else []
    return recognise(SIGNATURES, stage, f"{ready.reason} {ready.message}", key_secret(host))


async def key_finding(host: Obj, reader: Reader, claim: Cause | None = None) -> Finding | None:
    """`claim` is the fault that something reported. The operator does not watch the Secret, so Ready proves nothing."""
    secret, effect = key_secret(host), f"{Ref.of(host).brief} has no SSH private key to log in with"
    read, body = await reader.get(secret, optional=not claim), holding(secret, {_ENTRY: _FILE.blank})
    if read.absent or (read.gap and claim and claim.rule == "ansible.key-secret-missing"):
        text = "Create the Secret, with a private key that has no passphrase."
        creation = plan(text, Risk.SAFE, create(secret, body), inputs=[_FILE])
        finding = await missing_object(reader, "ansible.key-secret-missing", secret, host, _FIELD, effect, creation)
    elif unusable := _unusable(host, read.obj, claim, effect):
        verb, risk = (
            ("Add", Risk.SAFE) if unusable.rule == "ansible.key-entry-missing" else ("Overwrite", Risk.DESTRUCTIVE)
        )
        store = edit(secret, f"{verb} the key {_ENTRY}", body, risk, [_FILE])
        finding = replace(unusable, fixes=[_STRIP, store] if unusable.rule == "ansible.key-encrypted" else [store])
    else:
        return None
    ready = condition_of(host, "Ready")
    if ready.true:
        return finding.extended("The host's Ready status is out of date.")
    return finding.extended(evidence=[Evidence.of_condition(host, ready)] if ready.false else [])


def _unusable(host: Obj, holder: Obj | None, claim: Cause | None, effect: str) -> Finding | None:
    secret, keys = key_secret(host), map_at(holder, "keys")
    shapes = ", ".join(f"{name} ({shape})" for name, shape in keys.items())
    evidence, shape = [Evidence.at(host, _FIELD), Evidence(f"{secret} keys", shapes)], keys.get(_ENTRY)
    if holder and shape is None:
        private = next((name for name in keys if keys[name] == KeyShape.PRIVATE_KEY), "")
        finding = missing_key(
            "ansible.key-entry-missing", secret, _ENTRY, None if private else holder, host, _FIELD, effect
        )
        return replace(finding, evidence=evidence, key="").extended(private and f"The key is under {private} instead.")
    if shape in _UNUSABLE:
        rule, problem = _UNUSABLE[shape]
        return Finding(rule, secret, f"{problem.format(secret.brief)}, so {effect}.", evidence)
    # A shape cannot tell a whole key from a damaged one, so there the operator's word stands.
    if claim and (shape != KeyShape.PRIVATE_KEY or claim.rule == "ansible.key-malformed"):
        if holder and claim.rule in ("ansible.key-secret-missing", "ansible.key-entry-missing"):
            problem = f"{_ENTRY} in {secret.brief} is not a valid private key"
            claim = claim._replace(rule="ansible.key-malformed", problem=problem)
        return Finding(claim.rule, secret, f"{claim.problem}, so {effect}.", evidence)
    return None
