"""Helm's records as it writes them: packed, with values and rendered Secrets inside."""

import base64
import gzip
import json

import pytest

from bot.cluster.metering import Budget
from bot.commands.grammar import parse
from bot.redaction.objects import redact_object
from bot.render.formats import formatted
from bot.service.clusters import Cluster
from bot.service.engine import perform
from tests.support.cases import Case, case_named, channel_scope

VALUE, RENDERED, PLAIN = "fake-Vw71-db-pw", "fake-Rt40-api-key", "quiet-otter"
MANIFEST = f"""---
apiVersion: apps/v1
kind: Deployment
metadata: {{name: web, annotations: {{note: {PLAIN}}}}}
---
apiVersion: v1
kind: Secret
metadata: {{name: login}}
stringData: {{apiKey: {RENDERED}}}
"""
WEB = case_named("helm/healthy").objects[-1]


def record(packed):
    metadata = {
        "name": "sh.helm.release.v1.store.v1",
        "namespace": "shop",
        "labels": {"owner": "helm", "name": "store"},
    }
    data = {"release": base64.b64encode(base64.b64encode(packed)).decode()}
    return {"apiVersion": "v1", "kind": "Secret", "type": "helm.sh/release.v1", "metadata": metadata, "data": data}


FAILED = record(
    gzip.compress(
        json.dumps(
            {
                "name": "store",
                "version": 1,
                "info": {
                    "status": "failed",
                    "description": f"Install failed: no {VALUE} or {RENDERED}",
                    "notes": PLAIN,
                },
                "chart": {"metadata": {"name": "store", "version": "1.0.0"}, "values": {"motto": PLAIN}},
                "config": {"db": {"password": VALUE}, "motto": PLAIN},
                "manifest": MANIFEST,
                "hooks": [{"kind": "Job", "name": "migrate", "manifest": PLAIN}],
            }
        ).encode()
    )
)


def test_only_the_allowed_fields_arrive():
    release = redact_object(FAILED)["release"]

    assert [(one["kind"], one["metadata"]) for one in release["objects"]] == [
        ("Deployment", {"name": "web"}),
        ("Secret", {"name": "login"}),
    ]
    assert [secret for secret in (VALUE, RENDERED, PLAIN) if secret in str(release)] == []
    assert redact_object(redact_object(FAILED)) == redact_object(FAILED)


@pytest.mark.parametrize("question", ["debug helm store", "snapshot helm store", "report helm store", "triage"])
async def test_no_answer_holds_a_value(question, tmp_path):
    source = Case("", "", "", {}, [FAILED, WEB]).source(tmp_path)
    reader = Cluster("", source).reader(channel_scope("shop"), Budget(), bulk=question == "triage")

    shown = formatted(await perform(parse([*question.split(), "-n", "shop"]), reader, lambda text: None), "json")

    assert "Revision 1 of Release store failed" in shown
    assert [secret for secret in (VALUE, RENDERED, PLAIN) if secret in shown] == []


@pytest.mark.parametrize(
    "packed",
    [b"not packed", gzip.compress(b"[1]"), gzip.compress(b'{"manifest": "a: ["}'), gzip.compress(b" " * 2**25 + b"{}")],
    ids=["no gzip", "no object", "no YAML", "too large"],
)
async def test_a_record_that_cannot_be_read_is_never_healthy(packed, tmp_path):
    found = await Case("", "helm store -n shop", "", {}, [record(packed), WEB]).diagnose(tmp_path)

    assert (found.verdict, found.cause.rule) == ("unknown", "helm.records-unread")
