"""Files into a thread."""

from slack_sdk.errors import SlackRequestError
from slack_sdk.web.async_client import AsyncWebClient

from bot.core.errors import NoAnswer
from bot.core.zipping import zipped
from bot.slack.origin import SLACK_ERRORS, reason_of

NOT_A_MEMBER = "I am not a member of this conversation. Invite me to the channel"
_REASONS = {
    "not_in_channel": NOT_A_MEMBER,
    "channel_not_found": NOT_A_MEMBER,
    "missing_scope": "the Slack app lacks the files:write scope",
    "file_uploads_disabled": "this workspace has file uploads turned off",
}


def cannot_upload(why: str) -> NoAnswer:
    return NoAnswer(f"I cannot upload the file: {why}. The same command in a terminal writes it to disk.")


async def upload(client: AsyncWebClient, name: str, files: str | dict[str, str], channel: str, thread_ts: str) -> None:
    """One file as it is, or a folder of them zipped."""
    name, content = (name, files.encode()) if isinstance(files, str) else (f"{name}.zip", zipped(name, files))
    try:
        await client.files_upload_v2(channel=channel, thread_ts=thread_ts, filename=name, title=name, content=content)
    except (*SLACK_ERRORS, SlackRequestError) as error:
        raise cannot_upload(_REASONS.get(reason := reason_of(error), f"Slack answered {reason}")) from None
