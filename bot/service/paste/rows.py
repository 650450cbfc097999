"""What a table's row names and says. A system reads its own kinds' rows; the rest go by kubectl's conventions."""

import re

from bot.cluster.catalog import Catalog
from bot.core import kinds
from bot.core.fieldpath import leaves
from bot.core.findings import Verdict, worst
from bot.core.objects import Condition, conditions_of, text_at, texts_at
from bot.core.pastes import Cells, PastedError, RowState
from bot.core.reader import Reader
from bot.core.wording import clip_middle, quoting, span_in
from bot.inspection import patience
from bot.inspection.status.reading import VERDICTS
from bot.inspection.status.vocabulary import Tone, tone_of
from bot.service.paste.accounts import Account
from bot.service.paste.answer import Named, Statement
from bot.service.paste.errors import explained
from bot.service.paste.tables import Row
from bot.systems import paste_hooks

_KINDS_BY_COLUMNS = (
    ({"READY", "STATUS", "RESTARTS"}, kinds.POD),
    ({"DESIRED", "CURRENT", "UP_TO_DATE"}, kinds.DAEMON_SET),
    ({"READY", "UP_TO_DATE", "AVAILABLE"}, kinds.DEPLOYMENT),
    ({"STATUS", "VOLUME", "CAPACITY"}, kinds.VOLUME_CLAIM),
    ({"STATUS", "ROLES", "VERSION"}, kinds.NODE),
    ({"STATUS", "COMPLETIONS"}, kinds.JOB),
)
_CONDITIONS = ("READY", "SYNCED", "HEALTHY", "INSTALLED", "AVAILABLE", "ESTABLISHED", "OFFERED")
_PHASES = ("STATUS", "STATE", "PHASE", "DESCRIPTION", "SYNC_STATUS", "HEALTH_STATUS")
_CONTAINER_REASON = r"ontainerStatuses\[\d+\]\.\w+\.(?:waiting|terminated)\.reason$"
_FLAGS = {"true": Verdict.HEALTHY, "false": Verdict.FAILING, "unknown": Verdict.PROGRESSING, "": Verdict.UNKNOWN}
_POD_STATES = {
    "CrashLoopBackOff": "is in a crash loop: a container keeps exiting",
    "Error": "has a container that exited with an error",
    "OOMKilled": "runs out of memory: a container was OOMKilled",
    "ImagePullBackOff": "cannot pull an image",
    "ErrImagePull": "cannot pull an image",
    "InvalidImageName": "names an invalid image",
    "CreateContainerConfigError": "cannot configure a container, usually because a Secret, ConfigMap or key is missing",
    "Pending": "is Pending, usually because no node or volume suits it",
    "ContainerCreating": "has no containers yet, usually because a volume or the network is not ready",
    "Evicted": "was evicted from its node",
    "Terminating": "is being deleted",
}


def named_by(row: Row, catalog: Catalog) -> Named:
    """By the kind that was typed or printed, else by the columns."""
    by_columns = [kind for columns, kind in _KINDS_BY_COLUMNS if columns <= row.cells.keys()]
    by_columns += filter(None, (hooks.kind_of(row.cells) for hooks in paste_hooks()))
    # Many operators have an `app` or a `bucket`, so a custom kind's bare name is not enough.
    typed = catalog.resolve(row.kind)
    is_vague = len(typed) > 1 or (bool(by_columns) and not by_columns[0].kind and "." not in row.kind)
    kind = next(iter(by_columns if is_vague else typed or by_columns), None)
    namespace = row.namespace or (None if kind is None or kind.namespaced else "")
    if kind and kind.kind:
        return Named.of(kind.ref(row.name))._replace(namespace=namespace if kind.namespaced else "")
    word, _, group = row.kind.partition(".")
    if kind and word.lower() in ("", kind.plural):
        return Named(row.name, row.namespace or None, resource=kind.plural)
    return Named(row.name, namespace, word[:1].upper() + word[1:] if group else word, group or None, row.kind)


async def said_by(row: Row, named: Named, reader: Reader) -> Statement:
    states = (hooks.read_row(named.ref, row.cells) for hooks in paste_hooks())
    by_convention = _pod if named.ref.key == kinds.POD.key else _any
    state = next(filter(None, states), None) or by_convention(row.cells)
    error = "" if state.verdict in (Verdict.HEALTHY, Verdict.PAUSED) else state.error
    if error and (known := await explained(PastedError(error, named.ref, f"{named} is failing"), reader)):
        return known
    summary = f"{named} {clip_middle(state.meaning, 280)}"
    return Statement(state.verdict, "paste.row", summary.removesuffix(".") + ".", symptom=True)


async def said_in(account: Account, named: Named, reader: Reader) -> Statement:
    """It is never healthy: an account does not show what its object deployed."""
    status, subject = account.status, str(named) if account.name else f"This {named.kind or 'object'}"
    wrong = [one for one in conditions_of({"status": status}) if _is_wrong(one)]
    reasons = [
        *texts_at(status, "reasons"),
        *(str(v) for path, v in leaves(status) if re.search(_CONTAINER_REASON, path)),
    ]
    fields = [
        text for key in status if re.search(r"(?i)error|^(?:message|reason)$", key) and (text := text_at(status, key))
    ]
    errors = [*fields, *(one.message for one in wrong if one.message), *account.warnings]
    for error in errors:
        if known := await explained(PastedError(error, named.ref, f"{subject} is failing"), reader):
            return known
    if states := sorted({*reasons} & _POD_STATES.keys(), key=lambda word: (word != "OOMKilled", word)):
        return Statement(Verdict.FAILING, "paste.row", f"{subject} {_POD_STATES[states[0]]}.", symptom=True)
    if not (wrong or errors):
        summary = f"{subject} shows no fault, but that text does not show what it deployed."
        return Statement(Verdict.UNKNOWN, "paste.row", summary, symptom=True)
    shown = "".join(f" {one.type}={one.status}" for one in wrong[:1])
    verdict = _unready(wrong[0].reason, {}) if wrong else Verdict.UNKNOWN
    summary = quoting(f"{subject} reports{shown}", "".join(errors[:1]) or wrong[0].reason)
    return Statement(verdict, "paste.row", summary, recognised=not errors, symptom=True)


def _is_wrong(condition: Condition) -> bool:
    tone = tone_of(condition.type)
    return condition.true if tone is Tone.FAILED else tone is Tone.GOOD and not condition.true


def _pod(cells: Cells) -> RowState:
    word, (ready, _, wanted) = cells.get("STATUS", ""), cells.get("READY", "").partition("/")
    if word == "Completed" or (word == "Running" and ready and ready == wanted):
        return RowState(Verdict.HEALTHY, "")
    verdict = Verdict.FAILING if re.search("BackOff|Err|Invalid|OOMKilled|Evicted", word) else _waiting(cells)
    restarts = cells.get("RESTARTS", "0").partition(" ")[0]
    facts = [word, f"{ready}/{wanted} ready", *([f"restarts: {restarts}"] if restarts != "0" else [])]
    return RowState(verdict, f"{_POD_STATES.get(word.removeprefix('Init:'), 'is not ready')} ({', '.join(facts)})")


def _any(cells: Cells) -> RowState:
    flags = {title: _FLAGS[flag] for title in _CONDITIONS if (flag := cells.get(title, "-").lower()) in _FLAGS}
    phases = [cells[title] for title in _PHASES if cells.get(title)]
    message = cells.get("MESSAGE") or next((phase for phase in phases if " " in phase), "")
    # Beside a condition, prose is only its message.
    verdicts = [*flags.values(), *(_phase(phase, cells) for phase in phases if not (flags and " " in phase))]
    if counts := re.fullmatch(r"(\d{1,6})/(\d{1,6})", f"{cells.get('READY')}/{cells.get('DESIRED', '')}".rstrip("/")):
        verdicts.append(_replicas(int(counts[1]), int(counts[2]), cells))
    verdict = worst(*verdicts) if verdicts else Verdict.UNKNOWN
    if cells.get("SUSPENDED", "").lower() == "true":
        verdict = Verdict.PAUSED
    elif Verdict.FAILING in flags.values() and flags.get("SYNCED") is not Verdict.FAILING:
        verdict = _unready(cells.get("REASON") or message or " ".join(phases), cells)
    said = [
        title for title in (*_CONDITIONS, *_PHASES, "REASON", "SUSPENDED") if cells.get(title, "") not in ("", message)
    ]
    shown = ", ".join(f"{title.replace('_', ' ')} {cells[title]}" for title in said)
    hint = "its controller's last attempt failed, or it is paused" if cells.get("SYNCED") == "False" else ""
    return RowState(verdict, f"shows {': '.join(filter(None, (shown, message or hint))) or 'no state yet'}", message)


def _unready(why: str, cells: Cells) -> Verdict:
    """A false condition is a failure, unless work is under way or the object is new."""
    if why:
        return Verdict.PROGRESSING if _verdict_of(why) is Verdict.PROGRESSING else Verdict.FAILING
    return _waiting(cells) if cells.get("AGE") else Verdict.FAILING


def _phase(phase: str, cells: Cells) -> Verdict:
    if phase == "Running" and "COMPLETIONS" in cells:
        return Verdict.PROGRESSING
    if phase == "Pending" and "VOLUME" in cells:
        return _waiting(cells)
    return worst(*map(_verdict_of, [phase] if " " in phase else phase.split(",")))


def _verdict_of(phrase: str) -> Verdict:
    return VERDICTS.get(tone_of(phrase) or Tone.DOUBTFUL, Verdict.UNKNOWN)


def _replicas(ready: int, wanted: int, cells: Cells) -> Verdict:
    if not wanted:
        return Verdict.PAUSED
    return Verdict.HEALTHY if ready >= wanted else Verdict.PROGRESSING if ready else _waiting(cells)


def _waiting(cells: Cells) -> Verdict:
    """A row gives the object's age, but not how long its deletion has taken."""
    return patience.overdue(
        span_in("" if cells.get("STATUS") == "Terminating" else cells.get("AGE", "")), patience.START
    )
