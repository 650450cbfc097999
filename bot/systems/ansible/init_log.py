"""Why a run's init container could not fetch the playbook or install its requirements."""

import re
import shlex
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from bot.causes.addresses import host_of
from bot.causes.transfer import Transfer, explain_transfer
from bot.core.findings import Finding, Fix
from bot.core.objects import Obj, text_at
from bot.core.ref import Ref
from bot.core.wording import clip, clip_middle, listed
from bot.systems.ansible import playbook as fields
from bot.systems.ansible.advice import extended
from bot.systems.ansible.playbook import bad_setting
from bot.systems.ansible.rules import Rule
from bot.systems.ansible.run import Crash


class _Init(NamedTuple):
    crash: Crash
    ref: Ref
    playbook: Obj | None
    output: str
    """The log without the shell's trace of its commands."""

    @property
    def url(self) -> str:
        cloned = re.search(r"(?m)^\+ git clone .{0,400} -- '?([^\s']{1,2000})", self.crash.log)
        failed = re.search(r"(?:unable to access|repository) '([^\s']{1,2000}?)/?'", self.output)
        return found[1] if (found := cloned or failed) else text_at(self.playbook, fields.URL)

    def path_field(self, path: str) -> str:
        """Which setting a path came from, by where the trace was copying it to."""
        copies = re.findall(r"(?m)^\+ copy_from_repo .{0,1000}/playbook/(\w+)\.yml$", self.crash.log)
        second = copies[-1] == "requirements" if copies else path == text_at(self.playbook, fields.REQUIREMENTS_PATH)
        return fields.REQUIREMENTS_PATH if second else fields.PLAYBOOK_PATH

    def noting_change(self, finding: Finding, field: str, value: str) -> Finding:
        current = text_at(self.playbook, field)
        if not current or current.strip("/") == value.strip("/"):
            return finding
        return extended(finding, f"The setting has since changed to {current}, which no run has tried.")


def init_finding(crash: Crash, ref: Ref, playbook: Obj | None) -> Finding | None:
    output = "\n".join(line for line in crash.log.splitlines() if not re.match(r"\+{1,9} ", line))
    init = _Init(crash, ref, playbook, output)
    for sign, rule in _SIGNS:
        if found := re.search(sign, output):
            return rule(init, found)
    return None


def _missing_ref(init: _Init, found: re.Match[str]) -> Finding:
    name = found[1]
    hint = " It looks like a commit hash, which cannot be cloned." if re.fullmatch(r"[0-9a-f]{7,64}", name) else ""
    summary = (
        f"Git ref {clip(name, 64)} of {init.ref.brief} does not exist as a branch or tag in {clip(init.url, 100)}, "
        f"so the init container cannot clone it.{hint}"
    )
    fixes = [
        Fix(f"Set {fields.REF} to a branch or tag.", init.ref.kubectl("edit")),
        Fix("List those that exist.", shlex.join(["git", "ls-remote", "--heads", "--tags", "--", init.url])),
    ]
    finding = Finding(Rule.REF_MISSING, init.ref, summary, [init.crash.evidence(found[0])], fixes)
    return init.noting_change(finding, fields.REF, name)


def _missing_path(init: _Init, found: re.Match[str]) -> Finding:
    path = found[1]
    field = init.path_field(path)
    fault = "is a directory, not a file," if "omitting directory" in found[0] else "does not exist"
    summary = (
        f"{clip(path, 100)}, the {field.rpartition('.')[2]} of {init.ref.brief}, {fault} "
        f"in the repository {clip(init.url, 100)}."
    )
    advice = f"Set {field} to the file's path from the repository's root (mind .yml and .yaml), or push the file."
    fix = Fix(advice, init.ref.kubectl("edit"))
    finding = Finding(Rule.PATH_MISSING, init.ref, summary, [init.crash.evidence(found[0])], [fix])
    return init.noting_change(finding, field, path)


def _refused_value(init: _Init, found: re.Match[str]) -> Finding:
    what, value = found.groups()
    field = fields.URL if "URL" in what else fields.REF if "ref" in what else init.path_field(value)
    return init.noting_change(bad_setting(init.ref, field, value, init.crash.evidence(found[0])), field, value)


def _empty_git_setting(init: _Init, found: re.Match[str]) -> Finding:
    """The script tests its settings in turn and stops at the first that is empty."""
    order = (fields.URL, fields.REF, fields.PLAYBOOK_PATH, fields.REQUIREMENTS_PATH)
    tested = len(re.findall(r"(?m)^\+ '\[' -n ", init.crash.log))
    field = order[tested - 1] if 0 < tested <= len(order) else order[-1]
    if text_at(init.playbook, fields.INLINE_PLAYBOOK):
        field = fields.INLINE_REQUIREMENTS
    return bad_setting(init.ref, field, "", init.crash.evidence(found[0]))


def _empty_requirements(init: _Init, found: re.Match[str]) -> Finding:
    evidence = init.crash.evidence(found[0])
    if "git clone" not in init.crash.log and not text_at(init.playbook, fields.URL):
        return bad_setting(init.ref, fields.INLINE_REQUIREMENTS, "", evidence)
    path = text_at(init.playbook, fields.REQUIREMENTS_PATH)
    summary = f"The requirements file {path} of {init.ref.brief} is empty, which ansible-galaxy does not accept."
    fix = Fix("Commit at least `collections: []` to that file.")
    return Finding(Rule.REQUIREMENTS_FAILED, init.ref, summary, [evidence], [fix])


def _failed_galaxy(init: _Init, found: re.Match[str]) -> Finding:
    # A role that fails is named in a warning, and the error after it only says that something did.
    role = re.search(r"(?m)^\[WARNING\]: - (.{1,300} was NOT installed.{0,1000})", init.output)
    error = role[1] if role else found[1].partition("\nHint: ")[0]
    lead, evidence = f"ansible-galaxy cannot install the requirements of {init.ref.brief}", init.crash.evidence(error)
    if cause := explain_transfer(error, Transfer()):
        return cause.finding(init.ref, lead, evidence)
    fix = Fix("Correct the name, version or source of that role or collection.", init.crash.log_command)
    unmet = re.findall(r"(?m)^\* (\S{1,200}?)(?::\*)? \(", error)
    why = f"no available collection satisfies {clip(listed(unmet), 150)}." if unmet else clip_middle(error, 200)
    return Finding(Rule.REQUIREMENTS_FAILED, init.ref, f"{lead}: {why}", [evidence], [fix])


def _failed_clone(init: _Init, found: re.Match[str]) -> Finding:
    error, url = found[0], init.url
    lead, evidence = (
        f"The init container cannot clone {clip(url, 100)} for {init.ref.brief}",
        init.crash.evidence(error),
    )
    public = Fix(
        "The runner clones without credentials. Use a repository that can be read without a login, or spec.inline.",
        init.ref.kubectl("edit"),
    )
    if cause := explain_transfer(error, Transfer(url, add_login=public)):
        finding = cause.finding(init.ref, lead, evidence)
    else:
        server = host_of(url)
        unreachable = re.search(r"(?i)(?:failed to|couldn't|could not) connect", error)
        problem = (
            f"it cannot connect to {server}"
            if unreachable
            else clip(error.rpartition("': ")[2].removeprefix("fatal: "), 120)
        )
        fix = Fix(f"Check {fields.URL}, and that Pods can reach {server}.", init.ref.kubectl("edit"))
        finding = Finding(Rule.CLONE_FAILED, init.ref, f"{lead}: {problem}.", [evidence], [fix], key=server)
    return init.noting_change(replace(finding, object=init.ref), fields.URL, url)


_SIGNS: tuple[tuple[str, Callable[[_Init, re.Match[str]], Finding]], ...] = (
    (r"fatal: Remote branch (\S{1,255}) not found.{0,80}", _missing_ref),
    (r"cp: (?:cannot stat|-r not specified; omitting directory) '/tmp/repo/(.{1,1000})'.{0,80}", _missing_path),
    (r"Path does not exist: (.{1,1000})", _missing_path),
    (r"Refusing (non-http\(s\) repo URL|suspicious git ref|path outside repo): (.{0,1000})", _refused_value),
    (r"Invalid runtime config!", _empty_git_setting),
    (r"No requirements found in file.{0,200}", _empty_requirements),
    (r"(?m)^(?:\[ERROR\]:|ERROR!) (.{1,1000}(?:\n[^\n\[].{0,500}){0,3})", _failed_galaxy),
    (r"(?m)^(?:remote: .{1,500}\n)?fatal: .{1,2000}", _failed_clone),
)
