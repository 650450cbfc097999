"""An exported snapshot gives the answer that its cluster gave."""

import pytest

from bot.cli.files import save
from bot.cluster.files.recorder import Recorder
from bot.cluster.metering import Budget
from bot.cluster.scope import Scope
from bot.core.reader import AccessQuestion
from bot.service.clusters import Cluster, open_source
from bot.service.verbs.export import snapshot
from tests.support.cases import all_cases, ask, case_named, channel_scope
from tests.support.loading import loaded


async def exported(source, case, scope, folder):
    export = await snapshot(case.command, Cluster("", source).reader(scope, Budget(seconds=120)))
    replayed = await ask(open_source(str(save("export", export.attachment.content, str(folder)))), export.ask)
    return export, replayed


@pytest.mark.sweep
@pytest.mark.parametrize("case", [case for case in all_cases() if not case.channel], ids=lambda case: case.id)
async def test_every_case_survives_export(case, tmp_path):
    export, replayed = await exported(case.source(tmp_path), case, Scope(), tmp_path / "export")

    assert (replayed.verdict, replayed.findings) == (export.diagnosis.verdict, export.diagnosis.findings)
    assert [secret for secret in case.expect.get("never", []) if secret in str(export.attachment.content)] == []


async def test_what_was_forbidden_stays_forbidden(api_server, connect, tmp_path):
    case = case_named("carvel/service-account-missing")
    rules = [{"apiGroups": ["packaging.carvel.dev", "kappctrl.k14s.io"], "resources": ["*"], "verbs": ["get", "list"]}]
    with loaded(api_server, case.objects):
        export, replayed = await exported(
            await connect(api_server.account(rules)[1]), case, Scope(), tmp_path / "export"
        )

    assert replayed == export.diagnosis
    assert "resources: [serviceaccounts]" in str(replayed.unchecked)


async def test_an_access_reviews_answer_is_kept(api_server, connect, tmp_path):
    admin, nobody = (AccessQuestion("kim", groups, "get", "", "pods") for groups in (("system:masters",), ()))
    recorder = Recorder(Cluster("", await connect()).reader(Scope(), Budget(seconds=120)), ())
    assert [await recorder.may(question) for question in (admin, nobody)] == [True, False]

    replay = open_source(str(save("export", await recorder.files(""), str(tmp_path / "export"))))

    assert [await replay.review(question) for question in (admin, nobody)] == [True, False]


async def test_a_channel_gets_no_copy_of_shared_machinery(tmp_path):
    case = next(
        case
        for case in all_cases()
        if case.expect.get("rule") == "workloads.unschedulable" and "Node" in str(case.objects)
    )
    export, replayed = await exported(
        case.source(tmp_path), case, channel_scope(case.command.namespace), tmp_path / "export"
    )

    assert export.withheld
    assert "kind: Node" not in export.attachment.content["cluster.yaml"]
    assert replayed.verdict == export.diagnosis.verdict
