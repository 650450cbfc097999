"""The errors of Crossplane's functions and providers, and the rows of its kinds, as someone pastes them."""

from bot.core.findings import Finding
from bot.core.pastes import Cells, ErrorForm, PastedError, Pastes
from bot.core.reader import Reader
from bot.core.ref import Kind
from bot.systems.crossplane.kinds import PACKAGES
from bot.systems.crossplane.messages import explain_message

_FUNCTION = r"cannot compose resources: |cannot select Composition|[Pp]ipeline step \\?\""
_PROVIDER = (
    r"\b(?:connect|observe|create|update|delete|apply|destroy) failed: |cannot resolve references: "
    r"|cannot determine creation result|operation error \w{1,40}: |googleapi: Error"
)
_ERRORS = (
    ErrorForm(_FUNCTION, "Crossplane", "composite", "The composite cannot be composed", in_logs=True),
    ErrorForm(_PROVIDER, "a provider", "managed", "The provider fails", in_logs=True),
)
_CATEGORIES = {"EXTERNAL_NAME": "managed", "COMPOSITION": "composite", "CONNECTION_SECRET": "claim"}


async def _explain(error: PastedError, reader: Reader) -> Finding | None:
    cause = explain_message(error.text)
    return cause.finding(error.subject, error.lead) if cause else None


def _kind_of(cells: Cells) -> Kind | None:
    if {"INSTALLED", "HEALTHY", "PACKAGE"} <= cells.keys():
        return next((kind for kind in PACKAGES.values() if f"/{kind.kind.lower()}-" in cells["PACKAGE"]), None)
    categories = (name for column, name in _CATEGORIES.items() if column in cells)
    return next((Kind("", "", "", name, namespaced=name == "claim") for name in categories), None)


PASTES = Pastes(_ERRORS, _explain, _kind_of, telling_kinds=["Usage", "ClusterUsage"])
