"""All of an installation's rule files, laid over what kubewhy's own rules found."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from bot.core.analysis import Analysis
from bot.core.findings import Evidence, Finding, Fix, Owner, Unchecked, Verdict, about
from bot.core.objects import Obj, deleted_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.team_rules import Judgement, TeamRules
from bot.team_rules.entries import RuleFile
from bot.team_rules.expressions import Unevaluated
from bot.team_rules.following import follow
from bot.team_rules.health import judged
from bot.team_rules.signatures import Signatures


class Book(TeamRules):
    def __init__(self, files: Sequence[RuleFile], digest: str) -> None:
        self.files = files
        self._checks = {check.key: check for file in files for check in file.health_check_exprs}
        self._follow = [entry for file in files for entry in file.follow]
        self._signatures = Signatures([error for file in files for error in file.errors])
        self._contacts = [contact for file in files for contact in file.contacts]
        self.digest = digest
        self.records = self._signatures.records
        self.kinds = frozenset((*self._checks, *(entry.key for entry in self._follow)))

    def judgement(self, obj: Obj, reader: Reader) -> Judgement | None:
        try:
            return self._judged(obj, reader)
        except Unevaluated:  # `applied` says so.
            return None

    async def applied(self, analysis: Analysis, obj: Obj, reader: Reader) -> Analysis:
        if analysis.own_state is Verdict.PAUSED:
            return analysis
        if not deleted_at(obj):
            self._judge(analysis, obj, reader)
        if analysis.own_state is not Verdict.HEALTHY or analysis.otherwise:
            self._explain(analysis, Ref.of(obj))
        for entry in self._follow:
            if entry.key == Ref.of(obj).key and not deleted_at(obj):
                await follow(entry, analysis, obj, reader)
        return analysis

    def recognised(self, error: str, subject: Ref, lead: str) -> Finding | None:
        cause = self._signatures.cause(error, subject)
        return cause.finding(subject, lead) if cause else None

    def with_contacts(self, finding: Finding, affected: Iterable[Ref]) -> Finding:
        refs = [finding.object, *filter(None, [finding.found_at]), *affected]
        matching = [one for one in self._contacts if fnmatchcase(finding.rule, one.rule) and any(map(one.covers, refs))]
        if finding.state is Verdict.HEALTHY or not matching:
            return finding
        owners = (Owner(one.owner, one.mention) for one in matching if one.owner or one.mention)
        runbooks = (one.runbook for one in matching if one.runbook)
        return replace(finding, runbook=next(runbooks, ""), owner=next(owners, None))

    def _judged(self, obj: Obj, reader: Reader) -> Judgement | None:
        ref = Ref.of(obj)
        check = self._checks.get(ref.key) or self._checks.get((ref.group, ""))
        if (found := judged(check, obj) if check else None) and found.message and not reader.is_own(obj):
            return found._replace(message="")  # It may quote more than a shared object's status.
        return found

    def _judge(self, analysis: Analysis, obj: Obj, reader: Reader) -> None:
        """Where a system of kubewhy's knows the kind, the graver of the two verdicts stands."""
        ref = Ref.of(obj)
        try:
            judgement = self._judged(obj, reader)
        except Unevaluated as error:
            analysis.unchecked.append(Unchecked(f"Your healthCheckExprs for {ref.kind}", f"{error}."))
            return
        if (
            judgement is None
            or (state := judgement.verdict or Verdict.PROGRESSING).severity <= analysis.own_state.severity
        ):
            return
        is_failing = state is Verdict.FAILING
        rule, says = ("generic.failing", "is failing") if is_failing else ("generic.progressing", "is in progress")
        evidence = [Evidence.at(obj, "status", judgement.message or judgement.label)]
        look = Fix("Read its status and Events.", ref.kubectl("describe"))
        says = f"{says} ({judgement.label})"
        analysis.findings.append(
            about(obj, rule, says, evidence, look, quote=judgement.message, state=state, symptom=True)
        )

    def _explain(self, analysis: Analysis, ref: Ref) -> None:
        """The team's reading of a message takes the place of kubewhy's, whose fixes follow its own."""
        findings = (*analysis.findings, *analysis.otherwise)
        for said in dict.fromkeys((*(seen for one in findings for seen in one.evidence), *analysis.details)):
            if cause := self._signatures.cause(said.text, ref):
                alike = [one for one in analysis.findings if said in one.evidence]
                if any(one.state is not Verdict.FAILING and not one.symptom for one in alike):
                    continue  # A rule has seen that the error no longer holds.
                others = [fix for one in alike if one.recognised and not one.symptom for fix in one.fixes]
                found = cause.finding(ref, f"{ref.brief} is failing", said).extended(fixes=others)
                analysis.findings = [found, *(one for one in analysis.findings if one not in alike)]
                return
