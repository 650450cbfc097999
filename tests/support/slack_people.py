"""What people do in Slack, as the payloads that Slack then sends to the bot."""

import asyncio
import json
import time
from urllib.parse import urlencode
from uuid import uuid4

import aiohttp
from slack_sdk.signature import SignatureVerifier

from tests.support.processes import PATIENCE
from tests.support.slack_api import BOT_USER, SIGNING_SECRET, TEAM

USER, CHANNEL = "U0ASKER", "C0TEAMBAR1"


class People:
    """Each action returns once it is acknowledged. With `settle` it waits for the answer, and returns what was sent."""

    def __init__(self, slack, *, events_url=None, settle=None, socket=-1):
        self.slack = slack
        self._events_url = events_url
        self._settle = settle
        self._socket = socket

    async def command(self, text, *, channel=CHANNEL, user=USER, name="/debug"):
        return await self.deliver("slash_commands", self.command_payload(text, channel, user, name))

    def command_payload(self, text, channel=CHANNEL, user=USER, name="/debug"):
        place = {"channel_id": channel, "user_id": user, "team_id": TEAM, "trigger_id": uuid4().hex}
        return {"command": name, "text": text, "response_url": self.slack.response_url(channel, user), **place}

    async def click(self, message, label, *, user=USER, team=TEAM, index=0):
        payload = {
            "type": "block_actions",
            "team": {"id": TEAM},
            "user": {"id": user, "team_id": team},
            "actions": [message.buttons(label)[index]],
            "container": {"type": "view"},
            "trigger_id": uuid4().hex,
        }
        if message.via != "home":
            private = bool(message.only_for)
            place = {"channel_id": message.channel, "message_ts": message.ts, "is_ephemeral": private}
            payload["container"] = {"type": "message", **place}
            payload["response_url"] = self.slack.response_url(message.channel, user, message)
            if not private:
                payload["message"] = {"ts": message.ts, "thread_ts": message.thread_ts or message.ts}
        return await self.deliver("interactive", payload)

    async def submit(self, form, *, user=USER, **entered):
        """A field keeps its initial value unless it is given another. A choice is given by its label."""
        values = {}
        for block in (block for block in form["blocks"] if block["type"] == "input"):
            field, given = block["element"], entered.get(block["block_id"])
            chosen = [one for one in field.get("options", []) if one["text"]["text"] == given]
            state = {"selected_option": chosen[0] if chosen else field.get("initial_option")}
            state = state if "options" in field else {"value": given or field.get("initial_value")}
            values[block["block_id"]] = {field["action_id"]: state}
        who = {"team": {"id": TEAM}, "user": {"id": user, "team_id": TEAM}}
        view = form | {"state": {"values": values}}
        return await self.deliver("interactive", {"type": "view_submission", "view": view, **who})

    async def mention(self, text, *, channel=CHANNEL, user=USER, **fields):
        event = {"type": "app_mention", "user": user, "channel": channel, "text": f"<@{BOT_USER}> {text}"}
        return await self.event({**event, "ts": self.slack.new_ts(), "team": TEAM, **fields})

    async def event(self, event, **envelope):
        payload = {"type": "event_callback", "team_id": TEAM, "event_id": uuid4().hex, "event": event, **envelope}
        return await self.deliver("events_api", payload)

    async def deliver(self, kind, payload):
        before = len(self.slack.sent)
        async with asyncio.timeout(PATIENCE):
            if self._events_url:
                assert await self.post(kind, payload) == 200
            else:
                await self._over_socket(kind, payload)
        if self._settle:
            await self._settle()
        return self.slack.sent[before:]

    async def post(self, kind, payload, *, secret=SIGNING_SECRET, timestamp=None):
        """Over HTTP; returns the status."""
        if kind == "events_api":
            body, content_type = json.dumps(payload), "application/json"
        else:
            form = payload if kind == "slash_commands" else {"payload": json.dumps(payload)}
            body, content_type = urlencode(form), "application/x-www-form-urlencoded"
        timestamp = timestamp or str(int(time.time()))
        signature = SignatureVerifier(secret).generate_signature(timestamp=timestamp, body=body)
        headers = {"Content-Type": content_type, "X-Slack-Request-Timestamp": timestamp, "X-Slack-Signature": signature}
        async with aiohttp.request("POST", self._events_url, data=body, headers=headers) as response:
            return response.status

    async def _over_socket(self, kind, payload):
        socket = (await self.slack.until(lambda: self.slack.sockets))[self._socket]
        acknowledged = self.slack.acks[envelope := uuid4().hex] = asyncio.get_running_loop().create_future()
        await socket.send_json({"envelope_id": envelope, "type": kind, "payload": payload})
        await acknowledged
