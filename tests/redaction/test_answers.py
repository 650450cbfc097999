"""Redaction as an answer shows it: hidden characters, repeats, and logs as they are really saved."""

import base64
import json
from dataclasses import replace

import pytest

from bot.cluster.log_tail import WINDOW_BYTES
from bot.cluster.metering import Budget
from bot.cluster.scope import Scope
from bot.commands.command import Verb
from bot.commands.grammar import parse
from bot.core.wording import clip, clip_middle
from bot.redaction.allowed import allowed
from bot.redaction.known import Known
from bot.redaction.objects import redact_object
from bot.redaction.text import REDACTED, redact
from bot.redaction.values import WITHHELD
from bot.service.clusters import Cluster, open_source
from bot.service.paste.reading import read_paste
from bot.service.verbs import perform
from tests.support.cases import case_named

# No rule would take it for a secret by its looks.
SECRET = "orange-lantern-river"
VERBS = ["debug pod web", "debug pods", "trace pod web", "logs pod web", "report pod web", "snapshot pod web", "triage"]


def crashing(*env):
    status = {"name": "web", "restartCount": 5, "state": {"waiting": {"reason": "CrashLoopBackOff"}}}
    status["lastState"] = {"terminated": {"exitCode": 1, "reason": "Error"}}
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"name": "web", "namespace": "shop"},
        "spec": {"nodeName": "n", "containers": [{"name": "web", "image": "web", "env": list(env)}]},
        "status": {"phase": "Running", "containerStatuses": [status]},
    }


def secret(**values):
    data = {key: base64.b64encode(value.encode()).decode() for key, value in values.items()}
    return {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "db", "namespace": "shop"}, "data": data}


async def answer(folder, question, objects, log, encoding="utf-8"):
    (folder / "logs/shop/web").mkdir(parents=True)
    (folder / "logs/shop/web/web.previous.log").write_text(log, encoding)
    (folder / "cluster.json").write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": objects}))
    reader = Cluster("", open_source(str(folder))).reader(Scope(), Budget())
    return repr(await perform(parse([*question.split(), "-n", "shop"]), reader))


@pytest.mark.parametrize(
    "hidden",
    ["\x1b[0m", "\x1b[38:5:1m", "\x1b(B", "\x9b1m", "\x1b]8;;https://a.example\x1b\\", "\0", "\x08", "\u200b", "\xad",
     r"\u001b[31m", r"\\u001b[31m", r"\x1b[0m", r"\u0000"],
    ids=ascii,
)  # fmt: skip
def test_what_is_invisible_hides_no_secret(hidden):
    text, clean = f"login pass{hidden}word{hidden}={hidden}{SECRET}", f"login password={REDACTED}"
    assert redact(text) == clean
    assert redact_object({"status": {"message": text}})["status"]["message"] == clean
    assert read_paste(text).rest == (clean,)


@pytest.mark.parametrize("question", VERBS)
async def test_a_password_in_the_spec_goes_from_every_answer(question, tmp_path):
    pod = crashing({"name": "DB_PASSWORD", "value": SECRET})
    shown = await answer(tmp_path, question, [pod], f"FATAL: login failed for app/{SECRET}\n")
    assert f"login failed for app/{REDACTED}" in shown
    assert SECRET not in shown


@pytest.mark.parametrize(
    "place", ["pg://app:§@db/shop", "-Ddb.password=§ -Xmx1g", '{"token": "§"}', "password: §", "redis-cli -a § ping"]
)
@pytest.mark.parametrize("is_logged", [True, False])
async def test_a_password_that_is_a_plain_word_goes_from_its_repeats(place, is_logged, tmp_path):
    text = place.replace("§", "maplesyrup")
    pod = crashing() if is_logged else crashing({"name": "OPTIONS", "value": text})
    shown = await answer(tmp_path, "debug pod web", [pod], f"{text * is_logged}\nFATAL: refused app/maplesyrup\n")
    assert f"refused app/{REDACTED}" in shown
    assert "maplesyrup" not in shown


@pytest.mark.parametrize("password", ["maplesyrup", "Xk29Fake77"])
@pytest.mark.parametrize(
    "container",
    [
        {"env": [{"name": "DSN", "value": "pg://app:§@db/shop"}]},
        {"env": [{"name": "CONNECTION_STRING", "value": "Server=db;Password=§;Encrypt=true"}]},
        {"args": ["--dsn=pg://app:§@db/shop"]},
        {"command": ["redis-cli", "-a", "§"]},
    ],
)
async def test_a_password_inside_what_goes_whole_goes_from_its_repeats(container, password, tmp_path):
    pod = crashing()
    pod["spec"]["containers"][0] |= json.loads(json.dumps(container, ensure_ascii=False).replace("§", password))
    shown = await answer(tmp_path, "debug pod web", [pod], f"FATAL: refused app/{password}\n")
    assert f"refused app/{REDACTED}" in shown


async def test_a_password_that_is_also_a_name_or_a_host_spoils_no_answer(tmp_path):
    other = crashing()
    other["metadata"]["name"] = "keycloak-0"
    log = "password=keycloak amqp://app:rabbitmq@rabbitmq\nFATAL: keycloak-0 and rabbitmq are down\n"
    assert "keycloak-0 and rabbitmq are down" in await answer(tmp_path, "triage", [crashing(), other], log)


@pytest.mark.parametrize("status", ["password=expired", 'token="revoked"'])
def test_a_status_in_a_credentials_place_is_not_hunted(status):
    known = Known()
    redact(status, known)
    assert known.scrub("it expired, or was revoked") == "it expired, or was revoked"


def test_a_password_of_words_among_a_calls_arguments():
    call = "mysqli_connect('db01', 'app', '{}', 'shop')"
    assert redact(call.format("FalconSky42")) == call.format(REDACTED)


@pytest.mark.parametrize("value", [{"password": SECRET}, {"app.ini": f"[db]\npassword = {SECRET}-7"}])
def test_a_secret_that_is_read_later_goes_too_and_its_host_stays(value):
    known = Known()
    message = redact(f"db1.example refused {SECRET}-7", known)
    redact_object(secret(host="db1.example", **value), known)
    assert known.scrub(message).startswith(f"db1.example refused {REDACTED}")


@pytest.mark.parametrize("limit", range(16, 50))
def test_what_clipping_leaves_of_one_goes(limit):
    known = Known()
    known.add(SECRET)
    for clipped in (clip(f"login with {SECRET} failed", limit), clip_middle(f"{'a ' * 30}{SECRET} failed", limit)):
        shown = known.scrub(clipped)
        assert not any(SECRET[start : start + 4] in shown for start in range(len(SECRET) - 3))


def test_thousands_are_remembered():
    known = Known()
    redact("".join(f"password={number}Fake\n" for number in range(1000, 4000)), known)
    assert known.scrub(["saw 1000Fake and 3999Fake"]) == [f"saw {REDACTED} and {REDACTED}"]


def test_a_pasted_password_goes_from_the_error_beside_it():
    pod = json.dumps(crashing({"name": "DB_PASSWORD", "value": SECRET}))
    assert read_paste(f"Error: refused {SECRET}", pod).rest == (f"Error: refused {REDACTED}",)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("earlier", [0, WINDOW_BYTES // 1000 + 1], ids=["whole", "cut"])
async def test_a_log_reads_the_same_in_any_encoding(encoding, earlier, tmp_path):
    log = f"{'語' * 1000}\n" * earlier + f"FATAL: café refused password={SECRET}\r\n"
    shown = await answer(tmp_path, "debug pod web", [crashing()], log, encoding)
    assert f"FATAL: café refused password={REDACTED}" in shown
    assert ("Only its last" in shown) == bool(earlier)


async def test_an_overlong_line_costs_only_its_own_end(tmp_path):
    log = f"FATAL: table orders is locked\ndump {'a' * 1970} pg://app:{SECRET}@db {'x' * 300_000}"
    shown = await answer(tmp_path, "logs pod web", [crashing()], log)
    assert "table orders is locked" in shown
    assert "It has 1 overlong line" in shown
    assert "orange" not in shown


async def test_many_long_lines_do_not_crowd_out_the_error(tmp_path):
    log = "FATAL: table orders is locked\n" + f"{'x' * 60_000}\n" * 9
    shown = await answer(tmp_path, "debug pod web", [crashing()], log)
    assert "table orders is locked" in shown
    assert "It has 7 overlong lines" in shown


@pytest.mark.parametrize("verb", ["report", "snapshot"])
async def test_a_value_that_no_rule_knows_is_withheld(verb, tmp_path):
    pod = crashing({"name": "STRIPE", "value": SECRET}, {"name": "LOG_LEVEL", "value": "verbose"})
    pod["metadata"]["annotations"] = {"note": SECRET}
    pod["spec"]["containers"][0]["args"] = ["--port=8080", f"--magic={SECRET}", SECRET]

    shown = await answer(tmp_path, f"{verb} pod web", [pod], "FATAL: no\n")

    assert SECRET not in shown
    assert all(kept in shown for kept in ("STRIPE", "verbose", "--port=8080", "--magic=[withheld]"))


def test_an_objects_names_and_labels_stay():
    obj = {"metadata": {"name": "Odd name", "uid": "1a", "labels": {"team": "Blue7"}, "finalizers": ["a.example/b"]}}
    assert allowed(obj) == obj


def test_a_config_map_shows_only_its_switches_and_numbers():
    hidden = {"name": "ann", "key": "open-sesame", "customer_name": "acme", "url": "https://a.example/b", "pin": "4821"}
    kept = {"debug": "true", "port": "8080"}
    assert allowed({"kind": "ConfigMap", "data": hidden | kept})["data"] == dict.fromkeys(hidden, WITHHELD) | kept


def test_among_values_a_key_stays_only_in_a_reference():
    values = {"pager": {"key": "open-sesame", "pin": 4821, "ratio": 0.5}, "from": {"name": "db", "key": "user"}}
    hidden = {"pager": {"key": WITHHELD, "pin": WITHHELD, "ratio": 0.5}}
    assert allowed({"values": values})["values"] == values | hidden


def test_helm_values_and_config_maps_keep_their_keys():
    values = {"image": {"tag": "1.2.3"}, "replicas": 3, "word": "swordfish", "code": 20260101, "labels": {"a": SECRET}}
    release = {"spec": {"chart": "web", "values": values, "greeting": "two words"}, "data": {"a.csv": "1,ann"}}
    hidden = {"word": WITHHELD, "code": WITHHELD, "labels": {"a": WITHHELD}}
    assert allowed(release) == {
        "spec": {"chart": "web", "values": values | hidden, "greeting": WITHHELD},
        "data": {"a.csv": WITHHELD},
    }
    assert allowed(release, {"1,ann"}.__contains__)["data"] == release["data"]


@pytest.mark.parametrize("verb", ["logs", "report", "snapshot"])
async def test_a_controllers_lines_about_others_stay_out_in_the_terminal_too(verb, tmp_path):
    case = case_named("crossplane/function-logs-the-reason")
    case = replace(case, logs={path: f"served payroll/salaries\n{log}" for path, log in case.logs.items()})
    reader = Cluster("", open_source(str(case.write(tmp_path)))).reader(Scope(), Budget())

    shown = repr(await perform(case.command._replace(verb=Verb(verb)), reader))

    assert "no space left on device" in shown
    assert "payroll" not in shown


async def test_an_extract_keeps_the_values_that_render_and_no_credential(tmp_path):
    spec = {"size": "large", "stripe": "fQk2Z7xbw9LmT4", "crossplane": {"compositionRef": {"name": "apps"}}}
    xr = {"apiVersion": "a.example/v1", "kind": "Shop", "metadata": {"name": "a", "namespace": "shop"}, "spec": spec}
    shown = await answer(tmp_path, "extract shop a", [xr], "")
    assert "size: large" in shown
    assert "fQk2Z7xbw9LmT4" not in shown
