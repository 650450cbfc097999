"""An ExternalSecret: its stores first, since its Event names an entry even when the store is at fault."""

import re
from dataclasses import replace

from bot.causes.cause import already_fixed
from bot.core.analysis import Analysis, Link, Remark, Role
from bot.core.fieldpath import leaves
from bot.core.findings import Verdict
from bot.core.objects import Obj, condition_of, deleted_at, map_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.fixes.plans import nudge
from bot.inspection.reports import Report
from bot.systems.externalsecrets.errors import Attempt, error_of, explained
from bot.systems.externalsecrets.kinds import EXTERNAL_SECRET
from bot.systems.externalsecrets.stores import analyze_store, store_fault, stores_of
from bot.systems.externalsecrets.target import target_taken, unwritten


async def analyze(obj: Obj, reader: Reader) -> Analysis:
    if deleted_at(obj):
        return Analysis()
    if obj["kind"] != EXTERNAL_SECRET.kind:
        return await analyze_store(obj, reader)
    ready, wanted = condition_of(obj, "Ready"), stores_of(obj)
    error = await error_of(obj, reader) if ready.false else None
    faults = [
        found
        for path, store in wanted.items()
        if (found := await store_fault(obj, path, store, error.message if error else "", reader))
    ]
    analysis = Analysis(findings=[fault.extended(evidence=[error.evidence] if error else []) for fault in faults])
    if error and not faults:
        analysis = await _why_unsynced(obj, error, reader)
    elif not faults and ready.true:
        analysis.findings += await unwritten(obj, reader)
    elif ready.status and not faults:
        analysis.state = Verdict.PROGRESSING
    analysis.links += [Link(store, Role.DEPENDENCY) for store in wanted.values()]
    analysis.note = ready.reason * (not ready.true)
    if ready.true:
        analysis.remark = Remark(f"{Ref.of(obj).brief} says Ready only until its next refresh.")
    # A generator makes a new value at every sync.
    if ready.false and not any("generatorRef" in path for path, _ in leaves(map_at(obj, "spec"))):
        analysis.retries = [nudge(Ref.of(obj), reader.now, "force-sync")]
    return analysis


async def _why_unsynced(obj: Obj, error: Report, reader: Reader) -> Analysis:
    if taken := await target_taken(obj, error, reader):
        return Analysis(findings=[taken])
    ref, read = Ref.of(obj), [(await reader.get(store, optional=True)).obj for store in stores_of(obj).values()]
    stores = [store for store in read if store]
    blames_store = re.search(
        r"SecretStore \S+ is not ready|could not get \w*SecretStore|not allowed from", error.message
    )
    if blames_store and len(stores) == len(read) and all(condition_of(store, "Ready").true for store in stores):
        return already_fixed("its store is ready now").analysis(ref, "", error.evidence)
    if blames_store or any(condition_of(store, "Ready").false for store in stores):
        found = error.unrecognised("externalsecrets.unrecognised", ref, f"{ref.brief} cannot use its store")
        return Analysis(findings=[replace(found, symptom=True)])
    return await explained(error, Attempt(obj, next(iter(stores), {})), f"{ref.brief} cannot sync", reader)
