"""The form that fills a fix's blanks. It never has a field for a secret."""

import json
from typing import NamedTuple, Self

from bot.core.changes import Input
from bot.core.errors import NoAnswer
from bot.core.findings import Fix
from bot.core.objects import Obj, map_at, text_at
from bot.core.wording import clip
from bot.render.blocks import plain_text
from bot.service.access import Asker
from bot.service.audit import audited
from bot.service.limits import enforce_rates
from bot.service.stored.records import Saved
from bot.service.verbs.fix import Fixes
from bot.slack.origin import SLACK_ERRORS, Origin, reason_of
from bot.slack.responder import Responder

FORM = "fill_in"

_MOST_CHOICES = 100


class Form(NamedTuple):
    """Slack keeps this with the open form, so that any replica can take it back."""

    id: str
    place: int
    channel: str
    thread_ts: str
    private: bool

    @classmethod
    def of(cls, body: Obj) -> Self:
        return cls(*json.loads(text_at(body, "view.private_metadata")))

    def origin(self, body: Obj) -> Origin:
        return Origin(text_at(body, "user.id"), self.channel, text_at(body, "user.team_id"), self.thread_ts)


async def open_form(responder: Responder, trigger: str, form: Form, saved: Saved) -> None:
    fix = _fix(saved, form.place)
    view = {
        "type": "modal",
        "callback_id": FORM,
        "private_metadata": json.dumps(form),
        "title": plain_text("Fill in the fix", 24),
        "submit": plain_text("Write the command", 24),
        "blocks": [{"type": "section", "text": plain_text(fix.text, 2000)}, *map(_field, fix.inputs)],
    }
    try:
        await responder.client.views_open(trigger_id=trigger, view=view)
    except SLACK_ERRORS as error:
        raise NoAnswer(f"Slack did not open the form ({reason_of(error)}). Press the button again.") from None


async def submit_form(responder: Responder, body: Obj, asker: Asker) -> None:
    """Authorised like a new question: access may have changed while the form was open."""
    service, form = responder.service, Form.of(body)
    with audited(asker, "fix"):
        await enforce_rates(asker, service.store, service.settings)
        saved = await service.stored.recall(form.id, asker)
        entered = map_at(body, "view.state.values")
        values = {
            one.name: _value(one, map_at(entered[one.name], "value"))
            for one in _fix(saved, form.place).inputs
            if one.name in entered
        }
        reply = service.fixes(saved.reply(stored=True), values, asker, only=form.place)
    await responder.deliver(form.origin(body), asker, reply.framed(private=form.private))


def _fix(saved: Saved, place: int) -> Fix:
    return Fixes(saved.diagnosis).fixes[place]


def _field(blank: Input) -> Obj:
    if blank.secret:
        note = f"{blank.name} is secret, so it stays a blank. Put it in at your terminal."
        return {"type": "context", "elements": [plain_text(note, 300)]}
    element: Obj = {"type": "plain_text_input", **({"initial_value": blank.default} if blank.default else {})}
    if blank.choices:
        options = {
            choice: {"text": plain_text(choice, 75), "value": str(place)}
            for place, choice in enumerate(blank.choices[:_MOST_CHOICES])
        }
        element = {"type": "static_select", "options": [*options.values()]}
        element |= {"initial_option": options[blank.default]} if blank.default in options else {}
    label = plain_text(clip(f"{blank.name}: {blank.about}", 200), 1500)
    return {"type": "input", "block_id": blank.name, "label": label, "element": element | {"action_id": "value"}}


def _value(blank: Input, entered: Obj) -> str:
    chosen = text_at(entered, "selected_option.value")
    return blank.choices[int(chosen)] if chosen else text_at(entered, "value").strip()
