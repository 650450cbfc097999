"""Flux's errors and the output of its command line, in pasted text."""

import re

from bot.causes.manifests import Delivery, explain_delivery
from bot.core.findings import Finding
from bot.core.pastes import ErrorForm, Heading, PastedError, Pastes
from bot.core.reader import Reader
from bot.systems.flux.kinds import KUSTOMIZATION, RELEASE

_STAGES = r"kustomize build failed: |kustomization path not found: |Helm (?:install|upgrade) failed for release "


async def _explain(error: PastedError, reader: Reader) -> Finding | None:
    cause = re.search(_STAGES, error.text) and await explain_delivery(error.text, Delivery(error.subject.stub, None))
    return cause.finding(error.subject, error.lead) if cause else None


PASTES = Pastes(
    [ErrorForm(_STAGES, "Flux", "kustomizations,helmreleases")],
    _explain,
    headings=[
        Heading(rf"► annotating {kind.kind} (?P<name>\S+) in (?P<namespace>\S+) ", [kind.ref("").resource])
        for kind in (KUSTOMIZATION, RELEASE)
    ],
)
