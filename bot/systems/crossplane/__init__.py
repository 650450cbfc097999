"""Crossplane v1 and v2: claims, composites, Compositions, managed resources and packages."""

from bot.core.system import Precedence, System, ToolCommand, ViewRole
from bot.systems.crossplane.kinds import KINDS, NAMESPACES, is_triaged, shape_of, shares, usage_target

SYSTEM = System(
    "crossplane",
    claims=lambda obj, kind: shape_of(obj, kind) is not None,
    analyzer="bot.systems.crossplane.analyzer:analyze",
    controller="bot.systems.crossplane.controllers:pods_serving",
    kinds=KINDS,
    platform_namespaces=NAMESPACES,
    lifecycle="bot.systems.crossplane.lifecycle:LIFECYCLE",
    management="bot.systems.crossplane.management:MANAGEMENT",
    precedence=Precedence.BY_SHAPE,
    history="bot.systems.crossplane.history:HISTORY",
    inputs="bot.systems.crossplane.inputs:INPUTS",
    supplier="bot.systems.crossplane.connection:filtered_key",
    pastes="bot.systems.crossplane.pastes:PASTES",
    extract="bot.systems.crossplane.bundle:EXTRACTOR",
    tool_commands=(ToolCommand("crossplane", r"(?:beta |resource )?trace (?P<kind>[^ /]+)(?:[ /](?P<name>\S+))?"),),
    view_role=ViewRole("rbac.crossplane.io/aggregate-to-view", frozenset({"managed", "composite", "claim"})),
    triages=is_triaged,
    shares=shares,
    belongs_to=usage_target,
)
