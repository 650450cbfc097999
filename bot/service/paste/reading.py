"""Pasted text, taken apart into objects, table rows and the rest, and redacted."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from bot.cluster.files.copies import newest_copies
from bot.commands.command import Command
from bot.commands.tools import PROGRAMS
from bot.core.objects import Obj
from bot.core.ref import is_valid_name
from bot.redaction.known import Known
from bot.redaction.objects import redact_object
from bot.redaction.printable import printable
from bot.redaction.text import redact
from bot.service.paste.accounts import Account, accounts_in
from bot.service.paste.credentials import credentials_in
from bot.service.paste.errors import holds_error
from bot.service.paste.manifests import Manifests, manifests_in
from bot.service.paste.tables import Row, asked_by, has_unread_rows, rows_in
from bot.systems import paste_hooks

# A paste costs the bot's own time, which no cluster's deadline bounds.
_MOST_OBJECTS = 300
_MOST_PARTS = 200
_PROMPT = r"(?m)^(?:[^\n]{0,120}?[$#%>❯➜»] {1,3}|[ \t]{0,8})((?:kubectl|k|oc) [^\n]{0,400})$"
# Other programs' names are words too, so their lines count only after a prompt.
_TOOL_PROMPT = rf"(?m)^[^\n]{{0,120}}?[$#%>❯➜»] {{1,3}}((?:{'|'.join(PROGRAMS)}) [^\n]{{0,400}})$"
# Reasons, phases, field names and `0/1`, but not names, times or addresses.
_STATE_WORD = re.compile(r"\b[a-z]{0,40}[A-Z][A-Za-z]{1,60}\b|\b\d{1,6}/\d{1,6}\b")
_NAMESPACE = (
    r"(?m)(?:\b(?:kubectl|k|oc) (?:[^\n|]{0,200} )?(?:-n|--namespace)[ =]|^[^\n:]{0,200}(?:\B-n|\bin namespace) `?)"
    r"([a-z\d][a-z\d-]{0,62})(?![\w-])"
)
_FENCE = r"```(?:(?:ya?ml|json|console|shell|sh|bash|text)(?=\n))?"


class Paste(NamedTuple):
    objects: tuple[Obj, ...]
    rows: tuple[Row, ...]
    rest: tuple[str, ...]
    """Prose, errors and logs, parted where a fence or a prompt was."""
    problem: str
    """Why some of it, which looks like objects, could not be read as such."""
    credentials: tuple[str, ...]
    """Where the text held one, in words that do not."""
    is_empty_list: bool
    known: Known
    """Its credentials, which an earlier paste may hold too."""
    namespace: str = ""
    """The one that its words name, for the objects that name none."""
    accounts: tuple[Account, ...] = ()
    commands: tuple[Command, ...] = ()
    """What its command lines and its programs' headings name."""

    @property
    def is_output(self) -> bool:
        """Whether a program wrote some of it."""
        return any(
            (self.objects, self.rows, self.accounts, self.commands, self.problem, self.is_empty_list)
        ) or holds_error(self.rest)


def read_paste(*texts: str) -> Paste:
    objects: list[Obj] = []
    rows: list[Row] = []
    rest: list[str] = []
    accounts: list[Account] = []
    commands: list[Command] = []
    known = Known()
    problem, cleaned = "", [_clean(text) for text in texts]
    for number, (command, output) in enumerate(_outputs(cleaned)):
        if number == _MOST_PARTS:
            problem = f"Only the first {_MOST_PARTS} parts of the paste were read."
            break
        manifests = manifests_in(output)
        # Either may quote a manifest, in an annotation or in a tool's output.
        if found := accounts_in(output, known, has_objects=bool(manifests.objects)):
            manifests = Manifests([], output, "")
        objects += manifests.objects
        rest.append(redact(manifests.rest, known))
        rows += (table := rows_in(rest[-1], redact(command, known)))
        accounts += found
        commands += _named(redact(command, known), rest[-1]) if rest[-1].strip() else ()
        problem = problem or redact(manifests.problem, known)
        if table and has_unread_rows(rest[-1], table):
            problem = problem or "Some rows of the table do not fit its columns."
    credentials = credentials_in("\n".join(cleaned), objects)
    objects = newest_copies(objects)
    if (total := len(objects) + len(rows)) > _MOST_OBJECTS:
        problem = f"{problem} Only {_MOST_OBJECTS} of the {total} objects in the paste were read.".lstrip()
        kept = _most_varied([*objects, *rows])
        objects, rows = [one for one in kept if not isinstance(one, Row)], [one for one in kept if isinstance(one, Row)]
    blocks = tuple(block.strip("\n") for block in rest if block.strip())
    is_empty_list = any(re.search(r'(?m)^ {0,4}"?items"?: \[\]|No resources found', text) for text in cleaned)
    redacted = tuple(redact_object(obj, known) for obj in objects)
    named = {name for text in cleaned for name in re.findall(_NAMESPACE, text)}
    namespace = named.pop() if len(named) == 1 else ""
    paste = Paste(redacted, tuple(rows), blocks, problem, credentials, is_empty_list, known, namespace)
    return known.scrub(paste._replace(accounts=tuple(accounts), commands=tuple(dict.fromkeys(commands))))


def _named(line: str, output: str) -> list[Command]:
    asked, headings = asked_by(line), (heading for hooks in paste_hooks() for heading in hooks.headings)
    return [asked] * bool(asked.name) + [
        Command(kind=kind, name=found["name"], namespace=found.groupdict().get("namespace") or asked.namespace)
        for heading in headings
        if (found := re.search(heading.pattern, output)) and is_valid_name(found["name"])
        for kind in heading.kinds
    ]


def _clean(text: str) -> str:
    """Without a terminal's colours, Windows' line ends, Slack's hard spaces, a quotation's marks, or empty space."""
    text = printable(text).replace("\r\n", "\n")
    return re.sub(r"\n(?:[ \t]*+\n){2,}+", "\n\n", re.sub(r"(?m)^> ?", "", text))


def _most_varied(items: list[Obj | Row]) -> list[Obj | Row]:
    """One in each state before a second in any, so that the one that fails is kept wherever it stands."""
    seen: Counter[tuple[str, ...]] = Counter()
    turns = []
    for item in items:
        text = item.line if isinstance(item, Row) else f"{item['kind']} {item.get('status')} {list(item['metadata'])}"
        seen[state := tuple(_STATE_WORD.findall(text))] += 1
        turns.append(seen[state])
    return [items[index] for index in sorted(sorted(range(len(items)), key=turns.__getitem__)[:_MOST_OBJECTS])]


def _outputs(texts: list[str]) -> Iterator[tuple[str, str]]:
    """Each stretch between fences and prompts, with the kubectl command that came before it."""
    command = ""
    for text in texts:
        for block in re.split(_FENCE, text):
            before, *parts = filter(lambda part: part is not None, re.split(f"{_PROMPT}|{_TOOL_PROMPT[4:]}", block))
            yield command, before
            # People also quote the command in the sentence that leads to its output.
            command = next(iter(re.findall(r"`(kubectl [^`\n]{1,400})`", before)[-1:]), command)
            for command, output in zip(parts[::2], parts[1::2], strict=True):
                yield command, output
