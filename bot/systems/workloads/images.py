"""Images that cannot be pulled or run."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import replace

from bot.causes.addresses import host_of
from bot.causes.rules import Rule as SharedRule
from bot.causes.transfer import Transfer, explain_transfer
from bot.core.findings import Evidence, Finding, Fix
from bot.core.kinds import NODE, SECRET
from bot.core.objects import labels_of, maps_at, text_at
from bot.core.ref import Ref
from bot.core.wording import kubectl
from bot.systems.workloads.events import message_of, with_reason
from bot.systems.workloads.phrases import quoting
from bot.systems.workloads.rules import Rule
from bot.systems.workloads.subject import Container, Subject

PULL_REASONS = frozenset(
    {
        "ErrImagePull",
        "ImagePullBackOff",
        "ErrImageNeverPull",
        "InvalidImageName",
        "ImageInspectError",
        "RegistryUnavailable",
        "SignatureValidationFailed",
    }
)


async def image_failure(subject: Subject, container: Container) -> Finding:
    image, evidence = _short(container.image), _pull_error(subject, container)
    lead = f"{subject.brief} cannot pull image {image}"
    set_image = subject.owner.change(
        f"If the image is wrong, set another for {container.title}",
        "set image",
        f"{container.name}=IMAGE",
        blank="IMAGE",
    )
    if container.waiting == "InvalidImageName":
        summary = f"{lead}: that is an invalid image name."
        return subject.finding(Rule.IMAGE_NAME, summary, [evidence], [set_image], container.name)
    if container.waiting == "ErrImageNeverPull":
        summary = f"{lead}: it is not on the node, and imagePullPolicy is Never."
        fix = subject.owner.change(
            f"Load the image onto the node, or set imagePullPolicy of {container.title} to IfNotPresent"
        )
        return subject.finding(Rule.IMAGE_PULL, summary, [evidence], [fix], container.name)
    if re.search(r"no match for platform|no matching manifest for|no image found in (?:manifest|image)", evidence.text):
        return wrong_platform(subject, container, f"cannot pull the image of {container.title}", [evidence])
    if "no space left on device" in evidence.text:
        node = NODE.ref(text_at(subject.pod, "spec.nodeName"))
        summary = f"{lead}: the disk of node {node.name} is full (no space left on device)."
        fix = Fix("Have the node's disk cleared or enlarged, or use a smaller image.", node.kubectl("describe"))
        return subject.finding(Rule.IMAGE_PULL, summary, [evidence], [fix], container.image)
    secrets = [
        SECRET.ref(text_at(entry, "name"), subject.ref.namespace)
        for entry in maps_at(subject.pod, "spec.imagePullSecrets")
    ]
    cause = explain_transfer(evidence.text, _transfer(subject, container, secrets))
    if (cause is None or cause.rule == SharedRule.LOGIN) and (
        missing := await _missing_secret(subject, container, secrets)
    ):
        return replace(missing, evidence=[evidence, *missing.evidence])
    if cause is None:
        reason = (
            ""
            if evidence.text.endswith(f'"{container.image}"')
            else evidence.text.rpartition(f'{container.image}": ')[2]
        )
        fixes = [
            Fix("Check that the image exists, and that the node may pull it.", subject.describe.command),
            set_image,
        ]
        return subject.finding(
            Rule.IMAGE_PULL, quoting(lead, reason), [evidence], fixes, container.image, recognised=False
        )
    if container.image in cause.problem:
        lead, cause = (
            f"{subject.brief} cannot pull its image",
            cause._replace(problem=cause.problem.replace(container.image, image)),
        )
    return cause._replace(fixes=[*cause.fixes, set_image], blame=None).finding(subject.ref, lead, evidence)


def wrong_platform(subject: Subject, container: Container, failure: str, evidence: Sequence[Evidence]) -> Finding:
    node = subject.node.obj or {}
    architecture = labels_of(node).get("kubernetes.io/arch") or text_at(node, "status.nodeInfo.architecture")
    platform = "the node's platform" + (f" (architecture {architecture})" if architecture else " (CPU architecture)")
    summary = f"{subject.brief} {failure}: {_short(container.image)} is not built for {platform}."
    script = " A script with no #! line gives the same error." if "exec format" in failure else ""
    fixes = [
        Fix(f"Publish the image for {platform}.{script}"),
        subject.owner.change("Or set a nodeSelector for kubernetes.io/arch that suits the image"),
    ]
    return subject.finding(Rule.IMAGE_PLATFORM, summary, evidence, fixes, container.image)


def _short(image: str) -> str:
    return re.sub(r"(@sha256:[0-9a-f]{12})[0-9a-f]+", r"\1…", image)


def _pull_error(subject: Subject, container: Container) -> Evidence:
    """While it backs off, an older kubelet's status names only the image, and the reason is in an Event."""
    status = Evidence(f"{subject.ref} {container.title}", container.waiting_message or container.waiting)
    if not re.fullmatch(r'Back-off pulling image "[^"]*"|\w*', status.text):
        return status
    pulls = [event for event in subject.events_of(container) if "Failed to pull image" in message_of(event)]
    return next(iter(subject.seen(*(event for event in pulls if container.image in message_of(event)))), status)


def _create_login(secret: Ref, image: str) -> str:
    host = host_of(image)
    server = "https://index.docker.io/v1/" if host == "docker.io" else host
    flags = (f"--docker-server={server}", "--docker-username=USER", "--docker-password=PASSWORD")
    return kubectl(secret.namespace, "create", "secret", "docker-registry", secret.name, *flags)


def _transfer(subject: Subject, container: Container, secrets: list[Ref]) -> Transfer:
    host, secret = host_of(container.image), SECRET.ref("registry-login", subject.ref.namespace)
    text = f"Create a pull secret with your USER and PASSWORD. Add it to imagePullSecrets of {subject.owner.ref.brief}."
    return Transfer(
        container.image,
        login=next(iter(secrets), None),
        add_login=None if secrets else Fix(text, _create_login(secret, container.image)),
        trust_ca=Fix(
            f"Make the nodes' container runtime trust the CA of {host}, as in /etc/containerd/certs.d/{host}/."
        ),
    )


async def _missing_secret(subject: Subject, container: Container, secrets: list[Ref]) -> Finding | None:
    """Without Secret access, the kubelet's own complaint is the only sign."""
    complaints = with_reason(subject.events, "FailedToRetrieveImagePullSecret")[:1]
    unretrieved = {
        name
        for event in complaints
        for name in re.split(r"[(),\s]+", message_of(event).partition("(")[2].partition(")")[0])
    }
    reads = await asyncio.gather(*map(subject.reader.get, secrets))
    for secret, read in zip(secrets, reads, strict=True):
        if read.absent or (read.gap and secret.name in unretrieved):
            effect = f"{subject.brief} has no login to pull image {_short(container.image)}"
            found = await subject.owner.lacks(
                secret, "imagePullSecrets", Rule.PULL_SECRET_MISSING, effect, subject.reader
            )
            create = Fix(
                "Create the pull secret, with your own USER and PASSWORD.", _create_login(secret, container.image)
            )
            return replace(
                found, evidence=[*subject.seen(*complaints), *found.evidence], fixes=[*found.fixes[:-1], create]
            )
    return None
