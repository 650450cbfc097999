"""The walk and the ranking, on small graphs whose objects state their own analysis."""

import pytest

from bot.cluster.files.snapshot import Snapshot
from bot.cluster.metering import Budget
from bot.cluster.scope import Scope
from bot.core.analysis import Analysis, Link, Obstruction, Remark, Role
from bot.core.findings import Finding, Verdict
from bot.core.ref import Ref
from bot.core.walk import MAX_DEPTH, Walk
from bot.service.clusters import Cluster


def ref(name):
    return Ref("example.com", "Thing", name, "bar", "v1")


def finding(name, rule="cause", **fields):
    return Finding(rule, ref(name), f"{name} {rule}", **fields)


def links(*names, **fields):
    return [Link(ref(name), **fields) for name in names]


async def walk(graph, *, complete=True):
    async def analyze(obj, reader):
        return graph[obj["metadata"]["name"]] or 1 / 0

    objects = [
        {"apiVersion": "example.com/v1", "kind": "Thing", "metadata": {"name": n, "namespace": "bar"}} for n in graph
    ]
    reader = Cluster("", Snapshot(objects, manifest={"complete": complete})).reader(Scope(), Budget())
    walker = Walk(reader, analyze)
    await walker.explore(objects[:1])
    return walker.diagnosis(Ref.of(objects[0]), reader.unchecked)


def summaries(diagnosis):
    return [found.summary for found in diagnosis.findings]


async def test_a_symptom_gives_way_to_its_cause():
    top = Analysis(findings=[finding("top", "symptom", symptom=True)], links=links("middle"))
    found = await walk(
        {"top": top, "middle": Analysis(links=links("leaf")), "leaf": Analysis(findings=[finding("leaf")])}
    )

    assert (found.verdict, summaries(found)) == (Verdict.FAILING, ["leaf cause"])
    assert [node.ref.name for node in found.path] == ["top", "middle", "leaf"]


async def test_a_failure_is_not_explained_by_mere_progress():
    top = Analysis(findings=[finding("top", "symptom", symptom=True)], links=links("leaf"))
    found = await walk({"top": top, "leaf": Analysis(findings=[finding("leaf", state=Verdict.PROGRESSING)])})

    assert summaries(found) == ["top symptom", "leaf cause"]


async def test_twenty_that_fail_alike_are_one_finding():
    pods = {f"pod-{n}": Analysis(findings=[finding(f"pod-{n}", key="image")]) for n in range(20)}
    (only,) = (await walk({"top": Analysis(links=links(*pods)), **pods})).findings

    assert len(only.alike) == 19


async def test_an_understood_cause_comes_before_an_unrecognised_one():
    odd, known = Analysis(findings=[finding("odd", recognised=False)]), Analysis(findings=[finding("known")])
    found = await walk({"top": Analysis(links=links("odd", "known")), "odd": odd, "known": known})

    assert summaries(found) == ["known cause", "odd cause"]


async def test_a_tolerated_state_and_a_child_without_status_spare_the_parent():
    top = Analysis(links=links("job", "plain", tolerate=frozenset({Verdict.PROGRESSING})))
    found = await walk({"top": top, "job": Analysis(Verdict.PROGRESSING), "plain": Analysis(Verdict.UNKNOWN)})

    assert found.verdict is Verdict.HEALTHY


async def test_an_unread_child_is_never_healthy_but_an_unread_reference_may_be():
    child = await walk({"top": Analysis(links=links("mid")), "mid": Analysis(links=links("unseen"))}, complete=False)
    reference = await walk({"top": Analysis(links=links("unseen", role=Role.DEPENDENCY))}, complete=False)

    assert (child.verdict, reference.verdict) == (Verdict.UNKNOWN, Verdict.HEALTHY)
    assert [gap.what for gap in child.unchecked] == [gap.what for gap in reference.unchecked] == ["Thing bar/unseen"]


async def test_a_child_that_cannot_see_its_own_says_why_at_the_top():
    remote = Analysis(findings=[finding("remote", state=Verdict.UNKNOWN)], blind=True)
    found = await walk({"top": Analysis(links=links("remote")), "remote": remote})

    assert (found.verdict, summaries(found)) == (Verdict.UNKNOWN, ["remote cause"])


async def test_a_cycle_ends():
    found = await walk({"a": Analysis(links=links("b")), "b": Analysis(findings=[finding("b")], links=links("a", "b"))})

    assert summaries(found) == ["b cause"]
    assert [node.ref.name for node in found.tree.walk()] == ["a", "b"]


async def test_an_endless_chain_is_cut_and_not_called_healthy():
    found = await walk({f"n{n}": Analysis(links=links(f"n{n + 1}")) for n in range(MAX_DEPTH * 3)})

    assert found.verdict is Verdict.UNKNOWN
    assert "references deep" in found.unchecked[0].why


async def test_an_analyzer_that_crashes_costs_one_object():
    found = await walk({"top": Analysis(links=links("odd")), "odd": None})

    assert found.verdict is Verdict.UNKNOWN
    assert [gap.what for gap in found.unchecked] == ["Thing bar/odd"]


async def test_only_a_link_that_a_finding_names_can_explain_it():
    outage = finding("hook", "down", explained_by=(ref("server"),), effect="That is why.")
    graph = {
        "top": Analysis(findings=[outage], links=links("server", "vault")),
        "vault": Analysis(findings=[finding("vault", "sealed")]),
    }

    unexplained = await walk(graph | {"server": Analysis()})
    explained = await walk(graph | {"server": Analysis(findings=[finding("server", "crashes")])})

    assert summaries(unexplained) == ["hook down", "vault sealed"]
    assert summaries(explained) == ["server crashes. That is why.", "vault sealed"]
    assert [node.ref.name for node in explained.path] == ["top", "server"]


@pytest.mark.parametrize(
    ("child", "said"),
    [
        (Analysis(), ["top recovered"]),
        (Analysis(blind=True), ["top unread"]),
        (Analysis(findings=[finding("child")]), ["child cause"]),
        (Analysis(Verdict.PROGRESSING), ["top waits"]),
    ],
)
async def test_an_analysis_says_what_holds_for_each_state_below(child, said):
    top = Analysis(
        findings=[finding("top", "waits", symptom=True)],
        links=links("child"),
        if_recovered=finding("top", "recovered", state=Verdict.HEALTHY),
        if_unread=[finding("top", "unread")],
    )
    assert summaries(await walk({"top": top, "child": child})) == said


async def test_a_last_resort_waits_for_a_child_that_is_progressing():
    top = Analysis(Verdict.PROGRESSING, links=links("child"), otherwise=[finding("top", "stuck")])

    assert (await walk({"top": top, "child": Analysis(Verdict.PROGRESSING)})).verdict == Verdict.PROGRESSING
    assert summaries(await walk({"top": top, "child": Analysis()})) == ["top stuck"]


async def test_a_remark_and_an_obstruction_add_to_the_cause():
    child = Analysis(findings=[finding("child")])
    pin = finding("top", "pinned", state=Verdict.HEALTHY)
    remarking = Analysis(links=links("child"), remark=Remark("Two still serve."))
    obstructed = Analysis(findings=[pin], links=links("child"), obstruction=Obstruction(pin, frozenset(["cause"])))

    assert summaries(await walk({"top": remarking, "child": child})) == ["child cause. Two still serve."]
    merged = await walk({"top": obstructed, "child": child})
    assert [(found.rule, found.summary, found.state) for found in merged.findings] == [
        ("pinned", "child cause top pinned", Verdict.FAILING)
    ]
