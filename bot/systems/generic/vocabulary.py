"""The words that operators use in phases, reasons and condition types, and what they mean."""

import re
from enum import Enum, auto
from functools import lru_cache

from bot.inspection.words import LONGEST_PHRASE, lexicon, words


class Tone(Enum):
    FAILED = auto()
    PAUSED = auto()
    BUSY = auto()
    UNREADY = auto()
    """Not as it should be, with no word on why: a failure, unless something else says that work is under way."""
    DOUBTFUL = auto()
    """It may be a fault, or a record of one that has passed. Enough to withhold `healthy`, and no more."""
    IDLE = auto()
    """Switched off or not needed, and meant to be."""
    GOOD = auto()


ERRORS = lexicon("fail failed failure failures failing err error errors errored cannot unable fatal")
_FAILED = ERRORS | lexicon("""
    abandoned abnormal abort aborted alarm backoff bad blocked breached broken canceled cancelled conflict conflicted
    conflicting conflicts corrupt corrupted crash crashed crashing critical damaged dead deadlock declined degraded
    denied disconnected down duplicate evicted exceeded exception exhausted expired fault faulted faulty forbidden
    illegal impaired inaccessible inadmissible incompatible inconsistent insufficient interrupted invalid irreconcilable
    irrecoverable killed lost malformed misconfiguration misconfigured mismatch missing noncompliant offline oom
    orphaned outage overloaded panic preempted pressure problem problems quarantined recoverable red refused rejected
    revoked stalled stuck terminal throttled timeout unauthenticated unauthorized unfit unhealthy unprocessable
    unreachable unrecoverable unresolvable unresponsive unsatisfiable unschedulable unsuccessful unsupported unusable
    violated violation violations warn
""")
_PAUSED = lexicon("""
    asleep frozen halted hibernate hibernated hibernating hibernation hold pause paused sleeping stopped suspend
    suspended suspension unmanaged
""")
WAITING = lexicon("await awaiting pending queued wait waiting waits")
_BUSY = WAITING | lexicon("""
    activating adding adopting allocating applying attaching binding booting bootstrapping building cleaning cloning
    configuring connecting converging copying creating deleting deploying deprovisioning destroying detaching
    downloading draining enqueued executing expanding fetching finalising finalizing generating importing init
    initialising initializing initiated initiating installing issuing joining launching loading migrating modifying new
    ongoing pausing planning preparing processing progress progressing promoting provisioning publishing pulling
    rebalancing rebooting reconciling reconfiguring recovering recreating redeploying registering removing renewing
    replacing requested resizing restarting restoring resuming retrying rolling rotating scaling scheduled scheduling
    starting stopping submitted submitting suspending synchronizing syncing terminating transitioning uninstalling
    unpacking updating upgrading uploading validating verifying yellow
""")
FINISHED = lexicon("complete completed done finished passed succeed succeeded success successful successfully")
_GOOD = FINISHED | lexicon("""
    able accepted activated active admitted alive allocated applied approved assigned attached authenticated authorized
    available bound built compliant configured connected consistent created current deployed discoverable enabled
    enforced established exists finalized functional generated good green healthy imported initialised initialized
    installed issued live loaded mounted normal ok online open operational present processed programmed promoted
    protected provisioned published reachable ready reconciled registered released resolved restored resumed runnable
    running satisfied serving stable started steady synced synchronised synchronized true up updated upgraded uploaded
    valid validated verified working
""")
_UNREADY = lexicon("drifted false incomplete outdated partial partially stale warning")
_IDLE = lexicon("disabled idle inactive skipped unused")
STEPS = lexicon("""
    bootstrap build create delete deploy failover initial install maintenance provision reconcile restart setup startup
    update upgrade
""")
"""A phase may be named for the step that is being taken."""
_NEGATORS = lexicon("no non not never without")
_NOUNS_IN_ING = lexicon("""
    billing during existing logging mapping matching monitoring networking nothing routing setting string thing tracing
""")
_TONES = {
    word: tone
    for tone, known in (
        (Tone.GOOD, _GOOD),
        (Tone.IDLE, _IDLE),
        (Tone.UNREADY, _UNREADY),
        (Tone.BUSY, _BUSY),
        (Tone.PAUSED, _PAUSED),
        (Tone.FAILED, _FAILED),
    )
    for word in known
}
# Phrases that do not mean what their words do, each with one word that does.
_IDIOMS = (
    (r"not found|notfound|timed out|timedout|back off|could not|can t|limit reached|non structural", "invalid"),
    (r"out of (?:memory|disk|capacity|quota)|no matching|non compliant|not compliant|rolled back", "invalid"),
    (r"no (?:quorum|leader|primary)|split brain", "invalid"),
    (
        r"status unknown|(?:action|attention|intervention) required|needs attention",
        "invalid",
    ),
    (r"already (?:exists|in use)|not allowed|(?:disk|storage|volume) full|rate limited|rollback complete", "invalid"),
    (r"not (?:yet|started)(?: \w+)?|inprogress|(?:setting|scaling|scale|backing|starting|spinning) up", "pending"),
    (r"(?:shutting|scaling|scale|tearing) down|being \w+|(?:requires|needs) approval|upgrade available", "pending"),
    (r"(?:dependency|dependencies|pods?|replicas?) (?:are |is )?not (?:ready|available)|not all \w+ \w+", "pending"),
    (r"not (?:required|needed|applicable|enabled|requested|used)|no traffic|scaled (?:down|to zero)", "idle"),
    (r"shut down|shutdown|powered off", "stopped"),
    (r"out of (?:sync|date)|does not exist", "stale"),
    (r"up to date|uptodate|in sync|insync|as expected|at latest known|in use", "ok"),
)
_ONE_SHOT = lexicon("""
    analysis backup build execution experiment export import job migration operation order promotion request restore
    run scan snapshot task test upgrade workflow
""")


def tone_of(phrase: str) -> Tone | None:
    """What a phase or a reason says: `UpgradeFailed`, `NOT_READY`, `Cluster in healthy state`."""
    return _tone_of(words(phrase))


def tone_of_message(message: str) -> Tone | None:
    """Only whether prose speaks of a failure, a pause or work under way."""
    tones = _tones(tuple(word for word in words(_plain(message)) if word not in ("new", "binding")))
    return next((tone for tone in (Tone.FAILED, Tone.PAUSED, Tone.BUSY) if tone in tones), None)


def says_error(text: str) -> bool:
    """Whether it holds one of the few words that mean failure wherever they stand."""
    said = words(text)
    return any(word in ERRORS and not _is_negated(said, index) for index, word in enumerate(said))


def reports_error(message: str) -> bool:
    return says_error(_plain(message))


def runs_to_completion(name: str) -> bool:
    """Whether a kind or a field is named for work that ends, so that `Running` is not yet success."""
    return not _ONE_SHOT.isdisjoint(words(name)[-1:]) and not {"cron", "scheduled", "scaled"} & set(words(name))


def _plain(message: str) -> str:
    """Prose without its quoted and hyphenated names, and without tallies of zero: `0 errors`, `Failed: 0`."""
    return re.sub(r""""[^"]*"|\b\w+(?:[-/.]\w+)+|\b0 \w+|\b\w+ ?[:=] ?0\b""", " ", message[:LONGEST_PHRASE])


@lru_cache(4096)
def _tone_of(said: tuple[str, ...]) -> Tone | None:
    tones = _tones(said)
    if decisive := next((tone for tone in (Tone.FAILED, Tone.PAUSED) if tone in tones), None):
        return decisive
    if said[:1] and said[0] != "new" and _TONES.get(said[0]) is Tone.BUSY and not FINISHED.intersection(said[-1:]):
        # `WaitingForNodesReady` still waits, but `ScalingActive` and `ProvisioningSucceeded` have arrived.
        return tones[-1] if tones and len(said) == 2 and said[0] not in WAITING else Tone.BUSY
    if tones:
        return Tone.UNREADY if tones[-1] is Tone.GOOD and Tone.UNREADY in tones else tones[-1]
    if _NEGATORS.intersection(said):
        # `NotAllowed` falls short of something. `NotPaused` does not.
        return (
            Tone.UNREADY if "not" in said and not any(word in _TONES or word.endswith("ing") for word in said) else None
        )
    return Tone.BUSY if any(word.endswith("ing") and word not in _NOUNS_IN_ING for word in said) else None


def _tones(said: tuple[str, ...]) -> list[Tone]:
    text = " ".join(said)
    for idiom, meaning in _IDIOMS:
        text = re.sub(rf"\b(?:{idiom})\b", meaning, text)
    plain = tuple(text.split())
    return [tone for index in range(len(plain)) if (tone := _tone_in_place(plain, index))]


def _tone_in_place(said: tuple[str, ...], index: int) -> Tone | None:
    word = said[index]
    tone = _TONES.get(word)
    if tone is None and re.sub(r"^(?:un|not)", "", word) in _GOOD:
        return Tone.UNREADY
    if tone is None and word.endswith(("failed", "failure", "error", "backoff")) and not word.startswith("no"):
        tone = Tone.FAILED  # Words run together: `createfailed`.
    if tone and _is_negated(said, index):
        return {Tone.GOOD: Tone.UNREADY, Tone.FAILED: Tone.GOOD}.get(tone)
    return tone


def _is_negated(said: tuple[str, ...], index: int) -> bool:
    return not _NEGATORS.isdisjoint(said[max(0, index - 2) : index])
