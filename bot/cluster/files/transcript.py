"""What a terminal or a chat leaves around kubectl's output. Lines are blanked, so that errors keep their numbers."""

import re
from typing import NamedTuple

from bot.redaction.printable import printable

# kubectl indents all that an object holds, so only a line that starts in the first column can be something else.
_NOT_DATA = r"""(?mx) \n (?![ \t\r\n]) (?:
    (?i:warning|error|fatal|info): | ``` | \#
    | (?! [\w./"'-]+[ ]*:(?:\s|$) | -(?:\s|$) | --- | \.\.\. | %(?:YAML|TAG)
        | [{}\]",] | \[\s*[\[{\]"] | [&!*?]\S | <<: )
      (?= \S+[ \t]+\S | [^\n]*[$#%>❯][ \t\r]*$ )
) [^\n]*"""


class Transcript(NamedTuple):
    data: str
    other_lines: int


def parted(text: str) -> Transcript:
    others = 0

    def blank(line: re.Match[str]) -> str:
        nonlocal others
        others += not line[0].startswith("\n#")
        return "\n"

    if "\x1b" in text or "\n\xa0" in text:  # A terminal's colours, or a web page's indentation.
        text = printable(text)
    data = re.sub(_NOT_DATA, blank, "\n" + text)[1:]
    return Transcript(data, others)
