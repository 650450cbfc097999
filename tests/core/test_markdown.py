import pytest
from markdown_it import MarkdownIt

from bot.core.markdown import escaped

LIVE = [
    *["# title", "<img src=x>", "[a](b)", "*a* _b_ ~~c~~ `d`", "- item", "12. item", "1) item", "> quote", "&amp;"],
    *["see www.corp.example/x", "WWW.corp.com", "https://corp.example", "//corp.example/x", "corp.com/x", "corp.io"],
    *["me@corp.com", "mailto:me@corp.example", "a\\"],
]


@pytest.mark.parametrize("text", LIVE)
def test_text_stays_text(text):
    opening, inline, _ = MarkdownIt("gfm-like").parse(escaped(text))
    assert opening.tag == "p"
    assert {child.type for child in inline.children} == {"text"}
    shown = "".join(child.content for child in inline.children)
    assert shown.replace("\u200b", "") == text
    assert "www." not in shown.lower()
