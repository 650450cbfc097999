"""The terminal's `-o`."""

import json
from pathlib import Path

from bot.render.data import to_json
from bot.service.answers import Answer, Frame


def formatted(answer: Answer, output: str, frame: Frame | None = None, templates: Path | None = None) -> str:
    if output == "json":
        return to_json(answer)
    # JSON needs no templates, and Jinja is slow to import.
    from bot.render.document import Templates, precompiled
    from bot.render.text import to_markdown, to_text

    try:
        document = precompiled(templates).render(answer, frame or Frame())
    except (OSError, RuntimeError):  # There is no temporary folder to write to.
        document = Templates(templates).render(answer, frame or Frame())
    if output == "slack":
        from bot.render.blocks import to_blocks

        post = to_blocks(document)
        return (
            json.dumps(post.message.payload() | {"thread": [reply.payload() for reply in post.thread]}, indent=2) + "\n"
        )
    return to_markdown(document) if output == "markdown" else to_text(document)
