"""The operator's real error, which its condition only hints at, and what that error means."""

import re
from typing import NamedTuple

from bot.causes.addresses import host_of
from bot.causes.cause import Cause
from bot.causes.clouds import unwrap
from bot.causes.credentials import key_references, renewal
from bot.causes.explain import explained_or_quoted
from bot.causes.messages import captured, flattened
from bot.causes.signatures import Sighting, recognise
from bot.core.analysis import Analysis
from bot.core.changes import Input, Risk
from bot.core.fieldpath import value_at
from bot.core.findings import Finding, Fix
from bot.core.kinds import SECRET
from bot.core.objects import Obj, condition_of, event_time, map_at, maps_at, namespace_of, text_at
from bot.core.pastes import ErrorForm, PastedError, Pastes
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import clip_middle, listed
from bot.fixes.plans import ask_for, edit, substitute
from bot.inspection import patience
from bot.inspection.reports import RETRIED, Report, message_of, warnings
from bot.systems.externalsecrets.kinds import EXTERNAL_SECRET
from bot.systems.externalsecrets.lifecycle import LIFECYCLE

_ENTRY = r"spec\.data(?:From)?\[\d{1,4}\]"


class Attempt(NamedTuple):
    """`it` to the signatures."""

    obj: Obj
    store: Obj

    @property
    def provider(self) -> str:
        name, settings = next(iter(map_at(self.store, "spec.provider").items()), ("", {}))
        address = text_at(settings, "server")
        return f"{name.capitalize()} at {host_of(address)}" if address else f"the {name} provider".replace("  ", " ")

    def entry(self, text: str) -> tuple[str, str]:
        """The path of the entry that an error is about, and the provider's key that it reads."""
        path = captured(f"({_ENTRY})", text)
        stated = value_at(self.obj, path) if path else None
        key = text_at(stated, "remoteRef.key") or text_at(stated, "extract.key")
        return path, captured(r"\(key: (\S{1,500})\)", text) or key or "what it asks for"


async def error_of(obj: Obj, reader: Reader) -> Report:
    """From its latest Warning. Once that has expired, from the operator's log."""
    ready = condition_of(obj, "Ready")
    events = [event for event in warnings(await reader.events(obj)) if RETRIED not in message_of(event)]
    if events and (ready.since is None or event_time(events[0]) >= ready.since - patience.MOMENT):
        return Report.of_event(obj, events[0])
    logged = await (await LIFECYCLE.controller(obj, reader)).errors_about(obj, reader)
    return next(iter(logged), Report.of_condition(obj, ready))


async def explained(error: Report, attempt: Attempt, lead: str, reader: Reader) -> Analysis:
    if cause := recognise(__package__, ["sync"], flattened(error.message), attempt):
        return cause.analysis(Ref.of(attempt.obj), lead, error.evidence)
    quote = str(unwrap(error.message.partition(", err: ")[2] or error.message))
    return await explained_or_quoted(error, "externalsecrets.unrecognised", attempt.obj, lead, reader, quote)


def of_entry(seen: Sighting) -> Cause | None:
    path, key = seen.it.entry(seen.text)
    return seen.cause(key=key) if path else None


def key_missing(seen: Sighting) -> Cause | None:
    if cause := of_entry(seen):
        path = seen.it.entry(seen.text)[0]
        field = f"{path}.{'extract' if 'dataFrom' in path else 'remoteRef'}.key"
        return cause.offering(_choice(seen, "Or, if another key is meant, correct it", field, "KEY"))
    return None


def property_missing(seen: Sighting) -> Cause | None:
    field = f"{seen.it.entry(seen.text)[0]}.remoteRef.property"
    if (cause := of_entry(seen)) and (fix := _choice(seen, "Name a property that it has", field, "PROPERTY")):
        return cause._replace(fixes=[fix, *cause.fixes])
    return cause


def _choice(seen: Sighting, intent: str, field: str, name: str) -> Fix | None:
    blank = Input(name, f"The {name.lower()} as {seen.it.provider} has it")
    return ask_for(Ref.of(seen.it.obj), intent, field, blank, Risk.SAFE) if value_at(seen.it.obj, field) else None


def login_refused(seen: Sighting) -> Cause:
    store, why = seen.it.store, clip_middle(seen.text.rpartition("* ")[2], 110)
    cause = seen.cause(why=why)._replace(blame=Ref.of(store) if store else None)
    for need in key_references(store, "spec.provider", namespace_of(seen.it.obj)):
        if need.key and need.ref.key == SECRET.key and need.ref.namespace and ".caProvider" not in need.path:
            renew = renewal(need.ref, need.key)
            return cause._replace(problem=f"{cause.problem}. It is from {need.ref.brief}", fixes=[renew, *cause.fixes])
    return cause


def unknown_variable(seen: Sighting) -> Cause:
    obj, wrong = seen.it.obj, seen("name")
    names = [text_at(entry, "secretKey") for entry in maps_at(obj, "spec.data")]
    cause = seen.cause(known=f". Its variables are {listed(names)}" * bool(names and not maps_at(obj, "spec.dataFrom")))
    if not (text := map_at(obj, "spec.target.template.data").get(seen("key"))):
        return cause
    used = set(re.findall(r"\.(\w+)", str(map_at(obj, "spec.target.template.data"))))
    blank = Input.among(
        "VARIABLE", "The secretKey to use", [name for name in names if name not in used] or names, wrong
    )
    # Only the action is quoted, since the rest of a template may hold a secret.
    actions = re.findall(rf"\{{\{{[^{{}}]*\.{re.escape(wrong)}\b[^{{}}]*\}}\}}", str(text))
    body = substitute({action: action.replace(f".{wrong}", f".{blank.blank}") for action in actions})
    fix = edit(Ref.of(obj), f"Replace .{wrong} in the template of {seen('key')}", body, Risk.SAFE, [blank])
    return cause._replace(fixes=[fix]) if actions else cause


async def _explain(error: PastedError, reader: Reader) -> Finding | None:
    is_ours = re.search(f"error processing {_ENTRY}|Error making API request|could not apply template", error.text)
    cause = is_ours and recognise(__package__, ["sync"], flattened(error.text), Attempt(error.subject.stub, {}))
    return cause.finding(error.subject, error.lead) if cause else None


PASTES = Pastes(
    [ErrorForm(f"error processing {_ENTRY}", "An ExternalSecret", "externalsecrets")],
    _explain,
    kind_of=lambda cells: EXTERNAL_SECRET if {"STORE", "STATUS"} <= cells.keys() else None,
)
