"""A request that is sent to a port which its Service does not have."""

from collections.abc import Callable

from bot.core.changes import Input, Risk
from bot.core.findings import Evidence, Finding, about
from bot.core.objects import Obj, maps_at, text_at
from bot.core.ref import Ref
from bot.core.wording import listed
from bot.fixes.plans import edit, replacing


def wrong_port(
    sender: Obj, rule: str, service: Obj | None, path: str, wanted: object, written: Callable[[str], object] = str
) -> Finding | None:
    """`wanted` is the number or name at `path`. `written` gives what to put there for a number."""
    ports = maps_at(service, "spec.ports")
    if not (service and ports) or text_at(service, "spec.type") == "ExternalName":
        return None
    if any(wanted in (port.get("port"), port.get("name")) for port in ports):
        return None
    name, numbers = Ref.of(service).brief, [str(port.get("port")) for port in ports]
    meant = [str(port.get("port")) for port in ports if port.get("targetPort") == wanted]
    blank = Input.among("PORT", f"The port of {name}", meant or numbers)._replace(number=True)
    intent = f"Set the backend's port to {blank.default or 'one of these'}"
    fix = edit(Ref.of(sender), intent, replacing(path, written(blank.blank)), Risk.SAFE, [blank])
    says = f"sends requests to port {wanted} of {name}, which has only port {listed(numbers)}"
    return about(sender, rule, says, [Evidence.at(sender, path, str(wanted))], fix)
