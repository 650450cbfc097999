"""Text as a reader will see it. What is invisible can split a secret from its name, so it goes before redaction."""

import re

_INVISIBLE = (
    r"[\x00-\x06\x08\x0e-\x1a\x1c-\x1f\x7f-\x84\x86-\x9a\x9c-\x9f\xad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e"
    r"\u2060-\u2069\ud800-\udfff\ufeff\ufffe\uffff\U000e0000-\U000e007f]+"
)
_CONTROL_SEQUENCE = r"[0-?]{0,64}+[ -/]{0,4}+[@-~]"
_ESCAPES = (
    rf"\x1b(?:\[{_CONTROL_SEQUENCE}|[\]P_^][^\x07\x1b\n]{{0,2048}}+(?:\x07|\x1b\\)|[()][0B]|[78=>cM])?"
    rf"|\x9b(?:{_CONTROL_SEQUENCE})?|\x07"
)
# The same as JSON, Go and Python spell them inside a string.
_SPELLED = (
    r"\\(?<!\\\\)\\{0,7}+(?:(?:u001[bB]|x1[bB]|033|e)\[[\d;:?]{0,64}+[A-Za-z]"
    r"|u001[bB]\][^\\\n]{0,2048}+\\{1,8}u0007|u000[0-8]|u001[\da-fA-F]|u200[b-fB-F]|u2060|u(?i:feff)|x00)"
)
_LINE_BREAKS = r"\r(?!\n)|[\x0b\x0c\x85\u2028\u2029]"
_SPACES = r"[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]"


def printable(text: str) -> str:
    """Without terminal escapes, control characters and zero-width ones, and with plain spaces and line breaks."""
    if not is_printable(text):
        for pattern, plain in ((_INVISIBLE, ""), (_ESCAPES, ""), (_SPELLED, ""), (_LINE_BREAKS, "\n"), (_SPACES, " ")):
            text = re.sub(pattern, plain, text)
    return text


def is_printable(text: str) -> bool:
    """A quick test that nearly all text passes."""
    return text.replace("\n", "").replace("\t", "").isprintable() and not ("\\" in text and re.search(_SPELLED, text))
