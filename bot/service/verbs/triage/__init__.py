"""Everything that is unhealthy, grouped by root cause."""

from collections.abc import Sequence

from bot.cluster.reader import ScopedReader
from bot.commands.command import Command
from bot.core.errors import NoAnswer
from bot.core.findings import Verdict
from bot.core.kinds import NAMESPACE
from bot.core.wording import listed, near_matches
from bot.service.verbs import Progress
from bot.service.verbs.triage.answer import Group, Triage
from bot.service.verbs.triage.sweep import Sweep, sweep
from bot.systems import with_lasting_fixes

_MOST_PARTS = 5


async def triage(command: Command, reader: ScopedReader, progress: Progress) -> Triage:
    swept = await sweep([command.namespace], reader, progress)
    if not swept.checked and not swept.unread:
        raise await nothing_there(command.namespace, reader)
    return await triage_of(swept, [command.namespace], reader)


async def triage_of(swept: Sweep, namespaces: Sequence[str], reader: ScopedReader) -> Triage:
    walk, _, checked, sections, unread = swept
    partial = reader.session.exhausted
    sections = {verdict: await _with_lasting_fixes(groups, reader) for verdict, groups in sections.items()}
    found = {verdict for verdict, groups in sections.items() if groups}
    if unread or partial:
        found.add(Verdict.UNKNOWN)
    return Triage(
        # Someone chose to pause what is paused, so it does not count against the rest.
        verdict=max(found - {Verdict.PAUSED}, key=lambda verdict: verdict.severity, default=Verdict.HEALTHY),
        namespaces=tuple(namespaces) if all(namespaces) else reader.scope.namespaces,
        checked=checked,
        groups=sections[Verdict.FAILING],
        unknown=sections[Verdict.UNKNOWN],
        progressing=sections[Verdict.PROGRESSING],
        paused=sections[Verdict.PAUSED],
        harmless=sections[Verdict.HEALTHY],
        unread=tuple(gap.what for gap in unread),
        unchecked=(*unread, *sorted({*reader.unchecked, *walk.unchecked})),
        partial=partial,
        at=reader.now,
        clock=reader.session.clock,
    )


async def _with_lasting_fixes(groups: tuple[Group, ...], reader: ScopedReader) -> tuple[Group, ...]:
    causes = iter(await with_lasting_fixes((group.cause for group in groups if group.cause), reader))
    return tuple(
        group._replace(cause=reader.team_rules.with_contacts(next(causes), (group.example, *group.parts[:_MOST_PARTS])))
        if group.cause
        else group
        for group in groups
    )


async def nothing_there(namespace: str, reader: ScopedReader) -> NoAnswer:
    """A mistyped namespace lists as an empty one, and must not pass for a healthy one."""
    if not namespace:
        return NoAnswer("Found no workloads or custom resources to check.")
    known = await reader.names(NAMESPACE)
    similar = [] if namespace in known else near_matches(namespace, known)
    hint = f" Did you mean {listed(similar, last='or')}?" if similar else ""
    return NoAnswer(f"Found no workloads or custom resources in namespace {namespace}.{hint}")
