"""Standard output, in a locale that may lack kubewhy's marks."""

import codecs
import sys

_IN_ASCII = {"✓": "OK", "✗": "X", "‖": "||", "…": "...", "→": "->", "↳": "->", "◀": "<", "◂": "<", "·": "-", "•": "*"}
_IN_ASCII |= {"─": "-", "│": "|", "├": "|", "└": "`", "\N{MULTIPLICATION SIGN}": "x"}


def write(text: str) -> None:
    sys.stdout.buffer.write(text.encode(sys.stdout.encoding, errors="kubewhy-marks"))
    sys.stdout.flush()


def _in_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(_IN_ASCII.get(mark, "?") for mark in error.object[error.start : error.end]), error.end


codecs.register_error("kubewhy-marks", _in_ascii)
