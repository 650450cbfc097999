"""What the name of a field, variable or flag says about its value."""

import re
from enum import Enum, auto
from functools import lru_cache

from bot.redaction.looks import is_opaque
from bot.redaction.values import is_name, is_placeholder, is_random

# Every sensitive name holds one of these.
CUES = (
    *("pas", "pw", "pin", "secret", "token", "cred", "auth", "cookie", "key", "dsn", "jwt"),
    *("connection", "dockerc", "salt", "pepper", "sessi"),
)

_PASSWORD = (
    r"(?:pass?w(?:or)?ds?|passphrase|passcode|pwd|\b(?:pass|pw)|\w pin|masterauth"
    r"|(?:db|ssh|user|admin|root|store|key|require|bind)(?:pass|pw))$"
)
_SECRET = (
    r"(?:tokens?|cookie|jwt|dsn|dockerconfigjson|dockercfg|connection ?string|secret key base|key data|vault secret id"
    r"|(?:api|access|private|account|app|auth|client|licen[sc]e|signing|encryption|master|shared|tls) ?keys?"
    r"|(?:client|app|api|jwt|shared|signing|session|consumer|hmac|cookie) ?secret"
    r"|(?:j|php)sess(?:ion)?id|(?:password|secret|token) (?:value|hash))$"
)
_SECRET_OR_NAME = r"(?:secret|secret ?key|ssh ?key|credentials?|creds|(?<![a-z])auth|authorization)$"
# What tells one password from another, after its name.
_QUALIFIERS = (
    r"(?: for .*| (?:prod|production|staging|dev|test|qa|live|old|new|current|previous|primary|secondary|replica"
    r"|admin|root|ro|rw|b|base|plain|plaintext|v))+$"
)
_MENTIONS = r"\b(?:pass?w(?:or)?ds?|pwd?|pass|secrets?|tokens?|keys?|credentials?|creds|auth|salt|pepper)\b"
_ABOUT_ONE = r"\b(?:name|namespace|ref|file|path|dir|url|uri|endpoint|id|arn|version|type|user|username|checksum)s?$"
_HARMLESS = (
    r"^(?:existing|use|enable|create|automount|from|allow|has|is) |(?:proxy|first) pass$|(?:version|cpu|gpio) pin$"
    r"|(?:pull|tls|cert|connection) secret$"
    r"|(?:next|page|continue|continuation|max|idempotency) tokens?$|(?:connection secret|public|pub|host) ?key$"
)


class Holds(Enum):
    NOTHING = auto()
    PASSWORD = auto()
    """Chosen by a person, so it may look like any word."""
    SECRET = auto()
    SECRET_OR_NAME = auto()
    """`secret: db-login` names a Secret; `secret: 9f8A7c…` is one."""
    KEY = auto()
    """Mostly a key in a map, and now and then a cryptographic one."""
    ANYTHING = auto()
    """`tokenGithub` holds a secret and `tokenLifetime` none. Only the value's looks can tell."""


@lru_cache(maxsize=4096)
def holds(name: str) -> Holds:
    """Goes by the last words, so `passwordFile` and `secretName` hold nothing."""
    name = name[-80:]
    if not any(cue in name.lower() for cue in CUES):
        return Holds.NOTHING
    words = re.sub(_QUALIFIERS, "", words_of(name))
    if words == "key" or name in ("PWD", "OLDPWD", "PASS") or re.search(_HARMLESS, words):
        return Holds.NOTHING
    if re.search(_PASSWORD, words):
        return Holds.PASSWORD
    if re.search(_SECRET, words):
        return Holds.SECRET
    if re.search(_SECRET_OR_NAME, words):
        is_variable = re.search(r"(?i)_secret|secret_key", name) or name in ("SECRET", "Authorization")
        return Holds.SECRET if is_variable else Holds.SECRET_OR_NAME
    if words.endswith(" key"):
        return Holds.KEY
    return Holds.ANYTHING if re.search(_MENTIONS, words) and not is_about_a_secret(name) else Holds.NOTHING


@lru_cache(maxsize=4096)
def words_of(name: str) -> str:
    """`db password` for `example.com/dbPassword` and `DB_PASSWORD`."""
    return " ".join(re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name[-80:].rpartition("/")[2])).lower()


def is_about_a_secret(name: str) -> bool:
    """As `secretName` and `tokenUrl` are, which hold none."""
    return re.search(_ABOUT_ONE, words_of(name)) is not None


def is_secret(held: Holds, value: str) -> bool:
    """Whether this value, under such a name, must go."""
    if held is Holds.NOTHING or is_placeholder(value):
        return False
    if held is Holds.ANYTHING:
        return is_opaque(value) or re.fullmatch(r"[\da-f]{20,256}", value) is not None
    if held is Holds.KEY:
        return is_opaque(value) or (len(value) >= 16 and is_random(value) and not is_name(value) and " " not in value)
    if held is Holds.SECRET_OR_NAME:
        return not is_name(value) and not value.startswith(("/", "ssh-", "arn:"))
    return True
