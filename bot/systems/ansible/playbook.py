"""AnsiblePlaybook, which never has a status: the settings that a run would reject, and the runs that use it."""

import posixpath
import re
from collections.abc import Iterator

from bot.causes.cause import Cause
from bot.core.analysis import Analysis, Link
from bot.core.changes import Input, Risk
from bot.core.findings import Evidence, Finding, Fix, Verdict
from bot.core.objects import Obj, dig, name_of, namespace_of, text_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import clip
from bot.fixes.plans import edit, nested
from bot.systems.ansible.kinds import PLAYBOOK, RECONCILE_JOB

URL, REF = "spec.git.repo.url", "spec.git.repo.ref"
PLAYBOOK_PATH, REQUIREMENTS_PATH = "spec.git.playbookPath", "spec.git.requirementsPath"
INLINE_PLAYBOOK, INLINE_REQUIREMENTS = "spec.inline.playbook", "spec.inline.requirements"
PLAYBOOK_REF = "spec.playbookRef.name"
_NO_REQUIREMENTS = "collections: []"


async def analyze_playbook(playbook: Obj, reader: Reader) -> Analysis:
    ref = Ref.of(playbook)
    schedules = await reader.list(RECONCILE_JOB, ref.namespace)
    using = (job for job in schedules.items if text_at(job, PLAYBOOK_REF) == name_of(playbook))
    users = [Link(Ref.of(job), tolerate=frozenset({Verdict.PROGRESSING})) for job in using]
    analysis = Analysis(findings=setting_findings(playbook), links=users, blind=not (users or schedules.complete))
    if schedules.complete and not (users or analysis.findings):
        summary = f"The settings of {ref.brief} are valid, but no AnsibleReconcileJob uses it, so it never runs."
        fix = Fix(f"To run it, name it in {PLAYBOOK_REF} of an AnsibleReconcileJob.")
        analysis.findings.append(Finding("ansible.playbook-unused", ref, summary, fixes=[fix], state=Verdict.HEALTHY))
    return analysis


def playbook_of(reconcile_job: Obj) -> Ref:
    return PLAYBOOK.ref(text_at(reconcile_job, PLAYBOOK_REF), namespace_of(reconcile_job))


def setting_findings(playbook: Obj) -> list[Finding]:
    """What the API server accepts but every run's init container refuses."""
    ref = Ref.of(playbook)
    refused = ((bad_setting(ref, field, value), field, value or "(not set)") for field, value in _refused(playbook))
    return [cause.finding(ref, f"{ref.brief} cannot run", Evidence.at(playbook, *seen)) for cause, *seen in refused]


def bad_setting(playbook: Ref, field: str, value: str) -> Cause:
    problem, wanted = _objection(field, clip(value, 100))
    fix = setting_fix(playbook, field, wanted)
    if field == INLINE_REQUIREMENTS:
        fix = edit(playbook, f"Set {field} to {wanted}", nested(field, _NO_REQUIREMENTS), Risk.SAFE)
    return Cause("ansible.playbook-setting-invalid", problem, [fix], f"{playbook} {field}")


def setting_fix(target: Ref, field: str, wanted: str) -> Fix:
    value = Input("VALUE", wanted[0].upper() + wanted[1:])
    return edit(target, f"Set {field}", nested(field, value.blank), Risk.SAFE, [value], f"{value.blank} is {wanted}.")


def _is_commit(ref: str) -> bool:
    return re.fullmatch(r"[0-9a-f]{40}|[0-9a-f]{64}", ref) is not None


def _refused(playbook: Obj) -> Iterator[tuple[str, str]]:
    if dig(playbook, "spec.inline") is not None:
        if not text_at(playbook, INLINE_PLAYBOOK).strip():
            yield INLINE_PLAYBOOK, ""
        return
    url, ref = text_at(playbook, URL), text_at(playbook, REF) or "main"
    if not url.startswith(("https://", "http://")):
        yield URL, url
    if _is_commit(ref) or not re.fullmatch(r"(?!-)[A-Za-z0-9._/-]+", ref):
        yield REF, ref
    for field in (PLAYBOOK_PATH, REQUIREMENTS_PATH) if dig(playbook, "spec.git") is not None else ():
        path = text_at(playbook, field)
        if not posixpath.normpath(f"/tmp/repo/{path}").startswith("/tmp/repo/"):
            yield field, path


def _objection(field: str, value: str) -> tuple[str, str]:
    """What is wrong, and what the setting should be."""
    if field == INLINE_REQUIREMENTS:
        return f"{field} is missing or empty, which this older runner image does not accept", "an empty list"
    if field == REQUIREMENTS_PATH and not value:
        problem = f"{field} is missing or empty, and although it looks optional, the init container requires it"
        return problem, f"the path of a requirements file in the repository, if only one with `{_NO_REQUIREMENTS}`"
    if not value:
        return f"{field} is missing or empty", "what it should hold"
    if field == URL:
        problem = f"the runner refuses the repository URL {value}, since it clones over http(s) only, not SSH"
        return problem, "an https:// URL that can be cloned without a login"
    if field == REF:
        fault = "is a commit hash" if _is_commit(value) else "has characters that the runner refuses"
        problem = f"Git ref {value} {fault}, and only a branch or tag can be cloned"
        return problem, "a branch or tag made of letters, digits and . _ / - only"
    return f"the runner refuses {field} {value}, which leads outside the repository", "a path from its root"
