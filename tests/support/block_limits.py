"""What Slack refuses in Block Kit, written from its documented limits and apart from the product's own fitting."""

import json

MESSAGE_BYTES = 11_000


def refusal(blocks, *, most=50, max_bytes=MESSAGE_BYTES):
    """Slack's error code for these blocks, or None."""
    if len(blocks) > most or not all(map(_is_valid, blocks)):
        return "invalid_blocks"
    return "msg_blocks_too_long" if len(json.dumps(blocks)) > max_bytes else None


def parts_of(value):
    """Every JSON object inside a payload."""
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from parts_of(item)


def text_of(blocks):
    def line(block):
        if block["type"] == "rich_text":
            return "\n".join("".join(map(_shown, part["elements"])) for part in block["elements"])
        return " ".join(part["text"] for part in parts_of(block) if isinstance(part.get("text"), str))

    return "\n".join(map(line, blocks))


def _shown(leaf):
    return f"@{leaf[leaf['type'] + '_id']}" if leaf["type"] in ("user", "usergroup") else leaf.get("text")


def _is_valid(block):
    elements = block.get("elements", [])
    match block["type"]:
        case "section":
            return _fits(block["text"], 3000) and ("accessory" not in block or _is_button(block["accessory"]))
        case "header":
            return block["text"]["type"] == "plain_text" and _fits(block["text"], 150)
        case "context":
            return 0 < len(elements) <= 10 and all(_fits(element, 3000) for element in elements)
        case "actions":
            unique = len({element["action_id"] for element in elements}) == len(elements)
            return 0 < len(elements) <= 25 and unique and all(map(_is_button, elements))
        case "input":
            options = block["element"].get("options", [])
            return (
                _fits(block["label"], 2000) and len(options) <= 100 and all(_fits(one["text"], 75) for one in options)
            )
        case "rich_text":
            leaves = [part["elements"] for part in elements]
            return bool(leaves) and all(group and all(map(_shown, group)) for group in leaves)
    return block["type"] == "divider"


def _is_button(button):
    return _fits(button["text"], 75) and 0 < len(button["value"]) <= 2000 and len(button["action_id"]) <= 255


def _fits(text, limit):
    return 0 < len(text["text"]) <= limit
