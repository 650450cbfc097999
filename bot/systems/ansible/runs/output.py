"""Which hosts failed, at which task and why, from ansible-playbook's JSON or text output.

The JSON is read by its indentation and not with a parser: a log's tail may lack the start of the document, and
redaction may have broken its syntax.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from bot.core.log_records import unescaped
from bot.core.wording import clip_middle

_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_TELLING = ("msg", "stderr", "module_stderr", "module_stdout", "stdout", "reason", "censored")
_FIELD = rf'"({"|".join(_TELLING)}|failed|unreachable|rc|name)": ({_STRING}|true|-?\d{{1,9}})'
_FAILED, _LOST = r'(?:"failures": |failed=)[1-9]', r'unreachable(?:": |=)[1-9]'
_SAYS_NOTHING = (
    r"(?i)non-zero return code|MODULE FAILURE|The command exited with a non-zero|One or more items failed"
    r"|Module result deserialization failed|(?:Shared c|C)onnection to \S{1,253} closed\.$"
)


class Failure(NamedTuple):
    host: str
    task: str = ""
    """Empty, as is the error, where only the totals are left in the log."""
    error: str = ""
    unreachable: bool = False


@lru_cache(maxsize=8)  # Every host of a namespace asks about the same log.
def failures_in(log: str) -> tuple[Failure, ...]:
    """One for each host that the totals count as failed. Ignored and rescued results look the same but for those."""
    log = log.replace("\r\n", "\n")
    results = [*_json_results(log)] or [*_text_results(log)]
    last = {(result.host, result.unreachable): result for result in results}
    if not (totals := _totals(log)):
        return tuple({result.host: result for result in results if result.host}.values())
    failed = [
        (host, not re.search(_FAILED, counts)) for host, counts in totals if re.search(f"{_FAILED}|{_LOST}", counts)
    ]
    unexplained = [key for key in failed if key not in last]
    if len(unexplained) == 1 and (headless := last.get(("", unexplained[0][1]))):
        last[unexplained[0]] = headless._replace(host=unexplained[0][0])
    return tuple(last.get((host, unreachable), Failure(host, unreachable=unreachable)) for host, unreachable in failed)


def _json_results(log: str) -> Iterator[Failure]:
    """A task's `hosts` come before its `task`, five levels deep."""
    depths = [len(indent) for indent in re.findall(r'(?m)^( {5,40})"(?:task|hosts)": \{$', log)]
    if not depths:
        return
    step = min(depths) // 5
    parts = re.split(rf'(?m)^ {{{5 * step}}}"task": \{{$', log)
    for hosts, after in zip(parts, [*parts[1:], ""], strict=True):
        task = _fields(after.partition(f"\n{' ' * 5 * step}}}")[0], 6 * step).get("name", "")
        # What precedes the first name is the rest of a result whose start was cut off.
        pieces = ["", *re.split(rf'(?m)^ {{{6 * step}}}"([^"\n]{{1,253}})": \{{$', hosts)]
        for host, block in zip(pieces[::2], pieces[1::2], strict=True):
            fields = _fields(block, 7 * step)
            if _has_failed(fields) or (not host and fields.get("rc", "0") != "0"):
                items = (_fields(item, 9 * step) for item in block.split(f"\n{' ' * 8 * step}{{"))
                yield Failure(host, task, _error(next(filter(_has_failed, items), fields)), "unreachable" in fields)


def _text_results(log: str) -> Iterator[Failure]:
    task, found = "", list[Failure]()
    for entry in re.split(r"\n(?=[^\s}])", log):
        if heading := re.match(r"\s{0,9}(?:TASK|RUNNING HANDLER) \[(.{0,500})\]", entry):
            task = heading[1]
        elif result := re.match(r"(?:fatal|failed): \[([^\s\]]{1,253})[^\]\n]{0,300}\](: UNREACHABLE)?", entry):
            fields = _fields(entry)
            error = _error(fields) or entry.partition("=>")[2].strip()
            found.append(Failure(result[1], task, _tidy(error), bool(result[2]) or "unreachable" in fields))
        elif entry.startswith("...ignoring") and found:
            ignored = found[-1][:2]
            while found and found[-1][:2] == ignored:
                found.pop()
    yield from found


def _totals(log: str) -> list[tuple[str, str]]:
    """Each host's counts, from `stats` or the PLAY RECAP."""
    if recap := re.findall(r"(?m)^(\S{1,253}) {1,40}: (ok=\d.{0,200})", log):
        return recap
    _, found, stats = log.rpartition('"stats": {')
    return re.findall(r'"([^"\n]{1,253})": \{([^{}]{0,1000})\}', stats) if found else []


def _fields(text: str, indent: int | None = None) -> dict[str, str]:
    """The fields that matter, at one depth or at any. Flags are present only if true."""
    lead = "" if indent is None else rf"(?m)^ {{{indent}}}"
    return {
        name: unescaped(value.removeprefix('"').removesuffix('"')) for name, value in re.findall(lead + _FIELD, text)
    }


def _has_failed(fields: Mapping[str, str]) -> bool:
    return "failed" in fields or "unreachable" in fields


def _error(fields: Mapping[str, str]) -> str:
    """A command's `msg` says only that it failed. Over a terminal, a module's own error arrives on its stdout."""
    texts = [text for name in _TELLING if (text := _tidy(fields.get(name, "")))]
    code = f"exit code {fields['rc']}" if "rc" in fields else next(iter(texts), "")
    return next((text for text in texts if not re.match(_SAYS_NOTHING, text)), code)


def _tidy(error: str) -> str:
    return clip_middle(re.sub(r"^(?:(?:Task|Module|Action) failed: ){1,3}", "", error.strip()), 4000)
