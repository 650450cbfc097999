"""Text that stays text in a Markdown file."""

import re

_MARKUP = re.compile(
    r"[\\`*_\[\]<>#|~&!$]|^[-+=]"
    r"|:(?=//)|(?<!:)/(?=/)"
    # Some viewers link a bare host name, if it ends in a country's code or a well-known domain.
    r"|(?<=\w)\.(?=(?:[^\W\d_]{2}|com|org|net|edu|gov|biz|pro|web|xxx|aero|asia|coop|info|museum|name|shop)\b|xn--)",
    re.IGNORECASE,
)
_LIST_NUMBER = re.compile(r"^\d+(?=[.)](?!\S))")
# Bug trackers find mentions and these links after they have undone the escapes, so only an unseen space parts them.
_LINK_START = re.compile(r"@|www(?=\\?\.)", re.IGNORECASE)


def escaped(line: str) -> str:
    """One line of a paragraph, of which nothing becomes markup, HTML, a mention or a link."""
    line = _LIST_NUMBER.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", line))
    return _LINK_START.sub(r"\g<0>&#8203;", line)
