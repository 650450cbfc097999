"""A provider's error from its text alone: the cloud's own words without their wrapping, and what they call for."""

import re
from typing import NamedTuple

from bot.causes.cause import Cause
from bot.core.findings import Fix
from bot.core.wording import clip, clip_middle, one_line
from bot.systems.crossplane.rules import Rule
from bot.systems.crossplane.status import shortened_to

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
_CLASSES = (
    (
        Rule.CLOUD_CREDENTIALS,
        r"InvalidClientTokenId|InvalidAccessKeyId|ExpiredToken|SignatureDoesNotMatch|UnrecognizedClient|AuthFailure"
        r"|InvalidIdentityToken|(?i:sts: ?)AssumeRole|invalid_grant|invalid_client|AADSTS|Bad credentials"
        r"|Error 401|Unauthenticated|InvalidAuthenticationToken"
        r"|credentials are empty|no valid credential|no EC2 IMDS role|find default credentials|NoCredentialProviders"
        r"|token file name cannot be empty"
        r"|(?:retrieve|refresh cached|extract|unmarshal|parse) [\w ]{0,20}credentials",
        "the provider's credentials do not work",
        "Renew or correct the credentials that the ProviderConfig uses.",
    ),
    (
        Rule.CLOUD_QUOTA,
        r"(?i)quota|LimitExceeded|Throttl|rate exceeded|TooMany|maximum number of|Insufficient\w{0,20}Capacity",
        "a quota or limit is reached",
        "Free some of the quota, or ask the cloud for more. Crossplane retries by itself.",
    ),
    (
        Rule.CLOUD_API_DISABLED,
        r"SERVICE_DISABLED|has not been used in project|MissingSubscriptionRegistration",
        "the cloud API is not enabled",
        "Enable the API for the project or subscription. Crossplane retries by itself.",
    ),
    (
        Rule.CLOUD_DENIED,
        r"(?i)AccessDenied|Unauthorized(?:Operation|Access)|Authorization(?:Failed|Error)|not authorized|Error 403"
        r"|Permission_?Denied|does not have [\w. ]{0,60}(?:permission|access)",
        "the cloud denies permission",
        "Grant the permission to the identity that the ProviderConfig uses. Crossplane retries by itself.",
    ),
    (
        Rule.CLOUD_NAME_TAKEN,
        r"(?i)Already ?(?:Exists|Owned|Taken|InUse)|already (?:taken|own)|name is not available|\.Duplicate",
        "the name already exists or is taken",
        "Choose another name. If the resource is yours, adopt it with the annotation crossplane.io/external-name.",
    ),
    (
        Rule.CLOUD_IN_USE,
        r"(?i)DependencyViolation|NotEmpty|not empty|deletion.?protection|delete protected|DeleteConflict|InUse"
        r"|ScopeLocked|already being used by",
        "it is protected or still in use",
        "Remove what depends on it, or lift its protection. Deleting it then destroys its data.",
    ),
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


def explain_provider_error(message: str) -> Cause | None:
    if cause := _immutable(message) or _raised_by_provider(message):
        return cause
    error = unwrap(message)
    said = shortened(error)
    for rule, pattern, problem, advice in _CLASSES:
        # A failed login shows in the wrapping: the call that failed was to the token service.
        if re.search(pattern, message if rule is Rule.CLOUD_CREDENTIALS and " STS: " in message else str(error)):
            if rule is Rule.CLOUD_CREDENTIALS and _is_no_login_fault(message, error):
                continue
            return Cause(rule, f"{problem} ({said})", [Fix(advice)])
    if not error.code:
        return None
    return Cause(Rule.CLOUD_ERROR, said, [Fix("Correct the value that the error names.")])


def _is_no_login_fault(message: str, error: CloudError) -> bool:
    """A policy document may mention AssumeRole, and a token service may just be unreachable."""
    unreachable = "dial tcp" in error.text and "no EC2 IMDS role" not in message
    return unreachable or (error.code == "MalformedPolicyDocument" and " STS: " not in message)


def shortened(error: CloudError) -> str:
    """Long identifiers give way to the action, the field or the value."""
    text = error.text
    if len(str(error)) > _ROOM:
        text = re.sub(_IDENTIFIERS, "", re.sub(_PRINCIPAL, r"\1", text))
        text = re.sub(r"(?<=policy allows) the \S{1,100} action", " it", text)
    if not error.code:
        return clip_middle(text, _ROOM - 20)
    return shortened_to(str(error._replace(text=text)), _ROOM).rstrip(".")


def _immutable(message: str) -> Cause | None:
    if not re.search(
        r"requires replacing it|require resource replacement|prevent_destroy|(?:field|value) is immutable", message
    ):
        return None
    # The values of a sensitive argument are left out.
    change = re.search(r'argument "([^"]{1,100})"(?: from "([^"]{0,200})" to "([^"]{0,200})")?', message)
    if not change:
        said = clip_middle(str(unwrap(message)), 130)
        problem, undo = f"an immutable field was changed, which needs a replacement ({said})", "Undo the change."
    else:
        argument, old, new = change.groups()
        field = re.sub(r"_([a-z\d])", lambda letter: letter[1].upper(), argument)
        spelled = field if field == argument else f"{field} ({argument})"
        values = "" if old is None else f' from "{clip(old, 50)}" to "{clip(new, 50)}"'
        problem = f"{spelled} is immutable, and changing it{values} requires replacing the resource"
        undo = f'Set {field} back to "{old}".' if old else f"Undo the change to {field}."
    replace = Fix("Or create a new resource and move the data. Deleting this one destroys the cloud resource.")
    return Cause(Rule.IMMUTABLE, problem, [Fix(undo), replace])


def _raised_by_provider(message: str) -> Cause | None:
    if "cannot determine creation result" in message:
        problem = (
            "the provider was interrupted while creating it and cannot tell whether the cloud resource exists, "
            "so it waits until the annotation crossplane.io/external-create-pending is removed"
        )
        advice = (
            "Look for the resource in the cloud first, or you may get a duplicate. If it is there, set "
            "crossplane.io/external-name to its ID. Then remove the annotation."
        )
        return Cause(Rule.CREATE_UNCONFIRMED, problem, [Fix(advice)])
    if "Invalid resource name" in message and "must start with a letter or underscore" in message:
        problem = (
            "its metadata.name is an invalid name in Terraform (Invalid resource name): a name must start with "
            "a letter or underscore, and hold only letters, digits, underscores and dashes"
        )
        advice = "An object cannot be renamed, so create it anew under a name with no dot and no leading digit."
        return Cause(Rule.NAME_INVALID, problem, [Fix(advice)])
    if "external resource does not exist" in message:
        problem = "the external resource does not exist, and its managementPolicies only observe it"
        advice = "Correct crossplane.io/external-name and the region, or add Create to spec.managementPolicies."
        return Cause(Rule.EXTERNAL_MISSING, problem, [Fix(advice)])
    return None
