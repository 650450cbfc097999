"""A stand-in for Slack's side: the Web API, response URLs, files and Socket Mode. It refuses what Slack refuses."""

import asyncio
import itertools
import math
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field

from aiohttp import web

from tests.support import block_limits
from tests.support.processes import PATIENCE

BOT_TOKEN, APP_TOKEN, SIGNING_SECRET = "xoxb-test", "xapp-test", "test-signing-secret"
TEAM, BOT_USER = "T0HOME", "U0BOT"
SCOPES = [
    "commands",
    "chat:write",
    "app_mentions:read",
    "files:write",
    "files:read",
    "im:history",
    "channels:read",
    "groups:read",
    "users:read",
]


class SlackError(Exception):
    pass


@dataclass
class Sent:
    """A message as people see it."""

    via: str
    channel: str
    ts: str
    payload: dict
    only_for: str = ""

    @property
    def thread_ts(self):
        return self.payload.get("thread_ts", "")

    @property
    def text(self):
        return block_limits.text_of(self.payload["blocks"])

    def buttons(self, label=None):
        found = [part for part in block_limits.parts_of(self.payload) if part.get("type") == "button"]
        return [button for button in found if label in (None, button["text"]["text"])]


@dataclass
class Upload:
    name: str
    content: bytes = b""
    channel: str = ""
    thread_ts: str = ""


@dataclass
class SlackApi:
    sent: list = field(default_factory=list)
    """Every post, update and deletion, in order."""
    uploads: list = field(default_factory=list)
    homes: dict = field(default_factory=dict)
    forms: list = field(default_factory=list)
    calls: Counter = field(default_factory=Counter)
    scopes: list = field(default_factory=lambda: list(SCOPES))
    not_joined: set = field(default_factory=set)
    private: set = field(default_factory=set)
    """Channels that the bot cannot even look up unless it has joined."""
    ext_shared: set = field(default_factory=set)
    users: dict = field(default_factory=dict)
    """What users.info says of those who are not plain members."""
    enterprise: str = ""
    files: dict = field(default_factory=dict)
    """What people have attached, by the name under /files/."""
    failures: defaultdict = field(default_factory=lambda: defaultdict(deque))
    """Error codes for a method's next calls. `ratelimited` is a 429."""
    max_bytes: int = block_limits.MESSAGE_BYTES
    posts_left: float = math.inf
    """chat.postMessage answers 429 once these are used up."""
    sockets: list = field(default_factory=list)
    acks: dict = field(default_factory=dict)

    async def __aenter__(self):
        self._changed = asyncio.Condition()
        self.accepting = asyncio.Event()
        """Cleared, a new socket has to wait."""
        self.accepting.set()
        self._serial = itertools.count(1)
        self._response_urls, self._uploading, self._tickets = {}, {}, set()
        app = web.Application(client_max_size=2**26)
        app.router.add_route("*", "/api/{method}", self._api)
        app.router.add_post("/respond/{id}", self._respond)
        app.router.add_post("/upload/{id}", self._upload)
        app.router.add_get("/files/{name}", self._download)
        app.router.add_get("/socket", self._socket)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *error):
        await self._runner.cleanup()

    async def until(self, probe):
        """The probe's first true result. It is tried again whenever the bot does something."""
        async with asyncio.timeout(PATIENCE), self._changed:
            return await self._changed.wait_for(probe)

    async def message_with(self, words, since=0):
        return await self.until(lambda: next((sent for sent in self.sent[since:] if words in sent.text), None))

    def new_ts(self):
        return f"1700000000.{next(self._serial):06}"

    def response_url(self, channel, user, message=None):
        key = self.new_ts()
        self._response_urls[key] = {"channel": channel, "user": user, "message": message, "uses": 0}
        return f"{self.url}/respond/{key}"

    async def _announce(self):
        async with self._changed:
            self._changed.notify_all()

    async def _api(self, request):
        method = request.match_info["method"]
        self.calls[method] += 1
        is_json = request.content_type == "application/json" and request.can_read_body
        body = await request.json() if is_json else {**request.query, **await request.post()}
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        try:
            if token != (APP_TOKEN if method == "apps.connections.open" else BOT_TOKEN):
                raise SlackError("invalid_auth")
            if self.failures[method]:
                raise SlackError(self.failures[method].popleft())
            result = {"ok": True, **getattr(self, "_" + method.replace(".", "_").lower())(body)}
        except SlackError as error:
            result = {"ok": False, "error": str(error)}
        await self._announce()
        status = 429 if result.get("error") == "ratelimited" else 200
        return web.json_response(
            result, status=status, headers={"Retry-After": "0", "X-OAuth-Scopes": ",".join(self.scopes)}
        )

    def _auth_test(self, body):
        return {
            "user_id": BOT_USER,
            "bot_id": "B0BOT",
            "team_id": TEAM,
            "team": "Test",
            **({"enterprise_id": self.enterprise} if self.enterprise else {}),
            "url": "https://test.slack.com/",
        }

    def _apps_connections_open(self, body):
        self._tickets.add(ticket := self.new_ts())
        return {"url": f"{self.url.replace('http', 'ws')}/socket?ticket={ticket}"}

    def _conversations_info(self, body):
        if body["channel"] in self.private:
            self._require(body["channel"], "groups:read", "channel_not_found")
        else:
            self._require("", "channels:read")
        facts = {
            "is_ext_shared": body["channel"] in self.ext_shared,
            "is_member": body["channel"] not in self.not_joined,
        }
        return {"channel": {"id": body["channel"], **facts}}

    def _users_info(self, body):
        self._require("", "users:read")
        return {"user": {"id": body["user"], "team_id": TEAM, **self.users.get(body["user"], {})}}

    def _chat_postmessage(self, body):
        if self.posts_left < 1:
            raise SlackError("ratelimited")
        self.posts_left -= 1
        self._require(body["channel"], "chat:write")
        return {"channel": body["channel"], "ts": self._record("post", body["channel"], self.new_ts(), body).ts}

    def _chat_postephemeral(self, body):
        self._require(body["channel"], "chat:write")
        return {"message_ts": self._record("ephemeral", body["channel"], self.new_ts(), body, body["user"]).ts}

    def _chat_update(self, body):
        if not any((sent.via, sent.channel, sent.ts) == ("post", body["channel"], body["ts"]) for sent in self.sent):
            raise SlackError("message_not_found")
        if len(body["text"]) > 4000:
            raise SlackError("msg_too_long")
        return {"ts": self._record("update", body["channel"], body["ts"], body).ts}

    def _views_publish(self, body):
        if error := block_limits.refusal(body["view"]["blocks"], most=100, max_bytes=250_000):
            raise SlackError(error)
        self.homes[body["user_id"]] = Sent("home", "", "", body["view"])
        return {}

    def _views_open(self, body):
        view = body["view"]
        if not body.get("trigger_id") or len(view["private_metadata"]) > 3000 or len(view["title"]["text"]) > 24:
            raise SlackError("invalid_arguments")
        if error := block_limits.refusal(view["blocks"], most=100, max_bytes=250_000):
            raise SlackError(error)
        self.forms.append(view)
        return {}

    def _files_getuploadurlexternal(self, body):
        self._require("", "files:write")
        self._uploading[key := self.new_ts()] = Upload(body["filename"])
        return {"upload_url": f"{self.url}/upload/{key}", "file_id": key}

    def _files_completeuploadexternal(self, body):
        self._require(body["channel_id"], "files:write")
        (key,) = [key for key in self._uploading if key in body["files"]]
        self.uploads.append(upload := self._uploading.pop(key))
        upload.channel, upload.thread_ts = body["channel_id"], body.get("thread_ts", "")
        return {"files": [{"id": key}]}

    def _require(self, channel, scope, error="not_in_channel"):
        if scope not in self.scopes:
            raise SlackError("missing_scope")
        if channel in self.not_joined:
            raise SlackError(error)

    def _record(self, via, channel, ts, payload, only_for=""):
        if error := block_limits.refusal(payload["blocks"], max_bytes=self.max_bytes):
            raise SlackError(error)
        self.sent.append(Sent(via, channel, ts, payload, only_for))
        return self.sent[-1]

    async def _respond(self, request):
        target, body = self._response_urls[request.match_info["id"]], await request.json()
        target["uses"] += 1
        original = target["message"]
        try:
            if target["uses"] > 5:
                raise SlackError("used_url")
            if original and body.get("delete_original"):
                self._record("delete", original.channel, original.ts, {"blocks": []}, original.only_for)
            elif original and body.get("replace_original", True):
                self._record("update", original.channel, original.ts, body, original.only_for)
            else:
                only_for = "" if body.get("response_type") == "in_channel" else target["user"]
                if only_for:
                    body.pop("thread_ts", None)
                self._record("response_url", target["channel"], self.new_ts(), body, only_for)
        except SlackError as error:
            return web.Response(status=400, text=str(error))
        await self._announce()
        return web.Response(text="ok")

    async def _upload(self, request):
        self._uploading[request.match_info["id"]].content = await request.read()
        return web.Response(text="OK")

    async def _download(self, request):
        self.calls["download"] += 1
        if request.headers.get("Authorization") != f"Bearer {BOT_TOKEN}" or "files:read" not in self.scopes:
            return web.Response(text="<html>Sign in to Slack</html>", content_type="text/html")
        return web.Response(body=self.files[request.match_info["name"]], content_type="text/plain")

    async def _socket(self, request):
        if request.query.get("ticket") not in self._tickets:
            raise web.HTTPUnauthorized
        self._tickets.remove(request.query["ticket"])
        if self.failures["handshake"] and self.failures["handshake"].popleft():
            raise web.HTTPBadGateway
        await self.accepting.wait()
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"type": "hello"})
        self.sockets.append(socket)
        await self._announce()
        try:
            async for message in socket:
                ack = message.json()
                self.acks.pop(ack["envelope_id"]).set_result(ack)
        finally:
            self.sockets.remove(socket)
            await self._announce()
        return socket
