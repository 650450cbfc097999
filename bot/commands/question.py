"""A message to the bot, which may be a command or a question in plain words."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from bot.commands.command import Command, Verb
from bot.commands.grammar import parse, tool_line
from bot.commands.meaning import FILLER, TROUBLE, meaning_of
from bot.commands.typed import words_of
from bot.core.errors import NoAnswer

_MOST_WORDS = 80
_LISTINGS = ([Verb.HISTORY], [Verb.WATCHES], [Verb.SUBSCRIPTIONS])
_TAKE_A_VALUE = ("-n", "--namespace", "-namespace", "--cluster", "-cluster", "-o", "--output", "--since")
_NAMESPACE_WORDS = ("namespace", "ns")
_ABOUT_THE_ANSWER = {"why", "not", "cant", "wrong", "error", "message", "cause", "problem", "issue", "failure"}
_NO_TOPIC = FILLER - TROUBLE - {"reconcile", "reconciling", "run", "never", "last"} | _ABOUT_THE_ANSWER
_PRONOUNS = frozenset({"it", "its", "this", "that", "they", "them"})


class Question(NamedTuple):
    """Words to match against a cluster."""

    options: Command
    """The verb and the flags, with no kind or name."""
    words: tuple[str, ...]
    """In lower case and in their order."""
    place: str = ""
    """What the wording puts forward as the namespace."""
    understood: bool = True

    @property
    def terms(self) -> list[str]:
        """The words that may be a kind or a name."""
        words = list(self.words)
        if self.place in words and not self.options.namespace:
            words.remove(self.place)  # Only once: an object is often named like its namespace.
        return [word for word in dict.fromkeys(words) if word not in FILLER]

    @property
    def points_at_thread(self) -> bool:
        """`logs`, `again`, `why is it still failing?`: about an object, yet naming none."""
        if self.options.verb in (Verb.TRIAGE, Verb.HELP) or self.options.all_namespaces or self.options.namespace:
            return False
        if self.options.verb is not Verb.DEBUG and not _PRONOUNS.isdisjoint(self.words):
            return True
        return not self.topic if self.options.verb is Verb.EXPLAIN else not (self.terms or self.place)

    @property
    def is_follow_up(self) -> bool:
        """Whether it would make sense with no name in it, so that its unknown words may be just words."""
        return self.options.verb is not Verb.DEBUG or self.options.fresh or not _PRONOUNS.isdisjoint(self.words)

    @property
    def topic(self) -> str:
        """What there is to explain."""
        return " ".join(word for word in self.words if word not in _NO_TOPIC)

    @property
    def package(self) -> str:
        """The word before a version, else the last name."""
        numbered = (word for word, after in pairwise(self.words) if re.match(r"v?\d+\.", after) and word in self.terms)
        return next(numbered, self.terms[-1])

    def without(self, word: str) -> "Question":
        words = [other for other in self.words if other != word]
        return self._replace(words=tuple(words), place=self.options.namespace or _place(words))

    def after(self, *leads: str) -> list[str]:
        return [word for lead, word in pairwise(self.words) if lead in leads]


def plain_command(text: str) -> Command | None:
    """The command, if the text is exactly one, as it would follow the slash command."""
    words = words_of(text.strip().rstrip("?!"))
    positional = [word.lower() for word in _apart(words)[0]]
    if "\n" in text.replace("\\\n", "").strip("`\n ") or any(word.endswith((":", ",")) for word in positional):
        return None
    if positional[:1] in (["kubectl"], ["k"], ["oc"], ["kubewhy"]) and len(positional) <= 5:
        return parse(words)
    if (line := tool_line(words)) and (line.only_reads or FILLER.isdisjoint(positional)):
        return parse(words)
    if (said := [word for word in positional if word not in FILLER and word != "list"]) in _LISTINGS:
        return parse(said)
    led_by_verb = bool(positional) and positional[0] in tuple(Verb)
    has_options = len(positional) < len(words)
    if not FILLER.isdisjoint(positional[led_by_verb:]) or (positional == [Verb.CHANGES] and not has_options):
        return None
    if positional[:1] == [Verb.EXPLAIN] or not (
        led_by_verb or has_options or not positional or _is_only_names(positional)
    ):
        return None
    try:
        command = parse(words)
    except NoAnswer:
        if positional[:1] in ([Verb.UNWATCH], [Verb.SHOW]) and len(positional) <= 2:
            raise
        return None
    # A lone word is more often a name than a kind.
    is_whole = command.name or command.verb is not Verb.DEBUG
    means_verb = command.verb is Verb.SHOW and command.name.lower() in (*Verb, "log", "config", "fixes")
    return command if is_whole and not means_verb else None


def _is_only_names(words: list[str]) -> bool:
    """`pkgi foo`, but not `rollback foo` or `delete foo`."""
    return meaning_of(words, in_thread=False).verb in (Verb.DEBUG, Verb.HELP) or any("/" in word for word in words)


def question_in(text: str, *, obey: bool = True, in_thread: bool = False) -> Question:
    """Without `obey`, the text was not written to the bot, so it gives no verb and no option but the namespace."""
    positional, flags = _apart(
        words_of(re.sub(r"(?i)\b(?!what|who|how|where|it\b|that)(\w+)['’]s\b", r"\1", text))[:_MOST_WORDS]
    )
    words = list(terms_in(" ".join(positional)))
    if not obey:
        place = next((word.lower() for flag, word in pairwise(flags) if flag in ("-n", "--namespace")), "")
        return Question(Command(namespace=place), tuple(words), place or _place(words))
    verb, rest, again, since = meaning_of(words, in_thread=in_thread)
    options = parse([Verb.FIX if verb is Verb.FIX else Verb.CHANGES, "kind", "name", *flags])._replace(kind="", name="")
    options = options._replace(verb=verb or Verb.DEBUG, fresh=options.fresh or again, since=options.since or since)
    place = _place(["in", *rest] if words[:1] == [Verb.TRIAGE] else [*rest])
    return Question(options, rest, options.namespace or place, understood=verb is not None)


def terms_in(text: str) -> Iterator[str]:
    """Without the punctuation that no name holds."""
    return (word.strip(".-") for word in re.findall(r"[\w.+-]+", text.lower()) if word.strip(".-"))


def _apart(words: list[str]) -> tuple[list[str], list[str]]:
    """The ordinary words, and the flags with their values."""
    positional: list[str] = []
    flags: list[str] = []
    for before, word in pairwise(["", *words]):
        if before in _TAKE_A_VALUE or re.match(r"--?[A-Za-z]", word):
            flags.append(word.rstrip("?!.,"))
        else:
            positional.append(word)
    return positional, flags


def _place(words: list[str]) -> str:
    """`in bar`, `in the bar namespace`, `namespace bar`."""
    pairs = list(pairwise(word for word in words if word not in ("the", "my", "our")))
    places = (
        *(word for lead, word in pairs if lead == "in"),
        *(word for lead, word in pairs if lead in _NAMESPACE_WORDS),
        *(word for word, tail in pairs if tail in _NAMESPACE_WORDS),
    )
    return next((word for word in places if word not in FILLER), "")
