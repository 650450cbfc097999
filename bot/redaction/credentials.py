"""Secrets that give themselves away by their own shape, or by their place in a URL, header or sentence."""

import re
from collections.abc import Iterator

from bot.redaction.names import holds, is_secret
from bot.redaction.values import Span, argument_at, is_name, is_placeholder, is_random

# Each cue, in lower case, and the token that holds it.
TOKENS = {
    **dict.fromkeys(("ghp_", "gho_", "ghu_", "ghs_", "ghr_"), r"gh[pousr]_\w{20,}"),
    "github_pat_": r"github_pat_\w{20,}",
    **dict.fromkeys(("glpat-", "gldt-", "glrt-", "glptt-", "glcbt-"), r"gl(?:pat|dt|rt|ptt|cbt)-[\w.-]{15,}\w"),
    "xox": r"xox[a-z]-[\w-]{10,}",
    "xapp-": r"xapp-\d-[\w-]{10,}",
    **dict.fromkeys(("akia", "asia"), r"A[KS]IA[A-Z0-9]{16}\b"),
    "aiza": r"AIza[\w-]{30,}",
    "ya29.": r"ya29\.[\w.-]{20,}",
    "gocspx-": r"GOCSPX-[\w-]{20,}",
    **dict.fromkeys(("hvs.", "hvb."), r"hv[sb]\.[\w-]{20,}"),
    **dict.fromkeys(("k_live_", "k_test_"), r"[sr]k_(?:live|test)_\w{16,}"),
    "sk-": r"sk-(?=[\w-]{0,40}[A-Z])[\w-]{32,}",
    "sg.": r"SG\.[\w-]{16,64}\.[\w-]{16,}",
    "npm_": r"npm_[A-Za-z0-9]{30,}",
    "pypi-age": r"pypi-AgE[\w-]{30,}",
    "dckr_pat_": r"dckr_pat_[\w-]{16,}",
    "dop_v1_": r"dop_v1_\w{32,}",
    "age-secret-key-": r"AGE-SECRET-KEY-\w{20,}",
    # What cannot be seen into: base64 of JSON (a JWT, a Docker config), PEM, an SSH key, a kubeconfig and gzip.
    **dict.fromkeys(("shpat_", "shpss_", "shpca_", "shppa_"), r"shp[a-z]{2}_[\da-f]{32}"),
    "eyj": r"eyJ[\w+/=-]{16,}(?:\.[\w=-]+){0,4}",
    "ewo": r"ewo[gJ][\w+/=]{24,}",
    "ls0tls1crudjti": r"LS0tLS1CRUdJTi[\w+/=]{20,}",
    "b3blbnnzac1rzxk": r"b3BlbnNzaC1rZXk[\w+/=]{10,}",
    "yxbpvmvyc2lvbjo": r"YXBpVmVyc2lvbjo[\w+/=]{20,}",
    "h4si": r"H4sI[\w+/=]{16,}",
}
_HOST = r"@(?=(?:[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}(?::\d+)?|[\w-]{1,63}:\d+)(?:[/?,']|$))"
_WEBHOOKS = r"(?:hooks\.slack\.com/\w+|discord(?:app)?\.com/api/webhooks|webhook\.office\.com/webhookb2)/([\w/@-]+)"


def tokens(text: str, folded: str) -> Iterator[Span]:
    for pattern in {pattern for cue, pattern in TOKENS.items() if cue in folded}:
        yield from (found.span() for found in re.finditer(rf"(?:(?<![A-Za-z0-9])|(?<=\\n)|(?<=%3D)){pattern}", text))


def private_keys(text: str, folded: str) -> Iterator[Span]:
    """Whole, or cut off at either end, as by the tail of a log."""
    markers = list(re.finditer(r"-----(BEGIN|END) [A-Z0-9 ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----", text))
    gap, done = r"(?:\s|\\+[rn])++", 0
    for marker, following in zip(markers, [*markers[1:], None], strict=False):
        if marker[1] == "BEGIN" and following and following[1] == "END":
            if re.search(r"[\w+/]{16}", text[marker.end() : following.start()]):
                yield marker.start(), following.end()
        elif marker[1] == "BEGIN":
            lines = rf"(?:{gap}(?:[\w+/=]{{16,}}+|(?:Proc-Type|DEK-Info): [\w,-]+|[\w+/=]++(?=\s*\Z)))++"
            if body := re.compile(lines).match(text, marker.end()):
                yield marker.start(), body.end()
        elif body := re.match(r"\s*+[\w+/=]{0,80}+(?:\s++[\w+/=]{40,}+)++", text[done : marker.start()][::-1]):
            yield marker.start() - body.end(), marker.end()
        done = marker.end()


def urls(text: str, folded: str) -> Iterator[Span]:
    # A template's action may hold spaces, and stand beside a password that is written out.
    for found in re.finditer(r':(?:\\{0,7}/){2}((?:\{\{[^{}\n]{1,200}\}\}|(?!://)[^\s"])++)', text):
        if "@" in found[1]:
            yield from ((found.start(1) + start, found.start(1) + end) for start, end in _user_info(found[1]))
    if "@" in text:  # Go quotes the start of a password that it took for a port.
        yield from (found.span(1) for found in re.finditer(r'invalid port \\?":([^\s"\\]{1,256})\\?" after host', text))


def _user_info(address: str) -> Iterator[Span]:
    """A password may hold `@`, `/` and `#` unescaped: that is often the very error being reported."""
    user = re.split(r"[:/?#]", address, maxsplit=1)[0]
    has_password = address[len(user) :].startswith(":") and not user.startswith(("git@", "["))
    start = len(user) + 1
    host = re.compile(_HOST).search(address, start)
    end = host.start() if host else address.rfind("@")
    is_port = re.compile(r"\d{1,5}(?:[/?#,]|$)").match(address, start)
    if not has_password or end < start or is_port or re.match(r"@sha\d+:", address[end : end + 8]):
        user, end = user.rpartition("@")[0], start
    if (
        len(user) >= 12 and is_random(user) and (not is_name(user) or end == start) and "@" not in user
    ):  # A token as the user.
        yield 0, len(user)
    if not is_placeholder(address[start:end]):
        yield start, end


def addresses(text: str, folded: str) -> Iterator[Span]:
    """Logins with no scheme before them, as database drivers take them."""
    if text.count("@") == text.count("@sha256:"):  # Only images' digests.
        return
    for found in re.finditer(
        r"(?<![^\s\"'=(])[\w.-]{1,64}+:(?!//)([^\s\"]{1,128}?)@(tcp\(|unix\(|[\w.-]{1,253}+:\d{2,5}\b)", text
    ):
        if not is_placeholder(found[1]) and not re.match(r"sha\d+:", found[2]) and "://" not in found[1]:
            yield found.span(1)
    oracle = r"(?:jdbc:oracle:\w{1,8}:|(?<!\S)(?=\S{1,200}@[/\w.-]{1,253}+:\d))\w{1,64}+/([^\s@/]{1,128}+)@(?!sha\d+:)"
    yield from (found.span(1) for found in re.finditer(oracle, text))


def password_files(text: str, folded: str) -> Iterator[Span]:
    """A line of .pgpass."""
    return (found.span(1) for found in re.finditer(r":(?:[56]43\d|\*):[\w*-]{1,63}+:[\w*-]{1,63}+:([^\s\"]+)", text))


def signed_urls(text: str, folded: str) -> Iterator[Span]:
    parameter = r"(?:[?&]|\\u0026|&amp;)(?:sig|key|code|appid|(?:x-\w{3,4}-)?signature)=([^\s&\"'\\]{8,})"
    return (found.span(found.lastindex or 0) for found in re.finditer(f"{parameter}|{_WEBHOOKS}", folded))


def headers(text: str, folded: str) -> Iterator[Span]:
    for found in re.finditer(r"(?:bearer|basic) +(?!realm=)([\w.+/~-]{8,}+=*)", folded):
        value = text[slice(*found.span(1))]
        if is_random(value) and (found[0].startswith("bearer") or not is_name(value)):
            yield found.span(1)


def sentences(text: str, folded: str) -> Iterator[Span]:
    """`with password "x"`, a prompt's answer, SQL and .netrc."""
    done = 0
    words = (
        r"(password|passphrase|requirepass|masterauth|identified by|token|api key|secret)( is| was| for \S{1,80}:)?\s+"
    )
    for found in re.finditer(words, folded):
        if found.end() < done:
            continue
        start, done = argument_at(text, found.end())
        value, quoted = text[start:done], start > found.end()
        looks_secret = is_random(value) and not value.endswith(":") and (quoted or "=" not in value.rstrip("="))
        if found[1] == "secret":  # In Kubernetes, a name follows this word.
            secret = looks_secret and not quoted and value != value.lower() and not re.search(r"[/:]", value)
        elif found[1] in ("token", "api key"):
            secret = looks_secret and len(value) >= 12
        else:
            secret = looks_secret or (quoted and bool(re.match(r"[^\s,:}\]]", value)))
        if secret and not is_placeholder(value):
            yield start, done


def xml_elements(text: str, folded: str) -> Iterator[Span]:
    elements = re.finditer(r"<([\w.-]{1,60})>([^<\n]{1,4096})</", text)
    return (found.span(2) for found in elements if is_secret(holds(found[1]), found[2]))
