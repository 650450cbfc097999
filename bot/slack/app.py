"""The Bolt app. Listeners only acknowledge and hand over, so that no diagnosis can make Slack wait."""

import logging
import re
from functools import partial
from typing import Any

from slack_bolt.async_app import AsyncAck, AsyncApp
from slack_bolt.authorization import AuthorizeResult

from bot.settings import Feature
from bot.slack.buttons import Click, handle_click
from bot.slack.forms import FORM, Form, submit_form
from bot.slack.home import show_home
from bot.slack.incoming import Incoming, is_from_bot
from bot.slack.manifest import SHORTCUT
from bot.slack.mentions import Conversation, attend
from bot.slack.origin import Origin
from bot.slack.responder import Responder
from bot.slack.unanswered import Asked

Payload = dict[str, Any]


def build_app(responder: Responder) -> AsyncApp:
    settings = responder.service.settings
    secret = settings.slack_signing_secret.get_secret_value() if settings.slack_signing_secret else ""

    async def authorize() -> AuthorizeResult:
        """Known since start-up. Bolt's own look-up would call auth.test once for each request of a cold burst."""
        workspace = responder.workspace
        return AuthorizeResult(enterprise_id=None, team_id=workspace.team, bot_user_id=workspace.bot_user)

    app = AsyncApp(
        client=responder.client,
        authorize=authorize,
        signing_secret=secret,
        request_verification_enabled=settings.slack_app_token is None,
        process_before_response=True,
        logger=logging.getLogger("slack_bolt"),
    )

    @app.command(settings.command)
    async def slash_command(ack: AsyncAck, command: Payload) -> None:
        # Slack offers the command only inside the organisation.
        user, channel, url = command["user_id"], command["channel_id"], command.get("response_url", "")
        origin = Origin(user, channel, responder.workspace.team, response_url=url)
        text = command.get("text", "")
        responder.accept(origin, partial(responder.run_typed, origin, text), (origin, text))
        await ack()

    @app.action(re.compile(""))
    async def button(ack: AsyncAck, body: Payload) -> None:
        click = Click.parse(body)
        responder.accept(click.origin, partial(handle_click, responder, click))
        await ack()

    @app.view(FORM)
    async def form_submitted(ack: AsyncAck, body: Payload) -> None:
        responder.accept(Form.of(body).origin(body), partial(submit_form, responder, body))
        await ack()

    @app.event("app_home_opened")
    async def home_opened(event: Payload) -> None:
        if event.get("tab") == "home" and settings.enables(Feature.HOME):
            responder.accept(Origin(event["user"], ""), lambda asker: show_home(responder, asker.user))

    _listen_to_messages(app, responder)
    return app


def resume(responder: Responder, asked: Asked) -> None:
    """What a replica that died had acknowledged."""
    if isinstance(asked, Incoming):
        responder.accept(asked.origin, lambda asker: Conversation(responder, asked, asker).answer())
    else:
        responder.accept(asked[0], partial(responder.run_typed, *asked))


def _listen_to_messages(app: AsyncApp, responder: Responder) -> None:
    def hear(body: Payload, feature: Feature) -> None:
        event = body["event"]
        # Edits and deletions in a DM are subtypes too.
        is_said = event.get("subtype") in (None, "file_share", "thread_broadcast") and "user" in event
        if responder.service.settings.enables(feature) and is_said and not is_from_bot(event):
            attend(responder, Incoming.from_event(body))

    @app.event("app_mention")
    async def mention(body: Payload, event: Payload) -> None:
        hear(body, Feature.DMS if event["channel"].startswith("D") else Feature.MENTIONS)

    @app.event("message")
    async def direct_message(body: Payload, event: Payload) -> None:
        if event.get("channel_type") == "im":
            hear(body, Feature.DMS)

    @app.message_shortcut(SHORTCUT)
    async def shortcut(ack: AsyncAck, body: Payload) -> None:
        attend(responder, Incoming.from_shortcut(body))
        await ack()
