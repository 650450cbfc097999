"""Redacting a whole object, by the names of its fields and the text in them."""

import asyncio
import re
from collections.abc import Iterator
from typing import Any

from bot.core.objects import Obj, map_at, maps_at
from bot.redaction.known import Known
from bot.redaction.looks import is_opaque
from bot.redaction.names import Holds, holds, is_about_a_secret, is_secret
from bot.redaction.printable import is_printable, printable
from bot.redaction.releases import is_record, read_record
from bot.redaction.secrets import reduce_secret, values_of
from bot.redaction.text import LONG_TEXT, redact_together, secrets_in
from bot.redaction.values import REDACTED, is_name, is_random, masked

# Whole copies of the object, which add nothing but a second place to leak from.
_COPIES = ("kubectl.kubernetes.io/last-applied-configuration", "kapp.k14s.io/original", "kapp.k14s.io/original-diff")
# What links and rules depend on. It is kept as long as it is a plain name.
_IDENTIFIERS = frozenset({"apiVersion", "kind", "name", "namespace", "uid", "type", "reason", "status", "secretName"})
_SELECTORS = frozenset({"labels", "matchLabels", "selector", "nodeSelector"})
# Under a sensitive name, or beside one, these fields hold the secret itself.
_LITERALS = ("value", "default", "literal", "plain")
# Ansible's variables, as YAML text. They hold secrets under any name, and no rule needs their values.
_VARIABLES = frozenset({"hostVars", "groupVars", "vars"})
_MOST_ARGUMENTS = 100
_NOTHING = Holds.NOTHING  # Asked about for every field, and an Enum is slow to give a member.


def redact_object(obj: Obj, known: Known | None = None) -> Obj:
    """A copy without secrets, which are added to `known`. The original is left as it is."""
    return _Redactor(obj).finish(known)


async def redact_object_aside(obj: Obj, known: Known) -> Obj:
    """For an object of any size on the event loop."""
    if is_record(obj):
        return await asyncio.to_thread(redact_object, obj, known)
    redactor = _Redactor(obj)
    return redactor.finish(known) if redactor.size < LONG_TEXT else await asyncio.to_thread(redactor.finish, known)


def without_opaque_values(value: Any) -> Any:
    """For an object that must keep its values: without those that only look like a secret."""
    if isinstance(value, dict):
        return {key: item if key in _IDENTIFIERS else without_opaque_values(item) for key, item in value.items()}
    if isinstance(value, list):
        return [without_opaque_values(item) for item in value]
    return REDACTED if isinstance(value, str) and is_opaque(value) else value


def _metadata(obj: Obj) -> Obj:
    metadata = dict(map_at(obj, "metadata"))
    if annotations := map_at(metadata, "annotations"):
        metadata["annotations"] = {
            key: _annotation(key, str(text)) for key, text in annotations.items() if key not in _COPIES
        }
    if labels := map_at(metadata, "labels"):
        metadata["labels"] = {key: str(value) for key, value in labels.items()}
    if "managedFields" in metadata:
        metadata["managedFields"] = [
            {key: entry[key] for key in ("manager", "time", "subresource") if key in entry}
            for entry in maps_at(metadata, "managedFields")
        ]
    return metadata


def _annotation(key: str, text: str) -> str:
    """A `service.binding` annotation is a path to a credential, or the credential itself."""
    return REDACTED if key.startswith("service.binding/") and text and "path=" not in text else text


def _without_values(variables: str) -> str:
    """The names of the top-level variables stay."""
    lines = (re.match(r"[A-Za-z_]\w{0,100}:(?=\s|$)", line) for line in variables.splitlines())
    return "".join(f"{name[0]} {REDACTED}\n" for name in lines if name) or (variables and REDACTED)


class _Redactor:
    """Copies an object and hides what its field names give away. The strings that are left are then read together."""

    def __init__(self, obj: Obj) -> None:
        self._obj = obj
        self._places: list[tuple[Any, Any]] = []
        self._commands: list[list[Any]] = []
        self._hidden: list[str] = []
        if obj.get("kind") == "Secret" and obj.get("apiVersion") == "v1":
            self._clean = reduce_secret(obj)
            self._clean["metadata"] = _metadata(self._clean)
            self._learn(obj)
            if is_record(obj):
                record = read_record(obj)
                self._clean["release"] = self.mapping(record.allowed)
                self.mapping(record.dropped)
        else:
            metadata = _metadata(obj)
            self._clean = self.mapping({key: value for key, value in obj.items() if key != "metadata"})
            if annotations := map_at(metadata, "annotations"):
                metadata["annotations"] = self.mapping(annotations)
            self._clean["metadata"] = metadata
        self._texts: list[str] = [holder[key] for holder, key in self._places]
        self.size = sum(map(len, self._texts))

    def finish(self, known: Known | None) -> Obj:
        for words in self._commands:
            self._hide_arguments(words)
        texts = [holder[key] for holder, key in self._places] if self._commands else self._texts
        plain = texts if is_printable("".join(texts)) else list(map(printable, texts))
        if (clean := redact_together(plain, self._telling(), known)) is not self._texts:
            for (holder, key), text in zip(self._places, clean, strict=True):
                holder[key] = text
        return self._clean

    def _telling(self) -> list[str]:
        """The hidden values to hunt elsewhere. A password that is also a name, as `grafana` may be, is not one."""
        hidden = [printable(secret).strip() for secret in self._hidden]
        names = "" if all(map(is_random, hidden)) else " ".join(_names_in(self._obj)).lower()
        return [secret for secret in hidden if is_random(secret) or secret.lower() not in names]

    def _learn(self, secret: Obj) -> None:
        """A Secret also holds hosts and user names, which an answer needs, and files with credentials inside."""
        for key, value in values_of(secret):
            is_word = not re.search(r"[\s{]|://", value)
            if is_secret(holds(key), value) or (is_word and is_secret(Holds.ANYTHING, value)):
                self._hidden.append(value)
            if not is_word:
                self._read_too(value)

    def _read_too(self, hidden: str) -> None:
        """What goes whole, as a DSN does, may hold a password that is repeated by itself."""
        self._places.append(([hidden], 0))

    def _hide_arguments(self, words: list[Any]) -> None:
        """Only the whole command tells what its `-p` means."""
        words[:] = map(printable, words)
        line, start = " ".join(words), 0
        spans = secrets_in(line)[:_MOST_ARGUMENTS]
        if spans:
            self._read_too(line)
        for index, word in enumerate(words):
            end = start + len(word)
            inside = [(first - start, last - start) for first, last in spans if start <= first and last <= end]
            self._hidden += filter(is_random, (word[first:last] for first, last in inside))
            words[index], start = masked(word, inside), end + 1

    def mapping(self, fields: Obj, parent: Holds = _NOTHING) -> Obj:
        clean = dict(fields)
        if "value" in fields and isinstance(label := fields.get("name", fields.get("key")), str):
            parent = parent if holds(label) is _NOTHING else holds(label)
        for key, value in fields.items():
            if isinstance(value, dict):
                clean[key] = self._nested(key, value, fields)
            elif key in _VARIABLES and isinstance(value, str):
                clean[key] = _without_values(value)
                self._read_too(value)
            elif key not in _IDENTIFIERS or not _is_identifier(value):
                self._fill(clean, key, parent if key in _LITERALS else _held_under(parent, key))
        return clean

    def _nested(self, key: str, fields: Obj, outer: Obj) -> Obj:
        # In a schema, `password` is only the name of a property.
        if key == "openAPIV3Schema" or (key in _SELECTORS and _are_labels(fields)):
            return fields
        if key == "stringData" or (key == "data" and outer.get("kind") == "Secret"):
            self._learn({key: fields})
            return {name: REDACTED if is_secret(Holds.SECRET, str(value)) else value for name, value in fields.items()}
        return self.mapping(fields, holds(key))

    def _fill(self, holder: Any, key: Any, held: Holds) -> None:
        value = holder[key]
        if isinstance(value, list):
            holder[key] = self._sequence(value, held)
            if key in ("command", "args") and all(isinstance(word, str) for word in holder[key]):
                self._commands.append(holder[key])
        elif held is not _NOTHING and is_secret(held, str(value)):
            if held is not Holds.SECRET or not is_name(str(value)) or len(str(value)) >= 12:  # `token: enabled`
                self._hidden.append(str(value))
            holder[key] = REDACTED
            self._read_too(str(value))
        elif isinstance(value, str):
            self._places.append((holder, key))

    def _sequence(self, values: list[Any], held: Holds) -> list[Any]:
        clean, flag = list(values), _NOTHING
        for index, value in enumerate(values):
            is_flag = isinstance(value, str) and value.startswith("-")
            if isinstance(value, dict):
                clean[index] = self.mapping(value, held)
            else:
                self._fill(clean, index, held if flag is _NOTHING or is_flag else flag)
            flag = holds(value) if is_flag and "=" not in value and " " not in value else _NOTHING
        return clean


def _held_under(parent: Holds, key: str) -> Holds:
    """Under `secrets`, any name may hold one."""
    held = holds(key)
    is_open = held is _NOTHING and parent is not _NOTHING and not is_about_a_secret(key)
    return Holds.ANYTHING if is_open else held


def _is_identifier(value: object) -> bool:
    return isinstance(value, str) and " " not in value and ":" not in value and value.isprintable()


def _names_in(value: object, names: bool = False) -> Iterator[str]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _names_in(item, key in ("name", "namespace", "image"))
    elif isinstance(value, list):
        for item in value:
            yield from _names_in(item)
    elif names:
        yield str(value)


def _are_labels(fields: Obj) -> bool:
    return all(isinstance(value, str) and len(value) <= 63 and ":" not in value for value in fields.values())
