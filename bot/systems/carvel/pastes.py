"""The stderr of Carvel's tools and the rows of its kinds, as someone pastes them."""

import re
from collections.abc import Sequence

from bot.causes.cause import Cause
from bot.core.findings import Finding, Fix, Verdict
from bot.core.objects import Obj
from bot.core.pastes import AGE, Cells, ErrorForm, Heading, PastedError, Pastes, RowState
from bot.core.reader import Reader
from bot.core.ref import Kind, Ref
from bot.systems.carvel.errors import explain_stderr
from bot.systems.carvel.kinds import APP, INSTALL, RECONCILED, REPOSITORY

_SURVEY = f"pkgi,pkgr,{APP.resource}"
_TOOLS = (
    r"\b(kapp|ytt|vendir|kbld|imgpkg|kctrl): Error:|Preparing (?:kapp|template values):"
    r"|Expected to find at least one version|Stopped installing matched version"
)
_AWAITED = (
    r"(?:waiting on \w{1,12}|for resources:) \[?(?P<kind>[a-z0-9]{1,63})/(?P<name>[^\s/]{1,253})"
    r" \((?P<api_version>[\w./-]{1,300})\) (?:namespace: (?P<namespace>[a-z0-9-]{1,63})|cluster)"
)
_ERRORS = (
    ErrorForm(_TOOLS, "kapp-controller", _SURVEY, names=_AWAITED),
    ErrorForm(r"\bError: (?:execution error at|template: |(?:YAML )?parse error)", "helm", _SURVEY),
)
_OWNED = [kind.resource for kind in (INSTALL, REPOSITORY, APP)]
_HEADINGS = (
    Heading(
        r"(?m)^Name:? +(?P<name>\S+) *\nNamespace:? +(?P<namespace>\S+) *\n(?=Status |Metrics |Service Account  )",
        _OWNED,
    ),
    Heading(r"(?m)^Namespace:? +(?P<namespace>\S+) *\nName:? +(?P<name>\S+) *\n(?=Package|Source|Service Acc)", _OWNED),
    Heading(
        r"(?:PackageInstall|PackageRepository|package install) (?:reconciliation )?(?:for )?'(?P<name>[^\s']+)'", _OWNED
    ),
    Heading(r"(?m)^Resources in app '(?P<name>[^\s']+)'", ["kapp"]),
)
_DESCRIPTION = r"(?P<DESCRIPTION>(?:Reconcil|Delet|Canceled/|Paused).{0,400}?)"
_HEADLESS = (
    rf"(?P<AGE>{AGE}) +{_DESCRIPTION}",
    rf"(?P<PACKAGE_NAME>[\w-]+\.[\w.-]+) +(?:(?P<PACKAGE_VERSION>v?\d\S*) +)?{_DESCRIPTION} +(?P<AGE>{AGE})",
    rf"{_DESCRIPTION} +(?P<SINCE_DEPLOY>{AGE}) +(?P<AGE>{AGE})",
)
_STATES = {
    **dict.fromkeys(("Reconcile failed", "Delete failed"), Verdict.FAILING),
    **dict.fromkeys(("Reconciling", "Deleting"), Verdict.PROGRESSING),
    **dict.fromkeys(("Paused", "Canceled/paused"), Verdict.PAUSED),
}
_SUCCEEDED = "Reconcile succeeded"
_STAGES = {"Fetching": "fetch its source", "Templating": "render its templates", "Deploying": "deploy"}


async def _explain(error: PastedError, reader: Reader) -> Finding | None:
    text, ref = error.text, error.subject
    if ref.key not in RECONCILED and not any(re.search(form.pattern, text) for form in _ERRORS):
        return None
    if found := re.match(r"(Package \S{1,253}) not found", text):
        fix = Fix("Correct spec.packageRef.refName, or add the PackageRepository that has it.")
        cause = Cause("carvel.package-unknown", f"{found[1]} does not exist for its namespace", [fix])
        return cause.finding(ref, error.lead)
    return await explain_stderr(text, ref, reader)


def _kind_of(cells: Cells) -> Kind | None:
    if "DESCRIPTION" in cells and ("PACKAGE_NAME" in cells or "SINCE_DEPLOY" in cells):
        return INSTALL if "PACKAGE_NAME" in cells else APP
    return REPOSITORY if cells.get("DESCRIPTION", "").startswith((*_STATES, _SUCCEEDED)) else None


def _read_row(ref: Ref, cells: Cells) -> RowState | None:
    if ref.key not in RECONCILED:
        return None
    description = cells.get("DESCRIPTION", "")
    state, _, message = description.partition(": ")
    if state == _SUCCEEDED and ref.kind == REPOSITORY.kind:
        return RowState(Verdict.HEALTHY, "")
    verdict = Verdict.PAUSED if cells.get("PAUSED") == "true" else _STATES.get(state, Verdict.UNKNOWN)
    if "usefulErrorMessage" in message:
        stage = _STAGES.get(re.split("[ :]", message)[0], "delete" if state == "Delete failed" else "reconcile")
        return RowState(verdict, f"fails to {stage}. The error is in status.usefulErrorMessage")
    unread = ", but a row does not show what it deployed" if state == _SUCCEEDED else ""
    return RowState(verdict, f"reports {description or 'nothing yet'}{unread}", message)


def _kinds_with(status: Obj) -> Sequence[Kind]:
    return (INSTALL, REPOSITORY, APP) if "friendlyDescription" in status or "usefulErrorMessage" in status else ()


PASTES = Pastes(_ERRORS, _explain, _kind_of, _read_row, _HEADLESS, [REPOSITORY.kind], _HEADINGS, _kinds_with)
