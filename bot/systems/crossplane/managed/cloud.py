"""A provider's error from its text alone, and what it calls for."""

import re

from bot.causes.cause import Cause
from bot.causes.clouds import shortened, unwrap
from bot.causes.signatures import Sighting, recognise
from bot.core.findings import Fix
from bot.core.wording import clip
from bot.systems.crossplane.status import PACKAGE


def explain_provider_error(message: str) -> Cause | None:
    error = unwrap(message)
    said = shortened(error)
    cause = recognise(PACKAGE, ["provider"], message, said) or recognise(PACKAGE, ["cloud"], str(error), said)
    if cause or not error.code:
        return cause
    return Cause("crossplane.cloud-error", said, [Fix("Correct the value that the error names.")])


def immutable(seen: Sighting) -> Cause:
    """Terraform names an argument in snake case, and leaves out the values of a sensitive one."""
    argument, old = seen("argument"), seen("old")
    field = re.sub(r"_([a-z\d])", lambda letter: letter[1].upper(), argument)
    values = f' from "{clip(old, 50)}" to "{clip(seen("new"), 50)}"' if old or seen("new") else ""
    cause = seen.cause(field=field if field == argument else f"{field} ({argument})", values=values)
    undo = f'Set {field} back to "{old}".' if old else f"Undo the change to {field}."
    return cause._replace(fixes=[Fix(undo), *cause.fixes])
