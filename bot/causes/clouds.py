"""The errors of AWS, Google Cloud, Azure and Terraform: the cloud's own words without their wrapping."""

import re
from typing import NamedTuple

from bot.core.wording import clip_middle, clip_sentences, one_line

_WRAPPING = (
    r"(?:async )?(?:connect|observe|create|update|delete|apply|destroy|refresh|plan) failed"
    r"|failed to (?:create|observe|update|delete|read) the resource|cannot run (?:refresh|plan|apply)"
    r"|cannot initialize the [\w -]{1,60} client|cannot get terraform setup|cannot init workspace"
    r"|cannot get a terraform workspace for resource|Terraform encountered an error\. Summary"
)
_NOISE = (
    r"(?i),? ?(?:request ?id|host ?id|trace id|correlation id|timestamp): [\w+/=:.-]{0,200}(?: [\d:]{8}Z)?"
    r"|exceeded maximum number of attempts, \d{1,4}, "
    r"| ?status code: \d{3}| To see the full error run.*| ?\[\]\}\]?$|: exit status \d+$| (?:More d|D)etails: ?[\[R].*"
)
_ROOM = 190
_PRINCIPAL = r"\barn:aws[\w-]{0,10}:(?:iam|sts)::\d{12}:(?:assumed-)?(\w{1,10}/[\w+=,.@-]{1,64})[\w+=.@/-]{0,200}"
_IDENTIFIERS = (
    r"(?<=The client) '[\da-f-]{36}'| with object id '[^']{0,60}'|/subscriptions/[\w-]{1,40}| or the scope is invalid"
)
# Each finds the cloud's error code and its sentence.
_DIALECTS = (
    r"api error (?P<code>[\w.]{1,80}): (?P<text>.*)",
    r"https response error StatusCode: \d{3}[^,]{0,9}, (?P<code>[A-Z][\w.]{1,80}): ?(?P<text>.*)",
    r"googleapi: (?P<code>Error \d{3}): (?P<text>.*)",
    r'Code="(?P<code>[\w.]{1,80})" Message="(?P<text>(?:[^"\\]|\\.){0,1000}+)',
    r'"code": ?"(?P<code>[\w.]{1,80})",.{0,200}?"message": ?"(?P<text>(?:[^"\\]|\\.){0,1000}+)',
    r"unexpected status \d{3}[^:]{0,60} with error: (?P<code>[\w.]{1,80}): (?P<text>.*)",
    r'(?P<code>AADSTS\d{1,10}): (?P<text>[^"]*)',
    r"rpc error: code = (?P<code>\w{1,40}) desc = (?P<text>.*)",
    r"(?:^|: )(?P<code>(?:[A-Z]+[a-z\d]+){2,8}+(?:\.\w{1,60})?): (?P<text>.*)",
    r"\b(?:GET|PUT|POST|PATCH|DELETE) https?://\S{1,300}: (?P<code>[45]\d\d) (?P<text>.*)",
)


class CloudError(NamedTuple):
    code: str
    """Empty where no dialect was recognised."""
    text: str

    def __str__(self) -> str:
        return ": ".join(filter(None, self))


def unwrap(message: str) -> CloudError:
    if found := _terraform_diagnostic(message):
        inner = _in_dialect(_bare(str(found)))
        return inner or found
    text = _bare(message)
    return _in_dialect(text) or CloudError("", text)


def _bare(message: str) -> str:
    text = one_line(message)
    text = re.sub(rf"^(?:(?:{_WRAPPING}): |\[\{{\d ){{1,12}}", "", text)
    return re.sub(_NOISE, "", text).strip()


def _in_dialect(text: str) -> CloudError | None:
    found = next(filter(None, (re.search(pattern, text) for pattern in _DIALECTS)), None)
    if not found:
        return None
    sentence = re.split(r" \[\]\}| Encoded authorization failure", found["text"])[0].replace('\\"', '"')
    return CloudError(found["code"], sentence.strip(" .,"))


def _terraform_diagnostic(message: str) -> CloudError | None:
    """The title and the prose of the CLI's first error, without the configuration that it quotes."""
    lines = [line.lstrip("│╷ ").rstrip() for line in message.partition("╵")[0].splitlines()]
    start = next((index for index, line in enumerate(lines) if line.startswith("Error: ")), None)
    if start is None:
        return None
    prose = (line for line in lines[start + 1 :] if not re.match(r"on \S+ line \d|with \S+,$|\d+: |[├└]", line))
    return CloudError(lines[start].removeprefix("Error: "), _bare(" ".join(prose)).rstrip("."))


def shortened(error: CloudError) -> str:
    """Long identifiers give way to the action, the field or the value."""
    text = error.text
    if len(str(error)) > _ROOM:
        text = re.sub(_IDENTIFIERS, "", re.sub(_PRINCIPAL, r"\1", text))
        text = re.sub(r"(?<=policy allows) the \S{1,100} action", " it", text)
    if not error.code:
        return clip_middle(text, _ROOM - 20)
    return clip_sentences(str(error._replace(text=text)), _ROOM).rstrip(".")
