"""Cases: one cluster, one question and the right answer. docs/contributing.md describes the files."""

import shlex
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

import yaml

from bot.cluster.files.documents import parse_documents
from bot.cluster.files.members import in_folder
from bot.cluster.files.saved_logs import log_in
from bot.cluster.files.snapshot import Snapshot
from bot.cluster.metering import Budget
from bot.cluster.scope import Scope
from bot.commands.grammar import parse
from bot.render.formats import formatted
from bot.service.answers import Debug
from bot.service.clusters import Cluster
from bot.service.diagnose import diagnose
from bot.service.target import find_target
from bot.systems import known_kinds, platform_namespaces

CASES = Path(__file__).parent.parent / "cases"
EXPECTATIONS = {"verdict", "rule", "cause", "says", "fix", "also", "never", "omits", "unchecked"}
EXPECTATIONS |= {"since", "impact", "changed"}


@dataclass
class Case:
    id: str
    ask: str
    story: str
    expect: dict
    objects: list
    logs: dict = field(default_factory=dict)
    now: str = "2026-01-01T12:00:00Z"
    complete: bool = True
    channel: list | None = None

    def __post_init__(self):
        self.objects = list(flattened(self.objects))

    @property
    def command(self):
        return parse(shlex.split(self.ask))

    @property
    def scope(self):
        return channel_scope(*self.channel) if self.channel else Scope()

    def write(self, folder):
        """Saves the case as a snapshot."""
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "cluster.yaml").write_text(yaml.dump_all(self.objects, Dumper=yaml.CSafeDumper))
        (folder / "snapshot.yaml").write_text(yaml.safe_dump({"capturedAt": self.now, "complete": self.complete}))
        self._write_logs(folder)
        return folder

    def source(self, folder):
        """The same snapshot, with only its logs on disk."""
        self._write_logs(folder)
        logs = {path: read for member in in_folder(folder) for path, read in log_in(member).items()}
        manifest = {"capturedAt": self.now, "complete": self.complete}
        return Snapshot(self.objects, known_kinds(), manifest, logs)

    def _write_logs(self, folder):
        for name, text in self.logs.items():
            (folder / "logs" / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / "logs" / name).write_text(text)

    async def diagnose(self, folder):
        return await ask(self.source(folder), self.ask, self.scope)

    def check(self, diagnosis):
        expect = self.expect
        assert set(expect) <= EXPECTATIONS
        shown = formatted(Debug(diagnosis), "json") + formatted(Debug(diagnosis), "slack")
        assert [text for text in (*expect.get("never", []), *expect.get("omits", [])) if text in shown] == []
        assert not [gap for gap in diagnosis.unchecked if "could not make sense" in gap.why]
        gaps = "\n".join(map(": ".join, diagnosis.unchecked))
        assert [words for words in expect.get("unchecked", []) if words not in gaps] == [], gaps
        assert diagnosis.verdict == expect["verdict"], diagnosis.findings
        assert [finding.rule for finding in diagnosis.findings[:1]] == ([expect["rule"]] if "rule" in expect else [])
        self._check_past(diagnosis)
        if cause := diagnosis.cause:
            self._check_cause(cause)
        assert [finding.rule for finding in diagnosis.findings[1:]] == expect.get("also", []), diagnosis.findings[1:]

    def _check_past(self, diagnosis):
        since = diagnosis.since and f"{diagnosis.since:%Y-%m-%dT%H:%M:%SZ}"
        assert since == self.expect.get("since", since)
        level = diagnosis.impact and diagnosis.impact.level
        assert level == self.expect.get("impact", level), diagnosis.impact
        changes = "\n".join(f"{one.object} {one.by}: {one.what}" for one in diagnosis.recent_changes)
        assert [words for words in self.expect.get("changed", []) if str(words) not in changes] == [], changes

    def _check_cause(self, cause):
        assert fnmatchcase(f"{cause.object.kind}/{cause.object.namespace}/{cause.object.name}", self.expect["cause"])
        assert [words for words in self.expect["says"] if str(words) not in cause.summary] == [], cause.summary
        advice = "\n".join(f"{fix.text}\n{fix.command}" for fix in cause.fixes)
        assert [words for words in self.expect.get("fix", []) if str(words) not in advice] == [], advice
        if cause.state == "failing":
            assert cause.evidence
            assert cause.fixes


def flattened(objects):
    for entry in objects:
        yield from flattened(entry) if isinstance(entry, list) else [entry]


def channel_scope(*namespaces):
    return Scope(namespaces, cluster_scoped=False, platform_namespaces=platform_namespaces())


async def ask(source, question, scope=None, budget=None):
    reader = Cluster("test", source).reader(scope or Scope(), budget or Budget())
    return await diagnose(await find_target(parse(shlex.split(question)), reader), reader)


def load_cases(path):
    """Keys that start with a dot only hold anchors."""
    (entries,) = parse_documents(path.read_bytes(), str(path))
    return [Case(f"{path.parent.name}/{name}", **entry) for name, entry in entries.items() if not name.startswith(".")]


@cache
def cases_of(system):
    return [case for path in sorted((CASES / system).glob("*.yaml")) for case in load_cases(path)]


def all_cases():
    return [case for folder in sorted(CASES.iterdir()) for case in cases_of(folder.name)]


def case_named(case_id):
    (case,) = [case for case in cases_of(case_id.partition("/")[0]) if case.id == case_id]
    return case
