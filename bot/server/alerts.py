"""`POST /alerts`. It answers once the channels have been told, so that the sender retries what a dying replica took."""

import asyncio
import hmac
import logging
from collections import Counter
from collections.abc import Callable
from itertools import starmap

from aiohttp import web
from pydantic import ValidationError

from bot.commands.webhook import SentAlert, Webhook
from bot.core.wording import counted
from bot.service.access import Refused
from bot.service.incidents.alerts import Intake
from bot.service.incidents.desk import Unheard, Voice
from bot.service.incidents.routing import Destination, destination_of
from bot.service.limits import Busy
from bot.service.metrics import ALERTS
from bot.service.service import Service

log = logging.getLogger(__name__)


def alert_routes(service: Service, voice: Callable[[str, str], Voice]) -> list[web.RouteDef]:
    """None without a token."""
    if (token := service.settings.alerts_token) is None:
        return []

    async def deliver(to: Destination | None, alerts: list[SentAlert]) -> str:
        if to is None:
            return "unrouted"
        try:
            await Intake(service, voice("", to.channel), to.cluster).take(alerts)
        except (Unheard, Busy):
            return "undelivered"
        except Refused:
            return "refused"
        return "taken"

    async def receive(request: web.Request) -> web.Response:
        scheme, _, given = request.headers.get("Authorization", "").partition(" ")
        is_right = hmac.compare_digest(given.strip().encode(errors="replace"), token.get_secret_value().encode())
        if not (is_right and scheme.lower() == "bearer"):
            raise web.HTTPUnauthorized(headers={"WWW-Authenticate": "Bearer"})
        webhook = await _body(request, service.settings.alerts_bytes)
        routed: dict[Destination | None, list[SentAlert]] = {}
        for alert in webhook.alerts:
            routed.setdefault(destination_of(alert, webhook.receiver, service.policy.config), []).append(alert)
        outcomes = Counter[str]()
        for outcome, alerts in zip(
            await asyncio.gather(*starmap(deliver, routed.items())), routed.values(), strict=True
        ):
            outcomes[outcome] += len(alerts)
            ALERTS.labels(outcome).inc(len(alerts))
        return _response(outcomes)

    return [web.post("/alerts", receive)]


async def _body(request: web.Request, limit: int) -> Webhook:
    try:
        return Webhook.model_validate_json(await request.clone(client_max_size=limit + 1).read())
    except web.HTTPRequestEntityTooLarge:
        said = f"The body is larger than {limit:,} bytes (KUBEWHY_ALERTS_BYTES). Set max_alerts in the sender.\n"
        raise web.HTTPRequestEntityTooLarge(limit, text=said) from None
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"][:3])) or "body"
        raise web.HTTPBadRequest(text=f"This is not Alertmanager's webhook: {place}: {fault['msg']}.\n") from None


def _response(outcomes: Counter[str]) -> web.Response:
    """A sender tries again after a 5xx, and counts any other error as a failed notification."""
    problems = {
        "undelivered": (503, "could not be posted just now. Is the bot a member of the channel?"),
        "refused": (422, "would go to a channel that is shared with another organisation."),
        "unrouted": (422, "matched none of the config's alertRoutes."),
    }
    for outcome, (status, problem) in problems.items():
        if outcomes[outcome]:
            log.warning("%s %s", (alerts := counted(outcomes[outcome], "alert")), problem)
            return web.Response(status=status, text=f"{alerts} {problem}\n")
    return web.Response(text="ok\n")
