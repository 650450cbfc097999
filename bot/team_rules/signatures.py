"""A team's `errors`, as the records that kubewhy's own rules and signatures are."""

from collections.abc import Sequence

from bot.causes.cause import Cause
from bot.causes.signatures import Signature, sightings_among
from bot.core.findings import Fix
from bot.core.ref import Ref
from bot.core.rulebook import RuleRecord
from bot.team_rules.blanks import blanks_in, blanks_of, filled, filled_command
from bot.team_rules.entries import Error, kind_names
from bot.team_rules.patterns import search

_ANY_KIND = "*"


class Signatures:
    def __init__(self, errors: Sequence[Error]) -> None:
        self._errors = {error.id: error for error in errors}
        self._signatures = [
            Signature(
                error.id,
                [kind.lower() for kind in error.kinds] or [_ANY_KIND],
                error.pattern,
                [*error.examples],
                error.unless or "",
                error.cause.strip().rstrip("."),
                error.fix.strip(),
                error.key,
            )
            for error in errors
        ]
        self.records = {
            one.rule: RuleRecord(one.rule, "Your rules", one.problem, f"Look for `{one.pattern}`", one.advice)
            for one in self._signatures
        }

    def cause(self, text: str, ref: Ref) -> Cause | None:
        context = (_ANY_KIND, *kind_names(ref))
        if not (seen := next(sightings_among(self._signatures, "", context, text, search=search), None)):
            return None
        signature, error = seen.signature, self._errors[seen.signature.rule]
        blanks = blanks_in(f"{error.cause} {error.fix} {error.command} {error.key}")
        values = {name: seen(name) or blanks_of(ref).get(name, "") for name in blanks}
        problem, command = filled(signature.problem, values), filled_command(error.command, values)
        fix = Fix(filled(signature.advice, values), command, error.risk)
        return Cause(signature.rule, problem, [fix], filled(signature.key, values) or f"{problem} {command}".strip())
