"""Finding the value of a chart that a field comes from, by what the two hold."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce

from bot.core.changes import Change, Input
from bot.core.fieldpath import assignments, leaves, value_at
from bot.core.objects import Obj, merged
from bot.fixes.plans import nested, replacing
from bot.inspection.words import words

Swap = tuple[str, object, object]
"""A field's path, its value, and the value that it should have."""
_TAG = Input("TAG", "The tag of the image to run")
# So short a value turns up under unrelated keys.
_TELLING = 4


def swaps_in(change: Change, managed: Obj) -> list[Swap]:
    pairs = assignments(change.body, managed) if change.sets_fields else ()
    return [(path, value_at(managed, path), new) for path, new in pairs]


def values_behind(swaps: Sequence[Swap], holder: Obj, root: str) -> tuple[dict[str, object], list[Input]]:
    """The new values by their paths, and any blank that they bring. Nothing, unless each field is accounted for."""
    held = [(path, value) for path, value in leaves(value_at(holder, root), root) if value_at(holder, path) == value]
    found: dict[str, object] = {}
    for field, old, new in swaps:
        forms = _forms(field, old, new) if isinstance(old, str | int) and isinstance(new, str | int) else ()
        matches = [(path, value, to) for was, to in forms for path, value in held if str(value) == was]
        likeness = {path: len({*words(_label(holder, path))} & {*words(field)}) for path, _, _ in matches}
        best = [one for one in matches if likeness[one[0]] == max(likeness.values())]
        if len(best) != 1 or (len(str(best[0][1])) < _TELLING and not likeness[best[0][0]]):
            return {}, []
        path, value, to = best[0]
        found[path] = int(to) if isinstance(value, int) and to.isdecimal() else to
    return found, [_TAG] * (_TAG.name in found.values())


def _forms(field: str, old: object, new: object) -> Iterator[tuple[str, str]]:
    """A chart usually takes an image's tag apart from its repository."""
    yield str(old), str(new)
    was, to = (_split(str(image)) for image in (old, new))
    if field.endswith("image") and was[1] and (was[0] == to[0] or str(new).isupper()):
        yield was[1], to[1] or _TAG.name


def _split(image: str) -> tuple[str, str]:
    repository, _, tag = image.rpartition(":")
    return (repository, tag) if repository and "/" not in tag else (image, "")


def _label(holder: Obj, path: str) -> str:
    """A parameter has its key beside it."""
    return f"{path} {value_at(holder, path.removesuffix('value') + 'name') or ''}"


def setting_all(values: Mapping[str, object]) -> Obj | list[Obj]:
    if any("[" in path for path in values):
        return [step for path, value in values.items() for step in replacing(path, value)]
    return reduce(merged, (nested(path, value) for path, value in values.items()), {})
