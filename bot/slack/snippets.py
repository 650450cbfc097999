"""Attached text files. The bot's token goes with the request, so the request goes only to Slack's own file host."""

import asyncio
import json
import re
from contextlib import suppress

import aiohttp
from slack_sdk.web.async_client import AsyncWebClient
from yarl import URL

from bot.core.errors import NoAnswer
from bot.core.objects import Obj, int_at, text_at
from bot.settings import Feature, Settings
from bot.slack.origin import SLACK_ERRORS, reason_of

_MOST_FILES = 5
_MOST_LOOKUPS = 10
_MOST_REDIRECTS = 3
_FILE_HOSTS = {"slack.com": "https://files.slack.com", "slack-gov.com": "https://files.slack-gov.com"}
_NO_SCOPE = "the Slack app lacks the files:read scope"


def file_host(api_url: str) -> URL:
    api = URL(api_url)
    return URL(_FILE_HOSTS.get((api.host or "").removeprefix("www."), api.origin()))


def is_stub(file: Obj) -> bool:
    """In a channel shared with another organisation, Slack gives only a file's ID."""
    return "url_private" not in file


async def text_files(client: AsyncWebClient, files: list[Obj], settings: Settings) -> list[Obj]:
    """A stub that cannot be looked up stays, and reading it names the reason."""

    async def described(file: Obj) -> Obj:
        if is_stub(file) and settings.enables(Feature.SNIPPETS) and len(files) <= _MOST_LOOKUPS:
            with suppress(*SLACK_ERRORS):
                return dict((await client.files_info(file=text_at(file, "id")))["file"])
        return file

    return list(filter(_may_be_text, await asyncio.gather(*map(described, filter(_may_be_text, files)))))


def _may_be_text(file: Obj) -> bool:
    mimetype = "" if file.get("mode") == "snippet" else text_at(file, "mimetype")
    return not mimetype or re.match(r"text/|application/(?:x-)?(?:json|yaml)", mimetype) is not None


async def read_snippets(client: AsyncWebClient, files: list[Obj], settings: Settings) -> list[str]:
    """`paste_bytes` is for all of a message's files together."""
    if files and not settings.enables(Feature.SNIPPETS):
        raise _cannot_read("snippets are turned off in KUBEWHY_DISABLE")
    if len(files) > _MOST_FILES:
        raise _cannot_read(f"I take at most {_MOST_FILES} at once")
    contents: list[bytes] = []
    try:
        for stub in files:
            file = (await client.files_info(file=text_at(stub, "id")))["file"] if is_stub(stub) else stub
            if _may_be_text(file):
                contents.append(await _download(client, file, settings, sum(map(len, contents))))
    except (*SLACK_ERRORS, ValueError) as error:
        reason = reason_of(error)
        raise _cannot_read(_NO_SCOPE if reason == "missing_scope" else f"the download failed ({reason})") from None
    return [content.decode(json.detect_encoding(content), "replace") for content in contents]


async def _download(client: AsyncWebClient, file: Obj, settings: Settings, used: int) -> bytes:
    url, host = URL(text_at(file, "url_private")), file_host(settings.slack_api_base)
    if not _is_at(url, host):
        raise _cannot_read("it is not stored in Slack")
    _check_size(used + int_at(file, "size"), settings)
    assert client.session
    for _ in range(_MOST_REDIRECTS):
        headers = {"Authorization": f"Bearer {client.token}"}
        async with client.session.get(url, headers=headers, allow_redirects=False) as response:
            if "Location" not in response.headers:
                return await _body(response, settings, used)
            url = url.join(URL(response.headers["Location"]))
        if not _is_at(url, host):
            break
    raise _cannot_read(f"Slack sent me elsewhere, as it does when {_NO_SCOPE}")


async def _body(response: aiohttp.ClientResponse, settings: Settings, used: int) -> bytes:
    # Without the scope, Slack answers with its sign-in page.
    if response.status in (401, 403) or (response.ok and response.content_type == "text/html"):
        raise _cannot_read(_NO_SCOPE)
    if response.status != 200:
        raise _cannot_read(f"Slack answered with status {response.status}")
    content = bytearray()
    async for chunk in response.content.iter_chunked(2**16):
        content += chunk
        _check_size(used + len(content), settings)
    return bytes(content)


def _is_at(url: URL, host: URL) -> bool:
    return (url.scheme, url.host, url.port, url.user) == (host.scheme, host.host, host.port, None)


def _check_size(size: int, settings: Settings) -> None:
    if size > settings.paste_bytes:
        raise _cannot_read(f"it is larger than the limit of {settings.paste_bytes:,} bytes (KUBEWHY_PASTE_BYTES)")


def _cannot_read(why: str) -> NoAnswer:
    return NoAnswer(f"I cannot read the file: {why}. Paste the part that matters into a message instead.")
