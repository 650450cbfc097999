"""Images that cannot be pulled or run."""

import asyncio
import re

from bot.causes.addresses import host_of, short
from bot.causes.cause import Cause
from bot.causes.signatures import Sighting
from bot.causes.transfer import Transfer, Via, explain_transfer
from bot.core.changes import Change, Input, Risk
from bot.core.findings import Evidence, Finding, Fix
from bot.core.kinds import SECRET
from bot.core.objects import labels_of, maps_at, text_at
from bot.core.ref import Ref
from bot.fixes.plans import PASSWORD, USER, create, plan
from bot.inspection.reports import message_of
from bot.systems.workloads.pods.subject import Subject

PULL_REASONS = (
    *("ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName"),
    *("ImageInspectError", "RegistryUnavailable", "SignatureValidationFailed"),
)
_IMAGE = Input("IMAGE", "The image to run, with its tag")


async def image_failure(subject: Subject) -> Finding:
    container, said = subject.container, _pull_error(subject)
    image, says = container.image, f"cannot pull image {short(container.image)}"
    other = subject.set(f"If the image is wrong, set another for {container.title}", {"image": _IMAGE.blank}, _IMAGE)
    if container.waiting == "InvalidImageName":
        return subject.finding("workloads.image-name-invalid", f"{says}: that is an invalid image name", [said], other)
    if known := await subject.recognised("pull", f"{container.waiting}: {said.text}", says, [said]):
        return known
    names = (text_at(entry, "name") for entry in maps_at(subject.pod, "spec.imagePullSecrets"))
    secrets = [SECRET.ref(name, subject.ref.namespace) for name in names]
    cause = explain_transfer(said.text, _transfer(subject, secrets))
    if (cause is None or cause.rule == "source.login") and (missing := await _missing_secret(subject, secrets, said)):
        return missing
    if cause is None:
        reason = "" if said.text.endswith(f'"{image}"') else said.text.rpartition(f'{image}": ')[2]
        check = subject.describe("Check that the image exists, and that the node may pull it.")
        return subject.finding(
            "workloads.image-pull", says, [said], check, other, quote=reason, part=image, recognised=False
        )
    lead = f"{subject.ref.brief} {'cannot pull its image' if image in cause.problem else says}"
    problem = cause.problem.replace(image, short(image))
    fixes = [other, *cause.fixes] if cause.rule == "source.not-found" else [*cause.fixes, other]
    return cause._replace(problem=problem, fixes=fixes, blame=None).finding(subject.ref, lead, said)


def wrong_platform(seen: Sighting) -> Cause:
    node = seen.it.node_read.obj or {}
    architecture = labels_of(node).get("kubernetes.io/arch") or text_at(node, "status.nodeInfo.architecture")
    platform = f"architecture {architecture}" if architecture else "CPU architecture"
    cause = seen.cause(platform=f"the node's platform ({platform})", image=short(seen.it.container.image))
    return cause.offering(seen.it.owner.edit("Or set a nodeSelector for kubernetes.io/arch that suits the image"))


def never_pulled(seen: Sighting) -> Cause:
    cause = seen.cause()
    return cause._replace(fixes=[seen.it.set(cause.fixes[0].text, {"imagePullPolicy": "IfNotPresent"})])


def on_node(seen: Sighting) -> Cause:
    return seen.cause().showing(seen.it.node.kubectl("describe"))


def _pull_error(subject: Subject) -> Evidence:
    """While it backs off, an older kubelet's status names only the image, and the reason is in an Event."""
    if not re.fullmatch(r'Back-off pulling image "[^"]*"|\w*', subject.waiting.text):
        return subject.waiting
    pulls = (said for said in subject.seen(*subject.events) if "Failed to pull image" in said.text)
    return next((said for said in pulls if subject.container.image in said.text), subject.waiting)


def _create_login(secret: Ref, image: str, *naming: Change) -> Fix:
    server = "https://index.docker.io/v1/" if host_of(image) == "docker.io" else host_of(image)
    login = {"server": server, "username": USER.blank, "password": PASSWORD.blank}
    text = "Create the pull secret" + "".join(
        f", and add it to imagePullSecrets of {one.target.brief}" for one in naming
    )
    risk = Risk.DISRUPTIVE if naming else Risk.SAFE
    return plan(f"{text}.", risk, create(secret, {"registryLogin": login}), *naming, inputs=[USER, PASSWORD])


def _transfer(subject: Subject, secrets: list[Ref]) -> Transfer:
    image, host = subject.container.image, host_of(subject.container.image)
    trust = Fix(f"Make the nodes' container runtime trust the CA of {host}, as in /etc/containerd/certs.d/{host}/.")
    if secrets:
        return Transfer(image, login=secrets[0], trust_ca=trust, via=Via.REGISTRY)
    new = SECRET.ref("registry-login", subject.ref.namespace)
    naming = subject.owner.edit("Name the pull secret", {"imagePullSecrets": [{"name": new.name}]})
    return Transfer(image, add_login=_create_login(new, image, *naming.changes), trust_ca=trust, via=Via.REGISTRY)


async def _missing_secret(subject: Subject, secrets: list[Ref], said: Evidence) -> Finding | None:
    """Without Secret access, the kubelet's own complaint is the only sign."""
    owner, image, reader = subject.owner, subject.container.image, subject.reader
    complaints = subject.latest("FailedToRetrieveImagePullSecret")
    unretrieved = re.split(r"[,\s]+", "".join(map(message_of, complaints)).partition("(")[2].partition(")")[0])
    for secret, read in zip(secrets, await asyncio.gather(*map(reader.get, secrets)), strict=True):
        if read.absent or (read.gap and secret.name in unretrieved):
            effect = f"{subject.ref.brief} has no login to pull image {short(image)}"
            fix = _create_login(secret, image)
            found = await owner.lacks("workloads.pull-secret-missing", secret, "imagePullSecrets", effect, reader, fix)
            return owner.backed(found, [said, *subject.seen(*complaints)])
    return None
