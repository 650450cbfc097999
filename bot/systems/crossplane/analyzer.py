"""Hands an object to the analyzer for its shape, and adds what can befall any of them."""

from bot.core.analysis import Analysis, Analyzer
from bot.core.findings import Unchecked
from bot.core.objects import Obj
from bot.core.reader import Reader
from bot.systems.crossplane.composites.claim import analyze_claim
from bot.systems.crossplane.composites.composite import analyze_composite
from bot.systems.crossplane.compositions.composition import analyze_composition
from bot.systems.crossplane.compositions.definitions import analyze_definition, analyze_managed_definition
from bot.systems.crossplane.kinds import Shape
from bot.systems.crossplane.managed.credentials import analyze_config
from bot.systems.crossplane.managed.resource import analyze_managed
from bot.systems.crossplane.packages.package import analyze_package, analyze_revision
from bot.systems.crossplane.status import shape_in
from bot.systems.crossplane.usages import analyze_usage, blocked_by_usage

_ANALYZERS: dict[Shape | None, Analyzer] = {
    Shape.CLAIM: analyze_claim,
    Shape.COMPOSITE: analyze_composite,
    Shape.MANAGED: analyze_managed,
    Shape.PROVIDER_CONFIG: analyze_config,
    Shape.COMPOSITION: analyze_composition,
    Shape.DEFINITION: analyze_definition,
    Shape.MANAGED_DEFINITION: analyze_managed_definition,
    Shape.PACKAGE: analyze_package,
    Shape.PACKAGE_REVISION: analyze_revision,
    Shape.USAGE: analyze_usage,
}
_NEVER_RUN = Unchecked(
    "A Composition's code, and its patches into built-in kinds, the environment and free-form fields",
    "kubewhy runs none of it, so a fault there shows only once an XR meets it.",
)


async def analyze(obj: Obj, reader: Reader) -> Analysis:
    shape = await shape_in(obj, reader)
    analysis = await _ANALYZERS[shape](obj, reader)
    if shape is Shape.COMPOSITION:
        analysis.unchecked.append(_NEVER_RUN)
    await blocked_by_usage(obj, analysis, reader)
    return analysis
