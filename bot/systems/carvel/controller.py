"""kapp-controller itself: where it runs, and its settings."""

import asyncio
from collections.abc import Sequence

from bot.causes.messages import captured
from bot.core.kinds import API_SERVICE, DEPLOYMENT
from bot.core.objects import Obj, maps_at, text_at, texts_at
from bot.core.reader import Reader
from bot.inspection.controllers import Controller, running
from bot.inspection.memo import once
from bot.systems.carvel.kinds import CONTROLLER_NAMESPACES, GLOBAL_NAMESPACES, PACKAGING_API

_NAME = "kapp-controller"


async def find_deployment(obj: Obj, reader: Reader) -> Obj | None:
    """It stands beside the Service of the packaging API."""
    registration = (await reader.get(API_SERVICE.ref(PACKAGING_API), optional=True)).obj
    home = text_at(registration, "spec.service.namespace")
    refs = (DEPLOYMENT.ref(_NAME, namespace) for namespace in ([home] if home else CONTROLLER_NAMESPACES))
    reads = await asyncio.gather(*(reader.serving(obj).get(ref, optional=True) for ref in refs))
    return next((read.obj for read in reads if read.obj), None)


async def find_controller(obj: Obj, reader: Reader) -> Controller:
    async def find() -> Controller:
        return await running(_NAME, await find_deployment(obj, reader), obj, reader)

    return await once(reader, _NAME, find)


def global_namespaces(deployment: Obj | None) -> Sequence[str]:
    """The one whose Packages every namespace sees, or the usual ones where its flag cannot be read."""
    containers = maps_at(deployment, "spec.template.spec.containers")
    flags = " ".join(argument for container in containers for argument in texts_at(container, "args"))
    named = captured(r"-packaging-global-namespace[= ]([a-z0-9-]{1,63})", flags)
    return [named] if named else GLOBAL_NAMESPACES
