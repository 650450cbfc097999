"""The baseline: a process that takes a command from the socket, replays requests and posts a ready-made message.

It decodes each JSON answer and follows paging. It has no store, no redaction, no rules and no templates.
"""

import asyncio
import json
import ssl
import sys
from pathlib import Path
from typing import Any

import aiohttp


async def serve(plan: dict[str, Any]) -> None:
    tls = aiohttp.TCPConnector(ssl=ssl.create_default_context(cafile=plan["certificate"]))
    async with (
        aiohttp.ClientSession(plan["server"], connector=tls, headers=_bearer(plan["token"])) as cluster,
        aiohttp.ClientSession(plan["slack"], headers=_bearer(plan["slack_token"])) as slack,
        slack.post("/api/apps.connections.open", headers=_bearer(plan["app_token"])) as opened,
        slack.ws_connect((await opened.json())["url"]) as socket,
        asyncio.TaskGroup() as tasks,
    ):

        async def fetch(method: str, path: str, accept: str, body: str) -> None:
            query: dict[str, str] | None = {}
            headers = {"Accept": accept, "Content-Type": "application/json"}
            while query is not None:
                async with cluster.request(method, path, params=query, data=body or None, headers=headers) as response:
                    content = await response.read()
                answer = json.loads(content) if response.content_type == "application/json" else {}
                token = answer.get("metadata", {}).get("continue")
                query = {"continue": token} if token else None

        async def reply(channel: str) -> None:
            for requests in plan["rounds"]:
                await asyncio.gather(*(fetch(*request) for request in requests))
            async with slack.post("/api/chat.postMessage", json=plan["message"] | {"channel": channel}) as response:
                await response.read()

        async for message in socket:
            if "envelope_id" in (envelope := message.json()):
                await socket.send_json({"envelope_id": envelope["envelope_id"]})
                tasks.create_task(reply(envelope["payload"]["channel_id"]))


def _bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}


if __name__ == "__main__":
    asyncio.run(serve(json.loads(Path(sys.argv[1]).read_text())))
