"""The manifests that an App holds inline, as far as they can be read without running ytt."""

import re

import yaml

from bot.core.changes import Change
from bot.core.fieldpath import assignments, value_at
from bot.core.objects import Obj, map_at, name_of, text_at
from bot.systems.carvel.sources import sources_of

_VALUE = r"(?m)#@ *(?:str\()?data\.values\.([\w.]{1,200})\)? *$"
_MARK = "data.values."


def inline_files(app: Obj) -> list[str]:
    paths = (map_at(source.spec, "paths") for source in sources_of(app) if source.type == "inline")
    return [text for files in paths for text in files.values() if isinstance(text, str)]


def inline_manifests(app: Obj) -> list[Obj] | None:
    """None unless they are all there is. A field that is set straight from a value holds `data.values.KEY`."""
    if any(source.type != "inline" or "pathsFrom" in source.spec for source in sources_of(app)):
        return None
    texts = (re.sub(_VALUE, rf'"{_MARK}\1"', text) for text in inline_files(app))
    try:
        documents = [document for text in texts for document in yaml.load_all(text, yaml.SafeLoader)]
    except (yaml.YAMLError, RecursionError, ValueError):
        return None
    return [one for one in documents if text_at(one, "kind") and text_at(one, "apiVersion")] or None


def values_behind(change: Change, managed: Obj, app: Obj) -> dict[str, object]:
    """The values that would make the change, by key. Empty unless the template shows one for each field."""
    target = change.target
    of_kind = [one for one in inline_manifests(app) or () if one["kind"] == target.kind]
    named = [one for one in of_kind if name_of(one) == target.name or (len(of_kind) == 1 and _MARK in name_of(one))]
    fields = (
        dict(assignments(change.body, managed))
        if len(named) == 1 and change.sets_fields and not change.replaces
        else {}
    )
    keys = [str(value_at(named[0], path)) for path in fields]
    if not all(key.startswith(_MARK) for key in keys):
        return {}
    return {key.removeprefix(_MARK): value for key, value in zip(keys, fields.values(), strict=True)}
