"""Why a run's init container could not fetch the playbook or install its requirements."""

import re
import shlex
from typing import NamedTuple

from bot.causes.addresses import host_of, short
from bot.causes.cause import Cause
from bot.causes.messages import captured
from bot.causes.signatures import Sighting, recognise
from bot.causes.transfer import Transfer, Via, explain_transfer
from bot.core.findings import Finding, Fix
from bot.core.objects import Obj, text_at
from bot.core.ref import Ref
from bot.core.wording import clip, clip_middle, listed
from bot.systems.ansible import playbook as fields
from bot.systems.ansible.kinds import SIGNATURES
from bot.systems.ansible.playbook import bad_setting, setting_fix
from bot.systems.ansible.runs.latest import Crash


class _Init(NamedTuple):
    crash: Crash
    ref: Ref
    playbook: Obj | None
    url: str

    def path_field(self, path: str) -> str:
        """Which setting a path came from, by where the trace was copying it to."""
        copies = re.findall(r"(?m)^\+ copy_from_repo .{0,1000}/playbook/(\w+)\.yml$", self.crash.log)
        second = copies[-1] == "requirements" if copies else path == text_at(self.playbook, fields.REQUIREMENTS_PATH)
        return fields.REQUIREMENTS_PATH if second else fields.PLAYBOOK_PATH


def init_finding(crash: Crash, ref: Ref, playbook: Obj | None) -> Finding | None:
    cloned = captured(r"(?m)^\+ git clone .{0,400} -- '?([^\s']{1,2000})", crash.log)
    failed = captured(r"(?:unable to access|repository) '([^\s']{1,2000}?)/?'", crash.output)
    init = _Init(crash, ref, playbook, cloned or failed or text_at(playbook, fields.URL))
    cause = recognise(SIGNATURES, ["init"], crash.output, init)
    return cause and cause.finding(ref, f"{ref.brief} cannot run")


def _shown(seen: Sighting, cause: Cause, field: str = "", tried: str = "") -> Cause:
    """With the log's line, and a note if the setting is no longer the one that the run tried."""
    current, line = text_at(seen.it.playbook, field), seen.it.crash.evidence(seen("error") or seen.found[0])
    changed = current and current.strip("/") != tried.strip("/")
    note = f". The setting has since changed to {current}, which no run has tried" if changed else ""
    return cause._replace(problem=cause.problem + note, blame=None, evidence=[line, *cause.evidence])


def missing_ref(seen: Sighting) -> Cause:
    init, name = seen.it, seen("name")
    hint = ". It looks like a commit hash, which cannot be cloned" if re.fullmatch(r"[0-9a-f]{7,64}", name) else ""
    look = Fix("List those that exist.", shlex.join(["git", "ls-remote", "--heads", "--tags", "--", init.url]))
    fixes = [setting_fix(init.ref, fields.REF, "a branch or tag"), look]
    cause = seen.cause(name=clip(name, 64), url=short(init.url), hint=hint)
    return _shown(seen, cause._replace(fixes=fixes), fields.REF, name)


def missing_path(seen: Sighting) -> Cause:
    init, path = seen.it, seen("path")
    field, fault = init.path_field(path), "is a directory, not a file," if seen("directory") else "does not exist"
    fix = setting_fix(init.ref, field, "the file's path from the repository's root (mind .yml and .yaml)")
    cause = seen.cause(path=clip(path, 100), field=field.rpartition(".")[2], fault=fault, url=short(init.url))
    return _shown(seen, cause._replace(fixes=[fix, Fix("Or push the file to that path.")]), field, path)


def refused_value(seen: Sighting) -> Cause:
    value = seen("value")
    field = fields.URL if seen("url") else fields.REF if seen("ref") else seen.it.path_field(value)
    return _shown(seen, bad_setting(seen.it.ref, field, value), field, value)


def empty_setting(seen: Sighting) -> Cause:
    """The script tests its settings in turn and stops at the first that is empty."""
    order = (fields.URL, fields.REF, fields.PLAYBOOK_PATH, fields.REQUIREMENTS_PATH)
    tested = len(re.findall(r"(?m)^\+ '\[' -n ", seen.it.crash.log))
    field = order[tested - 1] if 0 < tested <= len(order) else order[-1]
    inline = text_at(seen.it.playbook, fields.INLINE_PLAYBOOK)
    return _shown(seen, bad_setting(seen.it.ref, fields.INLINE_REQUIREMENTS if inline else field, ""))


def empty_requirements(seen: Sighting) -> Cause:
    if "git clone" not in seen.it.crash.log and not text_at(seen.it.playbook, fields.URL):
        return _shown(seen, bad_setting(seen.it.ref, fields.INLINE_REQUIREMENTS, ""))
    return _shown(seen, seen.cause(path=text_at(seen.it.playbook, fields.REQUIREMENTS_PATH)))


def failed_galaxy(seen: Sighting) -> Cause:
    error = seen("error")
    unmet = listed(re.findall(r"(?m)^\* (\S{1,200}?)(?::\*)? \(", error))
    why = f"no available collection satisfies {clip(unmet, 150)}" if unmet else clip_middle(error, 200).rstrip(".")
    return _failed_transfer(seen, explain_transfer(error, Transfer()), why)


def failed_clone(seen: Sighting) -> Cause:
    init, error, server = seen.it, seen.found[0], host_of(seen.it.url)
    public = setting_fix(init.ref, fields.URL, "a public repository, since the runner clones without credentials")
    why = clip(error.rpartition("': ")[2].removeprefix("fatal: "), 120).rstrip(".")
    why = f"it cannot connect to {server}" if re.search(r"(?i)(?:failed to|couldn't|could not) connect", error) else why
    shared = explain_transfer(error, Transfer(init.url, add_login=public, via=Via.GIT))
    return _failed_transfer(seen, shared, why, fields.URL)


def _failed_transfer(seen: Sighting, shared: Cause | None, why: str, field: str = "") -> Cause:
    own = seen.cause(why=shared.problem if shared else why, url=short(seen.it.url), server=host_of(seen.it.url))
    return _shown(seen, shared._replace(problem=own.problem) if shared else own, field, seen.it.url)
