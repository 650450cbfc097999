"""Up and down the objects of one attempt: Certificate, CertificateRequest, Order, Challenge."""

from bot.core.objects import Obj, is_owned_by, map_at, namespace_of, text_at
from bot.core.reader import Listing, Reader
from bot.core.ref import Kind, Ref, controller_of
from bot.inspection.pods import newest_first
from bot.systems.certmanager.kinds import CERTIFICATE, CLUSTER_ISSUER, ISSUER


async def certificate_of(obj: Obj, reader: Reader) -> Obj:
    """Empty for an issuer, and for a request that was made by hand."""
    for _ in range(3):
        if obj.get("kind") != CERTIFICATE.kind and (owner := controller_of(obj)):
            obj = (await reader.get(owner, optional=True)).obj or {}
    return obj if obj.get("kind") == CERTIFICATE.kind else {}


async def owned(owner: Obj, kind: Kind, reader: Reader) -> Listing:
    listing = await reader.list(kind, namespace_of(owner))
    return listing._replace(items=newest_first(item for item in listing.items if is_owned_by(item, owner)))


def issuer_of(obj: Obj) -> Ref:
    stated = map_at(obj, "spec.issuerRef")
    group, kind = text_at(stated, "group") or ISSUER.group, text_at(stated, "kind") or ISSUER.kind
    namespace = "" if (group, kind) == CLUSTER_ISSUER.key else namespace_of(obj)
    return Ref(group, kind, text_at(stated, "name"), namespace, ISSUER.version if group == ISSUER.group else "")
