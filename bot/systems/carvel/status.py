"""Which error a status holds now, from which stage. Stages keep old results, and a retry looks like progress."""

import re
from enum import StrEnum
from typing import NamedTuple, Self

from bot.causes.messages import captured, flattened
from bot.core.findings import Evidence
from bot.core.objects import Condition, Obj, conditions_of, deleted_at, dig, int_at, map_at, text_at
from bot.core.ref import Ref

SUCCEEDED, RECONCILING = "ReconcileSucceeded", "Reconciling"
DELETION = ("Deleting", "DeleteFailed")
_FAILED = ("ReconcileFailed", "DeleteFailed")
_USEFUL = "status.usefulErrorMessage"
_LOG_LINE = r"(?m)^[EIW]\d{4} \d\d:\d\d:\d\d.*\n?"


class Stage(StrEnum):
    FETCH = "fetch"
    TEMPLATE = "template"
    DEPLOY = "deploy"
    DELETE = "delete"


_STAGE_SIGNS = (
    (Stage.DEPLOY, r"\s*(?:kapp: Error|Preparing kapp|Deploying)"),
    (Stage.FETCH, r"\s*(?:vendir: Error|imgpkg: Error|Fetching)"),
    (Stage.TEMPLATE, r"\s*(?:ytt: Error|kbld: Error|Error: |Templating|Preparing template)"),
)


class Failure(NamedTuple):
    obj: Obj
    text: str
    stage: Stage | None
    """None for an install's own errors, and where nothing tells."""
    field: str = ""
    """Where `text` stands in the object; empty for bare stderr."""

    @classmethod
    def of(cls, obj: Obj, text: str, stage: Stage | None = None, field: str = "") -> Self:
        text = re.sub(_LOG_LINE, "", text).strip() or text
        return cls(obj, text, Stage.DELETE if deleted_at(obj) else stage or _stage_in(text), field)

    @property
    def ref(self) -> Ref:
        return Ref.of(self.obj)

    @property
    def flat(self) -> str:
        return flattened(self.text)

    @property
    def tool(self) -> str:
        """Empty where the error is the controller's own."""
        tool = captured(r"(?m)^\s{0,8}(vendir|imgpkg|ytt|kbld|kapp): Error", self.text)
        if tool == "vendir" and re.search(r"with (?:image|imgpkgBundle) contents", self.flat):
            return "imgpkg"
        if not tool and self.stage is Stage.TEMPLATE and re.search(r"(?m)^Error: ", self.text):
            return "helm"
        return tool or ("kapp" if self.field.endswith("stdout") else "")

    @property
    def evidence(self) -> Evidence:
        return Evidence.at(self.obj, self.field, self.text) if self.field else Evidence("The error", self.text)


def condition(obj: Obj) -> Condition:
    """kapp-controller keeps one at a time."""
    for found in conditions_of(obj):
        if found.true:
            return found
    return Condition("", "", "", "", None)


def is_remote(obj: Obj) -> bool:
    return bool(map_at(obj, "spec.cluster")) and not text_at(obj, "spec.serviceAccountName")


def running_output(obj: Obj) -> str:
    """What kapp has printed so far, while it runs."""
    return text_at(obj, "status.deploy.stdout") if dig(obj, "status.deploy.finished") is not True else ""


def failure_of(obj: Obj) -> Failure | None:
    """The error of an App or a repository."""
    current, useful = condition(obj), text_at(obj, _USEFUL)
    if current.type in _FAILED:
        stage = _stage_in(current.message) or _first_failed_stage(obj)
        fields = (_USEFUL, f"status.{stage}.stderr", f"status.{stage}.error")
        field = next((field for field in fields if text_at(obj, field)), "")
        return Failure.of(
            obj, text_at(obj, field) or current.message or current.type, stage, field or "status.conditions"
        )
    if current.type == SUCCEEDED:
        return None
    if retried := _retried_error(running_output(obj)):
        return Failure.of(obj, retried, Stage.DEPLOY, "status.deploy.stdout")
    # What a deletion inherits from the last reconcile says nothing about it.
    if not useful or (deleted_at(obj) and not useful.startswith("Preparing kapp")):
        return None
    failure = Failure.of(obj, useful, field=_USEFUL)
    failure = failure._replace(stage=failure.stage or _first_failed_stage(obj))
    return None if _has_passed(failure) else failure


def install_failure(install: Obj) -> Failure | None:
    """An install's own errors stand in its condition; those of its App are copied to usefulErrorMessage."""
    current, useful = condition(install), text_at(install, _USEFUL)
    if current.type not in _FAILED:
        return None
    if useful and (not current.message or "usefulErrorMessage" in current.message or current.message == useful):
        return Failure.of(install, useful, field=_USEFUL)
    return Failure.of(install, current.message or current.type, field="status.conditions")


def _stage_in(text: str) -> Stage | None:
    return next((stage for stage, sign in _STAGE_SIGNS if re.match(sign, text)), None)


def _has_failed(obj: Obj, stage: Stage) -> bool:
    return bool(int_at(obj, f"status.{stage}.exitCode") or text_at(obj, f"status.{stage}.error"))


def _first_failed_stage(obj: Obj) -> Stage | None:
    return next((stage for stage in Stage if _has_failed(obj, stage)), None)


def _has_passed(failure: Failure) -> bool:
    """Whether the run under way has got past the point where the last one failed."""
    if failure.stage in (Stage.FETCH, Stage.TEMPLATE):
        return bool(map_at(failure.obj, f"status.{failure.stage}")) and not _has_failed(failure.obj, failure.stage)
    return not failure.tool and bool(running_output(failure.obj))


def _retried_error(stdout: str) -> str:
    """kapp retries some errors for minutes, and only its output shows them. Once applied, a resource is waited for."""
    _, retried, rest = stdout.rpartition("Retryable error: ")
    error, _, later = rest.partition("\n")
    resource = captured(r"resource (\S{1,320} \(\S{1,300}\))", error)
    resolved = "applying complete" in later or (resource and f"reconcile {resource}" in later)
    return error if retried and not resolved else ""
