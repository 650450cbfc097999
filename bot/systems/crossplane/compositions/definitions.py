"""The definitions behind kinds: XRDs, and managed resource kinds that are not installed or not activated."""

from bot.core.analysis import Analysis
from bot.core.changes import Risk
from bot.core.findings import Evidence, Finding, Fix, Verdict
from bot.core.objects import Obj, conditions_of, created_at, name_of, text_at, texts_at
from bot.core.reader import Reader
from bot.core.ref import Kind, Ref
from bot.core.wording import kubectl, listed, near_matches
from bot.fixes.plans import by_hand, create, plan
from bot.inspection.patience import RECONCILE, elapsed
from bot.inspection.reports import Report, current_warnings
from bot.systems.crossplane.kinds import ACTIVATION_POLICY, MRD, PROVIDER
from bot.systems.crossplane.status import shared_cause


async def analyze_definition(definition: Obj, reader: Reader) -> Analysis:
    conditions = conditions_of(definition)
    failed = [found for found in conditions if found.false]
    if conditions and not failed:
        return Analysis(note="established")
    errors = current_warnings(definition, await reader.events(definition), reader.now)
    if errors := errors or [Report.of_condition(definition, found) for found in failed]:
        analysis = await shared_cause(definition, f"{Ref.of(definition).brief} is not established", errors[0], reader)
        if elapsed(created_at(definition), reader.now) > RECONCILE or not failed:
            return analysis
        return Analysis(Verdict.PROGRESSING, "starting")
    return Analysis()


async def analyze_managed_definition(definition: Obj, reader: Reader) -> Analysis:
    if text_at(definition, "spec.state") == "Active":
        return await analyze_definition(definition, reader)
    return Analysis(note="inactive", findings=[await _inactive(definition, "", reader)])


async def kind_unavailable(
    wanted: Ref, user: Ref, reader: Reader, evidence: Evidence, *, claimed: bool = False
) -> Finding | None:
    """Why the Composition `user` cannot compose the kind of `wanted`. `claimed`: an error says that it cannot."""
    served = await reader.serves(wanted.group, wanted.kind, wanted.version)
    if served or (served is None and not claimed):
        return None
    definition = await _definition_of(wanted, reader)
    if definition and text_at(definition, "spec.state") != "Active":
        return await _inactive(definition, f", so {user.brief} cannot compose it", reader, evidence)
    summary = f"{user.brief} composes {wanted.kind} ({wanted.api_version}), "
    if meant := await _kind_meant(wanted, reader):
        summary += f"which is not installed; the cluster serves {meant.kind} as {meant.api_version}."
        fixes = [by_hand(user, f"Use {meant.kind} in {meant.api_version}, or upgrade the provider.")]
    else:
        summary += (
            f"but that kind is not installed: no provider or CRD serves it in {wanted.group or 'the core group'}."
        )
        advice = f"Install the provider or operator for {wanted.group}, or check that it is healthy."
        fixes = [Fix(advice, kubectl("", "get", PROVIDER.resource))]
    return Finding(
        "crossplane.kind-not-installed", user, summary, [evidence], fixes, key=f"{wanted.kind} {wanted.api_version}"
    )


async def _definition_of(wanted: Ref, reader: Reader) -> Obj | None:
    """By name, since providers bring hundreds of definitions, each with a large schema."""
    guessed = Kind.guess(wanted.group, wanted.kind).resource
    if definition := (await reader.get(MRD.ref(guessed), optional=True)).obj:
        return definition
    in_group = [name for name in await reader.names(MRD) if name.partition(".")[2] == wanted.group]
    for name in near_matches(guessed, in_group):
        definition = (await reader.get(MRD.ref(name), optional=True)).obj
        if text_at(definition, "spec.names.kind") == wanted.kind:
            return definition
    return None


async def _kind_meant(wanted: Ref, reader: Reader) -> Kind | None:
    """The kind in another version, its twin with or without `.m.`, or a near spelling."""
    family = wanted.group.replace(".m.", ".")
    kinds = sorted(
        (kind for kind in await reader.kinds() if kind.group.replace(".m.", ".") == family),
        key=lambda kind: kind.group == wanted.group,
    )
    by_name = {kind.kind: kind for kind in kinds if kind.api_version != wanted.api_version or kind.kind != wanted.kind}
    spellings = [name for name in near_matches(wanted.kind, by_name) if abs(len(name) - len(wanted.kind)) <= 2]
    return next((by_name[name] for name in (wanted.kind, *spellings) if name in by_name), None)


async def _inactive(definition: Obj, effect: str, reader: Reader, *evidence: Evidence) -> Finding:
    name, policies = name_of(definition), (await reader.list(ACTIVATION_POLICY, optional=True)).items
    patterns = listed(pattern for policy in policies for pattern in texts_at(policy, "spec.activate"))
    summary = (
        f"The kind {text_at(definition, 'spec.names.kind')} is not activated{effect}: "
        f"ManagedResourceDefinition {name} is Inactive and has no CRD."
    )
    summary += f" The activation policies cover {patterns}." if patterns else ""
    policy = create(ACTIVATION_POLICY.ref(name), {"spec": {"activate": [name]}})
    fix = plan("Activate it with a ManagedResourceActivationPolicy. Activation cannot be undone.", Risk.SAFE, policy)
    seen = [Evidence.at(definition, "spec.state", "Inactive"), *evidence]
    return Finding("crossplane.kind-not-activated", Ref.of(definition), summary, seen, [fix])
