"""Redacting free text: messages, logs, inline files and pastes. The key stays and the value goes.

Each finder points at the secrets of one family of formats. It runs only where one of its cues occurs, so ordinary text
costs a few substring searches and compiles no pattern. Lines are never joined, so line numbers stay true.
"""

import asyncio
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from bot.redaction import assignments, commands, credentials, looks, manifests, names
from bot.redaction.cues import Cues
from bot.redaction.known import Known
from bot.redaction.printable import printable
from bot.redaction.values import REDACTED, Span, is_random, masked

__all__ = ["LONG_TEXT", "REDACTED", "redact", "redact_aside", "redact_together", "secrets_in"]

LONG_TEXT = 8_000
"""From this many characters on, redaction leaves the event loop."""

# Removing a secret can bring another into view, as when it ends a quoted string.
_PASSES = 4


class _Finder(NamedTuple):
    find: Callable[[str, str], Iterable[Span]]
    """Takes the text, and the same in lower case."""
    cues: tuple[str, ...]
    needs: str = ""
    """One of these characters must occur too."""
    certain: bool = True
    """Whether what it finds is surely a credential, and so is hunted wherever else it appears."""


_FINDERS = (
    _Finder(assignments.assignments, names.CUES, ":=%\\"),
    _Finder(assignments.named_values, ("value:", 'value"', "value'", "value\\", "value =", "value=")),
    _Finder(credentials.tokens, tuple(credentials.TOKENS)),
    _Finder(credentials.private_keys, ("private key",), certain=False),
    _Finder(credentials.urls, ("://", "\\/"), "@"),
    _Finder(credentials.addresses, ("@",), ":"),
    _Finder(credentials.signed_urls, ("sig=", "signature=", "key=", "code=", "appid=", "hook"), "/?&"),
    _Finder(credentials.headers, ("bearer ", "basic ")),
    _Finder(credentials.password_files, (":543", ":643", ":*:")),
    _Finder(commands.flags, (" -", "--", '"-', "'-"), " ,"),
    _Finder(commands.programs, tuple(commands.PROGRAMS), " ,"),
    _Finder(commands.traced, ("+ ",), certain=False),
    _Finder(commands.calls, ("('", '("', "(\\", "(b'", ", '", ', "'), "("),
    _Finder(looks.generated_words, (" ", "\n"), certain=False),
    _Finder(looks.words_near_a_cue, looks.CUES, " \n", certain=False),
    _Finder(credentials.xml_elements, ("</",)),
    _Finder(credentials.sentences, ("pass", "identified by", "token", "api key", "secret ", "masterauth"), " \t\n"),
    _Finder(
        manifests.yaml_secrets, ("stringdata:", "kind: secret", 'kind: "secret', " secret/"), "\n\\", certain=False
    ),
    _Finder(manifests.inline_secrets, ('data":', "data\\", "data:", "data =", "data=", "data':"), "{[", certain=False),
    _Finder(manifests.rejected_values, (" value: ", "&value.", "...|"), certain=False),
    _Finder(manifests.changed_values, ('" from ',)),
    _Finder(manifests.ansible_sources, ("origin: ",), certain=False),
    _Finder(manifests.ytt_values, ("value",), "|", certain=False),
)

_CUES = Cues([finder.cues for finder in _FINDERS])


def redact(text: str, known: Known | None = None) -> str:
    """Adds the credentials that it finds to `known`."""
    return redact_together([printable(text)], known=known)[0]


async def redact_aside(text: str, known: Known | None = None) -> str:
    """For text of any length on the event loop."""
    return redact(text, known) if len(text) < LONG_TEXT else await asyncio.to_thread(redact, text, known)


def redact_together(texts: Sequence[str], hidden: Iterable[str] = (), known: Known | None = None) -> Sequence[str]:
    """Redacts the printable strings of one object: a secret `hidden` already, or found in one, goes from all."""
    secrets, words = list(hidden), list[str]()
    searched = set[str]() if known is None else known.searched
    for _ in range(_PASSES):
        fresh = [text for text in dict.fromkeys(texts) if text not in searched]
        finders = _finders_for("\0".join(fresh))
        spans = {text: found for text in fresh if finders and (found := list(_spans(text, finders, secrets, words)))}
        # Which finders read the lines inside a JSON string depends on the texts beside it.
        searched.update(text for text in fresh if text not in spans and "\\n" not in text)
        if not spans and not secrets:
            break
        spans = {text: spans.get(text, []) for text in texts}
        if secrets:
            echoes = Known()
            for each in (echoes, *([] if known is None else [known])):
                each.add(*dict.fromkeys(secrets))
            spans = {text: [*found, *echoes.spans(text)] for text, found in spans.items()}
        clean = {text: masked(text, found) for text, found in spans.items()}
        if all(text == shown for text, shown in clean.items()):
            break
        texts, secrets = [clean[text] for text in texts], []
    if known is not None:  # Only it knows the names that a word may also be.
        known.add(*dict.fromkeys(words))
    return texts


def secrets_in(text: str) -> list[Span]:
    return list(_spans(text, _finders_for(text), [], []))


def _finders_for(text: str) -> list[_Finder]:
    return _cued(_folded(text))


def _cued(folded: str) -> list[_Finder]:
    cued = (_FINDERS[place] for place in _CUES.lists_in(folded))
    return [finder for finder in cued if not finder.needs or any(map(folded.__contains__, finder.needs))]


def _folded(text: str) -> str:
    """Lower case of the same length, which `str.lower` does not promise."""
    return text.encode("ascii", "replace").lower().decode()


def _spans(text: str, finders: Sequence[_Finder], secrets: list[str], words: list[str]) -> Iterator[Span]:
    """Adds what is surely a credential to `secrets`, or to `words` if it reads as one."""
    views = [text]
    if "\\n" in text:  # A file inside a JSON string has lines too.
        views.append(re.sub(r"(?<!\\)\\++n", lambda found: "\n".rjust(len(found[0])), text))
    for view in views:
        folded = _folded(view)
        for finder in _cued(folded):
            for start, end in finder.find(view, folded) if finder in finders else ():
                if finder.certain and is_random(secret := text[start:end].strip()):
                    secrets.append(secret)
                elif finder.certain and _is_a_chosen_word(view, start, end):
                    words.append(text[start:end])
                yield start, end


def _is_a_chosen_word(text: str, start: int, end: int) -> bool:
    """A plain word may be a misreading, and would take others along, so it must stand where only a password does."""
    word, before = text[start:end], text[max(0, start - 80) : start]
    if not re.fullmatch(r"\w[\w.-]{5,79}", word) or assignments.is_complaint(word):
        return False
    if text.startswith("@", end):  # In `amqp://rabbit:rabbit@rabbit` it is also a user or a host, which errors name.
        return word not in before and not text.startswith(word, end + 1)
    # Tokens and keys are long, so a short word in their place is a status.
    name = "pass|pw" if len(word) < 10 else "pass|pw|secret|token|key"
    place = rf"""(?i)(?:(?:{name})\w{{0,8}}\W{{0,4}}[="']|(?:password|pwd): ?|-(?:{name})[\w-]* | -[apw] ?)$"""
    return re.search(place, before) is not None
