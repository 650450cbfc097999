"""Ending a fix with what makes each controller try again, since some would wait for an hour, or for ever."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.changes import Change, Op, Risk
from bot.core.findings import Finding, Fix, Verdict
from bot.core.reader import Reader
from bot.core.wording import listed
from bot.fixes.plans import plan, then


def with_retries(fix: Fix, retries: Sequence[Change]) -> Fix:
    """A write wakes its object's controller by itself, so that needs no annotation."""
    if not fix.is_ready or any(one.op is Op.RETRY for one in fix.changes):
        return fix
    written = {one.target for one in fix.changes if one.op is Op.PATCH}
    gone = {one.target for one in fix.changes if one.op is Op.DELETE}
    needed = [
        one for one in retries if one.target not in gone and not (one.target in written and "metadata" in one.body)
    ]
    return then(fix, *needed) if needed else fix


def with_retry_fix(finding: Finding, retries: Sequence[Change]) -> Finding:
    """For a cause that is mended outside the cluster, or has been mended already."""
    fixes = [*finding.fixes]
    if not retries or any(fix.is_ready for fix in fixes[:1]):
        return finding
    names = listed(one.target.brief for one in retries)
    if finding.state is not Verdict.FAILING:
        return replace(finding, fixes=[plan(f"Have {names} try again now.", Risk.SAFE, *retries), *fixes])
    fixes.insert(1, plan(f"Once that is done, have {names} try again at once.", Risk.SAFE, *retries))
    return replace(finding, fixes=fixes)


def retries_of(finding: Finding, reader: Reader) -> list[Change]:
    """Those that the asker can run. What is paused, or merely under way, needs none."""
    if finding.state is not Verdict.FAILING and finding.rule != "api.already-fixed":
        return []
    distinct = {repr(one): one for one in finding.retries}
    return [one for one in distinct.values() if reader.permits(one.target.namespace)]
