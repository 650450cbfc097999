"""AnsibleGroup: members that do not exist, members that are not ready, and groups that contain themselves."""

import asyncio
import re
from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from bot.causes.missing import missing_object
from bot.core.analysis import Analysis, Link, Role
from bot.core.changes import Risk
from bot.core.findings import Evidence, Finding, Fix, Verdict
from bot.core.objects import Obj, condition_of, maps_at, name_of, namespace_of, text_at
from bot.core.reader import Listing, Reader
from bot.core.ref import Kind, Ref
from bot.core.wording import clip, listed
from bot.fixes.plans import edit
from bot.systems.ansible.conditions import mended, why_unready
from bot.systems.ansible.kinds import GROUP, HOST


class _Members(NamedTuple):
    kind: Kind
    field: str
    heading: str
    """What the conditions call them."""


_HOSTS, _SUBGROUPS = _Members(HOST, "hosts", "Hosts"), _Members(GROUP, "groups", "Subgroups")


async def analyze_group(group: Obj, reader: Reader) -> Analysis:
    namespace, ready = namespace_of(group), condition_of(group, "Ready")
    missing, groups = await asyncio.gather(missing_members(group, reader), reader.list(GROUP, namespace, optional=True))
    cycle = group_cycle(groups.items, name_of(group)) if _names(group, _SUBGROUPS) else None
    if findings := [*missing, *filter(None, [cycle])]:
        analysis = Analysis(findings=findings, note="missing member" if missing else "cycle")
    else:
        analysis = await _unready(group, reader) if ready.false else Analysis()
    members = (sort.kind.ref(name, namespace) for sort in (_HOSTS, _SUBGROUPS) for name in _names(group, sort))
    analysis.links += [Link(member, Role.DEPENDENCY) for member in members]
    return analysis


async def missing_members(group: Obj, reader: Reader) -> list[Finding]:
    hosts, groups = await asyncio.gather(*(reader.list(k, namespace_of(group), optional=True) for k in (HOST, GROUP)))
    listings = {_HOSTS: hosts, _SUBGROUPS: groups}
    absent = [(sort, name) for sort, listing in listings.items() for name in _absent(group, sort, listing)]
    findings = [await _missing(group, sort, name, listings[sort], reader) for sort, name in absent]
    if others := listed(f"{sort.kind.kind} {name}" for sort, name in absent[1:]):
        findings[0] = findings[0].extended(f"Also missing: {others}.")
    return findings


def group_cycle(groups: Sequence[Obj], start: str = "") -> Finding | None:
    """A cycle among the groups, or among those below `start`. The operator reports none."""
    by_name = {name_of(group): group for group in groups}
    children = {name: _names(group, _SUBGROUPS) for name, group in by_name.items()}
    try:
        TopologicalSorter(_below(start, children) if start else children).prepare()
    except CycleError as error:
        ring = error.args[1][:0:-1]
        first = ring.index(min(ring))
        return _cycle_finding([by_name[name] for name in ring[first:] + ring[:first]])
    return None


def _below(start: str, children: Mapping[str, list[str]]) -> dict[str, list[str]]:
    reached: dict[str, list[str]] = {}
    pending = [start]
    while pending:
        if (name := pending.pop()) not in reached:
            reached[name] = children.get(name, [])
            pending += reached[name]
    return reached


def _cycle_finding(ring: Sequence[Obj]) -> Finding:
    first, last = Ref.of(ring[0]), Ref.of(ring[-1])
    chain = clip(" → ".join(map(name_of, [*ring, ring[0]])), 150)
    fault = f"AnsibleGroups form a cycle: {chain}" if len(ring) > 1 else f"{first.brief} contains itself, a cycle"
    summary = f"{fault}. Ansible cannot load an inventory with such a loop, so runs in this namespace reach no hosts."
    evidence = [Evidence.at(group, "spec.groups", ", ".join(_names(group, _SUBGROUPS))) for group in ring[:6]]
    fix = _member_fix(f"Break the cycle, as by removing the subgroup {first.name}", ring[-1], _SUBGROUPS, first.name)
    return Finding("ansible.group-cycle", last, summary, evidence, [fix], found_at=last)


def _names(group: Obj, sort: _Members) -> list[str]:
    return [text_at(member, "name") for member in maps_at(group, f"spec.{sort.field}")]


def _reported(group: Obj, condition_type: str, sort: _Members) -> list[str]:
    """From `Missing Hosts: a,b,;Missing Subgroups: ;` and its like."""
    condition = condition_of(group, condition_type)
    found = re.search(rf"{sort.heading}: ([^;]*)", condition.message) if condition.false else None
    names = {name.strip() for name in found[1].split(",")} if found else set()
    return [name for name in _names(group, sort) if name in names]


def _absent(group: Obj, sort: _Members, listing: Listing) -> list[str]:
    suspects = _names(group, sort) if listing.complete else _reported(group, "ReferencesValid", sort)
    present = set(map(name_of, listing.items))
    return [name for name in dict.fromkeys(suspects) if name not in present]


async def _missing(group: Obj, sort: _Members, name: str, listing: Listing, reader: Reader) -> Finding:
    ref, field = Ref.of(group), f"spec.{sort.field}"
    wanted, valid = sort.kind.ref(name, ref.namespace), condition_of(group, "ReferencesValid")
    if meant := next((name_of(obj) for obj in listing.items if text_at(obj, "spec.ansibleName") == name), ""):
        summary = (
            f"{ref.brief} lists {wanted.brief}, which does not exist. "
            f"That is the ansibleName of {meant}, but references use metadata.name."
        )
        fix = _member_fix(f"List {meant} instead", group, sort, name, meant)
        evidence = [Evidence.at(group, field, name)]
        finding = Finding("ansible.member-missing", ref, summary, evidence, [fix], key=f"{ref} {name}")
    else:
        finding = await missing_object(reader, "ansible.member-missing", wanted, group, field)
        finding = finding.extended(fixes=[_member_fix("If it is gone for good, remove its entry", group, sort, name)])
    return finding.extended(evidence=[Evidence.of_condition(group, valid)] if valid.false else [])


def _member_fix(intent: str, group: Obj, sort: _Members, name: str, replacement: str = "") -> Fix:
    """The patch tests the entry first, so it does nothing if the list has changed since."""
    path = f"/spec/{sort.field}/{_names(group, sort).index(name)}"
    change = {"op": "replace", "path": f"{path}/name", "value": replacement} if replacement else None
    steps = [{"op": "test", "path": f"{path}/name", "value": name}, change or {"op": "remove", "path": path}]
    return edit(Ref.of(group), intent, steps, Risk.DISRUPTIVE)


async def _unready(group: Obj, reader: Reader) -> Analysis:
    """Every member exists and there is no cycle, so the cause is in a member, or has passed."""
    ref, healthy, valid = Ref.of(group), condition_of(group, "Healthy"), condition_of(group, "ReferencesValid")
    if not (healthy.false or valid.false):
        return await why_unready(group, reader)
    sorts = (_HOSTS, _SUBGROUPS)
    blamed = [sort.kind.ref(name, ref.namespace) for sort in sorts for name in _reported(group, "Healthy", sort)]
    reads = dict(zip(blamed, await asyncio.gather(*map(reader.get, blamed)), strict=True))
    unready = [member for member, read in reads.items() if not condition_of(read.obj or {}, "Ready").true]
    if not unready:
        return await why_unready(group, reader, mended("the members that it names are in order now", ref, reader.now))
    summary = f"{ref.brief} is not ready because of {listed(member.brief for member in unready)}."
    fix = Fix(f"See why {unready[0].brief} is not ready.", unready[0].kubectl("get", "-o", "yaml"))
    # Members that were read give their own verdict, which may be as mild as this.
    state = Verdict.FAILING if any(reads[member].gap for member in unready) else Verdict.PROGRESSING
    evidence = [Evidence.of_condition(group, healthy)]
    finding = Finding("ansible.member-unready", unready[0], summary, evidence, [fix], state, symptom=True)
    return Analysis(note="member not ready", findings=[finding], mirrors=True)
