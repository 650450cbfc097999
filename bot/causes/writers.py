"""A Secret that a controller is meant to write, which nobody should be told to create by hand."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.causes.missing import keys_of, renaming
from bot.core.analysis import Analysis, Link, Role
from bot.core.findings import Finding, Fix, Lack, Verdict
from bot.core.kinds import JOB, POD, SECRET
from bot.core.objects import Obj, condition_of, deleted_at
from bot.core.reader import Obstacle, Reader
from bot.core.ref import Kind, Ref


class SecretWriter(NamedTuple):
    kind: Kind
    target: Callable[[Obj], str]
    """The name of the Secret that an object of that kind writes, in its own namespace."""
    supply: Callable[[Obj, Lack, Sequence[str]], Finding | None]
    """Why a writer that is Ready leaves this lacking. It is also given the keys that the Secret has."""


async def with_writers(analysis: Analysis, reader: Reader, writers: Sequence[SecretWriter]) -> Analysis:
    """Links to what writes each Secret that the object lacks or uses, so that a fault there becomes the cause."""
    served = {kind.key for kind in await reader.kinds()}
    installed = [writer for writer in writers if writer.kind.key in served]
    for secret in analysis.uses:
        if found := await _writer_of(secret, installed, reader):
            analysis.links.append(Link(Ref.of(found[1]), Role.DEPENDENCY))
    for index, finding in enumerate(analysis.findings):
        if (lack := finding.lack) and lack.holder and (found := await _writer_of(lack.holder, installed, reader)):
            analysis.findings[index] = await _unwritten(finding, lack, lack.holder, *found, reader)
            analysis.links.append(Link(Ref.of(found[1]), Role.DEPENDENCY))
        elif lack and lack.holder and lack.holder.key == SECRET.key and not lack.key:
            analysis.findings[index] = await _mistaken_for_its_writer(finding, lack, lack.holder, installed, reader)
    return analysis


async def _mistaken_for_its_writer(
    finding: Finding, lack: Lack, secret: Ref, writers: Sequence[SecretWriter], reader: Reader
) -> Finding:
    """People give the name of the writer, where its Secret has another."""
    for writer in writers:
        obj = (await reader.get(writer.kind.ref(secret.name, secret.namespace), optional=True)).obj
        if obj and (meant := writer.target(obj)) and (user := (await reader.get(lack.user, optional=True)).obj):
            fix = renaming(user, "the Secret's name", secret.name, meant, secret)
            if lack.user.key in (POD.key, JOB.key):  # The API server refuses such an edit of these.
                fix = Fix(f"{fix.text} It must then be created anew.")
            return replace(finding.extended(f"{Ref.of(obj).brief} writes Secret {meant}."), fixes=[fix], lack=None)
    return finding


async def _writer_of(secret: Ref, writers: Sequence[SecretWriter], reader: Reader) -> tuple[SecretWriter, Obj] | None:
    for writer in writers if secret.key == SECRET.key and secret.namespace else ():
        listing = await reader.list(writer.kind, secret.namespace, optional=True)
        if listing.gap and listing.gap.obstacle is Obstacle.FORBIDDEN:
            await reader.list(writer.kind, secret.namespace)  # Notes the rule that the bot lacks.
        if found := [obj for obj in listing.items if writer.target(obj) == secret.name and not deleted_at(obj)]:
            return writer, max(found, key=lambda obj: condition_of(obj, "Ready").true)
    return None


async def _unwritten(
    finding: Finding, lack: Lack, secret: Ref, writer: SecretWriter, obj: Obj, reader: Reader
) -> Finding:
    ref, what = Ref.of(obj), f"the key {lack.key} of {secret.brief}" if lack.key else secret.brief
    effect = f"{lack.user.brief} waits for {what}."
    summary = f"{lack.user.brief} waits for {what}, which {ref.brief} has yet to write."
    wait = Fix(f"Wait for {ref.brief}. Do not create the Secret by hand.", ref.kubectl("get", "--watch"))
    found = replace(finding, summary=summary, fixes=[wait], state=Verdict.PROGRESSING, symptom=True, lack=None)
    if condition_of(obj, "Ready").true:
        keys = sorted(keys_of((await reader.get(secret, optional=True)).obj))
        if cause := writer.supply(obj, lack, keys):
            edits = [fix for fix in finding.fixes if all(one.target != secret for one in fix.changes) and lack.key]
            found = cause.extended(evidence=finding.evidence, fixes=edits)
        else:
            summary = f"{what[0].upper()}{what[1:]} does not exist, although {ref.brief}, which writes it, says Ready."
            look = Fix("See why its controller does not write it again.", ref.kubectl("describe"))
            found = replace(finding, summary=f"{summary} {effect}", fixes=[look], lack=None)
    return replace(found, explained_by=(ref,), effect=effect)
