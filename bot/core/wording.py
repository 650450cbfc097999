"""The small phrases that every finding is built from."""

import re
import shlex
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

SUMMARY_LIMIT = 300
_SECONDS = {"y": 365 * 86400, "w": 7 * 86400, "d": 86400, "h": 3600, "m": 60, "s": 1, "ms": 0.001}


def one_line(text: str) -> str:
    return " ".join(text.split())


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def clip_middle(text: str, limit: int) -> str:
    """For errors, whose start says what was tried and whose end says why it failed."""
    head = limit // 3
    return text if len(text) <= limit else f"{text[:head]} … {text[-(limit - head - 3) :]}"


def clip_sentences(text: str, limit: int) -> str:
    """Whole sentences, unless that loses most of the room."""
    sentences = text if len(text) <= limit else text[: limit + 1].rpartition(". ")[0] + "."
    return sentences if len(sentences) >= min(len(text), limit // 2) else clip(text, limit)


def quoting(lead: str, quote: str) -> str:
    """A summary that ends in someone else's words. They get the room that is left."""
    if not (text := one_line(quote).rstrip(".")):
        return f"{lead}."
    return f"{lead}: {clip_middle(text, max(60, SUMMARY_LIMIT - len(lead) - 3))}."


def followed_by(summary: str, sentence: str) -> str:
    """With one more sentence, if that fits whole."""
    longer = f"{summary}{'' if summary.endswith(('.', '?', '!')) else '.'} {sentence}"
    return longer if sentence and len(longer) <= SUMMARY_LIMIT else summary


def listed(words: Iterable[str], most: int = 4, last: str = "and") -> str:
    """`a, b and c`, or `a, b, c, d and 2 more`."""
    names = list(dict.fromkeys(words))
    if len(names) > most:
        names = [*names[:most], f"{len(names) - most} more"]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def duration(span: timedelta) -> str:
    seconds = max(0, int(span.total_seconds()))
    for size, unit in ((86400, "day"), (3600, "hour"), (60, "minute")):
        if seconds >= 2 * size:
            return counted(seconds // size, unit)
    return counted(seconds, "second")


def span_in(text: str) -> timedelta:
    """Of `1h30m` and the like, as Go and kubectl write them."""
    parts = re.findall(r"(\d{1,6}(?:\.\d+)?)(ms|[ywdhms])", text[:40])
    return timedelta(seconds=min(sum(float(amount) * _SECONDS[unit] for amount, unit in parts), 100 * _SECONDS["y"]))


def clock(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%H:%M} UTC"


def day(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%d %b} {clock(moment)}"


def moment(at: datetime, now: datetime) -> str:
    """With its day, unless that is today."""
    return clock(at) if at.astimezone(UTC).date() == now.astimezone(UTC).date() else day(at)


def relative_to(at: datetime, start: datetime) -> str:
    """Of a change, to the start of the trouble."""
    if abs(start - at) < timedelta(seconds=10):
        return "as it began"
    return f"{duration(abs(start - at))} {'before' if at < start else 'after'} it began"


def near_matches(name: str, candidates: Iterable[str], most: int = 3) -> list[str]:
    """The names that someone who typed `name` may have meant, best first."""
    from difflib import get_close_matches  # Most answers need no suggestion, and the terminal starts faster.

    by_folded = {candidate.lower(): candidate for candidate in sorted(candidates) if candidate != name}
    folded = name.lower()[:253]
    close = get_close_matches(folded, by_folded, most, cutoff=0.75)
    close += [other for other in by_folded if min(len(folded), len(other)) >= 3 and other.startswith(folded)]
    return [by_folded[match] for match in dict.fromkeys(close)][:most]


def kubectl(namespace: str, *arguments: str) -> str:
    """A shell-quoted kubectl command."""
    return shlex.join(["kubectl", *(("-n", namespace) if namespace else ()), *arguments])
