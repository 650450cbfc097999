"""The ConfigMaps that Argo CD is installed with empty, and that its Pods cannot start without."""

from dataclasses import replace

from bot.core.changes import Risk
from bot.core.findings import Finding
from bot.core.kinds import CONFIG_MAP
from bot.core.reader import Reader
from bot.fixes.plans import create, plan

_HOLDS = {"argocd-gpg-keys-cm": "GPG keys", "argocd-tls-certs-cm": "repositories' certificates"}


async def installed_empty(finding: Finding, reader: Reader) -> Finding | None:
    holder = finding.lack.holder if finding.lack and not finding.lack.key else None
    if not (holder and holder.key == CONFIG_MAP.key and holder.name in _HOLDS):
        return None
    labels = {"app.kubernetes.io/name": holder.name, "app.kubernetes.io/part-of": "argocd"}  # It ignores one without.
    text = f"Create {holder.brief} empty, as Argo CD is installed. Then add any {_HOLDS[holder.name]} that it held."
    return replace(finding, fixes=(plan(text, Risk.SAFE, create(holder, {"metadata": {"labels": labels}})),))
