"""The team rule that would settle a status which the conventions cannot read."""

import json
import re

from bot.core.fieldpath import leaves
from bot.core.objects import Obj, conditions_of, map_at
from bot.core.yaml_writer import to_yaml
from bot.inspection.status.fields import STATE_WORDS
from bot.inspection.words import words

_MOST_TESTS = 3


def rule_to_write(obj: Obj, doubted: str = "") -> str:
    """It calls the present state healthy. `doubted` is the field or the condition that leaves doubt."""
    fields = {
        path: f"{path} == {json.dumps(value)}"
        for path, value in leaves(map_at(obj, "status"), "status")
        if re.fullmatch(r"status(?:\.[A-Za-z]\w*(?:\[\d+\])?)+", path, re.ASCII)
        and (isinstance(value, int) or re.fullmatch(r"[A-Za-z][\w -]{0,39}", str(value or "")))
        and ".conditions[" not in path
        and not path.endswith("Generation")
    }
    conditions = {
        f"condition {one.type}": "status.conditions.exists(c, "
        f"c.type == {json.dumps(one.type)} && c.status == {json.dumps(one.status)})"
        for one in conditions_of(obj)
    }
    states = [test for path, test in fields.items() if STATE_WORDS.intersection(words(path)[-1:])]
    first = (fields | conditions).get(doubted)
    tests = [*dict.fromkeys(filter(None, (first, *states, *conditions.values())))] or [*fields.values()][:1]
    current = " && ".join(tests[:_MOST_TESTS]) or "has(status.FIELD)"
    check = {"apiVersion": obj["apiVersion"], "kind": obj["kind"], "current": current}
    return to_yaml({"version": 1, "healthCheckExprs": [check]})
