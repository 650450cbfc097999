"""Secrets with no name or prefix to give them away: words that were generated, where names and IDs are not."""

import re
from collections.abc import Iterator

from bot.redaction.values import Span, is_name, is_placeholder

_PIECE = (
    r"((?i:sha|md|aes|rsa|ed|utf|base|oauth|https?|tls|ssl|ipv|u?int|float|route|pkcs|argon|alpha|beta|amd|arm)\d{1,5}"
    r"|[Xx]509|E[Cc]2|S3|[Kk]8s|[Vv]\d(?![\da-z])|4j|(?:Id|In|Is|To|Of|On|By|No|Db)(?![a-z]))"
    r"|([A-Z]?[a-z]{2,})|([A-Z]{3,}(?![a-z])|\d{3,})|."
)
_UNSPEAKABLE = (
    r"^[^aeiouy]*$|[^aeiouy]{5}|q[^ul]|j[^aeious]|[^aeiounr]x|^x[^m]|z[^aeiouyz]|v[^aeiouyc]|[^aeiouybdn]j|[^aeiounscr]q"
    r"|[bcdfghjkmpqvwx][zv]|^(?:[^aeiouysp][^aeiouyrlhw]|[^aeiouy]{4})|[hkwy]{3}|[iuyw]y|uu|ii|[iu]w"
)
_HEX = re.compile(r"[\da-f]+")
_UUID = r"[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}"
_RUNS = re.compile(r"-----BEGIN (?:CERTIFICATE|PUBLIC KEY)[A-Z ]{0,20}-----[^-]*+|(?a:[\w+/~-]{12,}+={0,2})")
_LABELS = (
    r"(?:ids?|identifier|trace\w*|span|req(?:uest)?|commit|rev(?:ision)?|sha\d*|md5|digest|checksum|hash|etag|h1"
    r"|fingerprint|thumbprint|nonce|serial|version|name|pod|container|node|index|tenant|ssh-\w+|ecdsa-[\w-]+)$"
)
_PUBLIC = re.compile(
    r"/(?:tmp|var|proc|usr|opt|home|nix)/|_Z|(?:req|cus|ch|pi|evt|sub|acct|msg|txn|org|run|ws)[_-]|AAAA"
)
_ABOUT_A_SECRET = r"(?i)(?:key|token|licen[sc]e|hook|-ping|passw|credential)[^,;\n]{0,24}$"
_ABOUT_CONTENT = r"(?i)checksum|md5|hash|digest|etag|trace|\[$"
CUES = ("pass", "pw", "secret", "token", "key", "cred", "auth", "login", "identified")
_CUE = re.compile("|".join(rf"{cue}\b" if cue in ("pw", "key") else cue for cue in CUES))
# The least that a generated word or a UUID has. Most runs are paths and names, and have neither.
_LONG_PART = re.compile(r"[A-Za-z\d]{12}|[\da-f]{8}")
_WORDS = re.compile(r"""[^\s"'`\\,;:=/|<>()\[\]{}]{8,}+""")


def is_generated(word: str) -> bool:
    """Whether these letters and digits make no words, as those of `LoadX509KeyPair` do."""
    if len(word) < 12 or word.isupper() or word.isdigit() or _HEX.fullmatch(word.removeprefix("0x")):
        return False
    if word.islower():
        return len(word) >= 20 and len(re.findall(r"\d+", word)) >= 3 and _spelled(word) < 0.6
    return (len(word) >= 20 and _spelled(word) < 0.45) if word.isalpha() else _spelled(word) < 0.6


def is_opaque(word: str) -> bool:
    """Whether it looks more like a password than a name. That is enough only where a password is likely."""
    if not 8 <= len(word) <= 256 or is_placeholder(word) or re.search(r"\s|://|^[-/.$%]", word):
        return False
    if _HEX.fullmatch(word):
        return len(word) == 32
    if any(map(is_generated, re.findall(r"[A-Za-z\d]+", word))):
        return True
    if is_name(word) or re.search(r"[/.:=(){}<>\[\]]|%[23][\dA-F]", word) or not re.search(r"[a-z]", word):
        return False
    if re.search(r"[!#$%^&*+?@]", word):
        return re.search(r"\d|[a-z][A-Z]", word) is not None
    has_both = not word.islower() and re.search(r"\d", word) is not None
    return has_both and (_spelled(re.sub(r"[_-]", "", word)) < 0.75 or re.search(r"[a-z]\d{3,}$", word) is not None)


def generated_words(text: str, folded: str) -> Iterator[Span]:
    for run in _RUNS.finditer(text):
        if not _LONG_PART.search(run[0]) or run[0].startswith("-----") or _PUBLIC.match(run[0]):
            continue
        if re.search(r"\d|[a-z][A-Z]", run[0]):
            yield from _generated_in(text, *run.span())


def words_near_a_cue(text: str, folded: str) -> Iterator[Span]:
    """`The password of the admin user is …`, in any wording or syntax."""
    for word in _WORDS.finditer(text):
        start, value = word.start(), word[0].rstrip(".")
        is_near = not value.isalpha() and _CUE.search(folded[max(0, start - 56) : start].rpartition("\n")[2])
        is_user = folded.endswith(('for user "', "for user '"), 0, start)
        if is_near and not is_user and is_opaque(value) and not _is_public(text, start):
            yield start, start + len(value)


def _generated_in(text: str, start: int, end: int) -> Iterator[Span]:
    """Base64 has slashes and dashes of its own, so the parts beside a generated one go too, up to the next word."""
    parts = [*re.compile(r"[A-Za-z\d]+=*").finditer(text, start, end)]
    last = -1
    for index, part in enumerate(parts):
        if index <= last or len(part[0]) < 8:
            continue
        if is_generated(part[0].rstrip("=")[:256]):
            first, floor, last = index, last + 1, index
            while first > floor and not _is_word(parts[first - 1][0]):
                first -= 1
            while last + 1 < len(parts) and not _is_word(parts[last + 1][0]):
                last += 1
            if not _is_public(text, parts[first].start()) and not _is_public(text, start):
                is_flag = text.endswith(" -", 0, parts[first].start())
                yield parts[first].start() + is_flag, parts[last].end()
        elif span := _hex_secret(text, part.start()):
            yield span


def _hex_secret(text: str, start: int) -> Span | None:
    """Digests, commits and UIDs are hexadecimal too. Only the length of an API key, 32, needs no word about one."""
    found = re.compile(rf"(?:{_UUID}|[\da-f]{{32,128}}+)(?![\w-]|\.\w)").match(text, start)
    if not found or _is_public(text, start):
        return None
    before = text[max(0, start - 120) : start].rpartition("\n")[2]
    is_api_key = len(found[0]) == 32 and not re.search(_ABOUT_CONTENT, before) and not before.endswith(("-", "_", "."))
    return found.span() if is_api_key or re.search(_ABOUT_A_SECRET, before) else None


def _is_public(text: str, start: int) -> bool:
    label = re.match(r"\W{1,6}([\w-]*)", text[max(0, start - 32) : start][::-1])
    return bool((label and re.search(_LABELS, label[1][::-1].lower())) or _PUBLIC.match(text, start))


def _is_word(part: str) -> bool:
    return bool(re.fullmatch(r"v\d|[a-z]{3,}\d?", part)) or (len(part) > 4 and _spelled(part[:256]) > 0.9)


def _spelled(word: str) -> float:
    """The share of it that is words. Capitals and numbers may be an acronym and a year, or chance."""
    spelled = 0.0
    for term, letters, capitals in re.findall(_PIECE, word):
        is_speakable = len(letters) > 2 and not re.search(_UNSPEAKABLE, letters.lower())
        spelled += len(term) + len(capitals) / 2 + (len(letters) - (len(letters) == 3)) * is_speakable
    return spelled / len(word)
