"""The terminal's `-o`."""

import json
from pathlib import Path

from bot.render.data import to_json
from bot.service.answers import Answer, Frame


def formatted(answer: Answer, output: str, frame: Frame | None = None, templates: Path | None = None) -> str:
    if output == "json":
        return to_json(answer)
    # JSON needs no templates, and Jinja is slow to import.
    from jinja2 import FileSystemBytecodeCache

    from bot.render.blocks import to_blocks
    from bot.render.document import Templates
    from bot.render.text import to_markdown, to_text

    try:  # Compiling the templates takes as long as the diagnosis, so a private temporary folder keeps the result.
        document = Templates(templates, FileSystemBytecodeCache(pattern="kubewhy-%s.cache")).render(
            answer, frame or Frame()
        )
    except (OSError, RuntimeError):  # There is no such folder to write to.
        document = Templates(templates).render(answer, frame or Frame())
    if output == "slack":
        post = to_blocks(document)
        return (
            json.dumps(post.message.payload() | {"thread": [reply.payload() for reply in post.thread]}, indent=2) + "\n"
        )
    return to_markdown(document) if output == "markdown" else to_text(document)
